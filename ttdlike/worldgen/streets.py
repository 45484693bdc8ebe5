"""Lays a town's streets."""

import heapq

import numpy as np

from ttdlike.commands.command import Plan, Refusal
from ttdlike.commands.roads import links, road_rules, roadwork
from ttdlike.geometry.edges import EDGES, STEPS, Tile
from ttdlike.world.availability import town_road_type
from ttdlike.world.chance import roll
from ttdlike.world.state.tiles import TOWN
from ttdlike.world.world import World

_SIDE_STREET_PERCENT = 80


def lay_streets(world: World, centre: Tile, radius: int, length: int) -> list[Tile]:
    """Grow an uneven grid outwards, block by block, until it has about `length` tiles."""
    road_type = town_road_type(world)
    keys = world.setup.seed, *centre
    blocks = radius // 3
    xs, ys = (_grid_lines(centre[axis], blocks, axis, *keys) for axis in (0, 1))
    span = np.arange(2 * blocks + 1)
    luck = roll(100, "streets", *keys, span[:, None, None], span[:, None], np.arange(4)).tolist()

    laid: dict[Tile, None] = {}
    tried: set[frozenset[Tile]] = set()
    queue = [(0, blocks, blocks, edge) for edge in EDGES]
    while queue and len(laid) < length:
        _, i, j, edge = heapq.heappop(queue)
        k, m = i + STEPS[edge][0], j + STEPS[edge][1]
        if not (0 <= k < len(xs) and 0 <= m < len(ys)):
            continue
        start, end = (xs[i], ys[j]), (xs[k], ys[m])
        dx, dy = end[0] - centre[0], end[1] - centre[1]
        if frozenset((start, end)) in tried or max(abs(dx), abs(dy)) >= radius:
            continue
        tried.add(frozenset((start, end)))
        high_street = i == k == blocks or j == m == blocks
        central = max(abs(k - blocks), abs(m - blocks)) <= 1
        if not (high_street or central) and luck[i][j][edge] >= _SIDE_STREET_PERCENT:
            continue
        if run := _build(world, start, end, road_type):
            laid |= dict.fromkeys(run)
            for onward in EDGES:
                # High streets reach further, which gives a town arms instead of a square outline.
                on_axis = (k, m)[onward % 2] == blocks
                distance = (dx * dx + dy * dy + 9) * (70 + luck[k][m][onward] % 60)
                heapq.heappush(queue, (distance // (3 if on_axis else 1), k, m, onward))
    return list(laid)


def _grid_lines(middle: int, blocks: int, axis: int, *keys: int) -> list[int]:
    """The positions of streets on one axis. Blocks are two buildings deep in x, and longer in y."""
    widths = 3 + axis + roll(2 + axis, "blocks", *keys, axis, np.arange(2 * blocks))
    lines = np.append(0, np.cumsum(widths))
    return [int(line) for line in lines - lines[blocks] + middle]


def _build(world: World, start: Tile, end: Tile, road_type: int) -> list[Tile]:
    """Build a street by the player's rules and return its tiles; none if it is refused."""
    plan = Plan(world, TOWN)
    try:
        run = links.straight_run(plan, start, end)
        for tile, edge in links.links_along(plan, run):
            roadwork.join(plan, tile, edge, road_type)
        road_rules.finish(plan)
    except Refusal:
        return []
    if any(min(world.tiles.corners(tile)) == 0 for tile in run):
        return []
    # Write the tiles directly. `Plan.apply` would adjust the whole world after every block.
    world.road_types = plan.types
    for tile, state in plan.tiles.items():
        world.tiles.put(tile, state)
    return run
