"""Tools for game authors: a match simulator, the game checker, and a bot that runs as a client."""
