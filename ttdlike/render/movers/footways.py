"""The pavements that walkers are shown on. How long a walk takes does not depend on them."""

from functools import lru_cache, partial
from itertools import pairwise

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
_DETOUR_TILES = 4  # a walk across open ground is shown going round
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
        # Each path is `SAMPLES` evenly spaced points, or NaN if no short road joins its ends.
        self.paths = np.full((1, SAMPLES, 3), np.nan, np.float32)

    def between(self, origins: Ints, goals: Ints, most: int | None) -> Ints:
        """Each walk's row in `paths`. At most `most` are found afresh; the rest wait their turn."""
        if len(self._rows) > max(_MOST_KEPT, 2 * len(origins)):
            self._forget()
        streets, places = self._world.cached(_Streets), self._world.size**2
        walks = origins.astype(np.int64) * places + goals
        rows = self._rows_of(walks)
        streets.is_checked = with_room(streets.is_checked, len(self._rows) + len(walks))
        # Those with no path at all go first.
        wanted = np.flatnonzero(~streets.is_checked[rows])
        wanted = wanted[rows[wanted].argsort()][:most]
        for walk, row in dict(
            zip(walks[wanted].tolist(), rows[wanted].tolist(), strict=True)
        ).items():
            kept = row or self._add(walk)
            streets.is_checked[kept] = True
            route = self._route(*map(self._world.tile_at, divmod(walk, places)))
            self.paths[kept] = self._along(route)
        return self._rows_of(walks) if len(wanted) else rows

    def _forget(self) -> None:
        # The walks are in order, and end with one that is greater than any other.
        self._walks, self._rows = np.array([np.iinfo(np.int64).max]), np.zeros(1, int)

    def _rows_of(self, walks: Ints) -> Ints:
        found = self._walks.searchsorted(walks)
        rows: Ints = self._rows[found] * (self._walks[found] == walks)
        return rows

    def _add(self, walk: int) -> int:
        at, row = self._walks.searchsorted(walk), len(self._rows)
        self._walks, self._rows = np.insert(self._walks, at, walk), np.insert(self._rows, at, row)
        self.paths = with_room(self.paths, row + 1)
        return row

    def _route(self, origin: Tile, goal: Tile) -> list[Tile]:
        onward_from, ends = self._world.cached(_Streets).onward, self._beside(goal)
        routes = [[start] for start in self._beside(origin)]
        longest = self._world.setup.scale.longest_walk + _DETOUR_TILES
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
        path = np.array(points[:-1])
        run = np.append(0, np.cumsum(abs(np.diff(path[:, :2], axis=0)).sum(1)))
        return np.stack([np.interp(np.linspace(0, run[-1], SAMPLES), run, c) for c in path.T], 1)
