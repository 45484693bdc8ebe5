"""The paths that vehicles follow across one tile. Traffic keeps right.

A *shape* is one way across: the edge it enters by, the edge it leaves by (the same edge for a
turning loop), how it calls at a stop, whether the road rises away from the entry, and its lanes.
Points are in metres from the tile's north corner, with the road at the entry edge as height 0. Each
shape has a small number, which indexes the arrays at the bottom of this file.
"""

import math
from enum import IntEnum
from functools import cache
from typing import NamedTuple

import numpy as np

from ttdlike.arrays import Floats, Ints, gather
from ttdlike.geometry.edges import EDGES, STEPS, opposite
from ttdlike.geometry.scale import LANE, LEVEL, LOOP_RADIUS, OUTER_LANE, STOP_LANE, TILE
from ttdlike.geometry.trigonometry import arctangent, cosine_and_sine

_HALF = TILE / 2
_SAMPLES = 81
_PULL_IN = 7.0
# Two buses whose paths keep this far apart pass with their overhangs clear.
_CLEARANCE = 3.5


class Halt(IntEnum):
    NONE = 0
    AT_KERB = 1
    IN_LANE = 2  # on rails, in a turning loop, or where the road has a second lane


class Side(IntEnum):
    """A lane of a straight road. Wires hang over the main one, which every road has."""

    MAIN = 0
    OUTER = 1  # on four-lane streets
    PASSING = 2  # on one-way highways


OFFSET_FROM_MAIN = {Side.MAIN: 0.0, Side.OUTER: OUTER_LANE - LANE, Side.PASSING: -2 * LANE}


class Shape(NamedTuple):
    entry: int
    exit: int
    halt: Halt = Halt.NONE
    rise: int = 0
    side_in: Side = Side.MAIN
    side_out: Side = Side.MAIN

    @property
    def number(self) -> int:
        return _NUMBERS[self]

    @property
    def plain(self) -> "Shape":
        """The same way across, in the main lane and without a call."""
        return Shape(self.entry, self.exit, rise=self.rise)

    @property
    def is_loop(self) -> bool:
        return self.entry == self.exit

    @property
    def is_straight(self) -> bool:
        return self.exit == opposite(self.entry)


_MOVES = [Shape(entry, exit) for exit in EDGES for entry in EDGES]
_RISES = (-1, 0, 1)
# Saves hold positions in this list, so only append.
SHAPES = (
    *(move._replace(halt=halt, rise=rise) for halt in Halt for rise in _RISES for move in _MOVES),
    *(
        Shape(entry, opposite(entry), halt, rise, side_in, side_out)
        for side in (Side.OUTER, Side.PASSING)
        for halt, side_in, side_out in (
            (Halt.NONE, Side.MAIN, side),
            (Halt.NONE, side, side),
            (Halt.IN_LANE, side, side),
            (Halt.NONE, side, Side.MAIN),
        )
        for rise in _RISES
        for entry in EDGES
    ),
)
_NUMBERS = {shape: number for number, shape in enumerate(SHAPES)}


@cache
def _arcs(shape: Shape) -> list[tuple[float, float]]:
    """The path as (length, curvature) stretches; positive curvature turns right."""
    if shape.is_straight:
        return [(TILE, 0.0)]
    if shape.is_loop:
        # Swing out on an arc that touches both the lane and a circle round the tile's centre.
        neck = (_HALF * _HALF / (LOOP_RADIUS - LANE) - LOOP_RADIUS - LANE) / 2
        swing = arctangent(_HALF / (LANE + neck))
        out = (neck * swing, 1 / neck)
        return [out, (LOOP_RADIUS * (math.pi + 2 * swing), -1 / LOOP_RADIUS), out]
    if shape.exit == (shape.entry + 1) % 4:
        return [((_HALF - LANE) * math.pi / 2, 1 / (_HALF - LANE))]
    return [((_HALF + LANE) * math.pi / 2, -1 / (_HALF + LANE))]


def _length(shape: Shape) -> float:
    return math.fsum(length for length, _ in _arcs(shape))


@cache
def _main_lane(entry: int, exit: int, count: int) -> tuple[Floats, Floats, Floats, Floats]:
    """Points in metres ahead and to the right of the entry, and their headings' cosine and sine."""
    shape = Shape(entry, exit)
    distance = np.linspace(0, _length(shape), count)
    ahead, right, angle = np.zeros(count), np.full(count, LANE), np.zeros(count)
    cosine, sine, start = np.ones(count), np.zeros(count), 0.0
    for length, curvature in _arcs(shape):
        run = np.clip(distance - start, 0, length)
        if curvature:
            angle += curvature * run
            cosine_before, sine_before = cosine, sine
            cosine, sine = cosine_and_sine(angle)
            ahead += (sine - sine_before) / curvature
            right += (cosine_before - cosine) / curvature
        else:
            ahead += cosine * run
            right += sine * run
        start += length
    return ahead, right, cosine, sine


def trace(shape: Shape, count: int, aside: float = 0.0) -> Floats:
    """`count` evenly spaced points of the path, moved `aside` metres to its right."""
    distance = np.linspace(0, _length(shape), count)
    ahead, right, cosine, sine = _main_lane(shape.entry, shape.exit, count)
    ahead, right = ahead - sine * aside, right + cosine * aside
    if shape.halt == Halt.AT_KERB:
        right += (STOP_LANE - LANE) * eased((_HALF - abs(distance - _HALF)) / _PULL_IN)
    before, after = OFFSET_FROM_MAIN[shape.side_in], OFFSET_FROM_MAIN[shape.side_out]
    right += before + (after - before) * eased(distance / TILE)

    dx, dy = STEPS[opposite(shape.entry)]
    height = shape.rise * LEVEL * ahead / TILE
    ahead -= _HALF
    return np.stack([_HALF + ahead * dx + right * dy, _HALF + ahead * dy - right * dx, height], -1)


def eased(progress: Floats) -> Floats:
    clipped = progress.clip(0, 1)
    smooth: Floats = clipped * clipped * (3 - 2 * clipped)
    return smooth


def point_on(shapes: Ints, fractions: Floats) -> Floats:
    """The point that lies each fraction of the way along each shape."""
    position = fractions * (_SAMPLES - 1)
    before = np.minimum(position.astype(np.intp), _SAMPLES - 2)
    sample = shapes.astype(np.intp) * _SAMPLES + before
    start, end = gather(_IN_ONE_ROW, sample), gather(_IN_ONE_ROW, sample + 1)
    points: Floats = start + (end - start) * (position - before)[..., None]
    return points


def _conflicts() -> Ints:
    """For each move, a bit for every move that may not be in a junction with it."""
    paths = _PATHS[[move.number for move in _MOVES], ::4]
    x, y, _ = np.moveaxis(paths[:, None, :, None] - paths[None, :, None, :], -1, 0)
    apart = np.sqrt(x * x + y * y).min((2, 3))
    entries = np.arange(16) & 3
    # Vehicles from one entry already follow each other.
    clash = (apart < _CLEARANCE) & (entries[:, None] != entries)
    masks: Ints = (clash << np.arange(16)).sum(1, dtype=np.int32)
    return masks


_PATHS = np.stack([trace(shape, _SAMPLES) for shape in SHAPES])
_IN_ONE_ROW = np.asfortranarray(_PATHS.reshape(-1, 3))
LENGTH_MM = np.array([round(_length(shape) * 1000) for shape in SHAPES], np.int32)
RADIUS_MM = np.array(
    [round(1000 / max(1e-3, *(abs(bend) for _, bend in _arcs(shape)))) for shape in SHAPES]
)
HALTS = np.array([shape.halt != Halt.NONE for shape in SHAPES])
# A shape's move is its entry and exit alone, which is all that junction control needs. Merging from
# another lane counts as turning in from the right.
MOVE = np.array(
    [_MOVES.index(Shape((s.exit - 1) % 4 if s.side_in else s.entry, s.exit)) for s in SHAPES],
    np.int32,
)
CONFLICTS = _conflicts()
