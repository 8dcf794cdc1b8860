"""The adapter for interactive play in a terminal, over telnet or nc."""
