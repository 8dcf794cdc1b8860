"""The SQLite backend: one database in a data directory that one process has locked."""
