"""The `gamesrv` command."""
