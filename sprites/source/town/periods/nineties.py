"""1990 to 2004: banded brick, little gables, conservatories, barrel roofs and coloured frames."""

from dataclasses import replace
from functools import partial

from numpy.random import Generator

from sprites.source import plants
from sprites.source.model import Model, join
from sprites.source.paints import Surface
from sprites.source.town import Design, fittings, gardens, props, roofs
from sprites.source.town import materials as m
from sprites.source.town.blocks import Block, Side
from sprites.source.town.gardens import STREET, paved
from sprites.source.town.periods import parts
from sprites.source.town.signs import sign
from ttdlike.arrays import Floats

_WINDOW = fittings.window(1.3, (1, 2.35))
_TEAL_WINDOW = fittings.window(1.6, (0.8, 2.4), m.TEAL)
_GLAZING = m.ribbed("#a8d4ec", 0.8)


def _conservatory(x: tuple[float, float], y: tuple[float, float]) -> Model:
    room = Block(x, y, 0.75, m.TRIM)
    panes = replace(room, storeys=1).windows(fittings.window(1, (0.7, 2.3), lights=1), bay=1.2)
    return room.walls() + panes + roofs.pitched(room, _GLAZING, 1, hip=1.6)


def _executive_home(storeys: int, wall: Surface, covering: Surface, rng: Generator) -> Model:
    home = Block((6, 13.5), (2.5, 13), storeys, wall)
    gable = Block((10, 15), (2.6, 7.6), storeys, m.CREAM)
    garage = Block((7, 14.5), (13, 18.4), 0.85, wall)
    wide = fittings.window(2.6, lights=4)
    return (
        parts.garden(rng, (12.6, 18.4), 14.5, m.BLOCK_PAVING)
        + paved((13.5, 16.6), (8.4, 12.6), m.BLOCK_PAVING)
        + home.dressed(_WINDOW, [_WINDOW, Model(), fittings.porch(m.NAVY, covering)], [_WINDOW] * 3)
        + home.quoins(m.YELLOW_BRICK)
        + roofs.pitched(home, covering, 2.9, hip=3.4)
        + gable.dressed(_WINDOW, [wide], [wide])
        + roofs.pitched(gable, covering, 2.2, eaves_to=Side.LEFT)
        + garage.walls()
        + garage.hang(Side.FRONT, fittings.roller_door("#f2f0e8", 4.2, 2.2))
        + roofs.pitched(garage, covering, 2, eaves_to=Side.LEFT)
        + _conservatory((2.4, 6), (6, 11))
        + props.car(m.STEEL if storeys > 1 else m.WINE).moved(17.4, 16.6)
        + gardens.tree(rng, 17.6, 6.6, 3.8, plants.COPPER)
    )


def _vaulted_villa(storeys: int, wall: Surface, rng: Generator) -> Model:
    home = Block((4.5, 15), (2.8, 11), storeys, wall)
    wing = Block((5.5, 12), (11, 17), 1, m.WHITEWASH)
    return (
        parts.garden(rng, (12.5, 16), 12, m.BLOCK_PAVING)
        + home.dressed(_TEAL_WINDOW, [_TEAL_WINDOW, fittings.door(m.TEAL)])
        + parts.vault(home, m.ZINC, 2.2)
        + wing.dressed(_TEAL_WINDOW, [fittings.window(3.4, (0.2, 2.4), m.TEAL, 3)])
        + roofs.flat(wing, m.DECKING)
        + props.car(m.NAVY).moved(16.4, 14.2)
        + gardens.hedge(rng, (19.2, 4), (19.2, 11.6), 0.7)
        + gardens.tree(rng, 2.8, 13.5, 5, plants.LIME)
    )


def _mews(walls: tuple[Surface, ...], covering: Surface, rng: Generator) -> Model:
    model = paved((15, STREET), surface=m.BLOCK_PAVING)
    french = fittings.balcony(m.TEAL, 2)
    for wall, y, storeys in zip(walls, parts.THIRDS, (2, 3, 2), strict=True):
        house = Block((6.5, 15 + 0.5 * (storeys - 2)), y, storeys, wall)
        model += (
            house.dressed(_WINDOW, [fittings.porch(m.NAVY, covering), _WINDOW], [_WINDOW, french])
            + house.string_course(1, m.YELLOW_BRICK)
            + roofs.pitched(house, covering, 2, eaves_to=Side.LEFT, hip=3.2 * (storeys - 2))
            + gardens.paling(rng, (0.5, y[0]), (6.5, y[0]))
        )
    return (
        model
        + _conservatory((3.4, 6.5), (8, 12))
        + props.car(m.TEAL).turned(90).moved(18.4, 4.4)
        + gardens.shrubs(rng, (2, 3), (2.5, 17), (18.6, 18))
    )


def _quayside_flats(wall: Surface, covering: Surface, rng: Generator) -> Model:
    block = Block((5, 15), (1.5, 18.5), 4, wall)
    bay = Block((4.2, 16.2), (7.4, 12.6), 4.3, m.CREAM)
    balcony = fittings.balcony(m.TEAL, 2.6)
    tall = fittings.window(2.8, (0.4, 2.6), m.TEAL, 3)
    return (
        paved(surface=m.BLOCK_PAVING)
        + block.dressed(
            _TEAL_WINDOW,
            [_TEAL_WINDOW] * 6,
            [balcony, _TEAL_WINDOW] * 1 + [Model()] * 2 + [_TEAL_WINDOW, balcony],
        )
        + join(block.string_course(n, m.CREAM) for n in (1, 2, 3))
        + roofs.pitched(block, covering, 1.8, hip=4)
        + bay.walls()
        + bay.hang(Side.FRONT, fittings.lobby(m.TEAL))
        + join(bay.row(side, [tall], n) for side in (Side.FRONT, Side.BACK) for n in (1, 2, 3))
        + parts.vault(bay, covering, 1.9)
        + gardens.potted_tree(rng, 18, 2.4)
        + gardens.potted_tree(rng, 18, 17.6)
    )


def _arcade(wall: Surface, name: str, colour: Floats, rng: Generator) -> Model:
    store = Block((3.5, 15.5), (1.4, 18.6), 2.4, wall)
    nave = Block((3, 16), (7, 13), 1.1, parts.curtain_wall("#245a8c", "#b4def0", colour, 0.2), 4.4)
    return (
        paved(surface=m.BLOCK_PAVING)
        + store.walls()
        + parts.shop_fronts(store, name, colour, colour)
        + store.windows(fittings.window(1.4, (1, 2.4), colour), first=1, bay=2.8).moved(z=1.3)
        + roofs.flat(store, coping=m.CREAM)
        + nave.walls()
        + parts.vault(nave, _GLAZING, 2.4)
        + join(props.flag(colour, 5.5).moved(18.8, y) for y in (6, 14))
        + gardens.potted_tree(rng, 18.4, 18, 3.5)
    )


def _business_unit(rng: Generator) -> Model:
    shed = Block((1.5, 13), (1.5, 18.5), 2, m.ribbed("#d5dade", 0.5))
    office = Block((9, 15), (1.2, 8), 2, parts.curtain_wall("#1d4a54", "#7cc6c4", m.TEAL, 0.5))
    return (
        paved(surface=m.YARD)
        + shed.walls()
        + shed.band((5.2, 6), m.TEAL, 0.05)
        + join(shed.hang(Side.FRONT, fittings.roller_door("#23909a", 3, 3.8), y) for y in (1.5, 6))
        + join(shed.hang(s, sign("CHIPS", 7, m.NAVY, 1.6), z=3) for s in (Side.BACK, Side.RIGHT))
        + parts.vault(shed, m.ZINC, 1.8, Side.LEFT)
        + office.walls()
        + office.hang(Side.FRONT, fittings.lobby(m.TRIM))
        + roofs.flat(office)
        + props.lorry(m.TEAL).moved(16.4, 16)
        + gardens.shrubs(rng, (18, 2), (18, 7.5))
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
        + roofs.flat(low, m.DECKING)
        + props.parasol(m.RED).moved(12, 15, low.top)
        + parts.forecourt(rng)
    )


def _brick_studios(rng: Generator) -> Model:
    block = Block((2.5, 15), (1.5, 18.5), 3, m.BRICK)
    atrium = Block(
        (1.8, 16.4), (7.5, 12.5), 3.4, parts.curtain_wall("#245a8c", "#b4def0", m.IRON, 0.25)
    )
    return (
        paved()
        + block.walls()
        + block.windows(fittings.window(2.1, (0.8, 2.6), m.STEEL, 3), bay=2.8)
        + roofs.flat(block)
        + roofs.clutter(rng, replace(block, y=(-1.5, 21.5)))  # spread to clear the atrium
        + atrium.walls()
        + atrium.hang(Side.FRONT, fittings.lobby(m.YELLOW, 2.6))
        + roofs.pitched(atrium, m.ribbed("#8cc2e2", 1.2), 1.4, eaves_to=Side.LEFT, verge=0.05)
        + join(gardens.hedge(rng, (17.6, y), (17.6, y + 4.5), 0.8) for y in (1.8, 13.7))
    )


def _new_school(rng: Generator) -> Model:
    classrooms = Block((1.5, 8.5), (1.5, 18.5), 2, m.WHITEWASH)
    hall = Block((8.5, 17), (1.5, 7.5), 1.3, m.plaster("#f2c040"))
    colours = (m.RED, m.YELLOW, m.TEAL, m.NAVY, m.GREEN)
    window = fittings.window(2.3, (1.1, 2.6), lights=3)
    bays = [fittings.panel(2.7, (0.2, 1.1), colour) + window for colour in colours]
    return (
        paved()
        + classrooms.walls()
        + join(
            classrooms.row(side, (bays[n:] + bays[:n])[: 2 if side % 2 else 5], n)
            for side in Side
            for n in (0, 1)
        )
        + roofs.pitched(classrooms, m.ribbed("#4f8fc0", 0.9), 1.6)
        + classrooms.hang(Side.BACK, sign("SCHOOL", 7, m.NAVY), z=2.9)
        + hall.dressed(window, [fittings.lobby(m.RED)])
        + hall.hang(Side.FRONT, sign("SCHOOL", 5.9, m.NAVY), z=3.05)
        + roofs.flat(hall)
        + props.court((10.2, 18.4), (8.4, 19.2), "#4a9c5a")
        + props.flag(m.YELLOW).moved(19, 1)
        + gardens.iron_fence(rng, (19.4, 7.5), (19.4, 19.5))
    )


DESIGNS: dict[str, tuple[Design, ...]] = {
    "cottage": (
        partial(_executive_home, 1, m.BRICK, m.SLATE),
        partial(_executive_home, 1, m.APRICOT, m.ORANGE_TILE),
        partial(_vaulted_villa, 1, m.YELLOW_BRICK),
    ),
    "house": (
        partial(_executive_home, 2, m.BRICK, m.GREY_TILE),
        partial(_executive_home, 2, m.YELLOW_BRICK, m.RED_TILE),
        partial(_vaulted_villa, 2, m.APRICOT),
    ),
    "terrace": (
        partial(_mews, (m.BRICK, m.CREAM, m.BRICK), m.ZINC),
        partial(_mews, (m.APRICOT, m.YELLOW_BRICK, m.BLUE), m.SLATE),
    ),
    "flats": (
        partial(_quayside_flats, m.BRICK, m.ZINC),
        partial(_quayside_flats, m.YELLOW_BRICK, m.VERDIGRIS),
    ),
    "tower": (_stepped_tower,),
    "shop": (
        partial(_arcade, m.BRICK, "ARCADE", m.TEAL),
        partial(_arcade, m.SANDSTONE, "SPORTS", m.NAVY),
    ),
    "office": (_brick_studios,),
    "school": (_new_school,),
    "works": (_business_unit,),
}
