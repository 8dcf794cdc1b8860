"""The engine: sessions, rooms and matches. It has no sockets, and is given its clock."""
