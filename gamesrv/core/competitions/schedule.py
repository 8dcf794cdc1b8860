"""A round robin's games, and which of them are due. A player is an index into a list."""

from collections import deque
from collections.abc import Container, Iterator
from typing import NamedTuple


class Pairing(NamedTuple):
    number: int
    round: int
    seats: tuple[int, int]


def count_games(player_count: int, cycles: int) -> int:
    return player_count * (player_count - 1) * cycles


def generate_pairings(player_count: int, cycles: int) -> Iterator[Pairing]:
    """By the circle method. Each pass is followed by the same with the seats swapped."""
    # With an odd `player_count`, the player who would meet the extra index has a bye.
    last = player_count + player_count % 2 - 1
    number = 0
    for round_index in range(2 * cycles * last):
        is_swapped, pivot = round_index // last % 2, round_index % last
        pairs = [((pivot + gap) % last, (pivot - gap) % last) for gap in range(1, (last + 1) // 2)]
        if last < player_count:
            pairs.append((pivot, last) if pivot % 2 else (last, pivot))
        for first, second in pairs:
            number += 1
            yield Pairing(
                number, round_index + 1, (second, first) if is_swapped else (first, second)
            )


class Schedule:
    """Each player's games are played in order and one at a time, without waiting for a round."""

    def __init__(self, player_count: int, cycles: int, finished_numbers: Container[int]) -> None:
        self._queues = [deque[Pairing]() for _ in range(player_count)]
        for pairing in generate_pairings(player_count, cycles):
            if pairing.number not in finished_numbers:
                for player_index in pairing.seats:
                    self._queues[player_index].append(pairing)

    def find_due_pairing(self, player_index: int) -> Pairing | None:
        """Return the player's next game, if it is also the opponent's next."""
        if not self._queues[player_index]:
            return None
        pairing = self._queues[player_index][0]
        return (
            pairing if all(self._queues[index][0] is pairing for index in pairing.seats) else None
        )

    def mark_finished(self, pairing: Pairing) -> None:
        for player_index in pairing.seats:
            self._queues[player_index].popleft()
