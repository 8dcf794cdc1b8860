"""General-purpose helpers that know nothing of games or of the protocol."""
