"""Runs game code: game types, execution, replay, text formats and bot search. No Twisted."""
