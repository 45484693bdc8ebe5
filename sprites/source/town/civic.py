"""Schools and public halls."""

from numpy.random import Generator

from sprites.source import plants
from sprites.source.model import Model, join
from sprites.source.paints import Surface, paint
from sprites.source.town import Design, fittings, gardens, props, roofs
from sprites.source.town import materials as m
from sprites.source.town.blocks import Block, Side
from sprites.source.town.gardens import frontage, paved
from sprites.source.town.signs import sign


def _old_school(rng: Generator) -> Model:
    school = Block((1.5, 9.5), (1.5, 18.5), 2, m.YELLOW_BRICK)
    entrance = Block((5.5, 10.6), (7, 13), 2, m.BRICK)
    window = fittings.window(1.6, (0.8, 2.6), lights=3)
    return (
        paved(surface=m.GRAVEL)
        + school.dressed(window, [window] * 6)
        + school.string_course(surface=m.BRICK)
        + roofs.pitched(school, m.RED_TILE, 3.5, hip=3, chimneys=2)
        + school.hang(Side.BACK, sign("SCHOOL", 7, m.GREEN), z=2.7)
        + entrance.walls()
        + entrance.hang(Side.FRONT, fittings.door(m.GREEN, 1.9, 2.7, arched=True))
        + entrance.hang(Side.FRONT, sign("SCHOOL", 5.8, m.GREEN), z=3.5)
        + entrance.hang(Side.FRONT, fittings.clock(), z=6.4)
        + roofs.pitched(entrance, m.RED_TILE, 2.7, eaves_to=Side.LEFT)
        + _belfry(*school.centre, school.top + 3, m.VERDIGRIS)
        + props.court((12, 18.6), (1.5, 13.5), "#c8664a")
        + props.swings().moved(13.5, 16.8)
        + props.flag(m.RED).moved(18.3, 18.3)
        + join(gardens.iron_fence(rng, *run) for run in frontage((14, 16.5)))
    )


def _church(rng: Generator) -> Model:
    nave = Block((3.5, 14), (5.5, 14.5), 2.2, m.WHITEWASH)
    chancel = Block((1, 5), (7.3, 12.7), 1.7, m.WHITEWASH)
    tower = Block((12.8, 17.4), (7.7, 12.3), 4.8, m.WHITEWASH)
    lancet = fittings.window(1.2, (1.8, 5.4), paint("#e2b866"), arched=True)
    buttress = fittings.ledge(0.6, (0, 5.2), 0.6, m.SANDSTONE)
    louvre = fittings.panel(1.2, (0, 2.2), m.TIMBER, arched=True)
    return (
        paved(surface=m.SETTS)
        + join(part.walls() for part in (nave, chancel, tower))
        + join(
            nave.row(side, [buttress, lancet] * 3 + [buttress]) for side in (Side.LEFT, Side.RIGHT)
        )
        + chancel.hang(Side.BACK, lancet, z=-0.8)
        + roofs.pitched(nave, m.RED_TILE, 5.4, eaves_to=Side.LEFT)
        + roofs.pitched(chancel, m.RED_TILE, 3, eaves_to=Side.LEFT, hip=1.8)
        + tower.quoins(m.OCHRE)
        + tower.band((8.4, 8.7), m.OCHRE)
        + tower.band((tower.top - 0.4, tower.top), m.OCHRE, proud=0.25)
        + tower.hang(Side.FRONT, fittings.door(m.TIMBER, 1.8, 3.2, arched=True))
        + tower.hang(Side.FRONT, lancet, z=2.4)
        + join(
            tower.hang(s, louvre, z=9.2) + tower.hang(s, fittings.clock(0.8), z=13) for s in Side
        )
        + tower.crowned(roofs.spire(2.6, 9, m.VERDIGRIS))
        + join(paved((1, 18.5), y, m.LAWN) for y in ((0.8, 4), (16, 19.2)))
        + gardens.tree(rng, 3.2, 17.4, 7, plants.BEECH)
        + gardens.fir(rng, 3, 2.4, 7.5)
        + gardens.shrubs(rng, (17, 2.4), (17, 17.6))
        + join(gardens.flowers((8, 14.5), (y, y + 1), "#e2404a", "#fbe9f0") for y in (1.8, 17.2))
    )


def _town_hall(rng: Generator) -> Model:
    hall = Block((2.5, 13), (1.5, 18.5), 3, m.APRICOT)
    tower = Block((9.8, 14.4), (7.7, 12.3), 5.5, m.SANDSTONE)
    arch = fittings.window(1.4, (0.5, 2.7), arched=True)
    grand = fittings.pedimented()
    return (
        paved(surface=m.SETTS)
        + hall.dressed(grand, [arch] * 7, [fittings.with_flowers(grand)] * 7)
        + hall.string_course()
        + hall.quoins()
        + roofs.pitched(hall, m.SLATE, 4.6, hip=3.5, dormers=4, chimneys=2)
        + tower.walls()
        + tower.quoins()
        + tower.hang(Side.FRONT, fittings.door(m.WINE, 2, 2.8, arched=True))
        + tower.hang(Side.FRONT, fittings.balcony(m.TRIM, 3.4), z=3.4)
        + join(tower.hang(Side.FRONT, arch, z=z) for z in (6.6, 9.8))
        + join(tower.hang(side, fittings.clock(1.2), z=14.8) for side in Side)
        + tower.band((tower.top - 0.3, tower.top), proud=0.35)
        + roofs.pitched(tower, m.VERDIGRIS, 2, hip=2.75)
        + _belfry(*tower.centre, tower.top + 0.9, m.VERDIGRIS)
        + props.fountain(1.7).moved(17.2, 15.8)
        + join(props.flag(c).moved(18.3, y) for c, y in ((m.RED, 4.5), (m.NAVY, 6.8)))
        + gardens.potted_tree(rng, 17.5, 1.8)
    )


def _belfry(x: float, y: float, z: float, covering: Surface) -> Model:
    cote = Block((x - 0.9, x + 0.9), (y - 0.9, y + 0.9), 0.65, m.TRIM, base=z)
    opening = fittings.panel(0.9, (0.8, 2.05), m.IRON, arched=True)
    return (
        cote.walls()
        + join(cote.hang(side, opening) for side in Side)
        + cote.crowned(roofs.spire(1.2, 2.6, covering))
    )


SCHOOLS: tuple[Design, ...] = (_old_school,)
HALLS: tuple[Design, ...] = (_church, _town_hall)
