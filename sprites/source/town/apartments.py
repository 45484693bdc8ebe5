"""Blocks of flats, and towers."""

from numpy.random import Generator

from sprites.source import plants
from sprites.source.model import Model, join
from sprites.source.town import Design, fittings, gardens, props, roofs
from sprites.source.town import materials as m
from sprites.source.town.blocks import Block, Side
from sprites.source.town.gardens import STREET, frontage, paved


def _mansion_block(rng: Generator) -> Model:
    block = Block((5.5, 16.5), (0.8, 19.2), 3, m.CREAM)
    window, grand = fittings.window(), fittings.pedimented()
    balcony = fittings.balcony(fittings.railings)
    door = fittings.door(m.GREEN, 1.6, 2.6, arched=True)
    return (
        paved()
        + block.dressed(
            window, [*[window] * 3, door, *[window] * 3], [*[grand, balcony] * 3, grand]
        )
        + block.string_course()
        + block.quoins()
        + roofs.mansard(block, m.SLATE)
        + _back_yard(rng)
        + join(gardens.hedge(rng, *run, 0.7).moved(-0.9) for run in frontage((8, 12)))
    )


def _pedimented_tenement(rng: Generator) -> Model:
    block = Block((5.5, 16), (0.8, 19.2), 3, m.OCHRE)
    centre = Block((11, 16.8), (6.5, 13.5), 3, m.OCHRE)
    window, grand = fittings.window(), fittings.pedimented()
    return (
        paved()
        + block.dressed(window, [window] * 7, [fittings.with_flowers(window)] * 7)
        + centre.dressed(grand, [window, fittings.door(m.WINE, 1.5, arched=True), window])
        + join(part.string_course() + part.quoins() for part in (block, centre))
        + roofs.pitched(block, m.RED_TILE, 4.2, hip=3.5, dormers=2, chimneys=2)
        + roofs.pitched(centre, m.RED_TILE, 3, eaves_to=Side.LEFT)
        + _back_yard(rng)
        + gardens.potted_tree(rng, 18.4, 2.5, 4)
        + gardens.potted_tree(rng, 18.4, 17.5, 4)
    )


def _brick_courtyard(rng: Generator) -> Model:
    front = Block((8.5, 16.5), (1, 19), 3, m.BRICK)
    wing = Block((1.5, 12.5), (1.1, 8.5), 3, m.BRICK)
    window, balcony = fittings.window(), fittings.balcony(m.TRIM)
    return (
        paved((16.5, STREET))
        + paved((6.5, 8.5), (8.5, 19))
        + front.dressed(
            window,
            [*[window] * 3, fittings.lobby(m.GREEN, 1.6), *[window] * 3],
            [window, balcony, window, window, window, balcony, window],
        )
        + wing.dressed(window, [window])
        + join(part.string_course() for part in (front, wing))
        + roofs.pitched(front, m.SLATE, 3.5, hip=4, dormers=3, chimneys=2)
        + roofs.pitched(wing, m.SLATE, 3.2, eaves_to=Side.LEFT, hip=4)
        + gardens.tree(rng, 3.2, 16, 7.5)
        + props.bench().moved(5.5, 11)
        + gardens.shrubs(rng, (18.2, 2), (18.2, 18), (1.6, 11))
    )


def _pair_of_tenements(rng: Generator) -> Model:
    tall = Block((6, 16.5), (0.5, 10), 4, m.ROSE)
    low = Block((6, 16.5), (10, 19.5), 3, m.SAGE)
    window, balcony = fittings.window(), fittings.balcony(fittings.railings)
    street_level = [window, fittings.door(m.TIMBER, arched=True), window, window]
    return (
        paved()
        + tall.dressed(window, street_level, [window, balcony, balcony, window])
        + low.dressed(window, street_level, [fittings.pedimented()] * 4)
        + join(
            part.string_course() + roofs.pitched(part, tile, 3.8, dormers=2, chimneys=2, verge=0.05)
            for part, tile in ((tall, m.ORANGE_TILE), (low, m.RED_TILE))
        )
        + _back_yard(rng)
        + props.bench().moved(17.3, 17)
    )


def _back_yard(rng: Generator) -> Model:
    return (
        paved((0.6, 4), (0.8, 9), m.LAWN)
        + gardens.tree(rng, 2.5, 3.4, 6, plants.BEECH)
        + gardens.shrubs(rng, (2, 7.6))
        + props.bins().moved(4.6, 11.2)
        + props.washing_line().moved(2.4, 16)
    )


def _setback_tower(rng: Generator) -> Model:
    """Brick between stone piers, stepping back to a copper cap."""
    base = Block((3, 16), (2.5, 17.5), 5, m.BRICK)
    upper = Block((5, 14), (5, 15), 2, m.BRICK, base=base.top)
    window = fittings.window()
    return (
        paved()
        + base.dressed(
            window, [window] * 2 + [fittings.door(m.GREEN, 1.8, arched=True)] + [window] * 2
        )
        + base.band((0, 3.1), m.SANDSTONE, proud=0.025)
        + upper.dressed(window, [window] * 3)
        + join(part.quoins(m.SANDSTONE) for part in (base, upper))
        + base.band((base.top - 0.5, base.top), m.SANDSTONE, proud=0.3)
        + roofs.flat(base, coping=m.SANDSTONE)
        + roofs.pitched(upper, m.VERDIGRIS, 3, hip=4.6)
        + join(gardens.potted_tree(rng, 18.2, y, 4) for y in (2.2, 17.8))
    )


FLATS: tuple[Design, ...] = (
    _mansion_block,
    _pedimented_tenement,
    _brick_courtyard,
    _pair_of_tenements,
)
TOWERS: tuple[Design, ...] = (_setback_tower,)
