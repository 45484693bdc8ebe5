"""One-storey homes for the edge of town."""

from numpy.random import Generator

from sprites.source import plants
from sprites.source.model import Model, join
from sprites.source.town import Design, fittings, gardens, props, roofs
from sprites.source.town import materials as m
from sprites.source.town.blocks import Block, Side
from sprites.source.town.gardens import STREET, frontage, paved


def _thatched(rng: Generator) -> Model:
    home = Block((7, 14.5), (3.5, 16.5), 1, m.WHITEWASH)
    window = fittings.shuttered(m.GREEN)
    return (
        paved((14, STREET), (9.2, 10.8), m.GRAVEL)
        + home.dressed(window, [window, window, fittings.door(m.GREEN), window, window])
        + roofs.pitched(home, m.THATCH, 4.4, hip=2.6, dormers=2, chimneys=1)
        + join(gardens.pickets(rng, *run) for run in frontage((9.2, 10.8)))
        + gardens.flowers((16.8, 18.2), (3, 8.4), "#e2507a", "#fbe9f0")
        + gardens.flowers((16.8, 18.2), (11.6, 17), "#f5cf3c", "#9a6fd0")
        + gardens.vegetables((1.5, 5.5), (8, 15))
        + gardens.tree(rng, 3, 3.5, 6.5)
        + gardens.shrubs(rng, (3, 18), (5, 18.5), (12, 18.5), (15, 1.5))
    )


def _farmstead(rng: Generator) -> Model:
    home = Block((5, 16.5), (2.5, 10), 1, m.OCHRE)
    barn = Block((2.5, 8.5), (10, 18), 0.85, m.BOARDS)
    window = fittings.with_flowers(fittings.window())
    return (
        paved((8.5, STREET), (11.5, 15.5), m.GRAVEL)
        + paved((16.5, 18), (5.4, 12), m.GRAVEL)
        + home.dressed(window, [window, fittings.door(m.TIMBER), window])
        + roofs.pitched(home, m.RED_TILE, 4, eaves_to=Side.LEFT, dormers=2, chimneys=1)
        + barn.walls()
        + barn.hang(Side.FRONT, fittings.door(m.GREEN, 2.6, 2.1))
        + roofs.pitched(barn, m.BROWN_TILE, 2.6)
        + join(gardens.paling(rng, *run) for run in frontage((11.5, 15.5)))
        + gardens.tree(rng, 15, 17.6, 5.5, plants.LIME)
        + gardens.shrubs(rng, (2, 2), (2.4, 4.5), (1.6, 7))
    )


def _half_timbered(rng: Generator) -> Model:
    home = Block((8, 15.5), (5, 17.5), 1, m.CREAM)
    bay = fittings.half_timbered(2.5)
    return (
        paved((15, STREET), (10.4, 12.1), m.SETTS)
        + home.walls()
        + home.windows(bay)
        + home.hang(Side.FRONT, fittings.porch(m.RED, m.ORANGE_TILE))
        + roofs.pitched(home, m.ORANGE_TILE, 4.3, dormers=2, chimneys=2)
        + join(gardens.hedge(rng, *run, 0.9) for run in frontage((10.3, 12.2)))
        + gardens.flowers((15.7, 16.8), (5.2, 9.5), "#e2404a", "#f5cf3c")
        + props.washing_line().moved(4, 13)
        + props.shed().moved(3, 7)
        + gardens.fir(rng, 3, 2.6, 8)
        + gardens.tree(rng, 14, 2.4, 5, plants.BLOSSOM)
    )


def _brick_with_wing(rng: Generator) -> Model:
    home = Block((5.5, 12.5), (3, 16.5), 1, m.BRICK)
    wing = Block((9, 16.5), (10.5, 16.4), 1, m.BRICK)
    window = fittings.window()
    return (
        paved((12, STREET), (7.2, 8.8))
        + paved((2.5, 5.5), (8, 15), m.DECKING)
        + home.dressed(window, [window, fittings.door(m.NAVY), window, window])
        + wing.dressed(window, [fittings.with_flowers(fittings.window(2.4, lights=3))])
        + roofs.pitched(home, m.SLATE, 3.6, chimneys=2)
        + roofs.pitched(wing, m.SLATE, 3, eaves_to=Side.LEFT)
        + join(gardens.low_wall(rng, *run) for run in frontage((7.2, 8.8)))
        + gardens.back_hedges(rng)
        + props.parasol(m.YELLOW).moved(3.6, 12)
        + gardens.tree(rng, 16.3, 3.5, 5, plants.OLIVE)
        + gardens.shrubs(rng, (3, 18.3), (17.8, 18))
    )


def _blue_with_orchard(rng: Generator) -> Model:
    home = Block((7.5, 16), (2.5, 13), 1, m.BLUE)
    window = fittings.shuttered(m.TRIM)
    return (
        paved((9, STREET), (14.2, 17.4), m.GRAVEL)
        + paved((16, 18.2), (6.8, 14.5), m.GRAVEL)
        + home.dressed(window, [window, fittings.porch(m.YELLOW, m.RED_TILE), window])
        + roofs.pitched(home, m.RED_TILE, 4.2, hip=2, dormers=1, chimneys=1)
        + props.shed().moved(10.4, 15.8)
        + join(gardens.pickets(rng, *run) for run in frontage((14.2, 17.4)))
        + gardens.vegetables((1.5, 5.5), (2, 7.5))
        + gardens.tree(rng, 3.3, 11, 5, plants.LIME)
        + gardens.tree(rng, 4, 16.6, 6.5, plants.BEECH)
        + gardens.shrubs(rng, (17.6, 3), (17.6, 5))
    )


DESIGNS: tuple[Design, ...] = (
    _thatched,
    _farmstead,
    _half_timbered,
    _brick_with_wing,
    _blue_with_orchard,
)
