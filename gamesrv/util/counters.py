"""Counters that keep no zero counts, so that they do not grow with every key ever seen."""

from collections import Counter


def add_count[Key](counter: Counter[Key], key: Key, change: int) -> None:
    counter[key] += change
    if not counter[key]:
        del counter[key]
