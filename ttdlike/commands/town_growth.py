"""A town's turn to build, by the players' rules: a house or a street, and better paving."""

import numpy as np

from ttdlike.commands import road_rules, roadwork
from ttdlike.commands.command import Plan, Refusal
from ttdlike.content.buildings import BUILDING_INDEX, BUILDINGS, Purpose, kind_by_luck
from ttdlike.geometry.edges import EDGES, Tile, neighbour, opposite
from ttdlike.sim import places
from ttdlike.sim.survey import loop_of
from ttdlike.world.availability import town_road_type
from ttdlike.world.chance import roll_one
from ttdlike.world.lookup import nearest_town, stops_by_tile
from ttdlike.world.spans import Spans
from ttdlike.world.tiles import TOWN, Cover, building_detail, building_kind, owners_of
from ttdlike.world.world import World

_UNSERVED_SLOWER = 4
_STREET_TILES = 4
_STREET_TILES_PER_FREE_PLOT = 7
_SITES_TRIED = 12
_TILES_REPAVED = 12


def take_turn(world: World, town: int) -> set[Tile]:
    """Returns the tiles that changed."""
    x, y = world.towns.tile(town)
    radius = world.towns.radius.item(town)
    left, top = max(0, x - radius), max(0, y - radius)
    owned = owners_of(world.tiles.road[left : x + radius + 1, top : y + radius + 1]) == TOWN
    streets = [(left + dx, top + dy) for dx, dy in np.argwhere(owned).tolist()]
    streets.sort(key=lambda tile: (tile[0] - x) ** 2 + (tile[1] - y) ** 2)

    changed = _carry_out(_repaving(world, streets), town)
    served = any(nearest_town(world, tile) == town for tile in world.cached(stops_by_tile))
    if served or _luck(world, _UNSERVED_SLOWER, "grow") == 0:
        plots = [
            (neighbour(street, edge), opposite(edge))
            for street in streets
            for edge in EDGES
            if _is_free(world, neighbour(street, edge)) and not world.tiles.get(street).span_end
        ]
        short_of_land = len(plots) * _STREET_TILES_PER_FREE_PLOT < len(streets)
        street = _new_street(world, streets) if short_of_land else None
        changed |= _carry_out(street or _new_building(world, plots), town)
    return changed


def _luck(world: World, sides: int, topic: str, attempt: int = 0) -> int:
    return roll_one(sides, topic, world.setup.seed, world.second, attempt)


def _is_free(world: World, tile: Tile) -> bool:
    tiles = world.tiles
    return (
        tiles.contains(tile)
        and not tiles.road[tile]
        and tiles.cover[tile] in (Cover.GRASS, Cover.TREES, Cover.FIELD)
        and min(tiles.corners(tile)) > 0
        and tile not in world.cached(Spans).over
    )


def _repaving(world: World, streets: list[Tile]) -> Plan | None:
    """From the centre outwards, and only where no vehicle would lose its wire or track."""
    types, best, plan = world.road_types, town_road_type(world), Plan(world, TOWN)
    worse = {
        old
        for old, road in enumerate(types)
        if road.rating < types[best].rating and types.supports(best, old)
    }
    for tile in streets:
        if len(plan.tiles) < _TILES_REPAVED and world.tiles.road_at(tile).type in worse:
            trial = Plan(world, TOWN)
            roadwork.retype(trial, tile, best, TOWN)
            try:
                road_rules.finish(trial)
            except Refusal:
                continue
            plan.tiles |= trial.tiles
    return plan


def _new_building(world: World, plots: list[tuple[Tile, int]]) -> Plan | None:
    if not plots:
        return None
    plot, facing = plots[_luck(world, len(plots), "plot")]
    zone = max(1, world.tiles.zone.item(neighbour(plot, facing)))
    kind = BUILDING_INDEX[kind_by_luck(zone, _luck(world, 100, "kind")) or "cottage"]
    plan = Plan(world, TOWN)
    plan.change(plot, cover=Cover.BUILDING, detail=building_detail(kind, facing), zone=zone)
    return plan


def _new_street(world: World, streets: list[Tile]) -> Plan | None:
    # A line may depend on a dead end for its turning loop, so its streets keep their shape.
    lines = np.flatnonzero(world.lines.owner).tolist()
    in_use = {hop.lane.tile for line in lines for hop in loop_of(world, line)}
    sites = [
        (street, edge)
        for street in streets
        for edge in EDGES
        if street not in in_use and _has_room_for_street(world, street, edge)
    ]
    for attempt in range(_SITES_TRIED if sites else 0):
        start, edge = sites[_luck(world, len(sites), "street", attempt)]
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
    """With space for a house on either side, and for one of the next street's behind it."""
    tiles = world.tiles
    run = [neighbour(start, edge, step + 1) for step in range(_STREET_TILES)]
    if not _is_free(world, run[0]):
        return False
    around = [neighbour(tile, (edge + 1) % 4, aside) for tile in run for aside in range(-2, 3)]
    return all(tiles.contains(tile) and not tiles.road[tile] for tile in around)


def _carry_out(plan: Plan | None, town: int) -> set[Tile]:
    if not plan or not plan.tiles:
        return set()
    world = plan.world
    x, y = world.towns.tile(town)
    reach = max(max(abs(tile[0] - x), abs(tile[1] - y)) for tile in plan.tiles)
    plan.set_row(world.towns, town, radius=max(reach, world.towns.radius.item(town)))
    plan.apply()
    for (x, y), state in plan.tiles.items():
        if state.cover == Cover.BUILDING:
            residents = BUILDINGS[building_kind(state.detail)].attractiveness.get(Purpose.HOME, 0)
            places.move_in(world, town, np.full(residents, x * world.size + y))
    return set(plan.tiles)
