"""A match from its first entry to its last. It knows seats, but no rooms or sessions."""
