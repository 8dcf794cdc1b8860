"""A database with a running table, as commit 10b0aed stored it, and what that commit replied."""
