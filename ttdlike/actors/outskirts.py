"""Finds open land at a town's edge, far from the stops, and lays streets into it."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ttdlike.actors import town_streets
from ttdlike.arrays import Bools, Ints
from ttdlike.commands.command import Plan, Refusal
from ttdlike.commands.roads import road_rules, roadwork
from ttdlike.geometry.edges import EDGES, STEPS, Tile, neighbour, opposite
from ttdlike.world.availability import town_road_type
from ttdlike.world.chance import roll
from ttdlike.world.state.tiles import TOWN, Cover, owners_of
from ttdlike.world.world import World

_APPROACH = 3  # tiles of road through open country, before the first plot
_BLOCK = 3  # from one side street to the next
_SITES_WEIGHED, _SITES_TRIED = 80, 6
_FAR_FROM_A_STOP = 12
_PER_TILE_FROM_THE_CENTRE = 25  # off a site's score, to which a tile from a stop adds 100
_OPEN = [cover.value for cover in (Cover.GRASS, Cover.TREES, Cover.FIELD)]


class Site(NamedTuple):
    plan: Plan  # of its streets
    plots: dict[Tile, int]  # with the edge that each faces, from the middle outwards


def sites(world: World, town: int, side_streets: int, half_width: int) -> Iterator[Site]:
    """A few ways to lay a road out of the town with streets across it, the best first."""
    length, in_use = _APPROACH + _BLOCK * side_streets, town_streets.tiles_of_lines(world)
    road_type = town_road_type(world)
    starts = [each for each in _ways_out(world, town, length, half_width) if each[0] not in in_use]
    for start, edge in starts[:_SITES_TRIED]:
        if not (plan := _with_street(Plan(world, TOWN), start, edge, length, road_type)):
            continue
        approach = {neighbour(start, edge, step) for step in range(_APPROACH + 1)}
        for step in range(length, _APPROACH, -_BLOCK):
            for side in ((edge + 1) % 4, (edge + 3) % 4):
                corner = neighbour(start, edge, step)
                plan = _with_street(plan, corner, side, half_width, road_type) or plan
        plots: dict[Tile, int] = {}
        # Side streets were laid last, and a corner plot faces them.
        for street in reversed([tile for tile in plan.tiles if tile not in approach]):
            for side in EDGES:
                plot = neighbour(street, side)
                if plot not in plan.tiles and town_streets.is_free(world, plot):
                    plots.setdefault(plot, opposite(side))
        for tile, state in list(plan.tiles.items()):
            plan.change(tile, zone=max(1, state.zone))
        x, y = neighbour(start, edge, (_APPROACH + _BLOCK + length) // 2)
        order = sorted(plots, key=lambda plot: (abs(plot[0] - x) + abs(plot[1] - y), plot))
        yield Site(plan, {plot: plots[plot] for plot in order})


def _ways_out(world: World, town: int, length: int, half_width: int) -> list[tuple[Tile, int]]:
    """The street tiles and edges from which a road could run into open land, the best first."""
    streets = town_streets.streets_of(world, town)
    at = streets[:, 0], streets[:, 1]
    plain = (owners_of(world.tiles.road[at]) == TOWN) & (world.tiles.cover[at] == Cover.GRASS.value)
    starts = streets[plain].repeat(len(EDGES), 0)
    edges = np.arange(len(starts)) % len(EDGES)
    for step in range(1, length + 1):
        clear = _is_open(world, starts + np.array(STEPS)[edges] * step)
        starts, edges = starts[clear], edges[clear]
    luck = roll(1 << 30, "outskirts", world.setup.seed, world.second, np.arange(len(starts)))
    some = np.argsort(luck, kind="stable")[:_SITES_WEIGHED]
    starts, edges = starts[some], edges[some]

    ahead = np.array(STEPS)[edges]
    along, across = np.mgrid[_APPROACH + 1 : length + 2, -half_width : half_width + 1]
    ground = ahead[:, None] * along.reshape(-1, 1) + ahead[:, None, ::-1] * across.reshape(-1, 1)
    open_percent = _is_open(world, starts[:, None] + ground).sum(1) * 100 // along.size
    x, y = (starts + ahead * ((_APPROACH + length) // 2)).T
    stops = np.flatnonzero(world.stops.owner)
    walks = abs(x[:, None] - world.stops.x[stops]) + abs(y[:, None] - world.stops.y[stops])
    towns = world.towns
    score = open_percent * walks.min(1, initial=_FAR_FROM_A_STOP)
    # Or each estate would hang off the last, and all their cars would share one road.
    score -= _PER_TILE_FROM_THE_CENTRE * (abs(x - towns.x[town]) + abs(y - towns.y[town]))
    best = np.argsort(-score, kind="stable")
    inside = np.maximum(abs(x[:, None] - towns.x), abs(y[:, None] - towns.y)) <= towns.radius
    inside[:, [0, town]] = False
    best = best[~inside.any(1)[best]]
    return [((starts.item(n, 0), starts.item(n, 1)), edges.item(n)) for n in best.tolist()]


def _is_open(world: World, points: Ints) -> Bools:
    """A quick `is_free`, for an array whose last axis is x and y."""
    tiles, inside = world.tiles, points.clip(0, world.size - 1)
    at = inside[..., 0], inside[..., 1]
    is_open: Bools = (inside == points).all(-1) & (tiles.road[at] == 0) & (tiles.height[at] > 0)
    return is_open & np.isin(tiles.cover[at], _OPEN)


def _with_street(plan: Plan, start: Tile, edge: int, length: int, road_type: int) -> Plan | None:
    """The plan with one more street, which stops short of anything in its way."""
    world, longer = plan.world, Plan(plan.world, TOWN, tiles=dict(plan.tiles))
    if not plan.state(start).road.pieces:
        return None
    try:
        for step in range(length):
            if not town_streets.is_free(world, neighbour(start, edge, step + 1)):
                break
            roadwork.join(longer, neighbour(start, edge, step), edge, road_type)
        road_rules.finish(longer)
    except Refusal:
        return None
    return longer if longer.tiles else None
