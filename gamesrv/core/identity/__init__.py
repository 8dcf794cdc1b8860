"""Sessions, accounts, and who may log in. Rooms and matches are known only by id."""
