"""Small public gardens."""

from numpy.random import Generator

from sprites.source import plants
from sprites.source.model import Model, join
from sprites.source.shapes import cylinder, ellipsoid
from sprites.source.town import Design, gardens, props
from sprites.source.town import materials as m
from sprites.source.town.gardens import WHOLE, disc, frontage, paved

_CENTRE = (10.0, 10.0)


def _formal_garden(rng: Generator) -> Model:
    quarter = (
        gardens.hedge(rng, (19.2, 12), (19.2, 19.2), 0.8)
        + gardens.hedge(rng, (12, 19.2), (19.2, 19.2), 0.8)
        + gardens.flowers((15.2, 18), (11.8, 13.2), "#e2404a", "#f5cf3c")
        + gardens.flowers((11.8, 13.2), (15.2, 18), "#e2507a", "#fbe9f0")
        + props.bench().turned(180).moved(14.2, 10).turned(45, _CENTRE)
    )
    corners = ((3.6, 3.6, plants.OAK), (16.4, 3.6, plants.LIME), (3.6, 16.4, plants.BLOSSOM))
    return (
        paved(WHOLE, (8.8, 11.2), m.GRAVEL)
        + paved((8.8, 11.2), WHOLE, m.GRAVEL)
        + disc(*_CENTRE, 5, m.GRAVEL)
        + props.fountain(2.4).moved(*_CENTRE)
        + join(quarter.turned(90 * n, _CENTRE) for n in range(4))
        + join(gardens.tree(rng, x, y, 6.5, foliage) for x, y, foliage in corners)
        + gardens.shrubs(rng, (16.4, 16.4))
    )


def _pond_and_bandstand(rng: Generator) -> Model:
    pools = ((12.5, 5.5, 3.4), (9, 5, 2.6), (14.8, 7, 2.3))
    duck = ellipsoid((0, 0, 0.15), (0.35, 0.22, 0.2), m.TRIM, sides=6)
    return (
        paved((6, WHOLE[1]), (11.6, 13.6), m.GRAVEL)
        + disc(6, 13, 4.2, m.GRAVEL)
        + join(disc(x, y, radius + 0.4, m.PLINTH) for x, y, radius in pools)
        + join(disc(x, y, radius, m.WATER, 0.04) for x, y, radius in pools)
        + duck.moved(12, 5)
        + duck.moved(13.2, 6.2)
        + _bandstand().moved(6, 13)
        + props.bench().turned(-90).moved(13, 14.3)
        + join(gardens.iron_fence(rng, *run) for run in frontage((11.6, 13.6)))
        + gardens.tree(rng, 3.4, 3.6, 9, plants.BEECH)
        + gardens.tree(rng, 16, 17, 6.5, plants.GOLDEN)
        + gardens.shrubs(rng, (17.6, 2), (2, 18), (10, 18.2), (7.5, 1.4))
    )


def _playground(rng: Generator) -> Model:
    return (
        paved((12, WHOLE[1]), (9, 11), m.GRAVEL)
        + disc(*_CENTRE, 5.8, m.GRAVEL)
        + props.swings().moved(8, 8)
        + disc(12.4, 8, 1.3, m.TEAL, 0.35)
        + disc(12.4, 8, 0.3, m.YELLOW, 0.9)
        + props.parasol(m.RED).moved(9.5, 13.2)
        + props.bench().turned(-120).moved(13, 13.8)
        + join(gardens.hedge(rng, *run, 0.9) for run in frontage((8.9, 11.1)))
        + gardens.tree(rng, 3.4, 4, 8.5)
        + gardens.tree(rng, 3.4, 16, 7, plants.LIME)
        + gardens.tree(rng, 16, 3, 6, plants.COPPER)
        + gardens.shrubs(rng, (16.5, 17.5), (14, 18), (9, 1.8), (1.8, 10))
    )


def _bandstand() -> Model:
    post = cylinder((2.3, 0, 0.6), (2.3, 0, 3.3), 0.12, m.TRIM, sides=4)
    return (
        cylinder((0, 0, 0), (0, 0, 0.6), 2.7, m.SANDSTONE, sides=8)
        + join(post.turned(45 * n) for n in range(8))
        + cylinder((0, 0, 3.3), (0, 0, 4.9), 3, m.VERDIGRIS, end_radius=0.1, sides=8)
        + ellipsoid((0, 0, 5.1), (0.25, 0.25, 0.3), m.GOLD, sides=6)
    )


DESIGNS: tuple[Design, ...] = (_formal_garden, _pond_and_bandstand, _playground)
