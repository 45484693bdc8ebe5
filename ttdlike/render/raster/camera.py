"""Which part of the projected map is on screen."""

from dataclasses import dataclass

import numpy as np

from ttdlike.arrays import Bools, Ints
from ttdlike.geometry.edges import Area, Tile
from ttdlike.geometry.projection import ACROSS, DOWN, UP, ZOOMS, Number, project, unproject
from ttdlike.geometry.scale import LEVEL, TILE
from ttdlike.geometry.slopes import level_within
from ttdlike.world.state.tiles import MAX_LEVEL, Tiles

START_ZOOM = 2.0
_LEVELS_A_ROW = TILE * DOWN / (LEVEL * UP)  # on screen
_SEEN_BEYOND = 56  # pixels past the screen's edge, at 1x
_PICK_STEP = 0.25  # metres of height


@dataclass
class Camera:
    size: tuple[int, int]
    zoom: float = START_ZOOM
    # The projected point at the middle of the screen, in pixels at 1x.
    u: float = 0.0
    v: float = 0.0

    @property
    def origin(self) -> tuple[int, int]:
        """The projected pixel at the screen's top left."""
        width, height = self.size
        return round(self.u * self.zoom) - width // 2, round(self.v * self.zoom) - height // 2

    def to_screen(self, x: Number, y: Number, z: Number) -> tuple[Number, Number]:
        u, v = project(x, y, z, self.zoom)
        left, top = self.origin
        return u - left, v - top

    def tile_centre(self, tiles: Tiles, tile: Tile, above: float = 0.0) -> tuple[float, float]:
        x, y, z = centre_of(tiles, tile)
        return self.to_screen(x, y, z + above)

    def sees(self, x: Ints, y: Ints, level: Ints, tiles_beyond: int | Ints = 0) -> Bools:
        """Whether tiles are on screen, or near enough for something on them to reach it."""
        margin, (width, height), (left, top) = (
            (_SEEN_BEYOND + 32 * tiles_beyond) * self.zoom,
            self.size,
            self.origin,
        )
        # Compare in tiles across and levels down. Projecting a whole city would cost far more.
        across, down = np.subtract(y, x, dtype=np.float32), np.add(x, y, dtype=np.float32)
        down = (down + 1) * _LEVELS_A_ROW - level
        column, row = TILE * ACROSS * self.zoom, LEVEL * UP * self.zoom
        seen: Bools = abs(across - (left + width / 2) / column) < (width / 2 + margin) / column
        seen &= abs(down - (top + height / 2) / row) < (height / 2 + margin) / row
        return seen

    def tiles_in_reach(self, tiles: Tiles) -> Area:
        """A rectangle that holds every tile that `sees` could find, at any height."""
        (left, top), (width, height), margin = self.origin, self.size, _SEEN_BEYOND * self.zoom
        u = np.array([left - margin, left + width + margin])
        v = np.array([[top - margin], [top + height + margin]])
        x, y = unproject(u, v, np.array([[0.0], [MAX_LEVEL * LEVEL]]), self.zoom)
        xs, ys = (
            slice(*np.clip([each.min() // TILE, each.max() // TILE + 1], 0, tiles.size).astype(int))
            for each in (x, y)
        )
        return xs, ys

    def look_at(self, tiles: Tiles, tile: Tile) -> None:
        self.look_at_point(*centre_of(tiles, tile))

    def look_at_point(self, x: float, y: float, z: float) -> None:
        self.u, self.v = project(x, y, z, 1.0)

    def pan(self, tiles: Tiles, right: float, down: float) -> None:
        """Move by screen pixels, but never so far that the map is lost from view."""
        x, y = unproject(self.u + right / self.zoom, self.v + down / self.zoom, 0.0, 1.0)
        # High ground at the north edge is drawn above the edge, so the view may go that far.
        least, most = -MAX_LEVEL * LEVEL, tiles.size * TILE
        self.u, self.v = project(min(max(x, least), most), min(max(y, least), most), 0.0, 1.0)

    def zoom_by(self, steps: int, around: tuple[float, float]) -> None:
        """Change zoom, keeping what is under the screen point `around` where it is."""
        zoom = ZOOMS[min(max(ZOOMS.index(self.zoom) + steps, 0), len(ZOOMS) - 1)]
        self.u += (around[0] - self.size[0] // 2) * (1 / self.zoom - 1 / zoom)
        self.v += (around[1] - self.size[1] // 2) * (1 / self.zoom - 1 / zoom)
        self.zoom = zoom

    def pick(self, tiles: Tiles, point: tuple[float, float]) -> tuple[float, float] | None:
        """The ground under a screen point, in tiles: the first that a ray from the eye meets."""
        left, top = self.origin
        z = MAX_LEVEL * LEVEL
        while z > -_PICK_STEP:
            x, y = unproject(point[0] + left, point[1] + top, z, self.zoom)
            (tile_x, across), (tile_y, down) = divmod(x / TILE, 1), divmod(y / TILE, 1)
            tile, clearance = (int(tile_x), int(tile_y)), 0.0
            if tiles.contains(tile):
                clearance = z - level_within(tiles.surface(tile), across, down) * LEVEL
                if clearance <= 0:
                    return x / TILE, y / TILE
            # Well above the ground the ray can take long steps without passing through a
            # foundation.
            z -= max(_PICK_STEP, clearance / 2 - LEVEL)
        return None


def centre_of(tiles: Tiles, tile: Tile) -> tuple[float, float, float]:
    return (tile[0] + 0.5) * TILE, (tile[1] + 0.5) * TILE, sum(tiles.surface(tile)) / 4 * LEVEL
