"""How attractive buildings are: their kind, surroundings, public transport, and traffic."""

from typing import NamedTuple

import numpy as np

from ttdlike.arrays import Ints
from ttdlike.content.buildings import BUILDING_INDEX
from ttdlike.content.travel import SHORT_WALK_TILES
from ttdlike.sim.citizens.destinations import Destinations
from ttdlike.sim.journeys.planner import planner_of
from ttdlike.world.caches import Edit
from ttdlike.world.lookup import building_types
from ttdlike.world.state.tiles import Cover, building_kind
from ttdlike.world.world import World

# These are percentage points of appeal.
_PER_GREEN_TILE, _MOST_FOR_GREEN, _PER_WORKS = 4, 28, -12
_SHORT_WALK, _LONG_WALK = 60, 25
_MOST_FOR_NUISANCE, _LEAST_APPEAL = 50, 15
_NUISANCE_PER_POINT = 30

_WITHIN_TWO, _WITHIN_ONE = (np.mgrid[-n : n + 1, -n : n + 1].reshape(2, -1) for n in (2, 1))


class Appeal(NamedTuple):
    """The parts that add up to appeal. Each is an array by building."""

    kind: Ints
    surroundings: Ints
    transit: Ints
    noise: Ints


def appeal_of(world: World, buildings: Ints, with_lines: bool = True) -> Appeal:
    tiles, places = world.tiles, world.buildings.place[buildings]
    around = _around(world, places, _WITHIN_TWO)
    cover, kind = tiles.cover[around], building_kind(tiles.detail[around])
    built = cover == Cover.BUILDING.value
    green = (cover == Cover.TREES.value) | (tiles.height[around] == 0)
    green |= built & (kind == BUILDING_INDEX["park"])
    works = (built & (kind == BUILDING_INDEX["works"])).sum(1)
    sure_walk = world.setup.scale.sure_walk
    walk = tiles_to_a_stop(world, places) if with_lines else np.full(len(places), sure_walk + 1)
    of_types = np.array([each.appeal for each in world.cached(building_types)])
    return Appeal(
        of_types[world.cached(Destinations).type[buildings]],
        np.minimum(green.sum(1) * _PER_GREEN_TILE, _MOST_FOR_GREEN) + works * _PER_WORKS,
        np.select([walk <= SHORT_WALK_TILES, walk <= sure_walk], [_SHORT_WALK, _LONG_WALK]),
        -noise_at(world, places),
    )


def reappraise(world: World, buildings: Ints, with_lines: bool = True) -> None:
    points = sum(appeal_of(world, buildings, with_lines))
    world.buildings.appeal[buildings] = np.maximum(points, _LEAST_APPEAL)
    world.drop_caches(Edit.SCENERY)


def tiles_to_a_stop(world: World, places: Ints) -> Ints:
    """The walk from each place to the nearest served stop.

    Where that is further than everyone would walk, the answer is only some larger number.
    """
    return planner_of(world).tiles_to_a_stop(places, world.setup.scale.sure_walk)


def noise_at(world: World, places: Ints) -> Ints:
    """The points of appeal lost to traffic on and next to these places."""
    x, y = _around(world, places, _WITHIN_ONE)
    heard = by_place(world, world.segments.nuisance, x * world.size + y).sum(1)
    points: Ints = np.minimum(heard // _NUISANCE_PER_POINT, _MOST_FOR_NUISANCE)
    return points


def by_place(world: World, by_segment: Ints, places: Ints) -> Ints:
    """The sum of a column of `world.segments` on each place."""
    nodes = world.nodes
    known, position = np.unique(nodes.x * world.size + nodes.y, return_inverse=True)
    totals = np.bincount(position[world.segments.node], by_segment, len(known)).astype(np.int64)
    found = known.searchsorted(places).clip(max=len(known) - 1)
    sums: Ints = totals[found] * (known[found] == places)
    return sums


def _around(world: World, places: Ints, steps: Ints) -> tuple[Ints, Ints]:
    x, y = np.divmod(places[:, None], world.size)
    return (x + steps[0]).clip(0, world.size - 1), (y + steps[1]).clip(0, world.size - 1)
