"""A reply that would not fit in a line comes in pages. A page's `next` is the next `cursor`."""

import re
from codecs import getincrementaldecoder
from collections.abc import AsyncIterator, Callable, Iterable
from typing import Any

from gamesrv.commands.context import RequestContext
from gamesrv.core.matches.journal import Journal
from gamesrv.model.journal import JournalEntry
from gamesrv.protocol.errors import ErrorCode, Refusal
from gamesrv.protocol.events import remove_view
from gamesrv.protocol.wire import MAX_DATA_BYTES, JsonObject, encode

MAX_ITEMS_PER_PAGE = 1000
# JSON inside a JSON string can double in size.
VIEW_BYTES_PER_PAGE = MAX_DATA_BYTES // 2 - 100
# One character can take six bytes, as an escape.
CHARACTERS_PER_PAGE = MAX_DATA_BYTES // 6 - 100


class _PageBuilder:
    def __init__(self, key: str) -> None:
        self._items: list[Any] = []
        self._size = self._last_position = 0
        self.page: JsonObject = {key: self._items}

    def add_item(self, position: int, item: object) -> bool:
        """Return False, and end the page, if `item` does not fit."""
        self._size += len(encode(item)) + 1
        if (self._items and self._size > MAX_DATA_BYTES) or len(self._items) == MAX_ITEMS_PER_PAGE:
            self.page["next"] = str(self._last_position)
            return False
        self._items.append(item)
        self._last_position = position
        return True


def create_cursor_error() -> Refusal:
    return Refusal(
        ErrorCode.BAD_DATA, "That cursor is not the `next` of a page. Ask again without one."
    )


def parse_cursor(cursor: str | None) -> int:
    if cursor is not None and not re.fullmatch(r"[0-9]{1,18}", cursor):
        raise create_cursor_error()
    return int(cursor or 0)


def create_page(key: str, items: Iterable[tuple[int, Any]]) -> JsonObject:
    """Return as many `items` as fit. Each has a position that increases, and outlives the item."""
    builder = _PageBuilder(key)
    for position, item in items:
        if not builder.add_item(position, item):
            break
    return builder.page


async def create_entry_page(
    journal: Journal | None, after_seq: int, format_entry: Callable[[JournalEntry], JsonObject]
) -> JsonObject:
    builder = _PageBuilder("events")
    if journal is not None:
        async for entry in journal.read_entries(after_seq):
            if not builder.add_item(entry.data["seq"], format_entry(entry)):
                break
    return builder.page


def create_text_page(text: str, start: int) -> JsonObject:
    end = start + CHARACTERS_PER_PAGE
    return {"text": text[start:end]} | ({"next": str(end)} if end < len(text) else {})


def create_state_page(context: RequestContext, match_id: str, state: JsonObject) -> JsonObject:
    """Return `state` or, if it is too large, all but its view, which follows on further pages."""
    view = encode({key: state[key] for key in ("view", "legal") if key in state})
    if len(view) <= MAX_DATA_BYTES and len(encode(state)) <= MAX_DATA_BYTES:
        return state
    state = remove_view(state)
    if "result" in state:
        state["result"] = remove_view(state["result"])
    # The view is encoded now, so the pages are consistent even if the match continues.
    prefix = f"{match_id}-{state['seq']}"
    context.pages = f"{prefix}-1", _generate_view_pages(prefix, view)
    return state | {"next": f"{prefix}-1"}


async def get_next_page(context: RequestContext, cursor: str) -> JsonObject:
    if context.pages is None or context.pages[0] != cursor:
        raise create_cursor_error()
    pages, context.pages = context.pages[1], None
    page = await anext(pages)
    context.pages = (page["next"], pages) if "next" in page else None
    return page


async def _generate_view_pages(prefix: str, view: bytes) -> AsyncIterator[JsonObject]:
    decode = getincrementaldecoder("utf-8")().decode
    for number, start in enumerate(range(0, len(view), VIEW_BYTES_PER_PAGE), start=1):
        end = start + VIEW_BYTES_PER_PAGE
        page = {"part": decode(view[start:end])}
        yield page if end >= len(view) else page | {"next": f"{prefix}-{number + 1}"}
