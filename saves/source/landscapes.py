"""The land of the campaign's maps. Each function gives a level for every corner; 0 is water."""

from collections.abc import Callable
from itertools import pairwise

import numpy as np

from ttdlike.arrays import Floats
from ttdlike.worldgen.noise import ONE, layered_noise

Point = tuple[float, float]


class Canvas:
    """Fields over a map's corners."""

    def __init__(self, size: int, seed: int) -> None:
        self._corners, self._seed = size + 1, seed
        self.x, self.y = np.indices((size + 1, size + 1)).astype(float)

    def noise(self, wavelength: int, topic: str) -> Floats:
        """From about -1 to 1."""
        layers = {wavelength: 3, max(wavelength // 3, 2): 1}
        field: Floats = layered_noise(self._corners, layers, topic, self._seed) * 3 / ONE - 1.5
        return field

    def away(self, *path: Point) -> Floats:
        """The distance from a point, or from a line through several."""
        distances = []
        for (x, y), (next_x, next_y) in pairwise([path[0], *path]):
            dx, dy = next_x - x, next_y - y
            along = ((self.x - x) * dx + (self.y - y) * dy) / (dx * dx + dy * dy or 1)
            along = along.clip(0, 1)
            distances.append(np.hypot(self.x - x - along * dx, self.y - y - along * dy))
        nearest: Floats = np.minimum.reduce(distances)
        return nearest

    def hills(self, outside: Floats, steepness: float) -> Floats:
        """Level land where `outside` is negative, and hills that rise beyond it."""
        rise = (outside + 3 * self.noise(14, "foot")).clip(0) * steepness
        levels: Floats = 1 + rise * (1 + 0.45 * self.noise(17, "ridges"))
        return levels


def _one_bridge(land: Canvas) -> Floats:
    """A river that widens to an estuary, between wooded downs."""
    middle = 40 + 3.5 * np.sin((land.x - 40) / 9) + 1.2 * land.noise(11, "banks")
    half_width = 3.6 + (land.x - 46).clip(0) ** 2 / 95
    town = np.minimum(land.away((26, 23), (52, 23)), land.away((34, 55), (44, 55)))
    levels = land.hills(np.minimum(town - 14, abs(land.y - middle) - half_width - 4), 0.5)
    island = land.away((69, 42), (74, 39)) + land.noise(5, "island") < 2.6
    return np.where((abs(land.y - middle) < half_width) & ~island, 0, levels)


def _the_bottleneck(land: Canvas) -> Floats:
    """An old town inside a moat, which a stream feeds from a mere."""
    out = (abs(land.x - 44.5) ** 3 + abs(land.y - 44.5) ** 3) ** (1 / 3)
    arms = np.minimum(land.away((16, 44), (72, 44)), land.away((44, 16), (44, 72)))
    wander = 1.3 * land.noise(9, "stream")
    stream = land.away((55, 55), (62, 60), (66, 69), (75, 75)) + wander / 2
    mere = land.away((73, 73), (79, 77)) + 2 * wander
    water = (abs(out - 14.5) < 1.5) | ((stream < 1.6) & (out > 14)) | (mere < 7)
    return np.where(water, 0, land.hills(np.minimum(arms - 15, np.minimum(stream, mere) - 9), 0.5))


def _the_last_trams(land: Canvas) -> Floats:
    """A bay between two headlands."""
    shore = 57 + 17 * (abs(land.x - 40) / 36) ** 3.5 + 1.2 * land.noise(9, "shore")
    shore -= (abs(land.x - 40) - 36).clip(0) * 5
    town = np.minimum(land.away((16, 50), (64, 50)), land.away((40, 50), (40, 20)))
    rocks = land.away((30, 72), (33, 73)) + 1.5 * land.noise(4, "rocks") < 2.5
    return np.where((land.y > shore) & ~rocks, 0, land.hills(town - 12, 0.55))


def _thin_wire(land: Canvas) -> Floats:
    """A lake under mountains, with a shelf on each of two sides."""
    climb = (45 - land.x).clip(0, 18) / 2 + (45 - land.y).clip(0, 16) / 2
    shelves = land.away((17, 56), (56, 56), (56, 19))
    levels = climb + land.hills(shelves - 12, 0.6)
    lake = land.away((66, 75), (74, 71), (78, 56)) + 2.5 * land.noise(8, "lake")
    return np.where(lake < 6.5, 0, levels)


def _the_price_war(land: Canvas) -> Floats:
    """A town in the bend of a river, with a sound beyond it."""
    bend = land.away((0, 72), (22, 69), (46, 71), (63, 64), (70, 47), (68, 25), (74, 0))
    sound = land.away((80, 80), (68, 70))
    ripple = 1.4 * land.noise(10, "banks")
    water = (bend + ripple < 3) | (sound + 2 * ripple < 9)
    outside = np.minimum(land.away((40, 40)) - 27, bend - 6)
    return np.where(water, 0, land.hills(outside, 0.45))


def _the_big_city(land: Canvas) -> Floats:
    """A plain between a harbour and a range of hills, with lakes for parks."""
    ripple = land.noise(16, "coast")
    sea = land.x + land.y + 9 * ripple > 236
    harbour = land.away((122, 122), (104, 100), (95, 96)) + 2.5 * ripple < 5.5
    lakes = np.minimum(land.away((52, 100), (58, 106)), land.away((100, 50), (104, 58)))
    water = sea | harbour | (lakes + 2 * land.noise(6, "lakes") < 4)
    return np.where(water, 0, land.hills(land.away((80, 80), (110, 110)) - 60, 0.4))


LANDSCAPES: dict[str, Callable[[Canvas], Floats]] = {
    "5_one_bridge": _one_bridge,
    "6_the_bottleneck": _the_bottleneck,
    "7_the_last_trams": _the_last_trams,
    "8_thin_wire": _thin_wire,
    "9_the_price_war": _the_price_war,
    "10_the_big_city": _the_big_city,
}
