"""The HTML fragments in Webtiles messages."""

from collections.abc import Iterable, Mapping
from xml.sax.saxutils import escape

from gamesrv.protocol.errors import Refusal

# Named entities only, because dcss-api parses every # in the links as the start of a game id.
_NAMED_ENTITIES = {'"': "&quot;", "'": "&apos;", "#": "&num;"}


def format_error(error: Refusal) -> str:
    return escape(error.message)


def format_game_links(titles: Mapping[str, str]) -> str:
    links = (
        f'<a href="#play-{game_id}">{escape(title, _NAMED_ENTITIES)}</a>'
        for game_id, title in titles.items()
    )
    return f"Play now: {' '.join(links)}"


def format_chat_line(sender: str, text: str) -> str:
    return f"{_format_span('chat_sender', sender)}: {_format_span('chat_msg', text)}"


def format_names(players: Iterable[str], spectators: Iterable[str], unnamed_count: int) -> str:
    spans = [_format_span("player", name) for name in players]
    spans += [_format_span("watcher", name) for name in spectators]
    return ", ".join([*spans, f"{unnamed_count} Anon"] if unnamed_count else spans)


def _format_span(css_class: str, text: str) -> str:
    return f"<span class='{css_class}'>{escape(text)}</span>"
