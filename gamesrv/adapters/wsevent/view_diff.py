"""Updates a table's view, and computes the WSEvent events for the difference. No I/O."""

from collections.abc import Iterator
from typing import Any

from gamesrv.adapters.wsevent import models
from gamesrv.protocol.wire import JsonObject

# The name and the data of each event.
type Events = Iterator[tuple[str, Any]]

# If more items of one kind have changed, their whole list is sent.
MAX_SINGLE_UPDATES = 8
# Clients read these only when they load a map.
_LOAD_FIELDS = ("image", "video", "width", "height", "lineOfSight", "fogOfWar", "fogExploration")
_EVENT_PREFIXES = {
    "entities": "entity",
    "combatants": "combatant",
    "trackedObjects": "trackedObject",
}
_REORDERING_ACTIONS = ("put", "show_map", "track")


def apply_patch(view: JsonObject, event_data: JsonObject) -> JsonObject | None:
    """Return the view after a game event, or None if the event does not determine it.

    Clients draw items in order, and a patch does not say where a new or reordered item belongs.
    """
    if "patch" not in event_data or event_data.get("type") in _REORDERING_ACTIONS:
        return None
    view = dict(view)
    for name, value in event_data["patch"].items():
        if isinstance(value, dict):
            if name != "messages" and not value.keys() <= view[name].keys():
                return None
            value = {id_: item for id_, item in (view[name] | value).items() if item is not None}
        view[name] = value
    return view


def diff_views(old: JsonObject, new: JsonObject) -> Events:
    """The most specific events come first."""
    if old["map"].get("id") != new["map"].get("id") or old["gameMaster"] != new["gameMaster"]:
        yield "mapLoaded", models.build_snapshot(new).get("map")
    elif new["map"]:
        yield from _diff_map(old, new)
    for kind in _EVENT_PREFIXES:
        yield from _diff_collection(old, new, kind)
    if old["combatants"] != new["combatants"] or old["combat"] != new["combat"]:
        yield "gameUpdated", models.build_game(new)
    if old["combatants"] != new["combatants"]:
        yield "combatantsUpdated", models.build_list(new, "combatants")
    yield from _diff_messages(old, new)
    if old["screen"]["interaction"] != new["screen"]["interaction"]:
        yield "interactionUpdated", new["screen"]["interaction"]
    if old["screen"] != new["screen"]:
        yield "screenUpdated", new["screen"]
    if old["paused"] != new["paused"]:
        yield "systemPaused", new["paused"]


def _diff_map(old: JsonObject, new: JsonObject) -> Events:
    for kind in models.MAP_ITEM_KINDS:
        areas = {"tokens": "sights", "lights": "lit"}.get(kind)
        has_same_ids = old[kind].keys() == new[kind].keys() and (
            areas is None or old[areas].keys() == new[areas].keys()
        )
        if kind == "walls" or (has_same_ids and old[kind] == new[kind]):
            continue
        changed_ids = _find_changed_ids(old[kind], new[kind])
        if has_same_ids and kind != "drawings" and len(changed_ids) <= MAX_SINGLE_UPDATES:
            for id_ in changed_ids:
                yield f"{kind[:-1]}Updated", models.build_model(new, kind, id_)
            if kind == "tokens" and any(_has_new_owner(old, new, id_) for id_ in changed_ids):
                # The list's order depends on the owners.
                yield "tokensUpdated", models.build_list(new, kind)
        else:
            yield f"{kind}Updated", models.build_list(new, kind)
    if (old["sights"], old["lit"]) != (new["sights"], new["lit"]):
        yield "lineOfSightUpdated", models.build_sights(new)
    walls = {"walls": models.build_list(new, "walls")} if old["walls"] != new["walls"] else {}
    if walls or old["map"] != new["map"]:
        yield "mapUpdated", models.build_map_settings(new) | walls
    if any(old["map"].get(name) != new["map"].get(name) for name in _LOAD_FIELDS):
        yield "mapLoaded", models.build_snapshot(new)["map"]


def _diff_collection(old: JsonObject, new: JsonObject, kind: str) -> Events:
    if old[kind] == new[kind]:
        return
    changed_ids = _find_changed_ids(old[kind], new[kind])
    removed_ids = [id_ for id_ in old[kind] if id_ not in new[kind]]
    if kind == "trackedObjects" and len(changed_ids) + len(removed_ids) > 1:
        yield "trackedObjectsUpdated", models.build_list(new, kind)
        return
    for id_ in changed_ids:
        verb = "Updated" if id_ in old[kind] else "Created"
        yield f"{_EVENT_PREFIXES[kind]}{verb}", models.build_model(new, kind, id_)
    for id_ in removed_ids:
        yield f"{_EVENT_PREFIXES[kind]}Deleted", {"id": models.build_model(old, kind, id_)["id"]}


def _diff_messages(old: JsonObject, new: JsonObject) -> Events:
    if added_ids := [id_ for id_ in new["messages"] if id_ not in old["messages"]]:
        for id_ in added_ids:
            yield "messageCreated", models.build_model(new, "messages", id_)
    elif removed_ids := [id_ for id_ in old["messages"] if id_ not in new["messages"]]:
        yield from (("messageDeleted", {"id": id_}) for id_ in removed_ids)
        yield "messagesUpdated", models.build_list(new, "messages")[-models.RECENT_MESSAGE_COUNT :]


def _has_new_owner(old: JsonObject, new: JsonObject, token_id: str) -> bool:
    return bool(old["tokens"][token_id].get("owner") != new["tokens"][token_id].get("owner"))


def _find_changed_ids(old: JsonObject, new: JsonObject) -> list[str]:
    return [id_ for id_, item in new.items() if old.get(id_) != item]
