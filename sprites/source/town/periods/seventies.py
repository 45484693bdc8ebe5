"""1970 to 1989: brown brick, dark timber, bare concrete, flat roofs and orange paint."""

from dataclasses import replace
from functools import partial

from numpy.random import Generator

from sprites.source.model import Model, join
from sprites.source.paints import Surface, paint
from sprites.source.shapes import box, cylinder
from sprites.source.town import Design, colleges, fittings, gardens, props, roofs
from sprites.source.town import materials as m
from sprites.source.town.blocks import Block, Side
from sprites.source.town.gardens import STREET, paved
from sprites.source.town.periods import parts
from sprites.source.town.signs import sign
from ttdlike.arrays import Floats

_WINDOW = fittings.window(1.9, (1, 2.35), m.TIMBER)
_PATIO_DOOR = fittings.window(3, (0.2, 2.35), m.TIMBER)
_DARK_BOARDS = m.ribbed("#6b4630", 0.4)
_GREY_SHEETS, _RUST_SHEETS = m.ribbed("#7c8088", 0.7), m.ribbed("#a8603c", 0.7)
_ORANGE = paint("#e8822c")


def _ranch(wall: Surface, car: Floats, rng: Generator) -> Model:
    home = Block((3.5, 10.5), (2.5, 17.5), 0.9, wall)
    wing = Block((7, 16), (11, 17.4), 0.9, wall)
    return (
        parts.garden(rng, (12.2, 16.2), 16, m.SETTS)
        + paved((10.5, 14), (4, 11), m.SETTS)
        + replace(home, storeys=1).windows(_WINDOW, bay=3.4)
        + home.walls()
        + wing.walls()
        + wing.hang(Side.FRONT, fittings.roller_door("#d9822f", 4, 2.2))
        + wing.hang(Side.RIGHT, _PATIO_DOOR)
        + roofs.pitched(home, m.DARK_TILE, 1.7, chimneys=1, verge=0.8)
        + roofs.pitched(wing, m.DARK_TILE, 1.55, eaves_to=Side.LEFT, verge=0.8)
        + props.parasol(car).moved(12.6, 6.5)
        + gardens.fir(rng, 17.4, 7.5, 4.5)
        + gardens.flowers((18.4, 19.4), (4, 11), "#f08a2c", "#f5cf3c")
    )


def _courtyard_bungalow(rng: Generator) -> Model:
    home = Block((3, 9.5), (2.5, 17.5), 1, m.WHITEWASH)
    wing = Block((9.5, 16.5), (2.5, 8.5), 1, m.WHITEWASH)
    return (
        parts.garden(rng, (14.4, 17.6), 9.5, m.SETTS)
        + paved((9.5, 15.5), (8.5, 14.4), m.SETTS)
        + paved((11.4, 15), (9.6, 13.2), m.WATER)
        + home.dressed(_WINDOW, [Model(), _PATIO_DOOR, fittings.door(_ORANGE)])
        + wing.dressed(_WINDOW, [_PATIO_DOOR])
        + join(
            part.band((2.7, 3.4), _DARK_BOARDS, 0.3) + roofs.flat(part, m.GRAVEL, m.TIMBER)
            for part in (home, wing)
        )
        + home.crowned(roofs.chimney(1.6))
        + props.car(_ORANGE).moved(16.6, 16)
        + gardens.fir(rng, 18, 10.5, 4)
    )


def _split_level(wall: Surface, covering: Surface, car: Floats, rng: Generator) -> Model:
    tall = Block((4.5, 14), (2.5, 10), 2, wall)
    low = Block((5.5, 15), (10, 17.5), 1, wall)
    balcony = fittings.balcony(_DARK_BOARDS, 6)
    return (
        parts.garden(rng, (11.8, 16.6), 15, m.SETTS)
        + tall.dressed(_WINDOW, [_PATIO_DOOR, fittings.door(_ORANGE)], [balcony])
        + parts.lean_to(tall, covering, 2.2, Side.LEFT)
        + low.dressed(_WINDOW, [fittings.roller_door("#7a5236", 4.2)])
        + parts.lean_to(low, covering, 2.6, Side.RIGHT)
        + props.car(car).moved(17.6, 14.2)
        + gardens.fir(rng, 17.4, 6, 5)
        + gardens.fir(rng, 2.6, 13, 7)
    )


def _catslide(rng: Generator) -> Model:
    home = Block((4.5, 14.5), (2.5, 14), 1, m.YELLOW_BRICK)
    gable = replace(home, wall=_DARK_BOARDS)
    return (
        parts.garden(rng, (14.8, 18.2), 7, m.SETTS)
        + home.dressed(_WINDOW, [_PATIO_DOOR, fittings.door(_ORANGE), _WINDOW])
        + roofs.pitched(gable, m.DARK_TILE, 5.6, eaves_to=Side.LEFT, chimneys=1, verge=0.9)
        + join(
            home.hang(side, fittings.balcony(m.TRIM, 5) + _PATIO_DOOR, z=3.4)
            for side in (Side.FRONT, Side.BACK)
        )
        + props.car(m.YELLOW).moved(14, 16.5)
        + gardens.fir(rng, 17.6, 11.5, 4.5)
    )


def _town_houses(wall: Surface, covering: Surface, panels: Floats, rng: Generator) -> Model:
    model = paved((13, STREET), surface=m.SETTS)
    window = fittings.panel(2.3, (0.1, 1), panels) + _WINDOW
    for step, y in zip((0, 1.2, 2.4), parts.THIRDS, strict=True):
        house = Block((5 + step, 13.5 + step), y, 2, wall)
        model += (
            house.dressed(window, [fittings.roller_door("#e6dcc4"), fittings.door(panels)])
            + parts.lean_to(house, covering, 2.2)
            + house.hang(Side.BACK, fittings.window(4, (6.6, 7.8), m.TIMBER, 4))
            + gardens.paling(rng, (0.5, y[0]), (5 + step, y[0]))
        )
    return (
        model
        + props.car(m.RED).moved(17, 2.2)
        + gardens.fir(rng, 2.8, 16.4, 6)
        + gardens.shrubs(rng, (2, 3), (2.5, 10), (18.6, 11.5))
    )


def _panel_block(storeys: int, x: tuple[float, float], accent: str, rng: Generator) -> Model:
    block = Block(x, (2, 18), storeys, m.PRECAST)
    balcony = fittings.balcony(m.ribbed(accent, 0.4), 3.1)
    window = fittings.window(1.7, (1, 2.35))
    upstairs = [balcony, balcony, window, balcony, balcony]
    return (
        paved((x[1], STREET))
        + block.dressed(window, [window] * 2 + [fittings.lobby(_ORANGE)] + [window] * 2, upstairs)
        + join(
            block.row(Side.BACK, [balcony, *[Model()] * 3, balcony], n) for n in range(1, storeys)
        )
        + roofs.flat(block, coping=m.CONCRETE)
        + roofs.clutter(rng, block)
        + props.car(m.YELLOW).turned(90).moved(18.4, 4)
        + props.car(m.TRIM).turned(90).moved(18.4, 15.5)
        + gardens.shrubs(rng, (2, 3), (2, 9), (2.2, 17))
    )


def _terraced_flats(rng: Generator) -> Model:
    """Each floor stands back from the one below, behind a planted terrace."""
    model = paved((16, STREET))
    for n in range(4):
        floor = Block((3, 17 - 2.4 * n), (1.5, 18.5), 1, m.BROWN_BRICK, base=3.0 * n)
        edge = floor.x[1]
        model += (
            floor.dressed(_WINDOW, [_PATIO_DOOR] * 4)
            + roofs.flat(floor, m.GRAVEL, m.CONCRETE)
            + gardens.flowers((edge - 0.9, edge - 0.3), (2, 18), "#e2404a").moved(z=floor.top + 0.3)
        )
    return model + gardens.shrubs(rng, (1.6, 4), (1.6, 15), (18.6, 2), (18.6, 18))


def _precinct(rng: Generator) -> Model:
    store = Block((4, 16), (1.4, 18.6), 1.3, m.BROWN_BRICK)
    upper = Block((3.6, 16.4), (1, 19), 1.3, m.ribbed("#cfc8b8", 0.8), base=store.top)
    return (
        paved()
        + store.walls()
        + parts.shop_fronts(store, "RECORDS", _ORANGE, m.TIMBER)
        + upper.walls()
        + upper.windows(fittings.window(2.6, (1.6, 2.6), m.TIMBER), bay=3)
        + roofs.flat(upper, coping=_ORANGE)
        + roofs.clutter(rng, upper)
        + gardens.potted_tree(rng, 18.6, 18, 3.5)
        + props.bins().moved(1.4, 14)
    )


def _bronze_office(rng: Generator) -> Model:
    block = Block(
        (3, 15.5), (2.5, 17.5), 4, parts.curtain_wall("#4a3018", "#d8a860", m.TIMBER, 0.8)
    )
    cores = [
        Block((x, x + 3), (y, y + 3), 4.5, m.PRECAST) for x in (2.2, 13.3) for y in (1.7, 15.3)
    ]
    return (
        paved()
        + block.walls()
        + block.hang(Side.FRONT, fittings.lobby(m.CONCRETE, 4))
        + roofs.flat(block, coping=m.CONCRETE)
        + roofs.clutter(rng, block)
        + join(core.walls() + roofs.flat(core, coping=m.CONCRETE) for core in cores)
        + gardens.flowers((18, 19.2), (2, 7), "#f08a2c", "#f5cf3c")
        + gardens.potted_tree(rng, 18.4, 17.8)
    )


def _glass_box(rng: Generator) -> Model:
    block = Block((3, 15), (3, 16.5), 5, parts.curtain_wall("#245a8c", "#9fd4ee", m.STEEL, 0.45))
    core = Block((5, 11), (1.5, 5), 5.5, m.CONCRETE)
    return (
        paved()
        + block.walls()
        + block.hang(Side.FRONT, fittings.lobby(m.TRIM, 4))
        + roofs.flat(block)
        + roofs.clutter(rng, block)
        + core.walls()
        + core.windows(fittings.window(1.2, frame=m.STEEL), (Side.LEFT,))
        + roofs.flat(core)
        + join(props.flag(c).moved(18.6, y) for c, y in ((m.NAVY, 2), (m.TRIM, 4), (m.RED, 6)))
        + gardens.potted_tree(rng, 18, 17.8)
        + gardens.hedge(rng, (3, 18.6), (14, 18.6), 0.8)
    )


def _supermarket(rng: Generator) -> Model:
    store = Block((2, 13.5), (1.6, 18.4), 1.5, m.WHITEWASH)
    bays = join(paved((15.5, 19.6), (y, y + 0.15), m.TRIM) for y in (1.5, 4.3, 7.1, 9.9, 12.7))
    cars = ((m.YELLOW, 2.95), (m.STEEL, 8.55), (m.NAVY, 11.35))
    return (
        paved()
        + paved((15.2, 19.8), (1, 13.3), m.ASPHALT)
        + bays
        + store.walls()
        + parts.shop_fronts(store, "MARKET", m.RED, m.YELLOW)
        + roofs.flat(store, coping=m.RED)
        + roofs.clutter(rng, store)
        + join(props.car(colour).turned(180).moved(17.5, y) for colour, y in cars)
        + gardens.potted_tree(rng, 18, 17.6)
    )


def _warehouse(rng: Generator) -> Model:
    shed = Block((1.5, 12.5), (1.5, 18.5), 1.9, m.ribbed("#5f8cb4"))
    dock = fittings.roller_door("#e8b43a", 3, 3.4)
    clerestory = fittings.window(2.4, (4.2, 5), m.STEEL, 3)
    vent = cylinder((0, 0, 0), (0, 0, 2.7), 0.35, m.STEEL) + cylinder(
        (0, 0, 2.7), (0, 0, 3.1), 0.6, m.STEEL, 0.1
    )
    rooflight = (
        box((1.4, -0.6, 0), (4.6, 0.6, 0.08), m.plaster("#cfe6f0")).pitched(-19).moved(z=2.05)
    )
    bay = vent + rooflight + rooflight.turned(180)
    return (
        paved(surface=m.YARD)
        + shed.dressed(clerestory, [dock] * 3)
        + shed.hang(Side.FRONT, sign("PARCELS", 9, m.RED, 1.4), z=4.1)
        + roofs.pitched(shed, m.ZINC, 1.9)
        + shed.crowned(join(bay.moved(y=y) for y in (-5.5, 0, 5.5)))
        + props.lorry(m.RED).moved(16, 10)
        + box((13.6, 16.2, 0), (19.2, 18.6, 2.5), m.ribbed("#c8602f", 0.45))
        + props.crates().moved(16.5, 2)
        + gardens.iron_fence(rng, (13, 0.5), (19.4, 0.5))
    )


DESIGNS: dict[str, tuple[Design, ...]] = {
    "cottage": (
        partial(_ranch, m.BROWN_BRICK, _ORANGE),
        partial(_ranch, m.YELLOW_BRICK, m.GREEN),
        _courtyard_bungalow,
    ),
    "house": (
        partial(_split_level, m.BROWN_BRICK, _GREY_SHEETS, m.YELLOW),
        partial(_split_level, m.WHITEWASH, _RUST_SHEETS, m.GREEN),
        _catslide,
    ),
    "terrace": (
        partial(_town_houses, m.WHITEWASH, _RUST_SHEETS, m.GREEN),
        partial(_town_houses, m.YELLOW_BRICK, _GREY_SHEETS, _ORANGE),
    ),
    "flats": (partial(_panel_block, 4, (5, 15), "#e8822c"), _terraced_flats),
    "tower": (partial(_panel_block, 7, (4, 14), "#8aa83c"),),
    "shop": (_supermarket, _precinct),
    "office": (_glass_box, _bronze_office),
    "college": (colleges.high_school,),
    "works": (_warehouse,),
}
