"""Shops. Awnings and boards run all the way round, to mark them out from any side."""

from numpy.random import Generator

from sprites.source.model import Model, join
from sprites.source.town import Design, fittings, gardens, props, roofs
from sprites.source.town import materials as m
from sprites.source.town.blocks import Block, Side
from sprites.source.town.gardens import paved
from sprites.source.town.signs import sign
from ttdlike.arrays import Floats

# A shop's ground floor is a little taller than others, to take its board.
_BOARD = 2.95
_EXTRA_HEIGHT = 0.9


def _premises(block: Block, name: str, colour: Floats, window: Model | None = None) -> Model:
    return (
        block.walls()
        + join(block.hang(side, _front(block.width(side), name, colour)) for side in Side)
        + block.windows(window or fittings.window(), first=1).moved(z=_EXTRA_HEIGHT)
    )


def _front(wall_width: float, name: str, colour: Floats) -> Model:
    width = wall_width - 2.6
    return (
        fittings.shop_window(width, colour)
        + fittings.panel(1, (0, 2.3), fittings.glass((0, 4))).moved(y=width / 2 - 0.6)
        + fittings.awning(width, colour)
        + sign(name, width + 0.4, colour).moved(z=_BOARD)
    )


def _baker_and_books(rng: Generator) -> Model:
    baker = Block((5, 16), (1.4, 10), 2.3, m.OCHRE)
    books = Block((5, 16), (10, 18.6), 2.3, m.BLUE)
    return (
        paved()
        + _premises(baker, "BAKER", m.RED)
        + _premises(books, "BOOKS", m.NAVY)
        + roofs.pitched(baker, m.RED_TILE, 4.3, eaves_to=Side.LEFT, chimneys=1)
        + roofs.pitched(books, m.BROWN_TILE, 4.3, eaves_to=Side.LEFT, chimneys=1)
        + props.bench().moved(18.8, 14)
        + _delivery_yard(rng)
    )


def _cafe(rng: Generator) -> Model:
    cafe = Block((3, 13.5), (2, 18), 2.3, m.ROSE)
    return (
        paved(surface=m.SETTS)
        + _premises(cafe, "CAFE", m.GREEN, fittings.with_flowers(fittings.window()))
        + cafe.quoins()
        + roofs.mansard(cafe, m.SLATE)
        + join(props.parasol(c).moved(17.6, y) for c, y in ((m.TRIM, 6), (m.RED, 10), (m.TRIM, 14)))
        + gardens.potted_tree(rng, 18, 1.8, 3.5)
        + gardens.potted_tree(rng, 18, 18.2, 3.5)
    )


def _grocer_and_toys(rng: Generator) -> Model:
    grocer = Block((5.5, 16), (1.4, 11), 3.3, m.CREAM)
    toys = Block((5.5, 16), (11, 18.6), 2.3, m.BRICK)
    return (
        paved()
        + _premises(grocer, "FRUIT", m.GREEN)
        + _premises(toys, "TOYS", m.TEAL)
        + roofs.pitched(grocer, m.ORANGE_TILE, 3.8, dormers=2, chimneys=1, verge=0.1)
        + roofs.pitched(toys, m.SLATE, 3.8, dormers=1, chimneys=1, verge=0.1)
        + join(props.market_stall().moved(18, y) for y in (4, 8))
        + _delivery_yard(rng)
    )


def _department_store(rng: Generator) -> Model:
    store = Block((4.5, 16), (1.6, 18.4), 3.3, m.SANDSTONE)
    return (
        paved()
        + _premises(store, "MODE", m.WINE, fittings.window(1.4, arched=True))
        + roofs.pitched(store, m.VERDIGRIS, 3, hip=5, dormers=2)
        + store.crowned(props.flag(m.RED, 5.5))
        + join(gardens.flowers((18.4, 19.4), y, "#e2507a", "#fbe9f0") for y in ((2, 6), (14, 18)))
        + _delivery_yard(rng)
    )


def _gabled_pair(rng: Generator) -> Model:
    deli = Block((5, 16), (1.4, 10), 2.3, m.APRICOT)
    shoes = Block((5, 16), (10, 18.6), 2.3, m.SAGE)
    return (
        paved(surface=m.SETTS)
        + _premises(deli, "DELI", m.WINE)
        + _premises(shoes, "SHOES", m.TIMBER)
        + join(
            roofs.pitched(block, m.RED_TILE, 4.4, eaves_to=Side.LEFT, chimneys=1, verge=-0.3)
            + roofs.stepped_gables(block, 4.4)
            for block in (deli, shoes)
        )
        + props.parasol(m.YELLOW).moved(18.6, 4)
        + _delivery_yard(rng)
    )


def _delivery_yard(rng: Generator) -> Model:
    return (
        props.crates().moved(1.2, 9) + props.bins().moved(1, 15) + gardens.potted_tree(rng, 1.8, 2)
    )


DESIGNS: tuple[Design, ...] = (
    _baker_and_books,
    _cafe,
    _grocer_and_toys,
    _department_store,
    _gabled_pair,
)
