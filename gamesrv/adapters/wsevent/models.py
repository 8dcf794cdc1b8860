"""Converts between a table's view and the WSEvent models of old and new clients. No I/O."""

from collections.abc import Callable
from hashlib import sha256
from html import escape
from typing import Any

from gamesrv import __version__
from gamesrv.protocol.wire import JsonObject, encode

# Clients treat build 1 as a development build, and never reject it as too old.
APP_INFO = {"version": __version__, "build": 1}
# The web client must sign in to move by keyboard or edit annotations. The key in the URL is the
# only credential, so any code and any access token are accepted, and neither grants anything.
ACCESS_TOKEN = "gamesrv"
# The client stores its access token by `id`, so one sign-in serves all of a browser's keys.
SERVER_INFO = {"id": "gamesrv", "version": __version__, "auth": {"guest": "open"}}
MAP_ITEM_KINDS = (
    "tokens",
    "markers",
    "tiles",
    "lights",
    "areaEffects",
    "measurements",
    "drawings",
    "walls",
)
RECENT_MESSAGE_COUNT = 30
NOT_IN_COMBAT = -10
# No stored id can start with "~".
TORCH_ID_PREFIX = "~torch:"

_SIZE_CODES = {1: "M", 2: "L", 3: "H", 4: "G"}
_DAYLIGHT_VISION = {
    "enabled": True,
    "light": False,
    "dark": False,
    "lightColor": "#ffffff",
} | dict.fromkeys(
    ("lightRadiusMin", "lightRadiusMax", "lightOpacity", "darkRadiusMin", "darkRadiusMax"), 0
)
# The server or the client computes these from other fields, so they are not stored.
_DERIVED_FIELDS = {
    "tokens": {
        *("size", "player", "controlledBy", "path", "combatant"),
        *("health", "hitpoints", "bloodied", "dead"),
    },
    "measurements": {"createdBy"},
    "areaEffects": {"createdBy"},
    "lights": {"sight"},
    "tiles": {"light"},
    "combatants": {"player"},
    "entities": {"combatant"},
    "maps": {"fog", *MAP_ITEM_KINDS},
}


def convert_torches_to_lights(view: JsonObject) -> JsonObject:
    """Clients draw a token's light only together with its vision, which would reveal its room."""
    lights, lit = dict(view["lights"]), dict(view["lit"])
    for key, torch in view["torches"].items():
        id_ = TORCH_ID_PREFIX + key
        lit[id_] = {name: torch[name] for name in ("x", "y", "polygon")}
        fields = {name: value for name, value in torch.items() if name != "polygon"}
        lights[id_] = fields | {"id": id_, "enabled": True, "alwaysVisible": False}
    return view | {"lights": lights, "lit": lit}


def build_snapshot(view: JsonObject) -> JsonObject:
    """Return the body for /api."""
    snapshot = {
        **APP_INFO,
        "paused": view["paused"],
        "messages": build_list(view, "messages")[-RECENT_MESSAGE_COUNT:],
        "trackedObjects": build_list(view, "trackedObjects"),
        "game": build_game(view),
        "screen": view["screen"],
    }
    if view["map"]:
        snapshot["map"] = build_map_settings(view) | {
            kind: build_list(view, kind) for kind in MAP_ITEM_KINDS
        }
    return snapshot


def build_session(view: JsonObject) -> JsonObject:
    """Return the client's Session model for the viewer. A player's id is the seat number."""
    if "you" not in view:
        return {"role": "guest", "permissions": []}
    seat = str(view["you"])
    name = view["players"][seat]
    if view["you"] == view["gameMaster"]:
        return {"role": "gm", "permissions": [], "name": name}
    player = {"id": seat, "name": name}
    return {"role": "player", "permissions": [], "name": name, "player": player, "characters": []}


def build_list(view: JsonObject, kind: str) -> list[JsonObject]:
    ids = list(view[kind])
    if kind == "tokens" and "you" in view:
        # The client's keyboard moves the first token that its player controls.
        ids.sort(key=lambda id_: view[kind][id_].get("owner") != view["you"])
    return [build_model(view, kind, id_) for id_ in ids]


def build_model(view: JsonObject, kind: str, id_: str) -> JsonObject:
    item: JsonObject = view[kind][id_]
    return _CONVERTERS[kind](view, item) if kind in _CONVERTERS else item


def build_map_settings(view: JsonObject) -> JsonObject:
    # Clients cache an image until its URL changes.
    version = sha256(encode([view["map"]["id"], view["fog"]])).hexdigest()[:16]
    return dict(view["map"]) | ({"fog": f"/fog/{version}.png"} if view["map"]["fogOfWar"] else {})


def build_game(view: JsonObject) -> JsonObject:
    combat = {name: value for name, value in view["combat"].items() if name != "order"}
    if "combatantId" in combat:
        combat["initiativeId"] = combat["combatantId"]
    creatures = [_build_creature(view, id_) for id_ in view["combatants"]]
    return combat | {"combatants": build_list(view, "combatants"), "creatures": creatures}


def _build_creature(view: JsonObject, id_: str) -> JsonObject:
    """Return the model that older clients use for a combatant."""
    combatant = build_model(view, "combatants", id_)
    hit_points = (
        combatant["data"].get("hp") if isinstance(combatant["data"].get("hp"), dict) else {}
    )
    (entry,) = combatant["initiative"] or [{"value": NOT_IN_COMBAT, "order": 0}]
    copied_fields = ("id", "name", "role", "bloodied", "hidden", "player", "tokenId", "image")
    return {name: combatant[name] for name in copied_fields if name in combatant} | {
        "uid": combatant.get("label", ""),
        "type": "player" if combatant["player"] else "monster",
        "rank": entry["order"],
        "initiative": entry["value"],
        "health": hit_points.get("current", 0),
        "hitpoints": hit_points.get("maximum", 0),
        "dead": combatant["defeated"],
    }


def build_sights(view: JsonObject) -> list[JsonObject]:
    token_sights = [_build_sight("vision", id_, area) for id_, area in view["sights"].items()]
    return token_sights + [_build_sight("light", id_, area) for id_, area in view["lit"].items()]


def parse_model(kind: str, model: JsonObject) -> JsonObject:
    """Return the fields of a client's model that the table stores, in the table's format."""
    fields = {
        name: value for name, value in model.items() if name not in _DERIVED_FIELDS.get(kind, ())
    }
    if isinstance(vision := fields.get("vision"), dict):
        fields["vision"] = {name: vision[name] for name in vision if name not in ("id", "sight")}
    if isinstance(entries := fields.get("initiative"), list):
        fields["initiative"] = (
            entries[0].get("value") if entries and isinstance(entries[0], dict) else None
        )
    if type(fields.get("id")) is int:
        fields["id"] = str(fields["id"])
    return fields


def _format_tracked_id(id_: str) -> int | str:
    return int(id_) if id_.isascii() and id_.isdecimal() else id_


def _convert_token(view: JsonObject, token: JsonObject) -> JsonObject:
    id_, width, height = token["id"], token["width"], token["height"]
    model = {name: value for name, value in token.items() if name != "vision"}
    if id_ in view["sights"] or "vision" in token:
        # A client fails if it receives a polygon for a vision without `sight`, so always add it.
        area = view["sights"].get(id_, {"x": token["x"], "y": token["y"], "polygon": []})
        derived_fields = {"id": f"vision-{id_}", "sight": _build_sight("vision", id_, area)}
        model["vision"] = token.get("vision", _DAYLIGHT_VISION) | derived_fields
    if "owner" in token:
        model["controlledBy"] = str(token["owner"])
    elif token["role"] == "friendly":
        model["controlledBy"] = "all"
    size = _SIZE_CODES.get(width) if width == height else None
    return model | {
        "size": size or f"{max(1, round(width))}x{max(1, round(height))}",
        # A client allows dragging a friendly token if `player` is false, so clear it for the owner.
        "player": token.get("owner", view.get("you")) != view.get("you"),
        "path": [],
    }


def _convert_annotation(view: JsonObject, annotation: JsonObject) -> JsonObject:
    return annotation | ({"createdBy": str(annotation["owner"])} if "owner" in annotation else {})


def _convert_light(view: JsonObject, light: JsonObject) -> JsonObject:
    area = view["lit"].get(light["id"], {"x": light["x"], "y": light["y"], "polygon": []})
    return light | {"sight": _build_sight("light", light["id"], area)}


def _build_sight(prefix: str, id_: str, area: JsonObject) -> JsonObject:
    return {"key": f"{prefix}-{id_}"} | area


def _convert_combatant(view: JsonObject, combatant: JsonObject) -> JsonObject:
    id_, order = combatant["id"], view["combat"]["order"]
    token = view["tokens"].get(combatant.get("tokenId"), {})
    entries = (
        [{"id": id_, "value": combatant["initiative"], "order": order.index(id_) + 1}]
        if id_ in order
        else []
    )
    defaults = {"data": {}, "attributes": {}, "modifiers": [], "role": token.get("role", "hostile")}
    return defaults | combatant | {"initiative": entries, "player": "owner" in token}


def _convert_message(view: JsonObject, message: JsonObject) -> JsonObject:
    """Clients render a message as HTML, so its text is escaped."""
    content = message["content"]
    if isinstance(content, str):
        content = escape(content)
    elif "name" in content:
        content = content | {"name": escape(content["name"], quote=False)}
    omitted_fields = ("seat", "source") if message["seat"] == view["gameMaster"] else ("seat",)
    return {name: message[name] for name in message if name not in omitted_fields} | {
        "content": content
    }


_CONVERTERS: dict[str, Callable[[JsonObject, Any], JsonObject]] = {
    "tokens": _convert_token,
    "lights": _convert_light,
    "measurements": _convert_annotation,
    "areaEffects": _convert_annotation,
    "combatants": _convert_combatant,
    "messages": _convert_message,
    "trackedObjects": lambda view, item: item | {"id": _format_tracked_id(item["id"])},
}
