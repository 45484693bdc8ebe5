"""The pavements that walkers are shown on. How long a walk takes does not depend on them."""

from itertools import pairwise

import numpy as np

from ttdlike.arrays import Floats, Ints
from ttdlike.geometry.edges import EDGES, EDGES_OF, Tile, neighbour
from ttdlike.geometry.scale import KERB, LEVEL, TILE, WIDE_KERB
from ttdlike.geometry.slopes import level_within
from ttdlike.render.scene.markings import has_four_lanes
from ttdlike.world.caches import Edit, kept_until
from ttdlike.world.world import World

SAMPLES = 64
_DETOUR_TILES = 4  # a walk across open ground is shown going round
_KERB_TO_WALKER = 1.3
_MOST_KEPT = 5_000


def kerb_of(world: World, tile: Tile) -> float:
    return WIDE_KERB if has_four_lanes(world.road_types[world.tiles.road_at(tile).type]) else KERB


@kept_until(Edit.ROADS)
def _up_to_date(_: World) -> set[tuple[int, int]]:
    return set()


@kept_until(Edit.EVERYTHING)
class Footways:
    """A cache of walkers' paths. After an edit, an old path is used until it is found again."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._rows: dict[tuple[int, int], int] = {}
        # Each path is `SAMPLES` evenly spaced points, or NaN if no short road joins its ends.
        self.paths = np.full((1, SAMPLES, 3), np.nan, np.float32)

    def between(self, origins: Ints, goals: Ints, most: int | None) -> Ints:
        """Each walk's row in `paths`. At most `most` are found afresh; the rest wait their turn."""
        checked = self._world.cached(_up_to_date)
        if len(self._rows) > max(_MOST_KEPT, 2 * len(origins)):
            self._rows.clear()
            checked.clear()
        pairs = list(zip(origins.tolist(), goals.tolist(), strict=True))
        wanted = sorted(set(pairs) - checked, key=self._rows.__contains__)
        for pair in wanted[:most]:
            checked.add(pair)
            if (row := self._rows.setdefault(pair, len(self._rows) + 1)) == len(self.paths):
                self.paths = np.tile(self.paths, (2, 1, 1))
            self.paths[row] = self._along(self._streets(*map(self._world.tile_at, pair)))
        return np.array([self._rows.get(pair, 0) for pair in pairs], int)

    def _streets(self, origin: Tile, goal: Tile) -> list[Tile]:
        tiles, ends = self._world.tiles, self._beside(goal)
        routes = [[start] for start in self._beside(origin)]
        longest = self._world.setup.scale.longest_walk + _DETOUR_TILES
        seen = {route[0] for route in routes}
        for route in routes:
            if route[-1] in ends and len(route) > 1:
                return route
            state = tiles.get(route[-1])
            for edge in EDGES_OF[state.road.pieces * (len(route) < longest)]:
                if not state.span_end and (onward := neighbour(route[-1], edge)) not in seen:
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
        points = []
        for tile, before, after in zip(streets, steps[:1] + steps, steps + steps[-1:], strict=True):
            aside = (kerb_of(self._world, tile) + _KERB_TO_WALKER) / TILE
            dx, dy = after if before == after else (before[0] + after[0], before[1] + after[1])
            corner = 0.5 + dy * aside, 0.5 - dx * aside
            way_out = 0.5 + after[0] / 2 + after[1] * aside, 0.5 + after[1] / 2 - after[0] * aside
            surface = self._world.tiles.surface(tile)
            points += [
                ((tile[0] + x) * TILE, (tile[1] + y) * TILE, level_within(surface, x, y) * LEVEL)
                for x, y in (corner, way_out)
            ]
        path = np.array(points[:-1])
        run = np.append(0, np.cumsum(abs(np.diff(path[:, :2], axis=0)).sum(1)))
        return np.stack([np.interp(np.linspace(0, run[-1], SAMPLES), run, c) for c in path.T], 1)
