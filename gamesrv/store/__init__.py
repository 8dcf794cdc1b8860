"""Persistent storage: the `Store` interface, and its backends."""
