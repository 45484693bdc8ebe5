"""What the buildings of the later periods share."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.random import Generator

from sprites.source.model import Model, join
from sprites.source.noise import speckle
from sprites.source.paints import TINT, Shader, Surface, layers, mix, paint
from sprites.source.shapes import box, cylinder, loft
from sprites.source.town import Span, fittings, gardens, props
from sprites.source.town import materials as m
from sprites.source.town.blocks import STOREY, Block, Side
from sprites.source.town.signs import sign
from ttdlike.arrays import Floats

# The houses of a terrace, along the street.
THIRDS = ((0.4, 6.8), (6.8, 13.2), (13.2, 19.6))


def aerial(block: Block, height: float) -> Model:
    mast = cylinder((0, 0, 0), (0, 0, height), 0.06, m.IRON, sides=4)
    boom = box((-0.05, -0.8, height - 0.1), (0.05, 0.8, height), m.STEEL)
    rods = join(
        box((-0.55, y - 0.04, height - 0.1), (0.55, y + 0.04, height), m.STEEL)
        for y in (-0.7, 0, 0.7)
    )
    return block.crowned((mast + boom + rods).moved(y=1.2))


def lean_to(block: Block, covering: Surface, rise: float, falls_to: Side = Side.FRONT) -> Model:
    """A roof of one slope."""
    x, y = block.reach(falls_to), block.width(falls_to) / 2
    wedge = [[(-x, side, 0), (x, side, 0), (-x, side, rise)] for side in (-y, y)]
    half = math.hypot(x, rise / 2) + 0.45
    slab = box((-half, -y - 0.35, 0), (half, y + 0.35, 0.2), m.TRIM)
    slab += box((0.06 - half, -y - 0.29, 0.2), (half - 0.06, y + 0.29, 0.26), covering)
    slab = slab.pitched(-math.degrees(math.atan2(rise, 2 * x))).moved(z=rise / 2)
    return block.crowned(loft(wedge, block.wall) + slab, falls_to)


def vault(block: Block, covering: Surface, rise: float, ends_to: Side = Side.FRONT) -> Model:
    x, y = block.reach(ends_to), block.width(ends_to) / 2
    angles = np.linspace(0, np.pi, 13)

    def barrel(half: float, more: float, surface: Surface) -> Model:
        arc = [((y + more) * np.cos(a), (rise + more) * np.sin(a)) for a in angles]
        return loft([[(end, *point) for point in arc] for end in (-half, half)], surface)

    return block.crowned(
        barrel(x - 0.02, 0.25, covering) + barrel(x + 0.03, 0, block.wall), ends_to
    )


def solar_slopes(block: Block, rise: float, eaves_to: Side = Side.FRONT) -> Model:
    """Panels for both slopes of a pitched roof."""
    span, half = block.reach(eaves_to), block.width(eaves_to) / 2 - 0.9
    panels = box((0.7, -half, 0), (math.hypot(span, rise) - 0.6, half, 0.1), m.STEEL)
    panels += box((0.8, 0.1 - half, 0), (math.hypot(span, rise) - 0.7, half - 0.1, 0.12), m.SOLAR)
    slope = panels.pitched(-math.degrees(math.atan2(rise, span))).moved(z=rise + 0.16)
    return block.crowned(slope + slope.turned(180), eaves_to)


def solar_racks(block: Block) -> Model:
    """Rows of panels that fill a flat roof."""
    x, y = block.reach(Side.FRONT) - 1, block.reach(Side.RIGHT) - 1
    rack = box((-0.75, -y, 0), (0.75, y, 0.08), m.STEEL)
    rack += box((-0.68, 0.07 - y, 0), (0.68, y - 0.07, 0.1), m.SOLAR)
    rows = max(1, int(x))
    spots = ((n + 0.5 - rows / 2) * 2.1 for n in range(rows))
    return block.crowned(join(rack.pitched(-14).moved(spot, 0, 0.45) for spot in spots))


def all_round(block: Block, bays: Sequence[Model], first: int = 0, bay: float = 3.0) -> Model:
    """Fittings in turn along every wall, shifted by one on each storey."""
    return join(
        block.row(side, [bays[(n + storey) % len(bays)] for n in range(count)], storey)
        for side in Side
        for count in [max(1, int(block.width(side) / bay))]
        for storey in range(first, int(block.storeys))
    )


def shop_fronts(block: Block, name: str, colour: Floats, canopy: Surface) -> Model:
    """Plate glass, a flat canopy and a board, on every side."""
    return join(
        block.hang(
            side,
            fittings.shop_window(width, m.STEEL)
            + fittings.ledge(width + 0.8, (2.75, 2.95), 1.1, canopy)
            + sign(name, width + 0.4, colour).moved(z=3),
        )
        for side in Side
        for width in [block.width(side) - 1.8]
    )


def garden(rng: Generator, gate: Span, drive_from: float, surface: Surface = m.PAVING) -> Model:
    """A drive, with hedges behind and a little planting."""
    return (
        gardens.paved((drive_from, gardens.STREET), gate, surface)
        + gardens.back_hedges(rng)
        + gardens.shrubs(rng, (17.8, 2.4), (2.4, 18))
    )


def forecourt(rng: Generator) -> Model:
    return (
        gardens.potted_tree(rng, 18, 2.2)
        + gardens.potted_tree(rng, 18, 17.8)
        + gardens.flowers((18, 19.2), (12.5, 16), "#e2404a", "#f5cf3c")
        + props.bins().moved(1.5, 14)
        + gardens.hedge(rng, (0.8, 1), (0.8, 10))
    )


def curtain_wall(dark: str, light: str, spandrel: Floats, sill: float) -> Shader:
    def shade(points: Floats, _normals: Floats) -> Floats:
        x, y, z = points.T
        pane, storey = (x + y) / 1.5, z / STOREY
        sky = z / 30 + 0.2 * np.sin((x + y + z * 1.3) * 0.55) + 0.3 * speckle(pane, storey)
        glazing = mix(
            paint(dark, glow=0.25), paint(light, glow=0.25), sky + 0.35 * (1 - storey % 1)
        )
        glazing[:, TINT] = 0.8 * (speckle(pane / 2, storey, 3) > 0.55)
        return layers(glazing, (pane % 1 < 0.1, m.STEEL), (z % STOREY < sill, spandrel))

    return shade
