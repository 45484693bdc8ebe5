"""Roofs for blocks, and what stands on them."""

from itertools import pairwise

import numpy as np
from numpy.random import Generator

from sprites.source.model import Model, join
from sprites.source.paints import Surface, brighten, paint
from sprites.source.shapes import box, cylinder, ellipsoid, loft, polygon, roof
from sprites.source.town.blocks import Block, Side
from sprites.source.town.fittings import glass, window
from sprites.source.town.materials import (
    BRICK,
    CONCRETE,
    GOLD,
    IRON,
    ROOFING_FELT,
    STEEL,
    TRIM,
    ZINC,
)
from ttdlike.arrays import Floats

_EAVES = 0.45


def pitched(
    block: Block,
    covering: Surface,
    rise: float,
    *,
    eaves_to: Side = Side.FRONT,
    hip: float = 0.0,
    dormers: int = 0,
    chimneys: int = 0,
    verge: float = 0.35,
) -> Model:
    """Gabled, unless `hip` shortens the ridge. `verge` is the overhang at a gable."""
    span, length = block.reach(eaves_to), block.width(eaves_to) / 2
    if hip:
        x, y = span + _EAVES, length + _EAVES
        shell = box((-x, -y, -0.2), (x, y, 0), TRIM)
        shell += roof((-x, -y, 0), (x, y, rise), covering, "y", min(hip, y))
        ridge = max(y - hip, 0.01)
    else:
        shell = _gabled(span, length, rise, block.wall, covering, verge)
        ridge = length + verge
    shell += cylinder((0, -ridge, rise), (0, ridge, rise), 0.17, _capping(covering), sides=6)

    room = length - hip * 0.55
    slope = join(
        _dormer(block.wall, covering).moved(span * 0.88, y, rise * 0.12 + 0.1)
        for y in _spaced(dormers, room)
    )
    stacks = join(
        chimney(rise + 0.9).moved(-0.8, side * max(ridge - 1.4, 0.8)) for side in (-1, 1)[:chimneys]
    )
    return block.crowned(shell + slope + slope.turned(180) + stacks, eaves_to)


def stepped_gables(block: Block, rise: float) -> Model:
    """Crow steps that hide the front and back ends of a roof."""
    steps, half, x = 4, block.width(Side.FRONT) / 2, block.reach(Side.FRONT)
    gable = Model()
    for step in range(steps):
        y, z = half * (1 - step / (steps - 0.2)), (rise + 0.7) * (step + 1) / steps
        gable += box((x - 0.4, -y, 0), (x + 0.01, y, z), block.wall)
        gable += box((x - 0.46, -y - 0.05, z), (x + 0.02, y + 0.05, z + 0.12), TRIM)
    return block.crowned(gable + gable.turned(180))


def mansard(block: Block, covering: Surface) -> Model:
    x, y = block.reach(Side.FRONT), block.reach(Side.RIGHT)
    rings = [
        [(a * (x - inset), b * (y - inset), z) for a, b in ((-1, -1), (1, -1), (1, 1), (-1, 1))]
        for inset, z in ((-0.1, 0), (1.1, 2.5))
    ]
    cap = roof((1.1 - x, 1.1 - y, 2.5), (x - 1.1, y - 1.1, 3.7), ZINC, "y", min(x, y) - 1.1)
    stacks = join(chimney(4.4).moved(-0.8, side * (y - 2.2)) for side in (-1, 1))
    dormers = join(
        block.crowned(_dormer(TRIM, covering).moved(block.reach(side) - 0.15, along, 0.3), side)
        for side in Side
        for along in _spaced(int(block.width(side) / 3.8), block.width(side) / 2 - 0.8)
    )
    cornice = block.band((block.top - 0.35, block.top), proud=0.3)
    return cornice + block.crowned(loft(rings, covering) + cap + stacks) + dormers


def flat(block: Block, deck: Surface = ROOFING_FELT, coping: Surface = TRIM) -> Model:
    parapets = join(
        block.crowned(box((x - 0.3, -y, -0.15), (x + 0.08, y, 0.4), coping), side)
        for side in Side
        for x, y in [(block.reach(side), block.width(side) / 2 + 0.08)]
    )
    return block.band((block.top, block.top + 0.05), deck, proud=0) + parapets


def clutter(rng: Generator, block: Block) -> Model:
    """Machinery for a flat roof."""
    stairs = box((-1.4, -1.2, 0), (1.4, 1.2, 1.9), CONCRETE)
    stairs += box((-1.55, -1.35, 1.9), (1.55, 1.35, 2.05), ZINC)
    cooler = box((-0.7, -1.2, 0), (0.7, 1.2, 0.9), STEEL)
    cooler += join(cylinder((0, y, 0.9), (0, y, 0.95), 0.45, IRON) for y in (-0.6, 0.6))
    skylight = box((-1, -1.3, 0), (1, 1.3, 0.3), TRIM)
    skylight += roof((-0.9, -1.2, 0.3), (0.9, 1.2, 0.8), glass((0, 3)), "y", 0.6)
    vents = join(cylinder((0, y, 0), (0, y, 0.9), 0.28, ZINC, sides=8) for y in (-0.7, 0.7))
    x, y = block.reach(Side.FRONT) * 0.45, block.reach(Side.RIGHT) * 0.45
    spots = rng.permutation([(-x, -y), (x, -y), (x, y), (-x, y)]) + rng.uniform(-0.4, 0.4, (4, 2))
    things = (stairs, cooler, skylight, vents)
    return block.crowned(join(t.moved(*spot) for t, spot in zip(things, spots, strict=True)))


def spire(radius: float, height: float, covering: Surface) -> Model:
    """Flares from a square eave to an eight-sided point."""
    angles = np.radians(np.arange(8) * 45 + 22.5)
    ring = np.c_[np.cos(angles), np.sin(angles), np.zeros(8)] * radius * 0.9
    return (
        roof((-radius, -radius, 0), (radius, radius, radius * 1.3), covering, hip=radius)
        + loft([ring, ring * 0.02 + (0, 0, height)], covering)
        + ellipsoid((0, 0, height), (0.28, 0.28, 0.28), GOLD, sides=6)
        + cylinder((0, 0, height), (0, 0, height + 1.1), 0.07, GOLD, sides=4)
    )


def chimney(height: float) -> Model:
    return (
        box((-0.38, -0.5, 0), (0.38, 0.5, height), BRICK)
        + box((-0.46, -0.58, height), (0.46, 0.58, height + 0.15), CONCRETE)
        + box((-0.2, -0.32, height), (0.2, 0.32, height + 0.22), paint("#3a302c"))
    )


def _gabled(
    span: float, length: float, rise: float, wall: Surface, covering: Surface, verge: float
) -> Model:
    x, y, drop = span + _EAVES, length + verge, -_EAVES * rise / span
    slope = polygon(
        [(x, -y, drop + 0.1), (x, y, drop + 0.1), (0, y, rise + 0.1), (0, -y, rise + 0.1)], covering
    )
    edge = [(0, -y, rise), (x, -y, drop), (x, y, drop), (0, y, rise)]
    for start, end in pairwise(edge):
        fascia = np.array([start, end, end, start])
        fascia[:, 2] += (-0.14, -0.14, 0.1, 0.1)
        slope += polygon(fascia, TRIM)
    half = slope
    if rise >= 3 and span >= 2.5:
        half += window(0.85, (0.5, 1.6)).turned(90).moved(y=length + 0.02)
    return roof((-span, -length, 0), (span, length, rise), wall, "y") + half + half.turned(180)


def _dormer(wall: Surface, covering: Surface) -> Model:
    return (
        box((-2, -0.8, -0.1), (0, 0.8, 1.35), wall)
        + roof((-2.8, -0.85, 1.25), (0, 0.85, 1.85), wall)
        + roof((-2.8, -1, 1.28), (-0.06, 1, 2), covering)
        + window(0.85, (0.3, 1.15))
    )


def _capping(covering: Surface) -> Floats:
    sample = np.zeros((1, 3))
    return brighten(covering(sample, sample)[0] if callable(covering) else covering, 1.12)


def _spaced(count: int, half_length: float) -> Floats:
    return np.linspace(-half_length, half_length, 2 * count + 1)[1::2]
