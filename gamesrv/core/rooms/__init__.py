"""A room maps the seats of a match to sessions, and publishes the match's entries to them."""
