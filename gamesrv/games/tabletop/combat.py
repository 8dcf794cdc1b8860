"""Combatants: the initiative order, and the changes that cascade from their tokens.

Changes cascade only if the action has `cascade`, which the server adds to new actions. Journals
from before that field existed can have later actions on combatants whose tokens were removed.
"""

from gamesrv.api import IllegalMove
from gamesrv.games.tabletop.models import ItemCollection, JsonObject
from gamesrv.games.tabletop.state import TabletopState

# Players identify a combatant by these, so a stale value would reveal a disguised token.
IDENTITY_FIELDS = ("name", "label", "image")


def get_initiative_order(combatants: ItemCollection) -> list[str]:
    """Return the ids of the `combatants` that have an initiative, highest first."""
    ids = [id_ for id_, combatant in combatants.items() if "initiative" in combatant]
    return sorted(ids, key=lambda id_: -combatants[id_]["initiative"])


def create_combat_state(order: list[str], round_number: int, turn: int) -> JsonObject:
    """`turn` counts from 1. Outside `order`, it wraps into the next or previous round."""
    if not order:
        raise IllegalMove("No combatant has an initiative yet.")
    round_index, index = divmod(max(0, (round_number - 1) * len(order) + turn - 1), len(order))
    return {"started": True, "round": round_index + 1, "combatantId": order[index]}


def reconcile_turn(combat: JsonObject, old_order: list[str], new_order: list[str]) -> JsonObject:
    """Return `combat`, advanced to the next combatant if the active one is not in `new_order`."""
    active_id = combat.get("combatantId")
    if active_id is None or active_id in new_order:
        return combat
    if not new_order:
        return {"started": False, "round": 0}
    successors = [id_ for id_ in old_order[old_order.index(active_id) :] if id_ in new_order]
    index = new_order.index(successors[0]) if successors else len(new_order)
    return create_combat_state(new_order, combat["round"], index + 1)


def inherit_identity(table: TabletopState, combatant: JsonObject) -> JsonObject:
    """Return the fields of a new `combatant`, with its token's as defaults."""
    token_id = combatant.get("tokenId")
    token = table.get_items("tokens").get(token_id, {}) if isinstance(token_id, str) else {}
    return {name: token[name] for name in IDENTITY_FIELDS if name in token} | combatant


def propagate_identity(
    table: TabletopState, old_tokens: ItemCollection, new_tokens: ItemCollection
) -> ItemCollection:
    """Return the combatants whose token has changed an identity field, with the new values."""
    updated: ItemCollection = {}
    for id_, combatant in table.get_items("combatants").items():
        token_id = combatant.get("tokenId", "")
        if token_id in old_tokens and token_id in new_tokens:
            old, new = old_tokens[token_id], new_tokens[token_id]
            changes = {n: new.get(n) for n in IDENTITY_FIELDS if new.get(n) != old.get(n)}
            if changes:
                updated[id_] = {n: v for n, v in (combatant | changes).items() if v is not None}
    return updated


def find_linked_combatants(table: TabletopState) -> set[str]:
    """Return the ids of the combatants whose token exists on any map."""
    tokens_by_map = [table.get_items("tokens", map_id) for map_id in table.get_items("maps")]
    return {
        id_
        for id_, combatant in table.get_items("combatants").items()
        if any(combatant.get("tokenId") in tokens for tokens in tokens_by_map)
    }
