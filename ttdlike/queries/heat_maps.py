"""The figures behind the map views: a level for every tile of a rectangle, 0 for none."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ttdlike.arrays import Bools, Ints
from ttdlike.geometry.edges import Area, Tile
from ttdlike.queries.lines.health import problem_of
from ttdlike.queries.lost_time import millis_by_node
from ttdlike.queries.travel.surveys import TripSurvey, WalkSurvey
from ttdlike.sim.citizens import appeal
from ttdlike.sim.electric.grid import VOLTS, Grid, electrified_types
from ttdlike.sim.electric.supply import WEAK_VOLTS, recent_sags
from ttdlike.world.state.tiles import TYPE_SHIFT, Cover
from ttdlike.world.world import World

# These are the least amounts that reach each level of a heat map.
_TRIP_ENDS = (3, 15, 40, 80, 150)  # within two tiles
_SECONDS_STOOD = (1, 40, 120, 300, 600)
_SECONDS_LOST = (1, 10, 30, 60, 120)
_NOISE_POINTS = (2, 8, 16, 28, 42)
SAGS = (0, 30, 60, 130, VOLTS - 1)
NEIGHBOURHOOD_TILES = 8


class DesireLine(NamedTuple):
    trips: int
    one: Tile
    other: Tile


def unserved(world: World, area: Area) -> Ints:
    trips = world.cached(TripSurvey).trips()
    ends = _on_grid(world, area, trips.unserved.ravel(), 1)
    padded, (width, height) = np.pad(ends, 2), ends.shape
    near = sum((padded[x : x + width, y : y + height] for x, y in np.ndindex(5, 5)), 0 * ends)
    levels: Ints = np.searchsorted(_TRIP_ENDS, near * trips.weight, side="right")
    return levels


def catchment(world: World, area: Area) -> Ints:
    """1 where nobody would walk to a served stop, 2 where some would, and 3 where all would."""
    survey = world.cached(WalkSurvey)
    walk, built = _where_built(world, area, lambda _, places: survey.tiles_to_a_stop(places))
    unknown, scale = ~built | (walk < 0), world.setup.scale
    return np.select([unknown, walk <= scale.sure_walk, walk <= scale.longest_walk], [0, 3, 2], 1)


def congestion(world: World, area: Area) -> Ints:
    segments = world.segments
    places = segments.x * world.size + segments.y
    driven = _on_grid(world, area, places, segments.nuisance) > 0
    stood = _on_grid(world, area, places, segments.delay)
    return np.searchsorted(_SECONDS_STOOD, stood + driven, side="right")


def lost_time(world: World, area: Area, company: int) -> Ints:
    places = world.nodes.x.astype(int) * world.size + world.nodes.y
    millis = _on_grid(world, area, places, millis_by_node(world, company))
    return np.searchsorted(_SECONDS_LOST, millis // 1000, side="right")


def noise(world: World, area: Area) -> Ints:
    return np.searchsorted(
        _NOISE_POINTS, _where_built(world, area, appeal.noise_at)[0], side="right"
    )


def districts(world: World, area: Area) -> Ints:
    return world.tiles.district[area]


def wires(world: World, area: Area) -> Ints:
    """1 for wire, 2 for wire that no substation feeds, and 3 for a gap in some line."""
    roads, electrified = world.tiles.road[area], [*world.cached(electrified_types)]
    levels = (np.isin(roads >> TYPE_SHIFT, electrified) & (roads != 0)).astype(int)
    if world.setup.power:
        grid = world.cached(Grid)
        levels += _on_grid(world, area, grid.places[1:], ~grid.fed[1:])
    problems = (problem_of(world, line) for line in np.flatnonzero(world.lines.owner).tolist())
    gaps = [world.place_of(tile) for each in problems if each and each.lack for tile in each.tiles]
    return np.where(_on_grid(world, area, np.array(gaps, int), 1), 3, levels)


def voltage(world: World, area: Area) -> Ints:
    if not world.setup.power:
        return wires(world, area).clip(max=1)
    grid = world.cached(Grid)
    sags = np.where(grid.fed, world.cached(recent_sags), VOLTS)[1:]
    return _on_grid(world, area, grid.places[1:], np.searchsorted(SAGS, sags, side="right"))


def weakest_point(world: World) -> tuple[Tile, int] | None:
    """Where the voltage has been lowest lately, and how low, if it has slowed vehicles much."""
    sags = world.cached(recent_sags) if world.setup.power else np.zeros(1)
    if (volts := round(VOLTS - sags.max())) >= WEAK_VOLTS:
        return None
    return world.tile_at(world.cached(Grid).places.item(sags.argmax())), max(volts, 0)


def desire_lines(world: World, trips: Ints, most: int) -> list[DesireLine]:
    """The pairs of neighbourhoods that most of these trips join."""
    ends = np.stack(np.divmod(np.sort(trips, axis=1), world.size), -1).reshape(-1, 4)
    _, pair, counts = np.unique(
        ends // NEIGHBOURHOOD_TILES, axis=0, return_inverse=True, return_counts=True
    )
    desires = []
    for index in np.argsort(-counts, kind="stable")[:most]:
        x, y, other_x, other_y = (ends[pair.ravel() == index].sum(0) // counts[index]).tolist()
        desires.append(DesireLine(counts.item(index), (x, y), (other_x, other_y)))
    return desires


def _where_built(
    world: World, area: Area, figure: Callable[[World, Ints], Ints]
) -> tuple[Ints, Bools]:
    built = (world.tiles.cover[area] == Cover.BUILDING.value) | (world.tiles.road[area] != 0)
    x, y = np.nonzero(built)
    grid = np.zeros(built.shape, int)
    grid[x, y] = figure(world, (x + area[0].start) * world.size + y + area[1].start)
    return grid, built


def _on_grid(world: World, area: Area, places: Ints, amounts: Ints | int) -> Ints:
    grid: Ints = np.zeros_like(world.tiles.road[area], int)
    x, y = places // world.size - area[0].start, places % world.size - area[1].start
    inside = (x >= 0) & (x < grid.shape[0]) & (y >= 0) & (y < grid.shape[1])
    np.add.at(grid, (x[inside], y[inside]), np.broadcast_to(amounts, len(places))[inside])
    return grid
