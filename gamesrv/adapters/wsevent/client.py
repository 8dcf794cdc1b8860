"""The state of one WSEvent client, and the translation of game events for it."""

from base64 import b64encode
from functools import partial
from typing import Any

from twisted.logger import Logger
from twisted.python.failure import Failure

from gamesrv.adapters.base import Adapter
from gamesrv.adapters.wsevent import models
from gamesrv.adapters.wsevent.fog import render_fog
from gamesrv.adapters.wsevent.view_diff import apply_patch, diff_views
from gamesrv.protocol.errors import Refusal
from gamesrv.protocol.events import Event
from gamesrv.protocol.wire import JsonObject, encode
from gamesrv.util.addresses import get_address_key

log = Logger()

# The Encounter+ client sends a state as its index in this tuple.
DRAG_STATES = ("start", "control", "end", "block", "cancel")
MOVE_EVENTS = {
    "tokens": "tokenMoved",
    "markers": "markerMoved",
    "tiles": "tileMoved",
    "areaEffects": "areaEffectMoved",
}
# By the field `do` of the action `direct`.
DIRECTIVE_EVENTS = {
    "focus": "mapFocus",
    "frame": "mapFrameUpdated",
    "fit": "mapFitScreen",
    "video": "mapVideoControlUpdated",
    "reload": "reload",
    "load": "mapLoaded",
}


class WsEventClientState:
    def __init__(self, adapter: Adapter, login: JsonObject, uses_state_names: bool) -> None:
        """`login` is the reply to wsevent.login."""
        self._adapter = adapter
        self._match: str = login["match"]
        self._seq: int = login["seq"]
        self._game_view: JsonObject = login["view"]
        self.view = models.convert_torches_to_lights(self._game_view)
        self.profile: JsonObject = login["profile"]
        self.request_id: object = None
        """The `responseId` of the next event that `send` writes."""
        self._queued_request_id: object = None
        """The `request_id` of an action that has not started."""
        self.drags: set[tuple[str, str]] = set()
        """The kind and id of each item that the client is dragging."""
        self.is_authenticated = False
        self._uses_state_names = uses_state_names
        self._is_rendering_fog = False

    async def run_action(self, action_type: str, /, **fields: Any) -> JsonObject:
        # The events of earlier actions can still arrive, and are not responses to this request.
        self._queued_request_id, self.request_id = self.request_id, None
        return await self._adapter.request(
            "wsevent.act",
            self._match,
            type=action_type,
            fields=fields,
            marks_start=self._queued_request_id is not None,
        )

    async def run_action_without_response(self, action_type: str, /, **fields: Any) -> JsonObject:
        """The action's events have no `responseId`. The next event after them has it."""
        request_id, self.request_id = self.request_id, None
        try:
            return await self.run_action(action_type, **fields)
        finally:
            self.request_id = request_id

    async def update_profile(self, fields: JsonObject) -> None:
        self.profile = await self._adapter.query("wsevent.update_profile", fields=fields)
        self.send("clientUpdated", self.profile)

    def send(self, name: str, data: object = None) -> None:
        request_id, self.request_id = self.request_id, None
        self._write_event(name, data, request_id)

    def send_notification(self, name: str, data: object) -> None:
        """Send an event that is never a response, even while a request is in progress."""
        self._write_event(name, data, None)

    def send_item(self, kind: str, id_: str) -> None:
        """The client unlocks a dragged item only when it receives the item's whole model."""
        if id_ in self.view[kind]:
            self.send(f"{kind[:-1]}Updated", models.build_model(self.view, kind, id_))

    async def handle_event(self, event: Event) -> None:
        data = event.data
        if event.command == "wsevent.action_started":
            self.request_id = self._queued_request_id
        elif event.command == "wsevent.client":
            self.send_notification(data["name"], data["profile"])
        elif event.command == "game.live":
            self._send_live_action(data)
        elif event.command != "game.over" and data["seq"] > self._seq and data.get("patch") != {}:
            old_view = self.view
            await self._update_view(data)
            self._send_changes(old_view, data)

    def _write_event(self, name: str, data: object, request_id: object) -> None:
        event = {"name": name, "data": data, "responseId": request_id}
        self._adapter.send(encode({k: v for k, v in event.items() if v is not None}))

    async def _update_view(self, event_data: JsonObject) -> None:
        state = {"seq": event_data["seq"], "view": apply_patch(self._game_view, event_data)}
        if state["view"] is None:
            try:
                state = await self._adapter.query("wsevent.refresh_view")
            except Refusal:
                return  # The match has ended or the key is revoked, so the connection is closing.
        self._seq, self._game_view = state["seq"], state["view"]
        self.view = models.convert_torches_to_lights(self._game_view)

    def _send_changes(self, old_view: JsonObject, event_data: JsonObject) -> None:
        view = self.view
        if event_data.get("type") == "drop":
            self._send_drops(old_view, event_data["player"])
        for name, data in diff_views(old_view, view):
            self.send(name, data)
        if self.is_authenticated and old_view["gameMaster"] != view["gameMaster"]:
            self.send_notification("sessionUpdated", models.build_session(view))
        if old_view["map"].get("id") == view["map"].get("id") and old_view["fog"] != view["fog"]:
            self._render_fog()

    def _send_live_action(self, data: JsonObject) -> None:
        if data["type"] == "point":
            pointer = {"id": data["id"], "x": data["x"], "y": data["y"], "source": data["player"]}
            state = self._format_state(data.get("state", "control"))
            self.send(
                "pointerUpdated", pointer | {"color": data.get("color", "#d9822b"), "state": state}
            )
        elif data["type"] == "look":
            self.send("mapViewportUpdated", data["frame"])
        elif data["type"] == "direct":
            self.send(DIRECTIVE_EVENTS[data["do"]], data["how"] or None)
        for move in data.get("moves", ()):
            self._send_move(move, data["player"])
            if move["state"] == "cancel":
                self.send_item(move["kind"], move["id"])

    def _send_drops(self, old_view: JsonObject, player: str) -> None:
        for kind in MOVE_EVENTS:
            for id_, item in self.view[kind].items():
                if old_view[kind].get(id_, item)["moves"] != item["moves"]:
                    move = {"kind": kind, "id": id_, "x": item["x"], "y": item["y"]}
                    self._send_move(move | {"state": "end"}, player)

    def _send_move(self, move: JsonObject, player: str) -> None:
        if move["kind"] in MOVE_EVENTS:
            data = {name: value for name, value in move.items() if name != "kind"} | {
                "x": round(move["x"]),
                "y": round(move["y"]),
                "state": self._format_state(move["state"]),
                "source": {"id": player, "name": player},
            }
            self.send(MOVE_EVENTS[move["kind"]], data)

    def _format_state(self, state: str) -> str | int:
        return state if self._uses_state_names else DRAG_STATES.index(state)

    def _render_fog(self) -> None:
        """Runs one job at a time, and repeats it if the fog has changed meanwhile."""
        view, adapter = self.view, self._adapter

        def send_image(image: bytes) -> None:
            self._is_rendering_fog = False
            if (view["fog"], view["map"]) != (self.view["fog"], self.view["map"]):
                self._render_fog()
            else:
                url = f"data:image/png;base64,{b64encode(image).decode()}"
                self.send_notification("fogUpdated", {"id": view["map"]["id"], "image": url})

        def handle_failure(failure: Failure) -> None:
            self._is_rendering_fog = False
            log.failure("The fog of {match} could not be rendered", failure, match=self._match)
            # The client's fog is stale. On this event it requests the image over HTTP.
            self.send_notification("mapLoaded", models.build_snapshot(self.view).get("map"))

        if not self._is_rendering_fog and view["map"] and adapter.is_open:
            self._is_rendering_fog = True
            queue_key = get_address_key(adapter.address) + self.profile["channel"]
            job = adapter.factory.thread_queue.submit(queue_key, partial(render_fog, view))
            job.addCallback(send_image).addErrback(handle_failure)
