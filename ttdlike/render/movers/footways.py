"""The pavements that walkers are shown on. How long a walk takes does not depend on them."""

from collections.abc import Iterator
from functools import lru_cache, partial
from itertools import accumulate, pairwise

import numpy as np

from ttdlike.arrays import Bools, Floats, Ints, with_room
from ttdlike.geometry.edges import EDGES, EDGES_OF, Tile, neighbour
from ttdlike.geometry.scale import KERB, LEVEL, TILE, WIDE_KERB
from ttdlike.geometry.slopes import level_within
from ttdlike.render.scene.markings import has_four_lanes
from ttdlike.world.caches import Edit, kept_until
from ttdlike.world.state.tiles import Tiles
from ttdlike.world.world import World

SAMPLES = 64
_SHARES = np.linspace(0, 1, SAMPLES)
DETOUR_TILES = 4  # a walk across open ground is shown going round
_KERB_TO_WALKER = 1.3
_MOST_KEPT = 5_000


def kerb_of(world: World, tile: Tile) -> float:
    return WIDE_KERB if has_four_lanes(world.road_types[world.tiles.road_at(tile).type]) else KERB


@kept_until(Edit.ROADS)
class _Streets:
    """What walkers need to know of each tile, and which paths were found on today's roads."""

    def __init__(self, world: World) -> None:
        self.onward = lru_cache(_MOST_KEPT)(partial(self._onward, world.tiles))
        self.kerb = lru_cache(_MOST_KEPT)(partial(kerb_of, world))
        self.surface = lru_cache(_MOST_KEPT)(world.tiles.surface)
        self.is_checked: Bools = np.zeros(1, bool)  # by row

    @staticmethod
    def _onward(tiles: Tiles, tile: Tile) -> list[Tile]:
        state = tiles.get(tile)
        return [neighbour(tile, edge) for edge in EDGES_OF[state.road.pieces] if not state.span_end]


@kept_until(Edit.EVERYTHING)
class Footways:
    """A cache of walkers' paths. After an edit, an old path is used until it is found again."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._forget()

    def walks(self, origins: Ints, goals: Ints) -> tuple[Ints, Iterator[int]]:
        """A number for each walk, and those whose paths are still to be found."""
        if len(self._rows) > max(_MOST_KEPT, 2 * len(origins)):
            self._forget()
        walks = origins.astype(np.int64) * self._world.size**2 + goals
        rows, streets = self.rows_of(walks), self._world.cached(_Streets)
        streets.is_checked = with_room(streets.is_checked, len(self._rows))
        # Those with no path at all go first.
        wanted = np.flatnonzero(~streets.is_checked[rows])
        return walks, iter(dict.fromkeys(walks[wanted[rows[wanted].argsort()]].tolist()))

    def find(self, walk: int) -> None:
        world, streets = self._world, self._world.cached(_Streets)
        row = self.rows_of(np.array([walk])).item() or self._add(walk)
        streets.is_checked = with_room(streets.is_checked, row + 1)
        streets.is_checked[row] = True
        self.paths[row] = self._along(self._route(*map(world.tile_at, divmod(walk, world.size**2))))

    def _forget(self) -> None:
        # The walks are in order, and end with one that is greater than any other.
        self._walks, self._rows = np.array([np.iinfo(np.int64).max]), np.zeros(1, int)
        # Each path is `SAMPLES` evenly spaced points, or NaN if no short road joins its ends.
        self.paths = np.full((1, SAMPLES, 3), np.nan, np.float32)

    def rows_of(self, walks: Ints) -> Ints:
        """In `paths`. A walk that was never found has the first, which is all NaN."""
        found = self._walks.searchsorted(walks)
        rows: Ints = self._rows[found] * (self._walks[found] == walks)
        return rows

    def _add(self, walk: int) -> int:
        at, row = self._walks.searchsorted(walk), len(self._rows)
        self._walks, self._rows = (
            np.concatenate([each[:at], [new], each[at:]])
            for each, new in ((self._walks, walk), (self._rows, row))
        )
        self.paths = with_room(self.paths, row + 1)
        return row

    def _route(self, origin: Tile, goal: Tile) -> list[Tile]:
        onward_from, ends = self._world.cached(_Streets).onward, self._beside(goal)
        routes = [[start] for start in self._beside(origin)]
        longest = self._world.setup.scale.longest_walk + DETOUR_TILES
        seen = {route[0] for route in routes}
        for route in routes:
            if route[-1] in ends and len(route) > 1:
                return route
            for onward in onward_from(route[-1]) if len(route) < longest else ():
                if onward not in seen:
                    seen.add(onward)
                    routes.append([*route, onward])
        return []

    def _beside(self, tile: Tile) -> list[Tile]:
        tiles = self._world.tiles
        around = [tile] if tiles.road[tile] else [neighbour(tile, edge) for edge in EDGES]
        return [each for each in around if tiles.contains(each) and tiles.road[each]]

    def _along(self, streets: list[Tile]) -> Floats:
        """Evenly spaced points along the right-hand pavement of these streets."""
        if not streets:
            return np.full((SAMPLES, 3), np.nan)
        steps = [(b[0] - a[0], b[1] - a[1]) for a, b in pairwise(streets)]
        points, known = [], self._world.cached(_Streets)
        for tile, before, after in zip(streets, steps[:1] + steps, steps + steps[-1:], strict=True):
            aside = (known.kerb(tile) + _KERB_TO_WALKER) / TILE
            dx, dy = after if before == after else (before[0] + after[0], before[1] + after[1])
            corner = 0.5 + dy * aside, 0.5 - dx * aside
            way_out = 0.5 + after[0] / 2 + after[1] * aside, 0.5 + after[1] / 2 - after[0] * aside
            surface = known.surface(tile)
            points += [
                ((tile[0] + x) * TILE, (tile[1] + y) * TILE, level_within(surface, x, y) * LEVEL)
                for x, y in (corner, way_out)
            ]
        strides = (abs(b[0] - a[0]) + abs(b[1] - a[1]) for a, b in pairwise(points[:-1]))
        run = np.array([0, *accumulate(strides)])
        evenly = _SHARES * run[-1]
        return np.array([np.interp(evenly, run, axis) for axis in np.array(points[:-1]).T]).T
