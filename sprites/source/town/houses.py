"""Two-storey houses in their own gardens."""

from numpy.random import Generator

from sprites.source import plants
from sprites.source.model import Model, join
from sprites.source.town import Design, fittings, gardens, props, roofs
from sprites.source.town import materials as m
from sprites.source.town.blocks import Block, Side
from sprites.source.town.gardens import STREET, frontage, paved


def _hipped_with_garage(rng: Generator) -> Model:
    home = Block((5.5, 15), (2.5, 13.5), 2, m.CREAM)
    garage = Block((7, 14), (13.5, 18), 0.85, m.CREAM)
    window = fittings.shuttered(m.GREEN)
    return (
        paved((14, STREET), (14, 17.5), m.SETTS)
        + paved((15, 17.6), (7, 14), m.SETTS)
        + home.dressed(window, [window, fittings.porch(m.GREEN, m.RED_TILE), window])
        + roofs.pitched(home, m.RED_TILE, 3.8, hip=4, dormers=1, chimneys=1)
        + garage.walls()
        + garage.hang(Side.FRONT, fittings.roller_door("#4a8a68"))
        + roofs.pitched(garage, m.RED_TILE, 1.6, eaves_to=Side.LEFT, hip=2)
        + join(gardens.hedge(rng, *run) for run in frontage((14, 17.5)))
        + gardens.back_hedges(rng)
        + gardens.flowers((15.4, 17), (2.8, 6.2), "#e2404a", "#fbe9f0")
        + gardens.tree(rng, 3.3, 16.5, 7)
    )


def _cross_gabled(rng: Generator) -> Model:
    home = Block((5, 13.5), (3, 16), 2, m.OCHRE)
    wing = Block((9.3, 16), (3.1, 9.3), 2, m.OCHRE)
    window = fittings.window()
    return (
        paved((13, STREET), (10.3, 12))
        + home.dressed(window, [window, window, fittings.door(m.WINE), window])
        + wing.dressed(window, [fittings.with_flowers(window)] * 2)
        + home.string_course()
        + wing.string_course()
        + roofs.pitched(home, m.BROWN_TILE, 3.9, chimneys=2)
        + roofs.pitched(wing, m.BROWN_TILE, 3.1, eaves_to=Side.LEFT)
        + join(gardens.pickets(rng, *run) for run in frontage((10.3, 12)))
        + gardens.back_hedges(rng)
        + gardens.tree(rng, 16.8, 16.6, 5.5, plants.BLOSSOM)
        + props.washing_line().moved(2.8, 8)
        + gardens.shrubs(rng, (3, 18), (6, 18.3), (17.7, 3))
    )


def _turreted_villa(rng: Generator) -> Model:
    home = Block((4.5, 14.5), (3.5, 15), 2, m.ROSE)
    turret = Block((12, 16), (12.5, 16.5), 3, m.ROSE)
    window = fittings.pedimented()
    return (
        paved((14, STREET), (6.8, 8.9), m.GRAVEL)
        + home.dressed(
            window,
            [window, fittings.door(m.TIMBER), window, window],
            [window, fittings.balcony(fittings.railings), window, window],
        )
        + home.quoins()
        + roofs.pitched(home, m.SLATE, 3.6, hip=4.2, dormers=1, chimneys=1)
        + turret.walls()
        + turret.windows(window)
        + turret.quoins()
        + turret.crowned(roofs.spire(2.4, 4.8, m.VERDIGRIS))
        + join(gardens.iron_fence(rng, *run) for run in frontage((6.8, 8.9)))
        + gardens.back_hedges(rng)
        + gardens.fir(rng, 3.2, 17.4, 8.5)
        + gardens.shrubs(rng, (17.3, 2.6), (17.5, 4.8), (17.7, 11), (9, 18))
    )


def _semi_detached(rng: Generator) -> Model:
    pair = Block((6, 14.5), (2, 18), 2, m.BRICK)
    window = fittings.window()
    bays = [Block((14.5, 15.8), (y, y + 3.6), 0.85, m.TRIM) for y in (3, 13.4)]
    doors = [fittings.door(m.NAVY), fittings.door(m.RED)]
    return (
        paved((14, STREET), (7.9, 12.1))
        + paved((3.5, 6), (3, 17), m.DECKING)
        + pair.dressed(window, [Model(), Model(), *doors, Model(), Model()], [window] * 5)
        + roofs.pitched(pair, m.SLATE, 3.7, dormers=2, chimneys=2)
        + join(
            bay.walls()
            + bay.hang(Side.FRONT, fittings.window(2.8, lights=3))
            + roofs.pitched(bay, m.SLATE, 0.7, hip=1)
            for bay in bays
        )
        + join(gardens.hedge(rng, *run) for run in frontage((7.8, 12.2)))
        + gardens.paling(rng, (0.5, 10), (6, 10))
        + gardens.back_hedges(rng)
        + props.parasol(m.RED).moved(3.8, 14)
        + gardens.tree(rng, 2.8, 3.5, 5.5, plants.LIME)
    )


def _chalet(rng: Generator) -> Model:
    home = Block((4.5, 15), (2.8, 13), 2, m.WHITEWASH)
    window = fittings.with_flowers(fittings.shuttered(m.WINE))
    balcony = fittings.balcony(m.BOARDS, 3.4)
    return (
        paved((7, STREET), (14.4, 17.8))
        + paved((15, 17.4), (7, 14.4))
        + home.dressed(window, [window, fittings.door(m.TIMBER), window], [balcony] * 3)
        + roofs.pitched(home, m.BROWN_TILE, 3.8, eaves_to=Side.LEFT, chimneys=1, verge=0.8)
        + props.bench().moved(8.4, 16.1)
        + props.shed().moved(5.5, 16.2)
        + join(gardens.paling(rng, *run) for run in frontage((14.4, 17.8)))
        + gardens.back_hedges(rng)
        + gardens.shrubs(rng, (17.6, 2.6), (17.8, 5), (2.4, 18))
    )


def _mansard_villa(rng: Generator) -> Model:
    home = Block((5.5, 15), (4, 16), 2, m.BLUE)
    window = fittings.window()
    return (
        paved((15, STREET), (8.8, 11.2), m.GRAVEL)
        + paved((2.5, 5.5), (7, 13), m.GRAVEL)
        + home.dressed(window, [window, window, fittings.porch(m.NAVY, m.ZINC), window, window])
        + home.string_course()
        + roofs.mansard(home, m.RED_TILE)
        + join(gardens.low_wall(rng, *run) for run in frontage((8.8, 11.2)))
        + gardens.back_hedges(rng)
        + join(gardens.flowers((16.4, 18), y, "#f5cf3c", "#e2507a") for y in ((4, 8), (12, 16)))
        + gardens.tree(rng, 3, 17.2, 6.5, plants.COPPER)
        + gardens.shrubs(rng, (13, 18.2), (10.5, 18.2), (3, 3))
    )


def _green_with_pool(rng: Generator) -> Model:
    home = Block((8, 16.5), (3, 15), 2, m.SAGE)
    window = fittings.window()
    boxed = fittings.with_flowers(window, "#f08ab0")
    return (
        paved((16, STREET), (6.6, 8.4))
        + paved((1.8, 8), (6, 17))
        + paved((2.6, 6), (7, 13), m.WATER)
        + home.dressed(window, [boxed, fittings.door(m.RED), boxed, boxed])
        + home.quoins()
        + roofs.pitched(home, m.RED_TILE, 4.2, hip=1.6, dormers=2, chimneys=1)
        + join(gardens.hedge(rng, *run, 0.8) for run in frontage((6.5, 8.5)))
        + gardens.back_hedges(rng)
        + props.parasol(m.TRIM).moved(4.5, 15.2)
        + gardens.tree(rng, 13, 17.7, 5.5, plants.BEECH)
        + gardens.fir(rng, 3.5, 3, 6)
    )


DESIGNS: tuple[Design, ...] = (
    _hipped_with_garage,
    _cross_gabled,
    _turreted_villa,
    _semi_detached,
    _chalet,
    _mansard_villa,
    _green_with_pool,
)
