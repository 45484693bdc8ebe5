"""From 2005: white render, larch and charcoal, deep windows, green roofs and solar panels."""

from dataclasses import replace
from functools import partial

from numpy.random import Generator

from sprites.source import plants
from sprites.source.model import Model, join
from sprites.source.paints import Surface, paint
from sprites.source.town import Design, colleges, fittings, gardens, props, roofs
from sprites.source.town import materials as m
from sprites.source.town.blocks import Block, Side
from sprites.source.town.gardens import STREET, frontage, paved
from sprites.source.town.periods import parts
from sprites.source.town.signs import sign
from ttdlike.arrays import Floats

_WINDOW = fittings.window(1.1, (0.3, 2.5), m.IRON, 1)
_WIDE_WINDOW = fittings.window(2.3, (0.9, 2.4), m.IRON, 1)
_GLASS_WALL = fittings.window(4.2, (0.15, 2.6), m.IRON, 3)
_BALUSTRADE = paint("#a9d2dc", opacity=0.75)
_LIME = paint("#8fbf3c")


def _barn_house(storeys: int, wall: Surface, rng: Generator) -> Model:
    home = Block((3.5, 15.5), (3, 11), storeys, wall)
    annex = Block((5, 11), (11, 17.4), 0.9, m.WHITEWASH)
    return (
        parts.garden(rng, (13, 16.6), 11, m.GRAVEL)
        + paved((15.5, 17.4), (4, 13), m.DECKING)
        + home.dressed(_WINDOW, [_GLASS_WALL], [_GLASS_WALL])
        + roofs.pitched(home, m.ribbed("#565c66", 0.6), 3.4, eaves_to=Side.LEFT, verge=0.05)
        + parts.solar_slopes(home, 3.4, Side.LEFT)
        + annex.walls()
        + annex.row(Side.FRONT, [fittings.door(_LIME, height=2.2), _WIDE_WINDOW])
        + annex.hang(Side.RIGHT, _WIDE_WINDOW)
        + roofs.flat(annex, m.SEDUM, m.IRON)
        + props.car(m.TRIM).moved(16.4, 14.8)
        + gardens.tree(rng, 2.8, 14.5, 5, plants.LIME)
    )


def _pavilion(rng: Generator) -> Model:
    home = Block((4, 13), (2.5, 17), 1, m.WHITEWASH)
    porch = Block((13, 16), (2.5, 8), 0.9, m.LARCH)
    return (
        parts.garden(rng, (4.4, 6.2), 16)
        + paved((13, 16.6), (8, 17), m.DECKING)
        + home.dressed(_WIDE_WINDOW, [Model(), _GLASS_WALL, _GLASS_WALL])
        + roofs.flat(home, m.SEDUM, m.IRON)
        + parts.solar_racks(replace(home, y=(2.5, 11)))
        + porch.walls()
        + porch.hang(Side.FRONT, fittings.door(m.IRON, height=2.2))
        + roofs.flat(porch, m.SEDUM, m.IRON)
        + props.parasol(m.TRIM).moved(15, 15)
        + gardens.hedge(rng, (19.2, 7), (19.2, 19), 0.8)
    )


def _stacked_boxes(below: Surface, above: Surface, rng: Generator) -> Model:
    lower = Block((4.5, 13.5), (2.5, 17), 1, below)
    upper = Block((4, 15.8), (2.2, 10.5), 1, above, base=lower.top)
    return (
        parts.garden(rng, (12.6, 16.4), 13.5)
        + lower.dressed(_WIDE_WINDOW, [_GLASS_WALL, fittings.door(_LIME), _WIDE_WINDOW])
        + roofs.flat(lower, m.DECKING, m.IRON)
        + upper.dressed(_WIDE_WINDOW, [_GLASS_WALL])
        + roofs.flat(upper, m.GRAVEL)
        + parts.solar_racks(upper)
        + props.parasol(m.TRIM).moved(9, 14, lower.top)
        + props.car(m.IRON).moved(17, 14.5)
        + gardens.hedge(rng, (19.2, 4), (19.2, 11.8), 0.8)
    )


def _solar_row(walls: tuple[Surface, ...], rng: Generator) -> Model:
    model = paved((16, STREET))
    for wall, y in zip(walls, parts.THIRDS, strict=True):
        house = Block((6.5, 16), y, 2.2, wall)
        model += (
            house.dressed(_WINDOW, [fittings.door(_LIME), _WIDE_WINDOW], [_GLASS_WALL])
            + roofs.pitched(house, m.ZINC, 2.8, eaves_to=Side.LEFT, verge=0.03)
            + parts.solar_slopes(house, 2.8, Side.LEFT)
            + paved((4, 6.5), (y[0] + 0.6, y[1] - 0.6), m.DECKING)
            + gardens.hedge(rng, (0.8, y[0] + 0.2), (6, y[0] + 0.2), 0.9)
            + gardens.hedge(rng, (18.6, y[0] + 3), (18.6, y[1] - 0.6), 0.6)
        )
    return model + gardens.tree(rng, 2.4, 10, 4.5, plants.BLOSSOM)


def _timber_flats(storeys: int, wall: Surface, width: float, rng: Generator) -> Model:
    block = Block((4, 15), (10 - width / 2, 10 + width / 2), storeys, wall)
    balcony = fittings.balcony(_BALUSTRADE, 3) + gardens.flowers(
        (0.2, 1), (0.6, 1.4), "#8fc650"
    ).moved(z=0.8)
    accent = fittings.panel(2.6, (0.2, 2.7), m.LARCH) + _WINDOW.moved(y=0.6)
    return (
        paved()
        + block.walls()
        + block.band((0, 3), m.CHARCOAL, 0.025)
        + replace(block, storeys=1).windows(_WIDE_WINDOW, bay=3)
        + block.hang(Side.FRONT, fittings.lobby(_LIME))
        + parts.all_round(block, [balcony, accent, _WIDE_WINDOW], 1)
        + roofs.flat(block, m.SEDUM)
        + parts.solar_racks(block)
        + parts.forecourt(rng)
    )


def _glass_shop(wall: Surface, name: str, colour: Floats, rng: Generator) -> Model:
    shop = Block((4, 15.5), (1.6, 18.4), 1.3, m.CHARCOAL)
    upper = Block((4, 13), (1.6, 18.4), 2, wall, base=shop.top)
    return (
        paved()
        + shop.walls()
        + parts.shop_fronts(shop, name, colour, _BALUSTRADE)
        + roofs.flat(shop, m.SEDUM, m.IRON)
        + upper.walls()
        + parts.all_round(upper, [_WIDE_WINDOW, _WINDOW], bay=2.8)
        + roofs.flat(upper, m.GRAVEL)
        + parts.solar_racks(upper)
        + join(props.parasol(m.TRIM).moved(18.4, y) for y in (4, 7.5))
        + gardens.potted_tree(rng, 18.4, 17.6, 4)
    )


def _green_office(rng: Generator) -> Model:
    glass = parts.curtain_wall("#1f5a66", "#b4e6e0", m.IRON, 0.3)
    tall = Block((2.5, 11), (2, 18), 5, glass)
    low = Block((11, 16), (2, 13), 3, glass)
    fin = fittings.ledge(0.22, (3, tall.top), 0.45, m.LARCH)
    return (
        paved()
        + tall.walls()
        + join(tall.row(side, [fin] * int(tall.width(side) / 1.4)) for side in Side)
        + roofs.flat(tall, m.GRAVEL)
        + parts.solar_racks(tall)
        + low.walls()
        + low.hang(Side.FRONT, fittings.lobby(_LIME, 4))
        + roofs.flat(low, m.SEDUM)
        + gardens.shrubs(rng, (13.5, 4), (13.8, 10.5)).moved(z=low.top)
        + gardens.potted_tree(rng, 16, 16.6, 5)
    )


def _timber_school(rng: Generator) -> Model:
    classrooms = Block((1.5, 8.5), (1.5, 18.5), 2, m.LARCH)
    hall = Block((8.5, 17), (1.5, 7.5), 1.4, m.WHITEWASH)
    bays = [fittings.window(2, (0.7, 2.4), c, 1) for c in (m.RED, m.YELLOW, m.TEAL, _LIME)]
    return (
        paved()
        + classrooms.walls()
        + parts.all_round(classrooms, bays)
        + roofs.flat(classrooms, m.GRAVEL)
        + parts.solar_racks(classrooms)
        + hall.dressed(_WIDE_WINDOW, [fittings.lobby(_LIME)])
        + hall.hang(Side.FRONT, sign("SCHOOL", 5.9, m.GREEN), z=3.2)
        + classrooms.hang(Side.BACK, sign("SCHOOL", 7, m.GREEN), z=5.6)
        + roofs.flat(hall, m.SEDUM)
        + props.court((10.2, 18.4), (8.4, 19.2), "#3f86c0")
        + gardens.iron_fence(rng, (19.4, 7.5), (19.4, 19.5))
    )


def _solar_college(rng: Generator) -> Model:
    wings = (Block((1.2, 7.6), y, 3, m.CONCRETE) for y in ((1.2, 7.4), (14.4, 18.8)))
    return colleges.high_school(rng) + join(map(parts.solar_racks, wings))


def _fulfilment_shed(rng: Generator) -> Model:
    shed = Block((1.5, 13), (1.5, 18.5), 2.4, m.ribbed("#eef2f4", 0.5))
    shades = ("#3f7f4c", "#74ac68", "#b4d6a4")
    return (
        paved(surface=m.YARD)
        + shed.walls()
        + join(
            shed.band((1.6 * n, 1.6 * n + 1.6), m.ribbed(shade, 0.5), 0.025)
            for n, shade in enumerate(shades)
        )
        + shed.row(Side.FRONT, [fittings.roller_door("#565c66", 2.8, 3.4)] * 4)
        + join(shed.hang(side, sign("CARGO", 7, m.GREEN, 1.5), z=5.4) for side in Side)
        + roofs.flat(shed, m.ZINC)
        + parts.solar_racks(shed)
        + join(props.lorry(_LIME).moved(16.4, y) for y in (3.6, 12.1))
        + gardens.shrubs(rng, (18, 18))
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
        + parts.solar_racks(penthouse)
        + props.parasol(m.TEAL).moved(12.5, 15.8, block.top)
        + join(gardens.hedge(rng, *run, 0.9) for run in frontage((8, 12)))
        + gardens.shrubs(rng, (2, 3), (1.8, 9), (2, 12), (2.2, 17.5), (17.5, 3), (17.5, 16))
    )


DESIGNS: dict[str, tuple[Design, ...]] = {
    "cottage": (partial(_barn_house, 1, m.LARCH), partial(_barn_house, 1, m.CHARCOAL), _pavilion),
    "house": (
        partial(_barn_house, 2, m.WHITEWASH),
        partial(_stacked_boxes, m.CHARCOAL, m.WHITEWASH),
        partial(_stacked_boxes, m.WHITEWASH, m.LARCH),
    ),
    "terrace": (
        partial(_solar_row, (m.LARCH, m.WHITEWASH, m.CHARCOAL)),
        partial(_solar_row, (m.YELLOW_BRICK, m.BRICK, m.YELLOW_BRICK)),
    ),
    "flats": (_modern_flats, partial(_timber_flats, 4, m.YELLOW_BRICK, 16)),
    "tower": (partial(_timber_flats, 7, m.WHITEWASH, 12.5),),
    "shop": (
        partial(_glass_shop, m.LARCH, "ORGANIC", m.GREEN),
        partial(_glass_shop, m.WHITEWASH, "PHONES", m.WINE),
    ),
    "office": (_green_office,),
    "school": (_timber_school,),
    "college": (_solar_college,),
    "works": (_fulfilment_shed,),
}
