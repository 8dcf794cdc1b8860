"""Determines which items and fields one viewer receives, and which items the viewer controls."""

from functools import cached_property

import numpy as np

from gamesrv.games.tabletop.combat import get_initiative_order
from gamesrv.games.tabletop.geometry import Mask
from gamesrv.games.tabletop.item_index import NO_OWNER, ItemIndex, omit_fields
from gamesrv.games.tabletop.item_types import ITEM_TYPES
from gamesrv.games.tabletop.models import Item, ItemCollection, JsonObject
from gamesrv.games.tabletop.visibility import GroupVisibility, VisibilityCache


class PlayerView:
    """Valid until the table changes. `seat` is None for spectators."""

    def __init__(self, cache: VisibilityCache, seat: int | None, is_game_master: bool) -> None:
        self._cache = cache
        self._table = cache.geometry.table
        self._get_index = cache.geometry.get_index
        self.seat = seat
        self.is_game_master = is_game_master
        self._collections: dict[str, ItemCollection] = {}

    @cached_property
    def visibility(self) -> GroupVisibility:
        table, sources = self._table, self._cache.matrix.sources
        combatant = table.get_items("combatants").get(table.combat.get("combatantId", ""), {})
        active_token = sources.get(combatant.get("tokenId", ""), {})
        shared_vision = "always" if self.is_game_master else table.screen["sharedVision"]
        if shared_vision == "never":
            sources = {id_: token for id_, token in sources.items() if self._is_owner(token)}
        elif shared_vision == "partial" and self._is_owner(active_token):
            sources = {active_token["id"]: active_token}
        return self._cache.get_group(sources)

    def get_items(self, kind: str) -> ItemCollection:
        """Return the visible items of `kind`, from the active map if the kind is on maps."""
        if self.is_game_master:
            return self._table.get_items(kind)
        if kind not in self._collections:
            self._collections[kind] = self._filter_items(kind)
        return self._collections[kind]

    def invalidate_items(self, kind: str) -> None:
        """Sufficient after a change only if no other part of the view depends on `kind`."""
        self._collections.pop(kind, None)

    def is_point_visible(self, x: float, y: float) -> bool:
        return self.is_game_master or self.visibility.is_point_visible(x, y)

    def can_control(self, kind: str, item: Item) -> bool:
        """`item` must be in `get_items(kind)`."""
        if self.is_game_master:
            return True
        if kind not in ("tokens", "combatants"):
            return self._is_owner(item)
        mask = self._controlled_tokens if kind == "tokens" else self._owned_combatants
        return bool(mask[self._get_index(kind).offsets[item["id"]]])

    def build_view(self) -> JsonObject:
        table = self._table
        omitted_map_fields = () if self.is_game_master else ITEM_TYPES["maps"].game_master_fields
        return {
            "map": omit_fields(table.map, omitted_map_fields),
            **{kind: self.get_items(kind) for kind in ITEM_TYPES},
            "sights": self.visibility.outlines,
            "lit": self._light_outlines,
            "torches": self.visibility.torches,
            "combat": self.combat,
            "screen": table.screen,
            "paused": table.is_paused,
        }

    @cached_property
    def combat(self) -> JsonObject:
        stored, order = self._table.combat, get_initiative_order(self.get_items("combatants"))
        combat = {"started": stored["started"], "round": stored["round"], "turn": 0}
        if (active_id := stored.get("combatantId")) in order:
            combat |= {"combatantId": active_id, "turn": order.index(active_id) + 1}
        return combat | {"order": order}

    @cached_property
    def _light_outlines(self) -> ItemCollection:
        return self._cache.get_light_outlines(self.visibility)

    def _filter_items(self, kind: str) -> ItemCollection:
        index, item_type = self._get_index(kind), ITEM_TYPES[kind]
        match item_type.visibility_rule:
            case "position":
                return index.select_items(
                    self.visibility.get_visible(kind) | self._find_owned(index)
                )
            case "door":
                return index.select_items(self.visibility.get_visible(kind))
            case "light":
                return index.select_items(self.visibility.visible_lights)
            case "token":
                return index.select_items(
                    self._visible_tokens,
                    (item_type.owner_only_fields, self._controlled_tokens),
                    ({"vision"}, self._owned_or_source_tokens),
                )
            case "combatant":
                # A combatant whose token is out of sight is listed only if the token has an owner.
                is_token_visible = self._map_to_combatants(self._visible_tokens)
                has_owner = self._map_to_combatants(self._get_index("tokens").owners != NO_OWNER)
                return index.select_items(
                    index.get_mask(_has_no_token) | is_token_visible | has_owner,
                    (item_type.owner_only_fields, self._owned_combatants),
                    ({"tokenId"}, is_token_visible),
                )
            case "entity":
                return index.select_items(index.get_mask(_is_shared) | self._find_owned(index))
            case "always":
                return index.get_derived(_select_all)
            case "never":
                return {}

    @cached_property
    def _owned_or_source_tokens(self) -> Mask:
        tokens = self._get_index("tokens")
        mask = self._find_owned(tokens)
        mask[[tokens.offsets[id_] for id_ in self.visibility.sources]] = True
        return mask

    @cached_property
    def _visible_tokens(self) -> Mask:
        return self._owned_or_source_tokens | self.visibility.get_visible("tokens")

    @cached_property
    def _controlled_tokens(self) -> Mask:
        tokens = self._get_index("tokens")
        is_unrestricted = (tokens.owners == NO_OWNER) | (self._table.screen["interaction"] == "all")
        is_shared = tokens.get_mask(_is_friendly) & is_unrestricted & (self.seat is not None)
        is_controlled: Mask = self._find_owned(tokens) | is_shared
        return is_controlled

    @cached_property
    def _owned_combatants(self) -> Mask:
        return self._map_to_combatants(self._find_owned(self._get_index("tokens")))

    def _map_to_combatants(self, token_mask: Mask) -> Mask:
        """Return each combatant's value in `token_mask`; False for a hidden or missing token."""
        mask: Mask = np.concatenate([token_mask, [False]])[self._cache.combatant_token_offsets]
        return mask

    def _find_owned(self, index: ItemIndex) -> Mask:
        return ~index.full_mask if self.seat is None else index.owners == self.seat

    def _is_owner(self, item: Item) -> bool:
        return self.seat is not None and item.get("owner") == self.seat


def _select_all(index: ItemIndex) -> ItemCollection:
    return index.select_items(index.full_mask)


def _has_no_token(combatant: Item) -> bool:
    return "tokenId" not in combatant


def _is_shared(entity: Item) -> bool:
    return bool(entity["shared"])


def _is_friendly(token: Item) -> bool:
    return bool(token["role"] == "friendly")
