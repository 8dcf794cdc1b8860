"""Matches and round robins that the operator arranges."""
