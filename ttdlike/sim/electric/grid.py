"""The map's overhead as a resistor network, with a node for every tile. All companies share it."""

import numpy as np

from ttdlike.arrays import Bools, Ints
from ttdlike.content.road_types import RoadTypes
from ttdlike.geometry.edges import EDGES, SE, SW, Tile, neighbour
from ttdlike.sim.electric.overhead import Overhead
from ttdlike.sim.electric.resistor_network import ResistorNetwork
from ttdlike.sim.roads.physics import draws_current
from ttdlike.world.caches import Edit, kept_until
from ttdlike.world.state.tiles import TYPE_SHIFT, Road
from ttdlike.world.world import World

VOLTS = 600
# Towns here are about a fifth of their real size, so a tile has the resistance of 100 m of wire.
OHMS_PER_TILE = 0.02
SUBSTATION_OHMS = 0.05
_NOWHERE = 0  # a node that is joined to nothing


@kept_until(Edit.ROADS)
def electrified_types(world: World) -> frozenset[int]:
    return electrified_among(world, world.road_types)


def electrified_among(world: World, types: RoadTypes) -> frozenset[int]:
    drawing = (m for m in world.models if draws_current(types, m) and not m.battery_kwh)
    return frozenset().union(*map(types.powering, {model.road_type for model in drawing}))


def _feeder_edge(world: World, tile: Tile, preferred: int) -> int | None:
    """The side on which a substation here would meet the wire."""
    tiles, electrified = world.tiles, world.cached(electrified_types)
    for edge in (preferred, *EDGES):
        beside = neighbour(tile, edge)
        road = tiles.road_at(beside) if tiles.contains(beside) else Road()
        if road.pieces and road.type in electrified:
            return edge
    return None


@kept_until(Edit.ROADS)
class Grid:
    def __init__(self, world: World) -> None:
        self._world, roads = world, world.tiles.road.ravel()
        places = np.flatnonzero(roads)
        electrified = np.isin(roads[places] >> TYPE_SHIFT, [*world.cached(electrified_types)])
        self.places = np.append(-1, places[electrified])  # by node
        self.substations = np.flatnonzero(world.substations.owner)  # by feed
        feeds = self.nodes_at(np.array(list(map(self._fed_by, self.substations.tolist())), int))
        self.substations, feeds = self.substations[feeds != _NOWHERE], feeds[feeds != _NOWHERE]
        ends, lengths = self._wires()
        ohms = lengths * OHMS_PER_TILE
        self.resistors = ResistorNetwork(len(self.places), ends, ohms, feeds, SUBSTATION_OHMS)
        self.fed = self.resistors.live(np.ones(len(feeds), bool))
        self._of_segments = np.zeros(0, int)

    def nodes_at(self, places: Ints) -> Ints:
        nodes = np.searchsorted(self.places, places).clip(max=len(self.places) - 1)
        return np.where(self.places[nodes] == places, nodes, _NOWHERE)

    def is_fed(self, places: Ints) -> Bools:
        fed: Bools = self.fed[self.nodes_at(places)]
        return fed

    def nodes_of_segments(self) -> Ints:
        places = self._world.cached(Overhead).of_segments().place
        if (known := len(self._of_segments)) < len(places):
            self._of_segments = np.append(self._of_segments, self.nodes_at(places[known:]))
        return self._of_segments

    def _fed_by(self, substation: int) -> int:
        world, tile = self._world, self._world.substations.tile(substation)
        edge = _feeder_edge(world, tile, world.tiles.detail.item(tile) & 3)
        return -1 if edge is None else world.place_of(neighbour(tile, edge))

    def _wires(self) -> tuple[Ints, Ints]:
        """The two nodes of each stretch of wire, and its length in tiles."""
        world, tiles, places = self._world, self._world.tiles, self.places[1:]
        spans = {world.place_of(tile): tiles.get(tile).span_end for tile in tiles.span_ends()}
        ends, lengths = [], []
        for edge, stride in ((SW, world.size), (SE, 1)):
            starts = places[tiles.road.ravel()[places] >> edge & 1 != 0]
            length = np.ones(len(starts), int)
            for place, end in spans.items():
                if end and end.edge == edge:
                    length[starts == place] = end.distance
            pairs = self.nodes_at(np.stack([starts, starts + length * stride], 1))
            ends.append(pairs[pairs.all(1)])
            lengths.append(length[pairs.all(1)])
        return np.concatenate(ends), np.concatenate(lengths)
