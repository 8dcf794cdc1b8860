"""The line protocol: syntax, events, errors, and validation of client input. No I/O."""
