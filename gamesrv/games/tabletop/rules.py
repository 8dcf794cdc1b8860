"""The actions at a table. Most are secret, so other players see only their effect on the view."""

from collections.abc import Collection
from datetime import UTC, datetime
from typing import Annotated, Any, Literal
from uuid import UUID

import attrs
from msgspec import Meta
from msgspec.json import encode
from shapely import Point

from gamesrv.api import SPECTATORS, IllegalMove, LastingGame, NotAllowed, Secret, action
from gamesrv.games.tabletop import combat, dice, models, text_format
from gamesrv.games.tabletop.drag import MAX_WAYPOINTS, Drag, snap_to_grid
from gamesrv.games.tabletop.geometry_cache import GeometryCache
from gamesrv.games.tabletop.item_types import ITEM_TYPES, build_item, get_item_type
from gamesrv.games.tabletop.models import Color, Id, Item, ItemCollection, JsonObject, Number
from gamesrv.games.tabletop.state import (
    ANNOTATION_KINDS,
    TabletopState,
    check_annotation_limits,
    is_vision_source,
)
from gamesrv.games.tabletop.view_filter import PlayerView
from gamesrv.games.tabletop.visibility import VisibilityCache
from gamesrv.games.tabletop.walls import WALL_CLEARANCE, create_linestring

ItemList = Annotated[list[JsonObject], Meta(max_length=600)]
Timestamp = Annotated[int, Meta(ge=0, le=10**11)]
Count = Annotated[int, Meta(ge=0, le=10**6)]

# A larger put, with the ids in its reply, could exceed the size limit of an event.
MAX_PUT_BYTES = 40_000
# A polygon with more coordinates would exceed the line limit. It is sent after the drop instead.
MAX_LIVE_POLYGON_LENGTH = 8000

_DIRECTIVE_MODELS: dict[str, type[models.Model]] = {
    "focus": models.Focus,
    "frame": models.Frame,
    "fit": models.Model,
    "video": models.Video,
    "reload": models.Model,
    "load": models.Model,
}

stored_action = action(secret=True, any_time=True)
cascading_action = action(secret=True, any_time=True, new_defaults={"cascade": True})
live_action = action(secret=True, any_time=True, live=True)
broadcast_action = action(any_time=True, live=True)


@attrs.define
class TransientState:
    """Drags in progress, and caches. None of it is stored."""

    geometry: GeometryCache
    drags: dict[tuple[str, str], Drag] = attrs.Factory(dict)
    """By the kind and id of the dragged item."""
    player_views: dict[int | None, PlayerView] = attrs.Factory(dict)
    _visibility: VisibilityCache | None = None

    @property
    def visibility(self) -> VisibilityCache:
        self._visibility = self._visibility or VisibilityCache(self.geometry)
        return self._visibility

    def invalidate_views(self) -> None:
        self.player_views.clear()
        self._visibility = None


class Tabletop(LastingGame):
    """A shared map for role-playing games, with tokens, walls, initiative and dice."""

    name = "tabletop"
    min_players, max_players = 1, 32
    how_to_move = "The host is the game master. To move a token: drop ID X Y. To roll: /r d20"
    refuses_cleanly = sends_patches = True
    has_quick_match = False
    on_disconnect = "let_go"
    display_actions = ("point", "look", "track")
    owner: int
    """The game master's seat."""
    fleeting: TransientState

    def setup(self) -> None:
        self.turn, self.owner = [], 0
        self.table = TabletopState()
        self.fleeting = TransientState(GeometryCache(self.table))

    # Actions on items.

    @cascading_action
    def put(
        self,
        seat: int,
        kind: str,
        items: ItemList,
        map: Id | None = None,
        replace: bool = False,
        cascade: bool = False,
    ) -> JsonObject:
        """Add `items`, or merge them into those with the same id. `replace` removes all others."""
        model, stored = get_item_type(kind).model, self.table.get_items(kind, map)
        if kind == "messages":
            raise IllegalMove("Messages can be added only with say.")
        if (size := len(encode(items))) > MAX_PUT_BYTES:
            raise IllegalMove(f"The field items has {size:,} bytes. Put at most {MAX_PUT_BYTES:,}.")
        if replace or map is not None or not items:
            self._check_game_master(seat)
        changed: ItemCollection = {}
        for fields in items:
            changes = fields if seat == self.owner else self._authorize_changes(seat, kind, fields)
            id_ = changes.get("id") or self._generate_id()
            original = changed.get(id_) or stored.get(id_, {}) if isinstance(id_, str) else {}
            if cascade and kind == "combatants" and not original:
                changes = combat.inherit_identity(self.table, changes)
            item = build_item(model, original, changes | {"id": id_})
            if item.get("owner", 0) >= len(self.players):
                raise IllegalMove(f"The owner {item['owner']} is not a seat at this table.")
            changed[id_] = item
        if seat != self.owner and kind in ANNOTATION_KINDS:
            check_annotation_limits(seat, kind, stored, changed)
        self._apply_changes(kind, map, changed, list(stored) if replace else [], cascade)
        return {"ids": Secret({seat: list(changed)})}

    @cascading_action
    def remove(
        self, seat: int, kind: str, ids: list[Id], map: Id | None = None, cascade: bool = False
    ) -> None:
        if seat != self.owner and kind in ANNOTATION_KINDS and map is None and ids:
            for id_ in ids:
                self._check_can_edit(seat, kind, id_)
        else:
            self._check_game_master(seat)
        get_item_type(kind)  # Rejects an unknown kind.
        if missing := [id_ for id_ in ids if id_ not in self.table.get_items(kind, map)]:
            raise IllegalMove(f"None of the {kind} has the id {missing[0]}.")
        self._apply_changes(kind, map, {}, ids, cascade)

    @stored_action
    def track(self, seat: int, items: ItemList, remove: list[Id], replace: bool = False) -> None:
        """Update the physical objects that a display detects on its surface."""
        self._check_game_master(seat)
        objects = [build_item(models.TrackedObject, {}, fields) for fields in items]
        remove_ids = list(self.table.get_items("trackedObjects")) if replace else remove
        changed = {item["id"]: item for item in objects}
        self._apply_changes("trackedObjects", None, changed, remove_ids)

    @stored_action
    def door(self, seat: int, id: Id, state: models.DoorState) -> None:
        self._check_can_interact(seat)
        door = self._get_player_view(seat).get_items("walls").get(id)
        if door is None or door["type"] not in ("door", "secretDoor"):
            raise IllegalMove("You see no such door.")
        if seat != self.owner and "locked" in (state, door.get("door")):
            raise NotAllowed("Only the game master can lock a door, or open one that is locked.")
        if state != "open" and door.get("door") == "open" and self._is_doorway_occupied(door):
            raise IllegalMove("A token is in the doorway.")
        self._apply_changes(
            "walls", None, {id: self.table.get_items("walls")[id] | {"door": state}}
        )

    # Drag actions. Only `drop` is stored.

    @live_action
    def drag(
        self,
        seat: int,
        id: Id,
        x: Number,
        y: Number,
        state: models.DragPhase = "control",
        kind: str = "tokens",
    ) -> JsonObject:
        """Relay a position. The reply's `reached` has the arguments for `drop`.

        The `state` "end" is relayed only if a wall blocks it.
        """
        drags = self.fleeting.drags
        drag = drags.get((kind, id))
        if state == "cancel":
            return self._cancel_drags([(kind, id)] if drag and drag.seat == seat else [])
        item = self._get_draggable_item(seat, kind, id)
        if drag and drag.seat != seat and seat != self.owner:
            raise NotAllowed(f"{self.players[drag.seat]} is moving that.")
        if state == "start" or drag is None or drag.seat != seat:
            drag = drags[kind, id] = Drag(seat, [item["x"], item["y"]], item["x"], item["y"])
        walls = None if seat == self.owner else self.fleeting.geometry.walls
        is_blocked = state != "start" and not drag.move_to(*self._clamp_to_map(seat, x, y), walls)
        phase = "block" if is_blocked else state
        move = {"kind": kind, "id": id, "x": drag.x, "y": drag.y, "state": phase}
        moves = {
            viewer: [visible_move]
            for viewer in self._viewers
            if phase != "end" and (visible_move := self._filter_move(viewer, move, drag))
        }
        reached = {"x": drag.x, "y": drag.y, "via": drag.route[2:]}
        return {"moves": Secret(moves), "reached": Secret({seat: reached})}

    @stored_action
    def drop(
        self,
        seat: int,
        id: Id,
        x: Number,
        y: Number,
        via: Annotated[list[Number], Meta(max_length=2 * MAX_WAYPOINTS)] | None = None,
        kind: str = "tokens",
    ) -> None:
        """`via` has the x and y of each waypoint on the route around walls."""
        item, walls = self._get_draggable_item(seat, kind, id), self.fleeting.geometry.walls
        if len(via or ()) % 2:
            raise IllegalMove("The field via must list an x and a y for each point.")
        coordinates = [*(via or ()), x, y]
        route = [item["x"], item["y"]]
        for point in zip(coordinates[::2], coordinates[1::2], strict=True):
            route += self._clamp_to_map(seat, *point)
        if seat != self.owner and walls.is_route_blocked(route):
            raise IllegalMove("A wall is in the way.")
        x, y = route[-2:]
        if kind == "tokens":
            snapped = snap_to_grid(item, x, y, self.table.map)
            if not walls.is_route_blocked([x, y, *snapped]):
                x, y = self._clamp_to_map(seat, *snapped)
        self._apply_changes(kind, None, {id: item | {"x": x, "y": y, "moves": item["moves"] + 1}})
        self.fleeting.drags.pop((kind, id), None)

    @live_action
    def let_go(self, seat: int) -> JsonObject:
        drags = self.fleeting.drags
        return self._cancel_drags([key for key, drag in drags.items() if drag.seat == seat])

    # Actions on the whole table.

    @stored_action
    def show_map(self, seat: int, id: Id) -> None:
        self._check_game_master(seat)
        if id not in self.table.get_items("maps"):
            raise IllegalMove(f"There is no map with the id {id}.")
        if id != self.table.active_map_id:
            self.fleeting.drags.clear()
        self.table.active_map_id = id
        self.fleeting.invalidate_views()

    @stored_action
    def set_screen(self, seat: int, screen: JsonObject) -> None:
        self._check_game_master(seat)
        self.table.screen = build_item(models.Screen, self.table.screen, screen)
        self.fleeting.invalidate_views()

    @stored_action
    def pause(self, seat: int, on: bool = True) -> None:
        self._check_game_master(seat)
        self.table.is_paused = on

    @stored_action
    def fight(
        self,
        seat: int,
        step: Literal[-1, 0, 1] = 0,
        round: Count | None = None,
        at: Count | None = None,
        started: bool = True,
    ) -> None:
        """Start combat, advance it by `step`, go to the turn `at`, or end it if not `started`."""
        self._check_game_master(seat)
        current = self._get_player_view(seat).combat
        turn = (at or current["turn"]) + step if current["started"] or at else 1
        self.table.combat = (
            combat.create_combat_state(current["order"], round or current["round"] or 1, turn)
            if started
            else {"started": False, "round": 0}
        )
        self.fleeting.invalidate_views()

    @stored_action
    def close(self, seat: int) -> None:
        self._check_game_master(seat)
        self.declare_draw()

    @action(secret=True, any_time=True, chat=True)
    def say(
        self, seat: int, text: str, color: Color | None = None, time: Timestamp = 0
    ) -> JsonObject:
        """Post a chat message, or a dice roll if `text` starts with /r."""
        is_roll = text.startswith("/")
        fields = {
            "id": self._generate_id(),
            "type": "roll" if is_roll else "chat",
            "created": f"{datetime.fromtimestamp(time, UTC):%Y-%m-%dT%H:%M:%SZ}",
            "source": self.players[seat],
            "seat": seat,
            "color": color,
            "content": dice.roll_dice(text, self.random) if is_roll else text,
        }
        message = build_item(models.Message, {}, fields)
        evicted_ids = list(self.table.get_items("messages"))[: 1 - ITEM_TYPES["messages"].max_count]
        self._apply_changes("messages", None, {message["id"]: message}, evicted_ids)
        return {"message": message}

    # Actions that are only relayed.

    @broadcast_action
    def point(
        self,
        seat: int,
        id: Id,
        x: Number,
        y: Number,
        state: models.DragPhase = "control",
        color: Color = "#d9822b",
    ) -> None:
        self._check_can_interact(seat)

    @broadcast_action
    def look(self, seat: int, frame: JsonObject) -> JsonObject:
        """Report the sender's viewport."""
        return {"frame": build_item(models.Frame, {}, frame)}

    @broadcast_action
    def direct(
        self,
        seat: int,
        do: Literal["focus", "frame", "fit", "video", "reload", "load"],
        how: JsonObject | None = None,
    ) -> JsonObject:
        """Move every client's viewport, or control the map's video."""
        self._check_game_master(seat)
        return {"how": build_item(_DIRECTIVE_MODELS[do], {}, how or {})}

    # Server hooks.

    def handed_over(self, seat: int) -> None:
        self.owner = seat
        self.fleeting.invalidate_views()

    def view(self, seat: int | None) -> JsonObject:
        if seat in self.out:
            empty_table = VisibilityCache(GeometryCache(TabletopState()))
            return PlayerView(empty_table, None, is_game_master=False).build_view()
        players = {str(other_seat): self.players[other_seat] for other_seat in self.remaining}
        roster = {"players": players, "gameMaster": self.owner}
        view = self._get_player_view(seat).build_view()
        return view | roster | ({} if seat is None else {"you": seat})

    def save(self) -> Any:
        return self.table.save_snapshot() | {"owner": self.owner}

    def load(self, saved: Any) -> None:
        self.table.load_snapshot(saved)
        self.owner = saved["owner"]

    @classmethod
    def draw_view(cls, view: Any, seat: int | None) -> str:
        return text_format.render_view(view)

    @classmethod
    def write_action(cls, action: JsonObject) -> str:
        return text_format.format_action(action)

    @classmethod
    def read_action(cls, text: str, view: Any) -> JsonObject | None:
        return {"type": "say", "text": text} if text.startswith("/") else None

    # Permissions.

    def _check_game_master(self, seat: int) -> None:
        if seat != self.owner:
            raise NotAllowed("Only the game master can do that.")

    def _check_can_interact(self, seat: int) -> None:
        if seat != self.owner and self.table.is_paused:
            raise NotAllowed("The game is paused.")
        if seat != self.owner and self.table.screen["interaction"] == "none":
            raise NotAllowed("The game master has turned interaction off.")

    def _check_can_edit(self, seat: int, kind: str, id_: str) -> None:
        self._check_can_interact(seat)
        if self._get_controlled_item(seat, kind, id_).get("locked") and seat != self.owner:
            raise NotAllowed("The game master has locked that in place.")

    def _get_controlled_item(self, seat: int, kind: str, id_: object) -> Item:
        """Return the item as `seat` sees it. A hidden and a missing item raise the same error."""
        player_view = self._get_player_view(seat)
        item = player_view.get_items(kind).get(id_) if isinstance(id_, str) else None
        if item is None:
            raise NotAllowed(f"You see none of the {kind} with that id.")
        if not player_view.can_control(kind, item):
            raise NotAllowed("That is not yours.")
        return item

    def _get_draggable_item(self, seat: int, kind: str, id_: str) -> Item:
        if not get_item_type(kind).is_draggable:
            raise IllegalMove(f"{kind.capitalize()} cannot be dragged.")
        self._check_can_edit(seat, kind, id_)
        return self.table.get_items(kind)[id_]

    def _authorize_changes(self, seat: int, kind: str, fields: JsonObject) -> JsonObject:
        """Return the `fields` that differ from the player's view, or raise NotAllowed."""
        # The server chooses a new annotation's id, or a collision would reveal a hidden one.
        is_new = kind in ANNOTATION_KINDS and fields.get("id") is None
        item = {} if is_new else self._get_controlled_item(seat, kind, fields.get("id"))
        if is_new:
            self._check_can_interact(seat)
        elif kind == "tokens" or kind in ANNOTATION_KINDS:
            self._check_can_edit(seat, kind, item["id"])
        writable_fields = ITEM_TYPES[kind].owner_writable_fields
        changes = {name: value for name, value in fields.items() if value != item.get(name)}
        if not changes.keys() <= writable_fields:
            raise NotAllowed(f"You can change only: {', '.join(sorted(writable_fields))}.")
        return changes | ({"owner": seat} if is_new else {"id": item["id"]})

    def _is_doorway_occupied(self, door: Item) -> bool:
        """Only vision sources count, because the result must not reveal a hidden token."""
        sources = filter(is_vision_source, self.table.get_items("tokens").values())
        line = create_linestring(door)
        return any(line.dwithin(Point(token["x"], token["y"]), WALL_CLEARANCE) for token in sources)

    def _clamp_to_map(self, seat: int, x: float, y: float) -> tuple[float, float]:
        """Keep a player from moving around the end of a wall that extends to the map's edge."""
        if seat == self.owner:
            return x, y
        width, height = self.table.map["width"], self.table.map["height"]
        return min(max(x, 1), width - 1), min(max(y, 1), height - 1)

    # State changes.

    def _generate_id(self) -> str:
        """Return a random id. A sequential one would reveal the number of hidden items."""
        return str(UUID(int=self.random.getrandbits(128), version=4))

    def _apply_changes(
        self,
        kind: str,
        map_id: str | None,
        items: ItemCollection,
        remove_ids: Collection[str] = (),
        cascade: bool = False,
    ) -> None:
        if cascade and kind in ("tokens", "maps"):
            self._store_with_cascade(kind, map_id, items, remove_ids)
        else:
            self._store_items(kind, map_id, items, remove_ids)
        for id_ in remove_ids:
            self.fleeting.drags.pop((kind, id_), None)
        if kind not in ("messages", "trackedObjects"):
            self.fleeting.invalidate_views()
        for player_view in self.fleeting.player_views.values():
            player_view.invalidate_items(kind)

    def _store_items(
        self, kind: str, map_id: str | None, items: ItemCollection, remove_ids: Collection[str]
    ) -> None:
        table = self.table
        old_order = combat.get_initiative_order(table.get_items("combatants"))
        table.update_items(kind, map_id, items, remove_ids)
        if kind == "combatants":
            new_order = combat.get_initiative_order(table.get_items(kind))
            table.combat = combat.reconcile_turn(table.combat, old_order, new_order)

    def _store_with_cascade(
        self, kind: str, map_id: str | None, items: ItemCollection, remove_ids: Collection[str]
    ) -> None:
        table = self.table
        old_tokens = table.get_items("tokens", map_id) if kind == "tokens" else {}
        updated = combat.propagate_identity(table, old_tokens, items)
        linked_ids = combat.find_linked_combatants(table) if remove_ids else set()
        with table.open_transaction():
            self._store_items(kind, map_id, items, remove_ids)
            orphan_ids = linked_ids - combat.find_linked_combatants(table) if linked_ids else set()
            if updated or orphan_ids:
                self._store_items("combatants", None, updated, orphan_ids)

    # Output for each viewer: a seat, or SPECTATORS.

    @property
    def _viewers(self) -> list[int]:
        return [*self.remaining, SPECTATORS]

    def _get_player_view(self, viewer: int | None) -> PlayerView:
        seat, views = None if viewer == SPECTATORS else viewer, self.fleeting.player_views
        if seat not in views:
            views[seat] = PlayerView(self.fleeting.visibility, seat, seat == self.owner)
        return views[seat]

    def _filter_move(self, viewer: int, move: JsonObject, drag: Drag) -> JsonObject | None:
        """Return `move` as it is sent to `viewer`, or None if it is not visible."""
        view, id_ = self._get_player_view(viewer), move["id"]
        if id_ not in view.get_items(move["kind"]):
            return None
        is_source = move["kind"] == "tokens" and id_ in view.visibility.sources
        if not (is_source or view.is_game_master or viewer == drag.seat):
            return move if view.is_point_visible(drag.x, drag.y) else None
        move = move | {"distance": drag.format_distance(self.table.map)}
        if is_source and view.visibility.is_limited:
            matrix = self.fleeting.visibility.matrix
            polygon = matrix.get_polygon_at(drag.x, drag.y).outline["polygon"]
            move |= {"polygon": polygon} if len(polygon) <= MAX_LIVE_POLYGON_LENGTH else {}
        return move

    def _cancel_drags(self, keys: list[tuple[str, str]]) -> JsonObject:
        moves: dict[int, list[JsonObject]] = {}
        for kind, id_ in keys:
            del self.fleeting.drags[kind, id_]
            for viewer in self._viewers:
                if item := self._get_player_view(viewer).get_items(kind).get(id_):
                    move = {"kind": kind, "id": id_, "x": item["x"], "y": item["y"]}
                    moves.setdefault(viewer, []).append(move | {"state": "cancel"})
        return {"moves": Secret(moves)}
