"""Rows of three narrow houses, which join up with their neighbours along a street."""

from collections.abc import Callable, Sequence
from functools import partial

from numpy.random import Generator

from sprites.source import plants
from sprites.source.model import Model, join
from sprites.source.paints import Surface
from sprites.source.town import Design, fittings, gardens, props, roofs
from sprites.source.town import materials as m
from sprites.source.town.blocks import Block, Side
from sprites.source.town.gardens import STREET, paved

_DEPTH = (7.5, 16.5)
_WIDTH = 6.4
_DOORS = (m.GREEN, m.RED, m.NAVY, m.TIMBER, m.TEAL)


def _eaves_to_street(house: Block, covering: Surface) -> Model:
    return roofs.pitched(house, covering, 3.9, dormers=1, chimneys=1, verge=0.02)


def _gable_to_street(house: Block, covering: Surface) -> Model:
    return roofs.pitched(house, covering, 3.7, eaves_to=Side.LEFT, chimneys=1)


def _crow_stepped(house: Block, covering: Surface) -> Model:
    roof = roofs.pitched(house, covering, 3.7, eaves_to=Side.LEFT, chimneys=1, verge=-0.3)
    return roof + roofs.stepped_gables(house, 3.7)


def _terrace(
    roof: Callable[[Block, Surface], Model],
    houses: Sequence[tuple[float, Surface, Surface]],
    rng: Generator,
) -> Model:
    """Each house is given by its storeys, wall and roof covering."""
    model = paved((_DEPTH[1], STREET)) + paved((5.2, _DEPTH[0]), (0.4, 19.6), m.SETTS)
    window = fittings.window()
    for n, (storeys, wall, covering) in enumerate(houses):
        left = 0.4 + n * _WIDTH
        house = Block(_DEPTH, (left, left + _WIDTH), storeys, wall)
        door = fittings.door(_DOORS[rng.integers(len(_DOORS))])
        upstairs = fittings.with_flowers(window) if rng.random() < 0.4 else window
        model += (
            house.dressed(window, [door, window, window], [upstairs] * 3)
            + house.string_course()
            + roof(house, covering)
            + gardens.hedge(rng, (18.6, left + 2.9), (18.6, left + 5.8), 0.7)
            + gardens.paling(rng, (0.5, left), (_DEPTH[0], left))
        )
    return model + _back_gardens(rng)


def _back_gardens(rng: Generator) -> Model:
    contents = (
        gardens.tree(rng, 2.8, 0, 5.5, plants.LIME),
        props.shed().moved(2.2, -1) + gardens.shrubs(rng, (2, 2)),
        gardens.vegetables((1.3, 4.5), (-2.4, 2.4)) + props.parasol(m.YELLOW).moved(5.9, 1),
    )
    order = rng.permutation(len(contents))
    return gardens.hedge(rng, (0.5, 0.5), (0.5, 19.5)) + join(
        contents[choice].moved(y=0.4 + (n + 0.5) * _WIDTH) for n, choice in enumerate(order)
    )


DESIGNS: tuple[Design, ...] = (
    partial(
        _terrace,
        _eaves_to_street,
        [(2, m.OCHRE, m.RED_TILE), (2.25, m.BLUE, m.BROWN_TILE), (2, m.ROSE, m.ORANGE_TILE)],
    ),
    partial(_terrace, _eaves_to_street, [(2, m.BRICK, m.SLATE)] * 3),
    partial(
        _terrace,
        _gable_to_street,
        [(2, m.CREAM, m.RED_TILE), (2.2, m.APRICOT, m.SLATE), (2, m.SAGE, m.RED_TILE)],
    ),
    partial(
        _terrace,
        _crow_stepped,
        [(2, m.ROSE, m.RED_TILE), (3, m.BRICK, m.ORANGE_TILE), (2, m.OCHRE, m.BROWN_TILE)],
    ),
    partial(
        _terrace,
        _eaves_to_street,
        [(3, m.CREAM, m.RED_TILE), (2.3, m.APRICOT, m.RED_TILE), (2, m.WHITEWASH, m.SLATE)],
    ),
)
