"""Factories and their yards."""

from numpy.random import Generator

from sprites.source.model import Model, join
from sprites.source.paints import paint
from sprites.source.shapes import box, cylinder, polygon
from sprites.source.town import Design, fittings, gardens, props, roofs
from sprites.source.town import materials as m
from sprites.source.town.blocks import Block, Side
from sprites.source.town.gardens import frontage, paved
from sprites.source.town.signs import sign


def _mill(rng: Generator) -> Model:
    shop = Block((1.5, 14), (1.5, 15.5), 1.6, m.BRICK)
    window = fittings.window(1.7, (1.2, 4.2), m.STEEL, 3, arched=True)
    return (
        paved(surface=m.YARD)
        + shop.dressed(window, [window, fittings.roller_door("#3f7a60", 3.4, 3.8), window])
        + _north_lights(shop, teeth=4)
        + _stack(3.5, 17.6, 16)
        + props.crates().moved(16, 3)
        + props.barrels(m.TIMBER).moved(16.2, 7)
        + props.crates().moved(15.8, 15)
        + props.barrels(m.NAVY).moved(9, 17.6)
        + join(gardens.iron_fence(rng, *run) for run in frontage((7, 13)))
    )


def _brewery(rng: Generator) -> Model:
    brewhouse = Block((2, 15), (1.5, 9.5), 3, m.YELLOW_BRICK)
    store = Block((1.5, 8), (9.5, 18.5), 1.4, m.BRICK)
    window = fittings.window(1.3, frame=paint("#9c4c32"), arched=True)
    return (
        paved(surface=m.YARD)
        + brewhouse.dressed(window, [fittings.roller_door("#7a5236", 3.2, 2.6)], [window] * 3)
        + roofs.pitched(brewhouse, m.ZINC, 2.6, eaves_to=Side.LEFT)
        + brewhouse.hang(Side.FRONT, sign("BEER", 5, m.GREEN), z=9)
        + store.dressed(window, [window] * 2)
        + roofs.flat(store, coping=m.CONCRETE)
        + _stack(4.5, 15.5, 17)
        + join(_silo().moved(11.5, y) for y in (12.4, 17))
        + cylinder((11.5, 9, 7.6), (11.5, 17, 7.6), 0.2, m.RED, sides=6)
        + props.barrels(m.TIMBER).moved(16.5, 16.8)
        + props.barrels(m.STEEL).moved(16.8, 2.6)
        + join(gardens.low_wall(rng, *run) for run in frontage((4.5, 13)))
    )


def _north_lights(block: Block, teeth: int) -> Model:
    """A sawtooth roof."""
    half, pitch, rise = block.reach(Side.FRONT), block.width(Side.FRONT) / teeth, 2.0
    ends = join(
        polygon([(x, 0, 0), (x, pitch, 0), (x, 0, rise)], block.wall) for x in (-half, half)
    )
    slope = [(-half, 0, rise), (half, 0, rise), (half, pitch, 0), (-half, pitch, 0)]
    glazing = [(-half, 0, 0), (half, 0, 0), (half, 0, rise), (-half, 0, rise)]
    tooth = ends + polygon(slope, m.SLATE) + polygon(glazing, m.ribbed("#a8d4ec", 1))
    tooth += cylinder((-half, 0, rise), (half, 0, rise), 0.12, m.STEEL, sides=4)
    return block.crowned(join(tooth.moved(y=(n - teeth / 2) * pitch) for n in range(teeth)))


def _stack(x: float, y: float, height: float) -> Model:
    return (
        box((-1.3, -1.3, 0), (1.3, 1.3, 2.5), m.BRICK)
        + cylinder((0, 0, 0), (0, 0, height), 1.15, m.BRICK, end_radius=0.7)
        + join(
            cylinder((0, 0, height - d), (0, 0, height - d + 0.5), 0.84, m.TRIM) for d in (0.5, 2)
        )
        + cylinder((0, 0, height), (0, 0, height + 0.03), 0.58, m.IRON)
    ).moved(x, y)


def _silo() -> Model:
    return (
        gardens.disc(0, 0, 2, m.CONCRETE, 0.6)
        + gardens.disc(0, 0, 1.85, m.masonry("#dde3e8", 99, 1.5, 0.1), 6.5)
        + cylinder((0, 0, 6.5), (0, 0, 7.6), 1.9, m.STEEL, end_radius=0.3, sides=24)
    )


DESIGNS: tuple[Design, ...] = (_mill, _brewery)
