"""Where citizens are seen: waiting at stops, walking and cycling."""

import math
import time
from collections.abc import Callable, Iterator
from functools import cache, cached_property, lru_cache, partial
from typing import NamedTuple

import numpy as np

from ttdlike.arrays import Floats, Ints
from ttdlike.geometry import lanes
from ttdlike.geometry.edges import EDGES_OF, STEPS, STRAIGHTS, Tile
from ttdlike.geometry.scale import KERB, LANE, LEVEL, TILE, WIDE_KERB
from ttdlike.geometry.slopes import Corners, level_within
from ttdlike.render.movers.footways import DETOUR_TILES, SAMPLES, Footways, kerb_of
from ttdlike.render.movers.in_view import once_in
from ttdlike.render.raster.camera import Camera
from ttdlike.world.caches import Edit, kept_until
from ttdlike.world.chance import roll
from ttdlike.world.clock import STEP_MILLIS
from ttdlike.world.state.people import Activity
from ttdlike.world.world import World

_SPOTS = 128  # the number of spots to stand on at a stop
_STRIDE_FRAMES, _STRIDE_MILLIS = 4, 160
_CYCLIST_HEADINGS = 32
_PEDAL_MILLIS = STEP_MILLIS // 4
_SECONDS_FINDING_WALKS = 0.0004  # of each frame
# Metres.
_KERB_TO_QUEUE, _STATION_PLATFORM, _KERB_TO_CYCLIST = 1.6, 8.7, 0.5


class People(NamedTuple):
    group: str  # of their sheet
    citizens: Ints
    positions: Floats
    pictures: Ints


class _Gliding:
    """People who are placed exactly once in a short period, and go straight for the rest of it."""

    def __init__(
        self, people: People, millis: int, period: int, positions_at: Callable[[int], Floats]
    ) -> None:
        self._people, self._positions_at = people, positions_at
        self._began, self._ends = millis, (millis // period + 1) * period

    def at(self, millis: int) -> People:
        if millis == self._began:
            return self._people
        share = (millis - self._began) / (self._ends - self._began)
        return self._people._replace(positions=self._people.positions + self._moves * share)

    @cached_property
    def _moves(self) -> Floats:
        moves = self._positions_at(self._ends) - self._people.positions
        moves[np.isnan(moves)] = 0  # An edit may have taken a path away.
        return moves


class _Walkers(NamedTuple):
    citizens: Ints
    walks: Ints
    unknown: Iterator[int]  # walks that are still to be found
    since: Ints
    seconds: Ints


def people_in_view(world: World, camera: Camera, hurried: bool = True) -> list[People]:
    if not world.population:
        return []
    deadline = time.perf_counter() + _SECONDS_FINDING_WALKS if hurried else math.inf
    for walk in _walkers(world, camera).unknown:
        world.cached(Footways).find(walk)
        if time.perf_counter() > deadline:
            break
    moving = _walking(world, camera), _cycling(world, camera)
    return [_waiting(world, camera), *(each.at(world.millis) for each in moving)]


def every_stride(pictures: Ints) -> Ints:
    """All the pictures that these walkers will show until they turn."""
    first: Ints = pictures - pictures % _STRIDE_FRAMES
    return np.add.outer(first, np.arange(_STRIDE_FRAMES)).ravel()


def within(tile: Tile, surface: Corners, entry: int, ahead: Floats, right: Floats) -> Floats:
    """Points on the ground, in metres from a tile's centre as seen on driving in."""
    back_x, back_y = STEPS[entry]
    x = 0.5 - (ahead * back_x + right * back_y) / TILE
    y = 0.5 - (ahead * back_y - right * back_x) / TILE
    z = level_within(surface, x, y) * LEVEL
    return np.stack([(tile[0] + x) * TILE, (tile[1] + y) * TILE, z], 1)


@once_in(STEP_MILLIS, late_by=STEP_MILLIS // 2)
def _waiting(world: World, camera: Camera) -> People:
    citizens, stops = world.citizens, world.stops
    shown = camera.sees(stops.x, stops.y, world.tiles.height[stops.x, stops.y])
    ids = np.flatnonzero(citizens.activity == Activity.WAITING.value)
    ids = ids[shown[citizens.stop[ids]]]
    here, which = np.unique(citizens.stop[ids], return_inverse=True)
    spots = np.array(list(map(world.cached(_Platforms).spots, here.tolist())))
    return People("person", ids, spots.reshape(-1, _SPOTS, 3)[which, ids % _SPOTS], ids // 2)


@kept_until(Edit.ROADS)
class _Platforms:
    def __init__(self, world: World) -> None:
        self.spots = cache(partial(self._spots_at, world))

    @staticmethod
    def _spots_at(world: World, stop: int) -> Floats:
        tile, tiles = world.stops.tile(stop), world.tiles
        pieces, kerb = tiles.road_at(tile).pieces, kerb_of(world, tile)
        return _spots(stop, tile, tiles.surface(tile), pieces, kerb)


@lru_cache(maxsize=256)  # so that an edit costs nothing at the stops that it leaves alone
def _spots(stop: int, tile: Tile, surface: Corners, pieces: int, kerb: float) -> Floats:
    each = np.arange(_SPOTS)
    along, back = roll(160, "spot", stop, each) / 10 - 8, roll(12, "row", stop, each) / 10
    ahead, right = _STATION_PLATFORM + back, along
    if pieces in STRAIGHTS:
        platform = min(kerb + _KERB_TO_QUEUE, _STATION_PLATFORM)
        ahead, right = along, (each % 2 * 2 - 1) * (platform + back)
    return within(tile, surface, EDGES_OF[pieces][0], ahead, right)


@once_in(STEP_MILLIS, late_by=STEP_MILLIS * 3 // 10)
def _walkers(world: World, camera: Camera) -> _Walkers:
    """Those whose walks may pass through the view."""
    citizens, stops = world.citizens, world.stops
    to_stop = (citizens.activity == Activity.TO_STOP.value) & (citizens.since <= world.second)
    ids = np.flatnonzero(to_stop | (citizens.activity == Activity.WALKING.value))
    stop, origins = citizens.stop[ids], citizens.place[ids]
    goals = np.where(to_stop[ids], stops.x[stop] * world.size + stops.y[stop], citizens.goal[ids])
    (x, y), (goal_x, goal_y) = np.divmod(origins, world.size), np.divmod(goals, world.size)
    reach = (abs(goal_x - x) + abs(goal_y - y)) // 2 + DETOUR_TILES
    x, y = (x + goal_x) // 2, (y + goal_y) // 2
    near = np.flatnonzero(camera.sees(x, y, world.tiles.height[x, y], tiles_beyond=reach))
    ids, walks = ids[near], world.cached(Footways).walks(origins[near], goals[near])
    since = citizens.since[ids]
    return _Walkers(ids, *walks, since, np.maximum(citizens.due[ids] - since, 1))


@once_in(_STRIDE_MILLIS)
def _walking(world: World, camera: Camera) -> _Gliding:
    (ids, walks, _, since, seconds), footways = _walkers(world, camera), world.cached(Footways)
    ways, points = footways.rows_of(walks), footways.paths.reshape(-1, 3)

    def placed(millis: int) -> tuple[Floats, Floats]:
        along = ((millis / 1000 - since) / seconds).clip(0, 0.999) * (SAMPLES - 1)
        sample = along.astype(int)
        before, after = (points.take(ways * SAMPLES + sample + n, 0).T.copy() for n in (0, 1))
        return before + (after - before) * (along - sample), after - before

    positions, step = placed(world.millis)
    # In the sheet's order: NE, SE, SW, NW.
    facing = np.where(abs(step[0]) > abs(step[1]), 2 * (step[0] > 0), 1 + 2 * (step[1] < 0))
    frame = (world.millis // _STRIDE_MILLIS + ids) % _STRIDE_FRAMES
    pictures = (ids // 2 * 4 + facing) * _STRIDE_FRAMES + frame
    x, y, z = positions
    seen = np.flatnonzero(camera.sees(x / TILE - 0.5, y / TILE - 0.5, z / LEVEL))
    people = People("walker", ids[seen], positions.take(seen, 1).T, pictures[seen])
    return _Gliding(people, world.millis, _STRIDE_MILLIS, lambda at: placed(at)[0].take(seen, 1).T)


@once_in(STEP_MILLIS)
def _cyclists(world: World, camera: Camera) -> tuple[Ints, Ints, Floats, Floats, Ints, Ints]:
    """Who rides in view: on what shape, where, how far aside, from which step and for how many."""
    cyclists, segments = world.cyclists, world.segments
    rows = cyclists.segment.astype(np.intp)
    ids = np.flatnonzero(
        (rows != 0) & camera.sees(segments.x[rows], segments.y[rows], segments.level[rows])
    )
    rows, entered, citizens = rows[ids], cyclists.entered[ids], cyclists.citizen[ids]
    corners = np.array(
        [segments.x[rows] * TILE, segments.y[rows] * TILE, segments.level[rows] * LEVEL]
    )
    aside = np.where(segments.wide[rows], WIDE_KERB, KERB) - LANE - _KERB_TO_CYCLIST
    aside = (aside + citizens % 3 * 0.2) * (-1 if world.setup.left_hand else 1)
    steps = np.maximum(cyclists.leaves[ids] - entered, 1)
    return citizens, segments.shape[rows], corners, aside, entered, steps


@once_in(_PEDAL_MILLIS)
def _cycling(world: World, camera: Camera) -> _Gliding:
    citizens, shapes, corners, aside, entered, steps = _cyclists(world, camera)

    def placed(millis: int) -> tuple[Floats, Floats]:
        done = ((millis / STEP_MILLIS - entered) / steps).clip(0, 1) * 0.99
        ends = lanes.point_on(shapes[:, None], np.array([done, done + 0.01]).T)
        here, ahead = ends.T.swapaxes(0, 1)
        angle = np.arctan2(ahead[1] - here[1], ahead[0] - here[0])
        positions = corners + here
        positions[0] += np.sin(angle) * aside
        positions[1] -= np.cos(angle) * aside
        return positions.T, angle

    positions, angle = placed(world.millis)
    heading = np.rint(angle * (_CYCLIST_HEADINGS / math.tau)).astype(int) % _CYCLIST_HEADINGS
    people = People("cyclist", citizens, positions, citizens * _CYCLIST_HEADINGS + heading)
    return _Gliding(people, world.millis, _PEDAL_MILLIS, lambda at: placed(at)[0])
