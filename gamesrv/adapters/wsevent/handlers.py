"""The handlers of a client's events. Most run one game action, whose rules check permissions."""

import re
from functools import partial
from typing import Any

from gamesrv.adapters.json_adapter import sanitize_line
from gamesrv.adapters.registry import HandlerRegistry
from gamesrv.adapters.wsevent import models
from gamesrv.adapters.wsevent.client import (
    DIRECTIVE_EVENTS,
    DRAG_STATES,
    MOVE_EVENTS,
    WsEventClientState,
)
from gamesrv.protocol.errors import ErrorCode, Refusal
from gamesrv.protocol.validation import convert_value
from gamesrv.protocol.wire import JsonObject

MAX_MESSAGE_LENGTH = 500
# A client cannot change `name`, which is that of its seat.
_PROFILE_PATTERNS = {
    "color": r"#[0-9A-Fa-f]{1,8}",
    **dict.fromkeys(("runMode", "device"), r"[\w-]{1,32}"),
    **dict.fromkeys(("screenWidth", "screenHeight"), r"[0-9]{1,5}"),
}

# A handler's option is the event that reports its errors, if the client does not recognize `error`.
HANDLERS = HandlerRegistry[str | None]()
register = HANDLERS.register
register_request = partial(register, options="requestFailed")


# Items. A handler with the parameter `kind` is registered once for each kind, at the end.


async def move_item(kind: str, client: WsEventClientState, data: JsonObject) -> None:
    id_, state = convert_value(data.get("id"), str, "id"), _parse_state(data.get("state"))
    position = {"kind": kind, "id": id_, "x": data.get("x"), "y": data.get("y")}
    try:
        if state == "cancel":
            await _cancel_drag(client, kind, id_)
            return
        # The final position is dragged to first, which determines how far the item can move.
        reply = await client.run_action("drag", **position, state=state)
        client.drags.add((kind, id_))
        if state == "end":
            await client.run_action("drop", **position | reply["reached"])
            client.drags.remove((kind, id_))
    except Refusal:
        await _cancel_drag(client, kind, id_)
        raise


async def _cancel_drag(client: WsEventClientState, kind: str, id_: str) -> None:
    if (kind, id_) in client.drags:
        client.drags.remove((kind, id_))
        await client.run_action("drag", kind=kind, id=id_, x=0, y=0, state="cancel")
    else:
        client.send_item(kind, id_)


async def create_item(kind: str, client: WsEventClientState, data: JsonObject) -> None:
    await client.run_action("put", kind=kind, items=[models.parse_model(kind, data)])


async def update_item(kind: str, client: WsEventClientState, data: JsonObject) -> None:
    id_, fields = _check_visible(client, kind, data.get("id")), models.parse_model(kind, data)
    try:
        if len(fields) > 1:
            await client.run_action("put", kind=kind, items=[fields])
    except Refusal:
        if kind in MOVE_EVENTS:
            client.send_item(kind, id_)
        raise


async def replace_items(
    kind: str, client: WsEventClientState, data: list[JsonObject], map_id: Any = None
) -> None:
    items = [
        models.parse_model(kind, model)
        for model in data
        if not str(model.get("id")).startswith(models.TORCH_ID_PREFIX)
    ]
    await client.run_action("put", kind=kind, items=items, replace=True, map=map_id)


async def delete_item(kind: str, client: WsEventClientState, data: JsonObject | str) -> None:
    id_ = data.get("id") if isinstance(data, dict) else data
    await client.run_action("remove", kind=kind, ids=[id_])


async def create_annotation(kind: str, client: WsEventClientState, data: JsonObject) -> None:
    fields = models.parse_model(kind, data)
    if client.view.get("you") != client.view["gameMaster"]:
        fields.pop("id", None)  # The rules choose the id of a player's annotation.
    await _put_annotation(kind, client, fields)


async def update_annotation(kind: str, client: WsEventClientState, data: JsonObject) -> None:
    _check_visible(client, kind, data.get("id"))
    await _put_annotation(kind, client, models.parse_model(kind, data))


async def _put_annotation(kind: str, client: WsEventClientState, fields: JsonObject) -> None:
    (id_,) = (await client.run_action_without_response("put", kind=kind, items=[fields]))["ids"]
    client.send_item(kind, id_)


async def delete_annotation(
    kind: str, response_name: str, client: WsEventClientState, data: JsonObject
) -> None:
    await client.run_action_without_response("remove", kind=kind, ids=[data.get("id")])
    client.send(response_name, {"id": data["id"]})


@register("trackedObjectCreated", "trackedObjectUpdated")
async def update_tracked_object(client: WsEventClientState, data: JsonObject) -> None:
    await client.run_action("track", items=[models.parse_model("", data)], remove=[], replace=False)


@register("trackedObjectsUpdated")
async def replace_tracked_objects(client: WsEventClientState, data: list[JsonObject]) -> None:
    items = [models.parse_model("", model) for model in data]
    await client.run_action("track", items=items, remove=[], replace=True)


@register("trackedObjectDeleted")
async def delete_tracked_object(client: WsEventClientState, data: JsonObject) -> None:
    await client.run_action("track", items=[], remove=[str(data.get("id"))])


@register("updateDoor")
async def update_door(client: WsEventClientState, data: JsonObject) -> None:
    if data.get("mapId", client.view["map"].get("id")) != client.view["map"].get("id"):
        raise Refusal(ErrorCode.WRONG_STATE, "The door's mapId is not that of the current map.")
    await client.run_action("door", **_select_fields(data, "id", "state"))


@register("getAttribute")
async def get_attributes(client: WsEventClientState, data: JsonObject) -> None:
    _send_attributes(client, "getAttribute", data.get("entityId"))


@register("setAttribute")
async def set_attributes(client: WsEventClientState, data: JsonObject) -> None:
    entity = {"id": data.get("entityId")} | _select_fields(data, "attributes")
    request_id, client.request_id = client.request_id, None
    try:
        await update_item("entities", client, entity)
    finally:
        client.request_id = request_id
    _send_attributes(client, "setAttribute", entity["id"])


def _send_attributes(client: WsEventClientState, name: str, entity_id: object) -> None:
    id_ = _check_visible(client, "entities", entity_id)
    client.send(name, {"entityId": id_, "attributes": client.view["entities"][id_]["attributes"]})


# Chat.


@register("command")
async def send_chat(client: WsEventClientState, data: JsonObject | str) -> JsonObject:
    fields = data if isinstance(data, dict) else {"content": data}
    text = convert_value(fields.get("content", fields.get("text")), str, "content")
    color = _select_fields(client.profile | _select_fields(fields, "color"), "color")
    return await client.run_action("say", text=sanitize_line(text, MAX_MESSAGE_LENGTH + 1), **color)


@register("createMessage")
async def create_message(client: WsEventClientState, data: JsonObject | str) -> None:
    request_id = client.request_id
    id_ = (await send_chat(client, data))["message"]["id"]
    if request_id is not None and client.view["messages"].get(id_, {}).get("type") == "roll":
        # The client animates the dice of a response, and logs only events that are not responses.
        client.send_notification("messageCreated", models.build_model(client.view, "messages", id_))


@register("roll")
async def roll_dice(client: WsEventClientState, data: JsonObject | str) -> None:
    fields = data if isinstance(data, dict) else {"formula": data}
    title = ":".join(str(fields.get(name) or "") for name in ("name", "type")).rstrip(":")
    await send_chat(client, f"/r {convert_value(fields.get('formula'), str, 'formula')} [{title}]")


@register("messagesUpdated")
async def retain_messages(client: WsEventClientState, data: list[JsonObject]) -> None:
    retained_ids = [message.get("id") for message in data]
    removed_ids = [id_ for id_ in client.view["messages"] if id_ not in retained_ids]
    await client.run_action("remove", kind="messages", ids=removed_ids)


# The map, the screen and combat.


@register("mapUpdated")
async def update_map(client: WsEventClientState, data: JsonObject) -> None:
    await update_item("maps", client, _select_fields(client.view["map"], "id") | data)
    for kind in _select_fields(data, *models.MAP_ITEM_KINDS):
        items = convert_value(data[kind], list[JsonObject], kind)
        await replace_items(kind, client, items, data.get("id"))


@register("mapLoaded")
async def load_map(client: WsEventClientState, data: JsonObject | None) -> None:
    if data and data.get("id") not in (None, client.view["map"].get("id")):
        await client.run_action("show_map", id=data["id"])
    else:
        await send_directive("load", client, None)


@register("mapMoved")
async def move_map(client: WsEventClientState, data: JsonObject) -> None:
    await send_directive("frame", client, _select_fields(data, "id", "x", "y"))


async def send_directive(
    directive: str, client: WsEventClientState, data: JsonObject | None
) -> None:
    arguments = None if directive in ("fit", "reload") else data
    await client.run_action("direct", do=directive, how=arguments)


@register("mapViewportUpdated")
async def update_viewport(client: WsEventClientState, data: JsonObject) -> None:
    await client.run_action("look", frame=_select_fields(data, "id", "x", "y", "zoom"))


@register("pointerUpdated", "pointerMoved")
async def update_pointer(client: WsEventClientState, data: JsonObject) -> None:
    fields = _select_fields(data, "id", "x", "y", "color")
    await client.run_action("point", **fields, state=_parse_state(data.get("state", "control")))


@register("gameUpdated")
async def update_game(client: WsEventClientState, data: JsonObject) -> None:
    if "combatants" in data:
        combatants = convert_value(data["combatants"], list[JsonObject], "combatants")
        await replace_items("combatants", client, combatants)
    if fields := _select_fields(data | {"at": data.get("turn")}, "started", "round", "at"):
        await client.run_action("fight", **fields)


@register("screenUpdated")
async def update_screen(client: WsEventClientState, data: JsonObject) -> None:
    await client.run_action("set_screen", screen=data)


@register("interactionUpdated")
async def update_interaction(client: WsEventClientState, data: str) -> None:
    await update_screen(client, {"interaction": data})


@register("systemPaused")
async def set_paused(client: WsEventClientState, data: bool) -> None:
    await client.run_action("pause", on=data)


# The client itself.


@register("app")
async def send_app_info(client: WsEventClientState, data: Any) -> None:
    client.send("app", models.APP_INFO)


@register_request("authenticate")
async def authenticate_client(client: WsEventClientState, data: JsonObject | None) -> None:
    client.is_authenticated = True
    client.send("authenticated", models.build_session(client.view))


@register("clientUpdated")
async def update_profile(client: WsEventClientState, data: JsonObject) -> None:
    fields = _select_fields(data, *_PROFILE_PATTERNS).items()
    await client.update_profile(
        {name: value for name, value in fields if re.fullmatch(_PROFILE_PATTERNS[name], str(value))}
    )


def _check_visible(client: WsEventClientState, kind: str, id_: object) -> str:
    if not isinstance(id_, str) or id_ not in client.view[kind]:
        raise Refusal(ErrorCode.NOT_ALLOWED, f"You see none of the {kind} with that id.")
    return id_


def _select_fields(data: JsonObject, *names: str) -> JsonObject:
    return {name: data[name] for name in names if data.get(name) is not None}


def _parse_state(value: object) -> str:
    state = DRAG_STATES[value] if type(value) is int and 0 <= value < len(DRAG_STATES) else value
    if not isinstance(state, str) or state not in DRAG_STATES or state == "block":
        raise Refusal(
            ErrorCode.BAD_DATA, "The state must be start, control, end or cancel; or 0, 1, 2 or 4."
        )
    return state


def _register_partial_handlers() -> None:
    for kind, name in MOVE_EVENTS.items():
        register(name)(partial(move_item, kind))
    for kind in models.MAP_ITEM_KINDS:
        register(f"{kind[:-1]}Updated")(partial(update_item, kind))
    for kind in (*models.MAP_ITEM_KINDS, "combatants"):
        register(f"{kind}Updated")(partial(replace_items, kind))
    for kind, noun in (("entities", "Entity"), ("combatants", "Combatant")):
        register(f"create{noun}", f"{noun.lower()}Created")(partial(create_item, kind))
        register(f"update{noun}", f"{noun.lower()}Updated")(partial(update_item, kind))
        register(f"delete{noun}", f"{noun.lower()}Deleted")(partial(delete_item, kind))
    for kind, noun in (("measurements", "Measurement"), ("areaEffects", "AreaEffect")):
        register_request(f"create{noun}")(partial(create_annotation, kind))
        register_request(f"update{noun}")(partial(update_annotation, kind))
        register_request(f"delete{noun}")(partial(delete_annotation, kind, f"delete{noun}"))
    for directive, name in DIRECTIVE_EVENTS.items():
        if name not in HANDLERS:
            register(name)(partial(send_directive, directive))
    register("updateToken", "updateModel")(partial(update_item, "tokens"))
    register("messageDeleted")(partial(delete_item, "messages"))


_register_partial_handlers()
