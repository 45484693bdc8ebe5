"""Whether a private vehicle could get from one building to another."""

import numpy as np

from ttdlike.arrays import Bools, Ints
from ttdlike.geometry.edges import SE, SW
from ttdlike.world.world import World

# A building's street is the nearest within two tiles.
_DRIVEWAYS = np.array(
    sorted(
        ((dx, dy) for dx in range(-2, 3) for dy in range(-2, 3)),
        key=lambda step: abs(step[0]) + abs(step[1]),
    )
)


class Streets:
    """Numbers each connected network of roads."""

    def __init__(self, world: World) -> None:
        self._size = size = world.size
        words = world.tiles.road.ravel()
        self._roads = np.flatnonzero(words != 0)
        links = [
            (tile := np.flatnonzero(words[self._roads] >> edge & 1), self._roads[tile] + step)
            for edge, step in ((SW, size), (SE, 1))
        ]
        one, other = np.concatenate(links, axis=1)
        other = np.searchsorted(self._roads, other)

        # Hook the higher root of every link under the lower, flatten, and repeat.
        network = np.arange(len(self._roads))
        while (network[one] != network[other]).any():
            roots = np.sort([network[one], network[other]], axis=0)
            np.minimum.at(network, roots[1], roots[0])
            while (network != network[network]).any():
                network = network[network]
        self._network = network

    def join(self, origins: Ints, goals: Ints) -> Bools:
        if not len(self._roads):
            return np.zeros(len(origins), bool)
        start = self._network_of(origins)
        joined: Bools = (start >= 0) & (start == self._network_of(goals))
        return joined

    def _network_of(self, places: Ints) -> Ints:
        x, y = np.divmod(places[:, None], self._size)
        last = self._size - 1
        around = (x + _DRIVEWAYS[:, 0]).clip(0, last) * self._size
        around += (y + _DRIVEWAYS[:, 1]).clip(0, last)
        index = np.searchsorted(self._roads, around).clip(max=len(self._roads) - 1)
        found = self._roads[index] == around
        nearest = index[np.arange(len(places)), found.argmax(1)]
        return np.where(found.any(1), self._network[nearest], -1)
