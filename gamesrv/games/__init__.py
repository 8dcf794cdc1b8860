"""The built-in game types. They import only gamesrv.api."""
