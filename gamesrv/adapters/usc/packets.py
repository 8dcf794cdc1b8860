"""Builds the composite packets. USC crashes on a missing or mistyped field."""

from typing import Annotated

from msgspec import UNSET, Meta, Struct, UnsetType, ValidationError, convert, to_builtins

from gamesrv.protocol.wire import JsonObject

GRAPH_POINT_COUNT = 256

# USC reads these into 32 bits.
Count = Annotated[int, Meta(ge=0, lt=2**31)]
Real = Annotated[float, Meta(ge=-(10**9), le=10**9)]


class Statistics(Struct):
    gauge: Real
    early: Count
    late: Count
    miss: Count
    near: Count
    crit: Count
    mean_delta: Real
    median_delta: Real
    flags: Count
    graph: Annotated[list[Real], Meta(min_length=GRAPH_POINT_COUNT)]
    gauge_type: Annotated[int, Meta(ge=0, le=3)] | UnsetType = UNSET
    gauge_option: Count | UnsetType = UNSET
    auto_flags: Count | UnsetType = UNSET
    mirror: bool | UnsetType = UNSET
    random: bool | UnsetType = UNSET


def parse_statistics(data: object) -> JsonObject | None:
    """Return None unless another client's results screen can display `data`."""
    try:
        statistics = convert(data, Statistics)
    except ValidationError:
        return None
    return dict(to_builtins(statistics)) | {
        "graph": statistics.graph[:GRAPH_POINT_COUNT],
        "median_delta": round(statistics.median_delta),
    }


def format_user(room: JsonObject, racer: JsonObject) -> JsonObject:
    """`room` is a reply of usc.room."""
    profile = room["profiles"][racer["player"]]
    return {
        "id": profile["id"],
        "name": profile["name"],
        "ready": racer["ready"] or racer["player"] == room["view"]["host"],
        "missing_map": racer["lacks_piece"],
        "level": racer["level"],
        **(racer["result"] or {}),
        **({"extra_data": profile["extra_data"]} if profile.get("extra_data") else {}),
    }


def format_room_update(room: JsonObject, own_racer: JsonObject) -> JsonObject:
    view, profiles = room["view"], room["profiles"]
    return {
        "users": [format_user(room, racer) for racer in view["racers"]],
        **({} if room["entry"]["ingame"] else {"host": profiles[view["host"]]["id"]}),
        "owner": profiles[view["owner"]]["id"],
        "do_rotate": view["rotates"],
        "start_soon": view["phase"] == "countdown",
        "join_token": room["join_token"],
        **_format_song(view["piece"]),
        "hard_mode": own_racer["hard"],
        "mirror_mode": own_racer["mirror"],
        "replay_id": "",
        "replay_name": "",
    }


def _format_song(piece: JsonObject | None) -> JsonObject:
    if piece is None:
        return dict.fromkeys(("song", "diff", "level", "chart_hash", "hash", "audio_hash"))
    chart_hash = piece["ids"].get("chart_hash", "")
    legacy_hash = chart_hash or piece["ids"].get("hash", "")
    return {
        "song": piece["name"],
        "diff": piece["difficulty"],
        "level": piece["level"],
        "chart_hash": chart_hash,
        "hash": legacy_hash,
        "audio_hash": legacy_hash,
    }
