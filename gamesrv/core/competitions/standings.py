"""Points: one for a win, and a half for a draw."""

from collections.abc import Iterable

from msgspec.structs import asdict

from gamesrv.model.records import PairingRecord, Standing
from gamesrv.protocol.wire import JsonObject

FORFEIT = "forfeit"


def compute_scores(names: tuple[str, str], result: JsonObject) -> tuple[float, float]:
    """From the data of game.over. Neither player scores if both were absent or the game failed."""
    if result["winners"]:
        first, second = (float(name in result["winners"]) for name in names)
        return (0.5, 0.5) if first == second else (first, second)
    return (0, 0) if result["reason"] in ("abandoned", "aborted") else (0.5, 0.5)


def add_result(standings: dict[str, Standing], game: PairingRecord) -> None:
    for name, score in zip(game.players, game.scores, strict=True):
        standing = standings[name]
        standing.won += score == 1
        standing.drawn += score == 0.5
        standing.lost += score == 0 and game.reason != "aborted"
        standing.forfeited += score == 0 and game.reason == FORFEIT


def format_standings(standings: Iterable[Standing]) -> list[JsonObject]:
    """The best first. Equal points share a rank."""
    rows: list[JsonObject] = []
    for standing in sorted(standings, key=_get_points, reverse=True):
        points = _get_points(standing)
        rank = rows[-1]["rank"] if rows and rows[-1]["points"] == points else len(rows) + 1
        rows.append({"rank": rank, "player": standing.player, "points": points} | asdict(standing))
    return rows


def _get_points(standing: Standing) -> float:
    return standing.won + standing.drawn / 2
