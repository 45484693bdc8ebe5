"""A town's roadworks, by the players' rules: new streets, and better paving."""

import numpy as np

from ttdlike.arrays import Ints
from ttdlike.commands.command import Plan, Refusal
from ttdlike.commands.roads import road_rules, roadwork
from ttdlike.geometry.edges import EDGES, Tile, neighbour
from ttdlike.sim.lines.circuits import loop_of
from ttdlike.world.availability import town_road_type
from ttdlike.world.chance import roll
from ttdlike.world.spans import Spans
from ttdlike.world.state.tiles import TOWN, TYPE_SHIFT, Cover, owners_of
from ttdlike.world.world import World

_STREET_TILES = 4
_SITES_TRIED = 150
_TILES_REPAVED = 12


def streets_of(world: World, town: int) -> Ints:
    """[tile, (x, y)]: a town's streets from the centre outwards, companies' included."""
    (x, y), radius = world.towns.tile(town), world.towns.radius.item(town)
    left, top = max(0, x - radius), max(0, y - radius)
    area = np.s_[left : x + radius + 1, top : y + radius + 1]
    xs, ys = np.nonzero((world.tiles.road[area] != 0) & (world.tiles.zone[area] != 0))
    xs, ys = xs + left, ys + top
    order = np.argsort((xs - x) ** 2 + (ys - y) ** 2, kind="stable")
    return np.stack([xs[order], ys[order]], 1)


def is_free(world: World, tile: Tile) -> bool:
    tiles = world.tiles
    return (
        tiles.contains(tile)
        and not tiles.road.item(tile)
        and tiles.cover.item(tile) in (Cover.GRASS, Cover.TREES, Cover.FIELD)
        and min(tiles.corners(tile)) > 0
        and tile not in world.cached(Spans).over
    )


def repaving(world: World, streets: Ints) -> Plan:
    """Plan to repave the first few worse streets, unless a vehicle would lose wire or track."""
    types, best, plan = world.road_types, town_road_type(world), Plan(world, TOWN)
    worse = {
        old
        for old, road in enumerate(types)
        if road.rating < types[best].rating and types.supports(best, old)
    }
    words = world.tiles.road[streets[:, 0], streets[:, 1]]
    due = (owners_of(words) == TOWN) & np.isin(words >> TYPE_SHIFT, list(worse))
    for x, y in streets[due]:
        if len(plan.tiles) >= _TILES_REPAVED:
            break
        trial = Plan(world, TOWN)
        roadwork.retype(trial, (int(x), int(y)), best, TOWN)
        try:
            road_rules.finish(trial)
        except Refusal:
            continue
        plan.tiles |= trial.tiles
    return plan


def sides_drawn(world: World, streets: Ints, topic: str, count: int) -> list[tuple[Tile, int]]:
    """Some street tiles, each with one of its edges, by lot."""
    keys = world.setup.seed, world.second, np.arange(count)
    which, edges = np.divmod(roll(len(streets) * len(EDGES), topic, *keys), len(EDGES))
    return list(zip(map(tuple, streets[which].tolist()), edges.tolist(), strict=True))


def tiles_of_lines(world: World) -> set[Tile]:
    """No street branches off these, because a line may need a dead end to turn in."""
    lines = np.flatnonzero(world.lines.owner).tolist()
    return {hop.lane.tile for line in lines for hop in loop_of(world, line)}


def new_street(world: World, streets: Ints) -> Plan | None:
    in_use = tiles_of_lines(world)
    for start, edge in sides_drawn(world, streets, "street", _SITES_TRIED):
        if start in in_use or not _has_room_for_street(world, start, edge):
            continue
        plan = Plan(world, TOWN)
        try:
            for step in range(_STREET_TILES):
                roadwork.join(plan, neighbour(start, edge, step), edge, town_road_type(world))
            road_rules.finish(plan)
        except Refusal:
            continue
        for tile, state in list(plan.tiles.items()):
            plan.change(tile, zone=max(1, state.zone))
        return plan
    return None


def _has_room_for_street(world: World, start: Tile, edge: int) -> bool:
    """Whether a new street would leave two tiles on each side: its houses and the next street's."""
    tiles = world.tiles
    run = [neighbour(start, edge, step + 1) for step in range(_STREET_TILES)]
    if tiles.road_at(start).owner != TOWN or not is_free(world, run[0]):
        return False
    around = [neighbour(tile, (edge + 1) % 4, aside) for tile in run for aside in range(-2, 3)]
    return all(tiles.contains(tile) and not tiles.road[tile] for tile in around)


def carry_out(plan: Plan | None, town: int) -> set[Tile]:
    """Apply a town's plan, widening the town to take it in. Returns the tiles that changed."""
    if not plan or not plan.tiles:
        return set()
    world = plan.world
    x, y = world.towns.tile(town)
    reach = max(max(abs(tile[0] - x), abs(tile[1] - y)) for tile in plan.tiles)
    plan.set_row(world.towns, town, radius=max(reach, world.towns.radius.item(town)))
    plan.apply()
    return set(plan.tiles)
