"""1945 to 1969: plain brick and render, shallow roofs, picture windows and television aerials."""

from dataclasses import replace
from functools import partial

from numpy.random import Generator

from sprites.source import plants
from sprites.source.model import Model, join
from sprites.source.paints import Surface, paint
from sprites.source.shapes import cylinder
from sprites.source.town import Design, fittings, gardens, props, roofs
from sprites.source.town import materials as m
from sprites.source.town.blocks import Block, Side
from sprites.source.town.gardens import STREET, frontage, paved
from sprites.source.town.periods import parts
from sprites.source.town.signs import sign
from ttdlike.arrays import Floats

_WINDOW = fittings.window(1.7, (1, 2.35), lights=3)
_PICTURE_WINDOW = fittings.window(2.8, (0.7, 2.35))


def _prefab(rng: Generator) -> Model:
    home = Block((8, 15), (3.5, 15.5), 0.9, m.ribbed("#f0e8cc", 1.2))
    window = fittings.window(1.8, (1, 2.3), m.GREEN, 3)
    return (
        paved((15, STREET), (8.8, 10.2))
        + home.dressed(window, [window, fittings.door(m.GREEN, height=2.2), window])
        + roofs.pitched(home, m.ribbed("#8e9a94", 0.6), 1.2, chimneys=1)
        + parts.aerial(home, 3.2)
        + join(gardens.pickets(rng, *run) for run in frontage((8.8, 10.2)))
        + gardens.vegetables((1.5, 6), (2, 11))
        + gardens.flowers((15.6, 16.8), (3.6, 8), "#e2404a", "#f5cf3c")
        + props.shed().moved(3, 16)
        + gardens.tree(rng, 16.5, 17.4, 4.5, plants.BLOSSOM)
    )


def _bungalow(wall: Surface, covering: Surface, colour: Floats, rng: Generator) -> Model:
    home = Block((5.5, 14.5), (2.5, 14), 1, wall)
    garage = Block((5, 11.5), (14.6, 18.4), 0.75, wall)
    return (
        parts.garden(rng, (14.8, 18.2), 11.5)
        + paved((14.5, 16), (7.5, 15))
        + home.dressed(_WINDOW, [_PICTURE_WINDOW, fittings.door(colour), _WINDOW])
        + roofs.pitched(home, covering, 2.5, hip=4.6, chimneys=1)
        + parts.aerial(home, 4.6)
        + garage.walls()
        + garage.hang(Side.FRONT, fittings.door(colour, 2.6, 2))
        + roofs.flat(garage)
        + props.car(colour).moved(16.4, 16.6)
        + join(gardens.low_wall(rng, *run) for run in frontage((14.8, 18.2)))
        + gardens.flowers((17, 18.2), (5, 12), "#e2507a", "#fbe9f0")
        + props.washing_line().moved(3, 8)
    )


def _council_pair(wall: Surface, covering: Surface, rng: Generator) -> Model:
    pair = Block((7, 14.5), (2.2, 17.8), 1.85, wall)
    doors = [
        fittings.door(colour, height=2.2) + fittings.ledge(2, (2.45, 2.6), 1, m.TRIM)
        for colour in (m.TEAL, m.YELLOW)
    ]
    return (
        join(paved((14, STREET), (y, y + 1.4)) for y in (3.4, 15.2))
        + pair.dressed(_WINDOW, [doors[0], _PICTURE_WINDOW, _PICTURE_WINDOW, doors[1]])
        + parts.all_round(replace(pair, storeys=2), [_WINDOW.moved(z=-0.3)], 1, 3.6)
        + roofs.pitched(pair, covering, 2.6, hip=3.8, chimneys=2)
        + parts.aerial(pair, 4.8)
        + gardens.hedge(rng, (19.2, 5.4), (19.2, 14.6), 0.8)
        + gardens.paling(rng, (0.5, 10), (7, 10))
        + gardens.back_hedges(rng)
        + gardens.vegetables((1.5, 5.5), (2, 8.5))
        + props.washing_line().moved(3.6, 14.5)
    )


def _gable_fronted(rng: Generator) -> Model:
    home = Block((4.5, 14.5), (3, 12.5), 2, m.WHITEWASH)
    balcony = fittings.balcony(m.plaster("#7fc4bc"), 4.2)
    return (
        parts.garden(rng, (14, 17.4), 6)
        + home.dressed(_WINDOW, [_PICTURE_WINDOW, fittings.door(m.RED)], [balcony, _WINDOW])
        + home.band((0, 0.9), m.PLINTH, proud=0.025)
        + roofs.pitched(home, m.GREY_TILE, 2.2, eaves_to=Side.LEFT, chimneys=1, verge=0.8)
        + parts.aerial(home, 4)
        + props.car(paint("#8fc4d8")).moved(14, 15.7)
        + join(gardens.pickets(rng, *run) for run in frontage((14, 17.4)))
        + gardens.tree(rng, 3.2, 15.5, 6, plants.LIME)
    )


def _row(wall: Surface, upper: Surface, covering: Surface, rng: Generator) -> Model:
    row = Block((7.5, 15.5), (0.6, 19.4), 2, wall)
    doors = [
        fittings.door(colour, height=2.2) + fittings.ledge(2, (2.45, 2.6), 1, m.TRIM)
        for colour in (m.RED, m.TEAL, m.YELLOW)
    ]
    return (
        join(paved((15.5, STREET), (y + 0.9, y + 2.4)) for y, _ in parts.THIRDS)
        + row.dressed(_WINDOW, [each for door in doors for each in (door, _WINDOW)])
        + row.band((3, row.top - 0.05), upper, proud=0.015)
        + roofs.pitched(row, covering, 2.3, chimneys=2, verge=0.15)
        + join(parts.aerial(row, 4.2).moved(y=y) for y in (-5, 3))
        + join(gardens.hedge(rng, (19, y + 3), (19, end - 0.2), 0.7) for y, end in parts.THIRDS)
        + join(gardens.paling(rng, (0.5, y), (7.5, y)) for y, _ in parts.THIRDS)
        + props.washing_line().moved(4, 10)
        + props.shed().moved(2.4, 16.5)
        + gardens.tree(rng, 3, 3.6, 5, plants.LIME)
    )


def _walk_up(wall: Surface, accent: str, rng: Generator) -> Model:
    block = Block((5.5, 14.5), (1, 19), 4, wall)
    balcony = fittings.balcony(m.plaster(accent), 3)
    stairs = fittings.window(1.5, (3.4, 11.6), lights=2)
    return (
        paved((14.5, STREET), (8.6, 11.4))
        + block.dressed(
            _WINDOW,
            [_WINDOW, _WINDOW, fittings.lobby(m.TRIM, 1.6) + stairs, _WINDOW, _WINDOW],
            [balcony, _WINDOW, Model(), _WINDOW, balcony],
        )
        + roofs.pitched(block, m.GREY_TILE, 1.9, hip=4.5, chimneys=2)
        + parts.aerial(block, 4)
        + props.washing_line().moved(2.8, 6)
        + gardens.tree(rng, 2.6, 16, 6, plants.LIME)
        + gardens.shrubs(rng, (17.6, 3), (17.8, 6), (17.6, 16))
    )


def _parade(wall: Surface, shops: tuple[tuple[str, Floats], ...], rng: Generator) -> Model:
    flats = Block((5.5, 14), (1.4, 18.6), 2, wall, base=4.3)
    halves = [Block((5, 16), y, 1.3, m.CONCRETE) for y in ((1.2, 10), (10, 18.8))]
    return (
        paved()
        + join(
            half.walls() + parts.shop_fronts(half, *shop, m.TRIM) + roofs.flat(half)
            for half, shop in zip(halves, shops, strict=True)
        )
        + flats.dressed(_WINDOW, [_WINDOW] * 6)
        + roofs.pitched(flats, m.GREY_TILE, 1.6, hip=4)
        + parts.aerial(flats, 3.6)
        + props.crates().moved(1.4, 9)
        + gardens.potted_tree(rng, 18.6, 18, 3.5)
    )


def _primary_school(rng: Generator) -> Model:
    classrooms = Block((1.5, 8), (1.5, 18.5), 1.1, m.YELLOW_BRICK)
    hall = Block((8, 16.5), (1.5, 7.5), 1.6, m.BRICK)
    window = fittings.window(2.4, (0.8, 3), lights=4)
    return (
        paved()
        + classrooms.dressed(window, [window] * 5)
        + parts.lean_to(classrooms, m.VERDIGRIS, 1.4, Side.BACK)
        + hall.dressed(window, [fittings.lobby(m.RED)])
        + join(hall.hang(s, sign("SCHOOL", 5.8, m.NAVY), z=3.5) for s in Side)
        + roofs.pitched(hall, m.VERDIGRIS, 1.2, eaves_to=Side.LEFT)
        + props.court((10, 18.6), (8.6, 19), "#7a7c82")
        + props.flag(m.RED).moved(19, 1)
        + gardens.iron_fence(rng, (19.4, 7.5), (19.4, 19.5))
    )


def _radio_factory(rng: Generator) -> Model:
    sheds = [Block((1.5, 11), y, 1.6, m.YELLOW_BRICK) for y in ((1.5, 10), (10, 18.5))]
    front = Block((11, 15.5), (1.5, 12), 2, m.CREAM)
    window = fittings.window(2.2, (1.2, 3.8), m.STEEL, 4)
    return (
        paved(surface=m.YARD)
        + join(shed.dressed(window, [Model()]) + parts.vault(shed, m.ZINC, 2.2) for shed in sheds)
        + sheds[1].hang(Side.FRONT, fittings.roller_door("#3f7a60", 3.4, 3.6), 1)
        + front.dressed(_WINDOW, [_WINDOW, fittings.lobby(m.RED, 1.6), _WINDOW])
        + roofs.flat(front)
        + front.hang(Side.FRONT, sign("RADIO", 8, m.RED, 1.7), z=6.6)
        + cylinder((3, 10, 0), (3, 10, 14), 0.7, m.CONCRETE, end_radius=0.5)
        + props.lorry(m.NAVY).moved(15.6, 15.6)
        + join(gardens.low_wall(rng, *run) for run in frontage((12, 18)))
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
        + parts.forecourt(rng)
    )


def _ribbon_windows(rng: Generator) -> Model:
    wall = parts.curtain_wall("#1d4a54", "#7cc6c4", m.TRIM, 1.2)
    slab = Block((2.5, 11.5), (1.5, 18.5), 4, wall)
    podium = Block((11.5, 16.5), (1.5, 12), 2, wall)
    return (
        paved()
        + join(part.walls() for part in (slab, podium))
        + join(slab.band((z, z + 0.2), proud=0.35) for z in (3, 6, 9))
        + podium.hang(Side.FRONT, fittings.lobby(m.TEAL, 3.5))
        + roofs.flat(slab)
        + roofs.clutter(rng, slab)
        + roofs.flat(podium)
        + props.fountain(1.7).moved(15.5, 15.8)
        + gardens.flowers((18.4, 19.4), (1.5, 4.5), "#9a6fd0")
    )


DESIGNS: dict[str, tuple[Design, ...]] = {
    "cottage": (
        _prefab,
        partial(_bungalow, m.BRICK, m.GREY_TILE, m.TEAL),
        partial(_bungalow, m.CREAM, m.BROWN_TILE, m.WINE),
    ),
    "house": (
        partial(_council_pair, m.BRICK, m.BROWN_TILE),
        partial(_council_pair, m.CREAM, m.GREY_TILE),
        _gable_fronted,
    ),
    "terrace": (
        partial(_row, m.BRICK, m.WHITEWASH, m.GREY_TILE),
        partial(_row, m.YELLOW_BRICK, m.ribbed("#a9cfc6", 0.4), m.BROWN_TILE),
    ),
    "flats": (
        partial(_walk_up, m.CREAM, "#6fb8b0"),
        partial(_walk_up, m.BRICK, "#f0d070"),
    ),
    "tower": (_point_block,),
    "shop": (
        partial(_parade, m.YELLOW_BRICK, (("RADIO", m.RED), ("MILK", m.TEAL))),
        partial(_parade, m.BLUE, (("PHOTO", m.NAVY), ("HATS", m.WINE))),
    ),
    "office": (_ribbon_windows,),
    "school": (_primary_school,),
    "works": (_radio_factory,),
}
