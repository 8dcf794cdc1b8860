"""What players do with rooms: open, find, join, host, act in, chat in and leave them."""
