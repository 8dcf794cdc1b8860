"""The latest known state of each match in which the client has a seat."""

from gamesrv.client.lines import Event
from gamesrv.protocol.wire import JsonObject

# Each event replaces these fields of a state.
_POSITION_FIELDS = ("seq", "turn", "clocks", "view", "legal", "paged")


class MatchStateCache:
    def __init__(self) -> None:
        self.by_match: dict[str, JsonObject] = {}
        """In the format of game.state. The match whose turn was least recently yielded is first."""
        self._yielded_seqs: dict[str, int] = {}
        self._timer_seqs: dict[str, int] = {}

    def handle_event(self, event: Event) -> None:
        match = event.match or ""
        if event.command in ("game.over", "lobby.closed"):
            self.remove_match(match)
        elif event.command in ("game.start", "game.state"):
            self.by_match[match] = event.data
        elif event.command == "client.reconnected":
            for ended_match in self.by_match.keys() - set(event.data["matches"]):
                self.remove_match(ended_match)
        elif "seq" in event.data:
            self.update_position(match, event.data)
            if event.data.get("type") == "timer" and match in self.by_match:
                self._timer_seqs[match] = event.data["seq"]

    def update_position(self, match: str, data: JsonObject) -> None:
        state = self.by_match.get(match)
        if state is not None and data["seq"] >= state["seq"]:
            metadata = {key: value for key, value in state.items() if key not in _POSITION_FIELDS}
            position = {key: data[key] for key in _POSITION_FIELDS if key in data}
            self.by_match[match] = metadata | position

    def remove_match(self, match: str) -> None:
        self.by_match.pop(match, None)
        self._yielded_seqs.pop(match, None)
        self._timer_seqs.pop(match, None)

    def is_turn_current(self, match: str, seq: int) -> bool:
        """False after a game timer, which has probably ended the round that `seq` belongs to."""
        return match in self.by_match and self._timer_seqs.get(match, 0) <= seq

    def pop_turn(self, player: str) -> str | None:
        """Return a match in which `player` has the turn, at most once for each position."""
        for match, state in self.by_match.items():
            if player in state["turn"] and self._yielded_seqs.get(match) != state["seq"]:
                self._yielded_seqs[match] = state["seq"]
                self.by_match[match] = self.by_match.pop(match)
                return match
        return None

    def requeue_turn(self, match: str) -> None:
        self._yielded_seqs.pop(match, None)
