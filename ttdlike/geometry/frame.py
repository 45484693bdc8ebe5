"""Where a map lies on the Earth."""

import math
from functools import lru_cache
from typing import Annotated

import numpy as np
from msgspec import Meta, Struct

from ttdlike.geometry.projection import Number
from ttdlike.geometry.scale import TILE
from ttdlike.geometry.trigonometry import cosine_and_sine

METRES_PER_DEGREE = 111_195.0
MAX_LATITUDE = 85


class Frame(Struct, frozen=True):
    """A square of tiles about a point. The Earth is taken to be flat across it.

    Positions are in tiles, so tile [i, j] covers x from i to i + 1 and y from j to j + 1.
    """

    lat: Annotated[float, Meta(ge=-MAX_LATITUDE, le=MAX_LATITUDE)]
    lon: Annotated[float, Meta(ge=-180, le=180)]
    size: int
    # Degrees anticlockwise. At 0, north is up the screen: x runs south-west and y south-east.
    turn: Annotated[float, Meta(ge=-180, le=180)] = 0.0

    def to_tiles(self, lat: Number, lon: Number) -> tuple[Number, Number]:
        per_lat, per_lon = self._tiles_per_degree()
        north, east = (lat - self.lat) * per_lat, _wrapped(lon - self.lon) * per_lon
        cos, sin = self._x_axis()
        return self.size / 2 + east * cos + north * sin, self.size / 2 + north * cos - east * sin

    def to_degrees(self, x: Number, y: Number) -> tuple[Number, Number]:
        """The latitude and longitude."""
        per_lat, per_lon = self._tiles_per_degree()
        cos, sin = self._x_axis()
        x, y = x - self.size / 2, y - self.size / 2
        north, east = x * sin + y * cos, x * cos - y * sin
        return self.lat + north / per_lat, _wrapped(self.lon + east / per_lon)

    def _tiles_per_degree(self) -> tuple[float, float]:
        per_lat = METRES_PER_DEGREE / TILE
        return per_lat, per_lat * _direction(self.lat)[0]

    def _x_axis(self) -> tuple[float, float]:
        """How far east and north a step along x goes."""
        return _direction((225 + self.turn) % 360)


@lru_cache
def _direction(degrees: float) -> tuple[float, float]:
    cosine, sine = cosine_and_sine(np.array(math.radians(degrees)))
    return float(cosine), float(sine)


def _wrapped(lon: Number) -> Number:
    wrapped: Number = (lon + 180) % 360 - 180
    return wrapped
