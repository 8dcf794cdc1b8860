"""The schema of each item on a table, with the field names of the WSEvent protocol.

Items are stored. A change that invalidates stored values needs `Tabletop.migrate`.
"""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

JsonObject = dict[str, Any]
Item = JsonObject
"""A validated `Model`, converted to builtins."""
ItemCollection = dict[str, Item]
"""Items of one kind, by id."""

Id = Annotated[str, Meta(pattern=r"\A[A-Za-z0-9][\w.:-]{0,63}\Z")]
Name = Annotated[str, Meta(max_length=200)]
Color = Annotated[str, Meta(pattern=r"\A#[0-9A-Fa-f]{1,8}\Z")]
# Clients append this path to the server's URL, so it must not be able to name another host.
Image = Annotated[str, Meta(pattern=r"\A(?:/[\w-][\w.-]{0,63}){1,6}\Z")]
Number = Annotated[int, Meta(ge=-(10**6), le=10**6)] | Annotated[float, Meta(ge=-1e6, le=1e6)]
Size = Annotated[int, Meta(gt=0, le=10**5)] | Annotated[float, Meta(ge=0.01, le=1e5)]
Length = Annotated[int, Meta(ge=0, le=10**6)] | Annotated[float, Meta(ge=0, le=1e6)]
Fraction = Annotated[float, Meta(ge=0, le=1)]
Seat = Annotated[int, Meta(ge=0, le=255)]
Polyline = Annotated[list[Number], Meta(min_length=4)]
Role = Literal["friendly", "hostile", "neutral"]
Layer = Literal["token", "object", "map", "dm", "wall", "floor", "light"]
DragPhase = Literal["start", "control", "end", "cancel"]
DoorState = Literal["closed", "open", "locked"]


class Model(Struct, kw_only=True, rename="camel", forbid_unknown_fields=True):
    """Unknown fields are rejected, so that a misspelt `hidden` cannot reveal an item."""


class ItemModel(Model, kw_only=True):
    id: Id
    hidden: bool = False
    notes: str | None = None


class PositionedItem(ItemModel, kw_only=True):
    x: Number = 0
    y: Number = 0
    moves: int = 0
    """The drop count, so that a drop at the same position also produces a patch."""
    locked: bool = False
    reference: Name | None = None


class RenderedItem(PositionedItem, kw_only=True):
    opacity: Fraction = 1
    z_index: int = 0
    asset: JsonObject | None = None
    components: list[JsonObject] = []


class Map(ItemModel, kw_only=True):
    name: Name = "Map"
    slug: Name | None = None
    descr: str | None = None
    width: Annotated[int, Meta(ge=1, le=16_384)] = 2000
    height: Annotated[int, Meta(ge=1, le=16_384)] = 1500
    scale: Size = 1
    x: Number = 0
    y: Number = 0
    zoom: Size = 1
    image: Image | None = None
    video: Image | None = None
    grid_size: Annotated[int, Meta(ge=5, le=10**4)] | Annotated[float, Meta(ge=5, le=1e4)] = 50
    grid_offset_x: Number = 0
    grid_offset_y: Number = 0
    grid_scale: Size = 5
    grid_units: Annotated[str, Meta(pattern=r"\A[\w .]{0,12}\Z")] = "ft"
    grid_color: Color = "#000000"
    grid_opacity: Fraction = 0.3
    grid_visible: bool = True
    grid_type: Literal["square", "hexFlat", "hexPointy"] = "square"
    grid_style: Literal["solid", "corners"] = "solid"
    grid_snap: bool = False
    line_of_sight: bool = False
    los_daylight: Fraction = 1
    los_vision_limit: Number = -1
    fog_of_war: bool = False
    fog_exploration: bool = False
    weather_type: Literal["none", "snow", "rain", "fog"] = "none"
    weather_intensity: Length = 1


class Vision(Model, kw_only=True):
    enabled: bool = True
    light: bool = False
    light_radius_min: Length = 20
    light_radius_max: Length = 40
    light_color: Color = "#ffffff"
    light_opacity: Fraction = 0.5
    dark: bool = False
    dark_radius_min: Length = 0
    dark_radius_max: Length = 60


class Token(PositionedItem, kw_only=True):
    name: Name = "Token"
    label: Name | None = None
    role: Role = "hostile"
    owner: Seat | None = None
    width: Size = 1
    height: Size = 1
    scale: Size = 1
    rotation: Number = 0
    elevation: Number = 0
    style: Literal["circle", "topdown"] = "circle"
    image: Image | None = None
    asset: JsonObject | None = None
    vision: Vision | None = None
    auras: list[JsonObject] = []
    entity_id: Id | None = None
    tracking_id: int | None = None


class Marker(PositionedItem, kw_only=True):
    label: Name | None = None
    name: Name | None = None
    descr: str | None = None
    color: Color = "#d9822b"
    shape: Literal["pin", "marker", "circle", "label"] = "pin"
    size: Literal["tiny", "small", "medium", "large", "huge"] = "medium"


class Tile(RenderedItem, kw_only=True):
    width: Size = 100
    height: Size = 100
    rotation: Number = 0
    scale: Size = 1
    layer: Layer = "object"


class Light(PositionedItem, kw_only=True):
    enabled: bool = True
    radius_min: Length = 20
    radius_max: Length = 40
    color: Color = "#ffffff"
    opacity: Fraction = 0.5
    always_visible: bool = False


class AreaEffect(RenderedItem, kw_only=True):
    shape: Literal["cone", "cube", "cylinder", "line", "square", "sphere"] = "sphere"
    angle: Number = 0
    radius: Length = 100
    length: Length = 100
    width: Length = 50
    color: Color = "#d9822b"
    source: Any = None
    owner: Seat | None = None


class Measurement(ItemModel, kw_only=True):
    data: Polyline
    type: Literal["grid", "precise"] = "precise"
    color: Color = "#d9822b"
    owner: Seat | None = None


class Drawing(ItemModel, kw_only=True):
    data: Polyline
    shape: Literal["polygon", "ellipse", "rectangle"] | None = None
    layer: Layer = "object"
    stroke_width: Length = 4
    stroke_color: Color = "#000000"
    fill_color: Color | None = None
    opacity: Fraction = 1


class Wall(ItemModel, kw_only=True):
    data: Polyline
    type: Literal["normal", "invisible", "ethereal", "terrain", "door", "secretDoor"] = "normal"
    door: DoorState | None = None
    side: Literal["both", "left", "right"] | None = None
    color: Color | None = None
    generated: bool | None = None


class Fog(Model, kw_only=True):
    """A polygon that removes fog, or restores it if `covers`. Later ones take precedence."""

    id: Id
    data: Annotated[list[Number], Meta(min_length=6, max_length=200)]
    covers: bool = False


class Combatant(ItemModel, kw_only=True):
    name: Name = "Combatant"
    label: Name | None = None
    role: Role | None = None
    initiative: Number | None = None
    data: JsonObject = {}
    attributes: JsonObject = {}
    modifiers: list[Any] = []
    effects: list[Any] = []
    bloodied: bool = False
    defeated: bool = False
    image: Image | None = None
    reference: Name | None = None
    entity_id: Id | None = None
    entity_type: Name | None = None
    token_id: Id | None = None


class Entity(ItemModel, kw_only=True):
    name: Name = "Entity"
    owner: Seat | None = None
    shared: bool = False
    slug: Name | None = None
    system: Name | None = None
    kind: Name | None = None
    type: Name | None = None
    descr: str | None = None
    image: Image | None = None
    token: Image | None = None
    icon: Name | None = None
    data: JsonObject = {}
    attributes: JsonObject = {}
    modifiers: list[Any] = []
    tags: list[Name] = []
    sources: list[Any] = []
    created: Name | None = None
    modified: Name | None = None


class Message(Model, kw_only=True):
    id: Id
    type: Literal["chat", "roll"]
    created: str
    source: str
    seat: Seat
    color: Color | None = None
    content: str | JsonObject


class TrackedObject(Model, kw_only=True):
    id: Id
    type_id: int | None = None
    component_id: int | None = None
    x: Number | None = None
    y: Number | None = None
    angle: Number | None = None
    velocity_x: Number | None = None
    velocity_y: Number | None = None
    type: Literal["pointer", "token"] | None = None
    shape: Any = None
    contour: Any = None


class Screen(Model, kw_only=True):
    interaction: Literal["none", "token", "all"] = "token"
    shared_vision: Literal["never", "partial", "always"] = "always"
    table_top_mode: bool = False
    scroll_lock: bool = False
    width: Size = 1920
    height: Size = 1080
    overlay_image: Image | None = None
    overlay_handout_text: Annotated[str, Meta(max_length=8000)] | None = None
    overlay_handout_style: Literal["paper", "stone", "metal"] = "paper"
    combat_labels: bool = False
    title: Name | None = None


class Focus(Model, kw_only=True):
    x: Number
    y: Number
    color: Color = "#d9822b"
    effect: bool = True
    pan: bool = True
    zoom: bool = False
    reset: bool = False


class Frame(Model, kw_only=True):
    id: Id | None = None
    x: Number | None = None
    y: Number | None = None
    zoom: Size | None = None


class Video(Model, kw_only=True):
    state: Annotated[str, Meta(pattern=r"\A\w{1,20}\Z")]
    time: Length = 0
