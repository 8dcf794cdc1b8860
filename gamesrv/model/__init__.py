"""The stored values. A change that existing data does not fit needs a migration."""
