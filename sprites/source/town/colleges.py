"""Secondary schools: taller and graver than the elementary ones, and with no playground."""

from numpy.random import Generator

from sprites.source.model import Model, join
from sprites.source.paints import layers, paint
from sprites.source.shapes import box, cylinder, ellipsoid, roof
from sprites.source.town import Design, fittings, gardens, props, roofs
from sprites.source.town import materials as m
from sprites.source.town.blocks import Block, Side
from sprites.source.town.gardens import frontage, paved
from sprites.source.town.signs import sign
from ttdlike.arrays import Floats


def _grammar_school(rng: Generator) -> Model:
    """Brick wings round a lawn, with a portico and an observatory."""
    main = Block((1.5, 8.5), (1.5, 18.5), 3, m.BRICK)
    wings = [Block((5, 14.5), y, 2, m.BRICK) for y in ((1.4, 5.6), (14.4, 18.6))]
    window = fittings.window(1.3, (0.7, 2.6), arched=True)
    columns = join(cylinder((10.4, y, 0), (10.4, y, 6.4), 0.3, m.TRIM) for y in (7, 9, 11, 13))
    porch = Block((8.5, 10.8), (6.4, 13.6), 0.35, m.TRIM, base=6.3)
    return (
        paved(surface=m.SETTS)
        + main.dressed(window, [window] * 3 + [fittings.door(m.WINE, 1.8, 3)] + [window] * 3)
        + main.quoins()
        + main.string_course()
        + roofs.pitched(main, m.SLATE, 2.8, hip=3)
        + main.hang(Side.BACK, sign("COLLEGE", 9, m.WINE, 1.4), z=5.6)
        + join(
            wing.dressed(window, [fittings.window(2.2, (0.7, 2.6), lights=3)])
            + wing.quoins()
            + roofs.pitched(wing, m.SLATE, 2, eaves_to=Side.LEFT, hip=2)
            for wing in wings
        )
        + columns
        + porch.walls()
        + porch.hang(Side.FRONT, sign("COLLEGE", 7.2, m.WINE, 1.35))
        + roof((5, 6.2, porch.top), (11.1, 13.8, porch.top + 1.7), m.TRIM)
        + roof((5, 6, porch.top + 0.05), (10.9, 14, porch.top + 1.9), m.SLATE)
        + _observatory().moved(*main.centre, main.top + 1.6)
        + join(paved((15.2, 18.8), y, m.LAWN) for y in ((1.2, 8.3), (11.7, 18.8)))
        + gardens.shrubs(rng, (17, 2.6), (17, 17.4))
        + join(props.flag(m.WINE).moved(18, y) for y in (7.6, 12.4))
        + join(gardens.iron_fence(rng, *run) for run in frontage((8.5, 11.5)))
    )


def high_school(rng: Generator) -> Model:
    """Three floors of classrooms, a vaulted gym and a running track."""
    classrooms = Block((1.2, 7.6), (1.2, 18.8), 3, m.CONCRETE)
    stairs = Block((5, 8.8), (7.4, 14.6), 3.6, m.plaster("#a03248"))
    gym = Block((7.6, 18), (1.2, 7), 1.2, m.YELLOW_BRICK)
    window = fittings.window(2.3, (1.1, 2.6), m.IRON, 3)
    vault = cylinder((-5.3, 0, 0), (5.3, 0, 0), 3.05, m.ZINC, sides=20).scaled(1, 1, 0.45)
    return (
        paved()
        + classrooms.dressed(window, [window] * 6)
        + join(classrooms.string_course(n, m.WINE) for n in (1, 2))
        + roofs.flat(classrooms)
        + classrooms.hang(Side.BACK, sign("COLLEGE", 9, m.WINE, 1.4), z=8.7)
        + stairs.walls()
        + stairs.hang(Side.FRONT, fittings.lobby(m.TRIM, 3.4))
        + stairs.hang(Side.FRONT, fittings.window(4.6, (3.6, 8.4), lights=4))
        + stairs.hang(Side.FRONT, sign("COLLEGE", 7.2, m.WINE, 1.5), z=9.1)
        + roofs.flat(stairs)
        + gym.dressed(window, [fittings.window(4, (0.8, 3), m.IRON, 4)])
        + gym.crowned(vault)
        + box((10.8, 7.8, 0), (19.2, 19.4, 0.02), _running_track)
        + props.flag(m.WINE).moved(19, 1)
        + gardens.shrubs(rng, (9.2, 18))
    )


def _observatory() -> Model:
    def dome(points: Floats, _normals: Floats) -> Floats:
        x, y, _ = points.T
        return layers(paint("#e6ebee"), ((abs(y) < 0.3) & (x > -0.4), m.IRON))

    drum = cylinder((0, 0, -0.5), (0, 0, 1.8), 2, m.SANDSTONE, sides=16)
    return drum + ellipsoid((0, 0, 1.8), (1.9, 1.9, 1.7), dome, sides=16)


def _running_track(points: Floats, normals: Floats) -> Floats:
    x, y, _ = points.T
    from_spine = ((x - 15) ** 2 + (abs(y - 13.6) - 1.6).clip(0) ** 2) ** 0.5
    lanes = (from_spine > 1.7) & (from_spine < 4.1)
    lines = lanes & ((from_spine - 1.7) % 0.76 < 0.13)
    return layers(m.LAWN(points, normals), (lanes, paint("#c8583e")), (lines, m.TRIM))


DESIGNS: tuple[Design, ...] = (_grammar_school,)
