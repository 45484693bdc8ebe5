"""Surfaces, boundaries and planting for a plot. Lawns are left bare, for the game's grass."""

import numpy as np
from numpy.random import Generator

from sprites.source import plants
from sprites.source.model import Model, join
from sprites.source.noise import speckle
from sprites.source.paints import CLEAR, Surface, layers, paint
from sprites.source.shapes import box, cylinder, floor
from sprites.source.town import Span
from sprites.source.town.materials import CONCRETE, PAVING, PLINTH, SOIL, TRIM
from ttdlike.arrays import Floats
from ttdlike.geometry.scale import TILE

# A little over the tile, so that no grass shows between paved neighbours.
WHOLE = (-0.12, TILE + 0.12)
STREET = WHOLE[1]
_NEAR, _FAR = 0.5, TILE - 0.6


def paved(x: Span = WHOLE, y: Span = WHOLE, surface: Surface = PAVING) -> Model:
    return floor((x[0], y[0]), (x[1], y[1]), surface)


def disc(x: float, y: float, radius: float, surface: Surface, height: float = 0.02) -> Model:
    return cylinder((x, y, 0), (x, y, height), radius, surface, sides=24)


def hedge(rng: Generator, start: Span, end: Span, height: float = 1.1) -> Model:
    return plants.clipped_hedge(rng, *_run(start, end, 0.7, height))


def pickets(_rng: Generator, start: Span, end: Span) -> Model:
    return _fence(start, end, TRIM, height=0.95)


def paling(_rng: Generator, start: Span, end: Span) -> Model:
    return _fence(start, end, paint("#a0784c"), height=1.15)


def iron_fence(_rng: Generator, start: Span, end: Span) -> Model:
    return box(*_run(start, end, 0.3, 0.4), PLINTH) + _fence(start, end, paint("#39444a"), 1.3)


def low_wall(_rng: Generator, start: Span, end: Span) -> Model:
    low, high = _run(start, end, 0.5, 0.85)
    return box(*_run(start, end, 0.38, 0.8), PLINTH) + box((*low[:2], 0.73), high, CONCRETE)


def frontage(gate: Span) -> list[tuple[Span, Span]]:
    """The runs of a boundary along the street, either side of a gap."""
    runs = ((_NEAR, gate[0] - 0.3), (gate[1] + 0.3, _FAR))
    return [((_FAR, start), (_FAR, end)) for start, end in runs if end > start + 0.5]


def back_hedges(rng: Generator) -> Model:
    """Behind and to the left only: the next plot supplies the third side."""
    return hedge(rng, (_NEAR, _NEAR), (_NEAR, _FAR), 1.3) + hedge(rng, (1, _NEAR), (19, _NEAR))


def flowers(x: Span, y: Span, *blooms: str) -> Model:
    def shade(points: Floats, _normals: Floats) -> Floats:
        a, b, z = points.T
        choice = speckle(a * 3.5, b * 3.5)
        share = 0.55 / len(blooms)
        coats = [((choice > 0.45 + n * share) & (z > 0.2), paint(b)) for n, b in enumerate(blooms)]
        return layers(paint("#3f7a32"), *coats)

    return box((x[0], y[0], 0), (x[1], y[1], 0.35), shade)


def vegetables(x: Span, y: Span) -> Model:
    rows = np.arange(x[0] + 0.3, x[1] - 0.5, 0.95)
    along = (y[0] + 0.3, y[1] - 0.3)
    return paved(x, y, SOIL) + join(flowers((row, row + 0.4), along, "#8fc650") for row in rows)


def tree(
    rng: Generator, x: float, y: float, height: float = 6, foliage: plants.Foliage = plants.OAK
) -> Model:
    return plants.broadleaf(rng, height, height * 0.38, foliage).moved(x, y)


def fir(rng: Generator, x: float, y: float, height: float = 7) -> Model:
    return plants.conifer(rng, height, height * 0.27, plants.SPRUCE).moved(x, y)


def shrubs(rng: Generator, *spots: Span) -> Model:
    greens = (plants.OAK, plants.LIME, plants.BEECH)
    return join(
        plants.bush(rng, rng.uniform(0.8, 1.2), greens[rng.integers(len(greens))]).moved(*spot)
        for spot in spots
    )


def potted_tree(rng: Generator, x: float, y: float, height: float = 4.5) -> Model:
    pot = disc(x, y, 0.85, CONCRETE, 0.4) + disc(x, y, 0.65, SOIL, 0.42)
    return pot + plants.broadleaf(rng, height, height * 0.32, plants.LIME).moved(x, y)


def _fence(start: Span, end: Span, colour: Floats, height: float) -> Model:
    def shade(points: Floats, _normals: Floats) -> Floats:
        x, y, z = points.T
        return layers(CLEAR, (((x + y) % 0.5 < 0.22) | (abs(z - height * 0.68) < 0.08), colour))

    return box(*_run(start, end, 0.03, height), shade)


def _run(start: Span, end: Span, thickness: float, height: float) -> tuple[Floats, Floats]:
    low, high = np.minimum(start, end) - thickness / 2, np.maximum(start, end) + thickness / 2
    return np.append(low, 0), np.append(high, height)
