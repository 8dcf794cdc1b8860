"""An angular sweep that computes the visibility polygon of the origin among enclosing segments.

The segments' endpoints cut the full circle into wedges. The nearest segment is found at both edges
of each wedge. If the two differ they intersect, and the wedge is cut again at the intersection.

Inputs are swept in batches, since the overhead of the numpy calls dominates a small sweep.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from gamesrv.games.tabletop.geometry import (
    FULL_CIRCLE,
    Floats,
    Indexes,
    compute_directions,
    compute_pseudo_angles,
)

# A wedge that still needs a cut after these passes underestimates visibility, never the reverse.
MAX_PASSES = 6
# Rays are inset into their wedge, so that two segments that share an endpoint do not tie. The inset
# is absolute: as a fraction of the wedge, it would let occluded walls move the edge of a shadow.
RAY_INSET = 1e-10
# A larger batch would not fit in the CPU cache.
SEGMENT_BATCH_SIZE = 3000

# A cut is an integer: its input's index in the high bits, and a fixed-point angle in the low bits.
_ANGLE_SCALE = 1 << 48
_INPUT_SHIFT = 51
_MIN_WEDGE_WIDTH = _ANGLE_SCALE // 10**6


class SweepInput(NamedTuple):
    segments: Floats
    """Four rows: x1, y1, x2, y2."""
    max_pairs: int
    """The cost limit, in pairs of a wedge and a segment that spans it."""


class Ring(NamedTuple):
    points: Floats
    """Sorted by pseudo-angle."""
    is_exact: bool
    """False if a wedge still needed a cut after MAX_PASSES."""


class _RayHits(NamedTuple):
    """For one ray in each wedge, the index of the nearest segment and the point of intersection."""

    segment: Indexes
    x: Floats
    y: Floats


def compute_rings(inputs: Sequence[SweepInput]) -> Iterator[Ring | None]:
    """Yield the ring of each of `inputs`, or None if it exceeds its `max_pairs`."""
    start = segment_count = 0
    for end, sweep_input in enumerate(inputs, 1):
        segment_count += sweep_input.segments.shape[1]
        if segment_count >= SEGMENT_BATCH_SIZE or end == len(inputs):
            yield from _sweep_batch(inputs[start:end])
            start, segment_count = end, 0


def _sweep_batch(inputs: Sequence[SweepInput]) -> Iterator[Ring | None]:
    arrays = [sweep_input.segments for sweep_input in inputs]
    segments = np.concatenate(arrays, axis=1)
    x1, y1, x2, y2 = segments
    input_index = np.repeat(np.arange(len(inputs)), [array.shape[1] for array in arrays])
    cross = x1 * y2 - y1 * x2
    # A segment that is collinear with the origin occludes nothing.
    occluders = np.flatnonzero(np.abs(cross) > 1e-6)
    x1, y1, x2, y2 = segments.take(occluders, axis=1)
    cross, input_index = cross[occluders], input_index[occluders]
    # Each segment lies on the line a * x + b * y = 1.
    a, b = (y2 - y1) / cross, (x1 - x2) / cross
    angle1, angle2 = _encode_angles(x1, y1), _encode_angles(x2, y2)
    starts, ends = np.where(cross > 0, angle1, angle2), np.where(cross > 0, angle2, angle1)
    low, high, segment, wedge = _create_wedges(inputs, input_index, starts, ends)
    low, left, right, omitted_cuts = _refine_wedges(a, b, low, high, segment, wedge)

    input_index = low >> _INPUT_SHIFT
    is_corner = np.ones(len(low) + 1, dtype=bool)
    is_chord = left.segment != right.segment
    is_corner[1:-1] = (left.segment[1:] != right.segment[:-1]) | is_chord[1:] | is_chord[:-1]
    corners = np.flatnonzero(np.column_stack([is_corner[:-1], is_corner[1:]]))
    hits = np.column_stack([left.x, left.y, right.x, right.y]).reshape(-1, 2)
    points = hits.take(corners, axis=0)
    bounds = np.searchsorted(input_index[corners // 2], np.arange(len(inputs) + 1)).tolist()
    inexact = set((omitted_cuts >> _INPUT_SHIFT).tolist())
    for index, (start, end) in enumerate(pairwise(bounds)):
        yield Ring(points[start:end].copy(), index not in inexact) if end > start else None


def _encode_angles(x: Floats, y: Floats) -> Indexes:
    return (compute_pseudo_angles(x, y) * _ANGLE_SCALE).astype(np.intp)


def _decode_angles(cuts: Indexes) -> Floats:
    return (cuts & ((1 << _INPUT_SHIFT) - 1)) / _ANGLE_SCALE


def _create_wedges(
    inputs: Sequence[SweepInput], input_index: Indexes, starts: Indexes, ends: Indexes
) -> tuple[Indexes, Indexes, Indexes, Indexes]:
    """Return the low and high cut of each wedge, then the segment and wedge index of each pair."""
    # A segment that spans the angle 0 is split in two there.
    wrapping = np.flatnonzero(ends < starts)
    segments = np.concatenate([np.arange(len(starts)), wrapping])
    starts = np.concatenate([starts, np.zeros_like(wrapping)])
    ends = np.concatenate([ends, ends[wrapping]])
    ends[wrapping] = FULL_CIRCLE * _ANGLE_SCALE
    input_index = input_index[segments]
    unsorted = (np.array([starts, ends]) + (input_index << _INPUT_SHIFT)).ravel()
    cuts, cut_indexes = np.unique(unsorted, return_inverse=True)
    first, last = cut_indexes.reshape(2, -1)
    spans = last - first
    max_pairs = [sweep_input.max_pairs for sweep_input in inputs]
    is_within_limit = np.bincount(input_index, spans) <= max_pairs
    spans *= is_within_limit[input_index]
    cut_inputs = cuts >> _INPUT_SHIFT
    is_wedge = (cut_inputs[:-1] == cut_inputs[1:]) & is_within_limit[cut_inputs[1:]]
    first = np.concatenate([[0], is_wedge.cumsum()])[first]
    segment = np.repeat(segments, spans)
    wedge = np.arange(len(segment)) + np.repeat(first - spans.cumsum() + spans, spans)
    return cuts[:-1][is_wedge], cuts[1:][is_wedge], segment, wedge


def _refine_wedges(
    a: Floats, b: Floats, low: Indexes, high: Indexes, segment: Indexes, wedge: Indexes
) -> tuple[Indexes, _RayHits, _RayHits, Indexes]:
    """Cut the wedges at each intersection of their nearest segments.

    Return the sorted low cuts, the hits at both edges, and the cuts omitted after MAX_PASSES.
    """
    passes: list[tuple[Floats | Indexes, ...]] = []
    for remaining_passes in reversed(range(MAX_PASSES)):
        inset = np.minimum(RAY_INSET, (high - low) / (4 * _ANGLE_SCALE))
        lines = a[segment], b[segment]
        left = _cast_rays(_decode_angles(low) + inset, *lines, segment, wedge)
        right = _cast_rays(_decode_angles(high) - inset, *lines, segment, wedge)
        split, cuts = _find_intersections(a, b, left.segment, right.segment, low, high)
        if not (remaining_passes and len(split)):
            passes.append((low, *left, *right))
            break
        new_index = np.full(len(low), -1)
        new_index[split] = np.arange(len(split))
        finished = np.flatnonzero(new_index < 0)
        passes.append(tuple(column[finished] for column in (low, *left, *right)))
        pairs = np.flatnonzero(new_index[wedge] >= 0)
        segment, wedge = segment[pairs], new_index[wedge[pairs]]
        # A segment that is occluded at both edges and at the cut is occluded in the whole wedge.
        x, y = compute_directions(_decode_angles(cuts))
        first, second = left.segment[split], right.segment[split]
        threshold = np.minimum(a[first] * x + b[first] * y, a[second] * x + b[second] * y)
        pairs = np.flatnonzero(a[segment] * x[wedge] + b[segment] * y[wedge] >= threshold[wedge])
        segment = np.concatenate([segment[pairs], segment[pairs]])
        wedge = np.concatenate([wedge[pairs], wedge[pairs] + len(split)])
        low, high = np.concatenate([low[split], cuts]), np.concatenate([cuts, high[split]])
    columns = [np.concatenate(column) for column in zip(*passes, strict=True)]
    order = np.argsort(columns[0], kind="stable")
    low, *hits = (column[order] for column in columns)
    return low, _RayHits(*hits[:3]), _RayHits(*hits[3:]), cuts


def _cast_rays(angles: Floats, a: Floats, b: Floats, segment: Indexes, wedge: Indexes) -> _RayHits:
    x, y = compute_directions(angles)
    # The inverse avoids a division by zero for a ray that is parallel to a segment.
    inverse_distances = x[wedge] * a + y[wedge] * b
    maxima = np.full(len(angles), 1e-9)
    np.maximum.at(maxima, wedge, inverse_distances)
    nearest_segments = np.zeros(len(angles), np.intp)
    nearest_pairs = np.flatnonzero(inverse_distances == maxima[wedge])
    nearest_segments[wedge[nearest_pairs]] = segment[nearest_pairs]
    return _RayHits(nearest_segments, x / maxima, y / maxima)


def _find_intersections(
    a: Floats, b: Floats, left: Indexes, right: Indexes, low: Indexes, high: Indexes
) -> tuple[Indexes, Indexes]:
    """Return the wedges in which the segments `left` and `right` intersect, and the cut in each."""
    wedges = np.flatnonzero(left != right)
    left, right, low, high = left[wedges], right[wedges], low[wedges], high[wedges]
    sign = np.sign(a[left] * b[right] - a[right] * b[left])
    cuts = _encode_angles((b[right] - b[left]) * sign, (a[left] - a[right]) * sign)
    cuts += low >> _INPUT_SHIFT << _INPUT_SHIFT
    is_inside = (sign != 0) & (cuts > low + _MIN_WEDGE_WIDTH) & (cuts < high - _MIN_WEDGE_WIDTH)
    return wedges[is_inside], cuts[is_inside]
