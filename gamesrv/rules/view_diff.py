"""Computes the patch between two consecutive views. Patches are not stored."""

from itertools import batched, compress, filterfalse
from operator import is_not

from gamesrv.protocol.wire import MAX_DATA_BYTES, JsonObject, encode

# The other half of the line is for the event's own fields.
MAX_PATCH_BYTES = MAX_DATA_BYTES // 2
SIZE_CHECK_BATCH_SIZE = 16

_MISSING = object()


def get_view_changes(old_view: JsonObject | None, new_view: JsonObject | None) -> JsonObject:
    """Return the field to add to an event: `patch`, or `paged` if there can be no patch."""
    patch = None if old_view is None or new_view is None else _create_patch(old_view, new_view)
    return {"paged": True} if patch is None else {"patch": patch}


def _create_patch(old_view: JsonObject, new_view: JsonObject) -> JsonObject | None:
    """Return the changed fields. A field that is an object is reduced to its changed fields.

    Returns None if the patch exceeds MAX_PATCH_BYTES, without encoding much more than that.
    """
    patch: JsonObject = dict.fromkeys(name for name in old_view if name not in new_view)
    size = 0
    for name, value in new_view.items():
        old_value = old_view.get(name, _MISSING)
        if old_value is value or old_value == value:
            continue
        if isinstance(value, dict) and isinstance(old_value, dict):
            patch[name] = changes = _diff_objects(old_value, value)
            batches = batched(changes.values(), SIZE_CHECK_BATCH_SIZE, strict=False)
        else:
            patch[name], batches = value, batched([value], 1, strict=False)
        for batch in batches:
            if (size := size + len(encode(batch))) > MAX_PATCH_BYTES:
                return None
    return patch if len(encode(patch)) <= MAX_PATCH_BYTES else None


def _diff_objects(old: JsonObject, new: JsonObject) -> JsonObject:
    if list(old) == list(new):
        # Usually few values are replaced, and this finds them without a lookup for each key.
        replaced_names = compress(new, map(is_not, old.values(), new.values(), strict=True))
        return {name: new[name] for name in replaced_names if old[name] != new[name]}
    get_old_value = old.get
    changes = {
        name: value
        for name, value in new.items()
        if (old_value := get_old_value(name, _MISSING)) is not value and old_value != value
    }
    return dict.fromkeys(filterfalse(new.__contains__, old)) | changes
