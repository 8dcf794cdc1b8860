"""Portable Game Notation. The events contain each move's SAN, so no board is needed."""

from textwrap import fill

from gamesrv.api import Transcript

_TERMINATIONS = {"timeout": "time forfeit", "abandoned": "abandoned", "aborted": "unterminated"}


def format_pgn(transcript: Transcript) -> str:
    (white, black), result_text = transcript.players, _format_result(transcript)
    tags = {
        "Event": transcript.title or "?",
        "Site": "?",
        "Date": f"{transcript.date:%Y.%m.%d}",
        "Round": "-",
        "White": white,
        "Black": black,
        "Result": result_text,
    }
    if transcript.result:
        tags["Termination"] = _TERMINATIONS.get(transcript.result["reason"], "normal")
    moves = [action["san"] for action in transcript.actions if "san" in action]
    move_tokens = [san if ply % 2 else f"{ply // 2 + 1}. {san}" for ply, san in enumerate(moves)]
    header = "".join(f'[{name} "{_escape_tag_value(value)}"]\n' for name, value in tags.items())
    return f"{header}\n{fill(' '.join([*move_tokens, result_text]), 79, break_on_hyphens=False)}\n"


def _format_result(transcript: Transcript) -> str:
    result = transcript.result
    if result and result["winners"]:
        return "1-0" if transcript.players[0] in result["winners"] else "0-1"
    return "*" if not result or result["reason"] in ("aborted", "abandoned") else "1/2-1/2"


def _escape_tag_value(value: str) -> str:
    return value.replace("\\", "\\\\").replace('"', '\\"')
