"""Subprocesses that run game code, and their pool."""
