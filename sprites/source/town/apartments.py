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


def _modern_flats(rng: Generator) -> Model:
    block = Block((4.5, 15), (2, 18), 3, m.WHITEWASH)
    penthouse = Block((5.3, 11.8), (3, 14), 1, m.ribbed("#c88f55"), base=block.top)
    window = fittings.window(1.6, frame=m.STEEL)
    balcony = fittings.balcony(m.plaster("#e8823c"), 3)
    return (
        paved((15, STREET), (8, 12))
        + block.dressed(
            window,
            [window, window, fittings.lobby(m.IRON, 2), window, window],
            [balcony, balcony, window, balcony, balcony],
        )
        + join(block.row(Side.BACK, [balcony, *[Model()] * 3, balcony], n) for n in (1, 2))
        + roofs.flat(block, m.DECKING)
        + penthouse.dressed(window, [window] * 3)
        + roofs.flat(penthouse, m.SEDUM)
        + props.parasol(m.TEAL).moved(12.5, 15.8, block.top)
        + join(gardens.hedge(rng, *run, 0.9) for run in frontage((8, 12)))
        + gardens.shrubs(rng, (2, 3), (1.8, 9), (2, 12), (2.2, 17.5), (17.5, 3), (17.5, 16))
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
        + props.car(m.TEAL).turned(90).moved(2.4, 16)
    )


def _point_block(rng: Generator) -> Model:
    block = Block((3.5, 15), (4, 16), 7, m.CREAM)
    window, balcony = fittings.window(1.4), fittings.balcony(m.plaster("#d2603f"), 2.8)
    return (
        paved()
        + block.walls()
        + block.band((0, 3), m.BRICK, proud=0.025)
        + block.row(Side.FRONT, [window, fittings.lobby(m.RED, 3), window])
        + join(block.row(side, [window] * 3) for side in (Side.LEFT, Side.RIGHT, Side.BACK))
        + join(
            block.row(side, [balcony, window, window, balcony], storey)
            for side in Side
            for storey in range(1, 7)
        )
        + roofs.flat(block)
        + roofs.clutter(rng, block)
        + _forecourt(rng)
    )


def _stepped_tower(rng: Generator) -> Model:
    tall = Block((3, 14), (2.5, 11.5), 7, m.WHITEWASH)
    low = Block((4, 15.5), (11.5, 18), 5, m.YELLOW_BRICK)
    window, balcony = fittings.window(1.6), fittings.balcony(m.plaster("#4f9cc4"), 2.9)
    return (
        paved()
        + tall.dressed(window, [window, fittings.lobby(m.NAVY), window], [balcony] * 3)
        + join(tall.row(Side.BACK, [balcony, Model(), balcony], n) for n in range(1, 7))
        + low.dressed(window, [window] * 2)
        + roofs.flat(tall)
        + roofs.clutter(rng, tall)
        + roofs.flat(low, m.SEDUM)
        + props.parasol(m.RED).moved(12, 15, low.top)
        + _forecourt(rng)
    )


def _forecourt(rng: Generator) -> Model:
    return (
        gardens.potted_tree(rng, 18, 2.2)
        + gardens.potted_tree(rng, 18, 17.8)
        + gardens.flowers((18, 19.2), (12.5, 16), "#e2404a", "#f5cf3c")
        + props.bins().moved(1.5, 14)
        + gardens.hedge(rng, (0.8, 1), (0.8, 10))
    )


FLATS: tuple[Design, ...] = (
    _mansion_block,
    _pedimented_tenement,
    _brick_courtyard,
    _modern_flats,
    _pair_of_tenements,
)
TOWERS: tuple[Design, ...] = (_point_block, _stepped_tower)
