"""The paths that vehicles follow across one tile.

A *shape* is one way across: the edge it enters by, the edge it leaves by (the same edge for a
turning loop), how it calls at a stop, whether the road rises away from the entry, its lane, and the
side of the road that traffic keeps to. Points are in metres from the tile's north corner, with the
road at the entry edge as height 0. Each shape has a small number, which indexes the arrays at the
bottom of this file.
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


class Halt(IntEnum):
    NONE = 0
    AT_KERB = 1
    IN_LANE = 2  # on rails, in a turning loop, or where the road has a second lane


class Side(IntEnum):
    """A lane of a road. Wires hang over the main one, which every road has."""

    MAIN = 0
    OUTER = 1  # on four-lane streets
    PASSING = 2  # on one-way highways


class Turn(IntEnum):
    STRAIGHT = 0
    NEAR_SIDE = 1  # towards the kerb
    FAR_SIDE = 2  # across the oncoming traffic
    LOOP = 3


# Towards the kerb.
OFFSET_FROM_MAIN = {Side.MAIN: 0.0, Side.OUTER: OUTER_LANE - LANE, Side.PASSING: -2 * LANE}


class Shape(NamedTuple):
    entry: int
    exit: int
    halt: Halt = Halt.NONE
    rise: int = 0
    side_in: Side = Side.MAIN
    side_out: Side = Side.MAIN
    keeps_left: bool = False

    @property
    def number(self) -> int:
        return _NUMBERS[self]

    @property
    def plain(self) -> "Shape":
        """The same way across, in the main lane and without a call."""
        return Shape(self.entry, self.exit, rise=self.rise, keeps_left=self.keeps_left)

    @property
    def is_loop(self) -> bool:
        return self.entry == self.exit

    @property
    def is_straight(self) -> bool:
        return self.exit == opposite(self.entry)

    @property
    def turn(self) -> Turn:
        quarters = (self.entry - self.exit if self.keeps_left else self.exit - self.entry) % 4
        return (Turn.LOOP, Turn.NEAR_SIDE, Turn.STRAIGHT, Turn.FAR_SIDE)[quarters]


_MOVES = [Shape(entry, exit) for exit in EDGES for entry in EDGES]
_RISES = (-1, 0, 1)
_SECOND_LANES = (Side.OUTER, Side.PASSING)
KEEPING_RIGHT = (
    *(move._replace(halt=halt, rise=rise) for halt in Halt for rise in _RISES for move in _MOVES),
    *(
        Shape(entry, opposite(entry), halt, rise, side, side)
        for side in _SECOND_LANES
        for halt in (Halt.NONE, Halt.IN_LANE)
        for rise in _RISES
        for entry in EDGES
    ),
    *(
        Shape(entry, (entry + quarters) % 4, side_in=side, side_out=side)
        for side in _SECOND_LANES
        for quarters in (1, 3)
        for entry in EDGES
    ),
    # From the kerb lane into a side street.
    *(Shape(entry, (entry + 1) % 4, side_in=Side.OUTER) for entry in EDGES),
)
# Saves hold positions in this list, so only append. Its second half mirrors its first.
SHAPES = (
    *KEEPING_RIGHT,
    *(s._replace(entry=-s.entry % 4, exit=-s.exit % 4, keeps_left=True) for s in KEEPING_RIGHT),
)
_NUMBERS = {shape: number for number, shape in enumerate(SHAPES)}


@cache
def _arcs(turn: Turn) -> list[tuple[float, float]]:
    """The main lane as (length, curvature) stretches; positive curvature turns towards the kerb."""
    if turn == Turn.STRAIGHT:
        return [(TILE, 0.0)]
    if turn == Turn.LOOP:
        # Swing out on an arc that touches both the lane and a circle round the tile's centre.
        neck = (_HALF * _HALF / (LOOP_RADIUS - LANE) - LOOP_RADIUS - LANE) / 2
        swing = arctangent(_HALF / (LANE + neck))
        out = (neck * swing, 1 / neck)
        return [out, (LOOP_RADIUS * (math.pi + 2 * swing), -1 / LOOP_RADIUS), out]
    if turn == Turn.NEAR_SIDE:
        return [((_HALF - LANE) * math.pi / 2, 1 / (_HALF - LANE))]
    return [((_HALF + LANE) * math.pi / 2, -1 / (_HALF + LANE))]


def _length(turn: Turn) -> float:
    return math.fsum(length for length, _ in _arcs(turn))


def _beside(shape: Shape) -> tuple[float, float]:
    """The length and the least radius of a shape, in its own lane."""
    inward = (OFFSET_FROM_MAIN[shape.side_in] + OFFSET_FROM_MAIN[shape.side_out]) / 2
    arcs = _arcs(shape.turn)
    length = math.fsum(run * (1 - bend * inward) for run, bend in arcs)
    return length, min(abs(1 / bend - inward) if bend else 1000 for _, bend in arcs)


@cache
def _main_lane(turn: Turn, count: int) -> tuple[Floats, Floats, Floats, Floats]:
    """Points in metres ahead and to the right of the entry, and their headings' cosine and sine.

    This is for traffic that keeps right.
    """
    distance = np.linspace(0, _length(turn), count)
    ahead, right, angle = np.zeros(count), np.full(count, LANE), np.zeros(count)
    cosine, sine, start = np.ones(count), np.zeros(count), 0.0
    for length, curvature in _arcs(turn):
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
    done, hand = np.arange(count) / (count - 1), -1 if shape.keeps_left else 1
    ahead, right, cosine, sine = _main_lane(shape.turn, count)
    before, after = OFFSET_FROM_MAIN[shape.side_in], OFFSET_FROM_MAIN[shape.side_out]
    kerbward = before + (after - before) * eased(done) if shape.side_in else 0 * done
    if shape.halt == Halt.AT_KERB:
        kerbward += (STOP_LANE - LANE) * eased((_HALF - abs(done * TILE - _HALF)) / _PULL_IN)
    kerbward += aside * hand
    ahead, right = ahead - sine * kerbward, (right + cosine * kerbward) * hand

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


POINTS = np.ascontiguousarray([trace(shape, _SAMPLES) for shape in SHAPES])  # evenly spaced
_IN_ONE_ROW = np.asfortranarray(POINTS.reshape(-1, 3))
LENGTH_MM, RADIUS_MM = (np.array([_beside(s) for s in SHAPES]).T * 1000).round().astype(np.int32)
HALTS = np.array([shape.halt != Halt.NONE for shape in SHAPES])
ENTRY, EXIT = np.array([shape[:2] for shape in SHAPES]).T.copy()
IN_SECOND_LANE = np.array([shape.side_in != Side.MAIN for shape in SHAPES])
