"""Writes the finished plan to the map's tiles."""

from ttdlike.cities.streets.blocks import Block
from ttdlike.cities.streets.lattice import Lattice, Step
from ttdlike.cities.streets.road_choice import RoadChoice
from ttdlike.cities.streets.spans import Crossing
from ttdlike.commands.regulation_upkeep import surviving
from ttdlike.content.road_types import RoadFlag
from ttdlike.geometry.edges import STRAIGHTS, Tile, is_junction, opposite, tiles_apart
from ttdlike.world.state.regulations import Access, Control, Regulation
from ttdlike.world.state.tiles import TOWN, Cover, Road, SpanEnd, TileState
from ttdlike.world.world import World


def pave(world: World, lattice: Lattice, blocks: list[Block], signals: set[int]) -> None:
    choice, lit = RoadChoice(world), set(map(lattice.tile, signals))
    arms: dict[Tile, dict[int, Block]] = {}
    no_exit: dict[Tile, int] = {}
    for block in blocks:
        if block.one_way:
            road_type = choice.type_for([block])
            block.one_way = not world.road_types[road_type].has(RoadFlag.NEVER_ONE_WAY)
        for node, edge in block.steps:
            for tile, piece in _pieces_of(lattice, node, edge):
                arms.setdefault(tile, {})[piece] = block
                if block.one_way and piece != edge:
                    no_exit[tile] = no_exit.get(tile, 0) | 1 << piece
    for tile, held in arms.items():
        pieces, meeting = sum(1 << piece for piece in held), list(held.values())
        road = Road(pieces, TOWN, choice.type_for(meeting if is_junction(pieces) else meeting[:1]))
        rules = Regulation(_access(held))
        if tile in lit:
            rules = rules._replace(control=Control.TOWN_SIGNALS, actuated=True)
        state = TileState(road, no_exit.get(tile, 0), zone=world.tiles.zone.item(tile))
        rules = surviving(world.road_types, state._replace(regulation=rules))
        world.tiles.put(tile, state._replace(regulation=rules))


def build_spans(world: World, crossings: list[Crossing]) -> None:
    tiles = world.tiles
    for cover, _, edge, start, end in crossings:
        distance = tiles_apart(start, end)
        under = max(
            max(tiles.corners(t)) for t in SpanEnd(edge, False, distance).inner_tiles(start)
        )
        ramp = cover == Cover.BRIDGE and under == max(tiles.corners(start))
        for tile, inward in ((start, edge), (end, opposite(edge))):
            tiles.cover[tile], tiles.detail[tile] = cover, SpanEnd(inward, ramp, distance).pack()


def name_streets(world: World, lattice: Lattice, blocks: list[Block]) -> None:
    names: dict[int, str] = {}
    # A junction takes the name of the most important street, which is the last.
    for block in sorted(blocks, key=lambda block: block.rank):
        for step in block.steps:
            if name := next((s.name for s, _ in lattice.uses(*step) if s.name), ""):
                names |= {world.place_of(tile): name for tile in tiles_of(lattice, step)}
    ids = {name: world.streets.add(name) for name in sorted(set(names.values()))}
    places = sorted(names)
    world.street_tiles.append(len(places), place=places, street=[ids[names[p]] for p in places])


def tiles_of(lattice: Lattice, step: Step) -> list[Tile]:
    """The tiles that hold a step's road, in order."""
    return list(dict.fromkeys(tile for tile, _ in _pieces_of(lattice, *step)))


def _pieces_of(lattice: Lattice, node: int, edge: int) -> list[tuple[Tile, int]]:
    ahead, back = lattice.back(node, edge)
    first = [] if lattice.is_spanned(node, edge) else [(lattice.tile(node), edge)]
    last = [] if lattice.is_spanned(ahead, edge) else [(lattice.tile(ahead), back)]
    middle = lattice.middle(node, edge)
    return [*first, (middle, back), (middle, edge), *last] if first or last else []


def _access(arms: dict[int, Block]) -> Access:
    """A bus lane carries on through a junction. A ban on cars does so only if every arm has it."""
    for straight in STRAIGHTS:
        through = [block.access for piece, block in arms.items() if straight >> piece & 1]
        if through == [Access.BUS_LANE] * 2:
            return Access.BUS_LANE
    return min(block.access for block in arms.values())
