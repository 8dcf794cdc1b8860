"""The adapter for the rhythm game Unnamed SDVX Clone (USC). A room is a score-race match."""
