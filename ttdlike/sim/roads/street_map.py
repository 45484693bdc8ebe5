"""The roads that are open to citizens' own vehicles, as arrays for the route search.

The public road tiles are numbered from 1. An *approach* is a tile's number times 4, plus the edge
by which it is entered. A bridge or tunnel is one long step from end to end.
"""

from typing import NamedTuple

import numpy as np

from ttdlike.arrays import Ints, Records, record
from ttdlike.content.town_scale import LONGEST_DRIVEWAY
from ttdlike.geometry.edges import STEPS, STRAIGHTS
from ttdlike.sim.roads.routing import millis_per_tile
from ttdlike.world.caches import Edit, kept_until
from ttdlike.world.state.regulations import Access, accesses_of
from ttdlike.world.state.tiles import PIECE_MASK, SPAN_ENDS, TYPE_SHIFT, Cover
from ttdlike.world.world import World

CAR_KMH, BICYCLE_KMH = 80, 18
MARGIN = LONGEST_DRIVEWAY  # round `StreetMap.number`, so that a look nearby needs no check
USUAL_DELAY = 0  # where `StreetMap.delay` holds the mean for one way across a tile
_ARMS = np.array([pieces.bit_count() for pieces in range(16)])

_TILE = record(
    x=np.int32,
    y=np.int32,
    car_millis=np.int32,
    bicycle_millis=np.int32,
    span_tiles=np.int16,  # to the far end, if this is the end of a span
    span_edge=np.int8,  # or else -1
    pieces=np.uint8,
    exits=np.uint8,  # the pieces that lead to a public road, and may be left by
    is_junction=np.bool_,
    can_park=np.bool_,
    has_stop=np.bool_,
    transit_only=np.bool_,
)
_LABEL = record(
    turns=np.int64,
    reached=np.int64,  # the numbers of the searches that last reached and settled this approach
    settled=np.int64,
    spent=np.int64,
    start=np.int32,
    turn_count=np.int8,
    standing=np.int8,
)


class StreetMap(NamedTuple):
    number: Ints  # [MARGIN + x, MARGIN + y]
    tiles: Records
    onward: Ints  # [tile, exit]: the next tile
    delay: Ints  # by approach: the milliseconds that drivers have heard are lost there
    driveways: Ints  # [n, x or y]: where in `number` a place's street may be, the nearest first
    # Working space for the search.
    labels: Records
    heap: Ints


@kept_until(Edit.ROADS)
def street_map(world: World) -> StreetMap:
    map_, types = world.tiles, world.road_types
    x, y = np.divmod(np.flatnonzero(map_.road.ravel() != 0), world.size)
    road, cover = map_.road[x, y], map_.cover[x, y]
    # Depots and drive-in stops are private.
    public = (_ARMS[road & PIECE_MASK] > 1) | (cover == Cover.GRASS.value)
    public &= np.isin(road >> TYPE_SHIFT, list(types.powering("ROAD")))
    x, y, road, cover = (each[public] for each in (x, y, road, cover))
    number = np.zeros((world.size + 2 * MARGIN,) * 2, np.int32)
    number[x + MARGIN, y + MARGIN] = np.arange(1, len(x) + 1)

    all_tiles, onward = np.zeros(len(x) + 1, _TILE), np.zeros((len(x) + 1, 4), np.int32)
    tiles, pieces, detail = all_tiles[1:], road & PIECE_MASK, map_.detail[x, y].astype(np.int32)
    tiles["x"], tiles["y"], tiles["pieces"] = x, y, pieces
    for name, kmh in (("car_millis", CAR_KMH), ("bicycle_millis", BICYCLE_KMH)):
        tiles[name] = np.array([millis_per_tile(each, kmh) for each in types])[road >> TYPE_SHIFT]
    tiles["span_edge"] = np.where(np.isin(cover, SPAN_ENDS), detail & 3, -1)
    tiles["span_tiles"] = detail >> 3
    tiles["is_junction"] = _ARMS[pieces] > 2
    tiles["has_stop"] = (cover == Cover.STOP.value) & np.isin(pieces, STRAIGHTS)
    tiles["can_park"] = (cover == Cover.GRASS.value) & ~tiles["is_junction"]
    tiles["transit_only"] = accesses_of(map_.regulation[x, y]) == Access.TRANSIT_ONLY.value
    ways_out = pieces & ~map_.no_exit[x, y]
    for edge, (dx, dy) in enumerate(STEPS):
        steps = np.where(tiles["span_edge"] == edge, tiles["span_tiles"], 1)
        beyond = number[x + dx * steps + MARGIN, y + dy * steps + MARGIN]
        onward[1:, edge] = beyond * (ways_out >> edge & 1)
        tiles["exits"] |= (onward[1:, edge] != 0).view(np.uint8) << edge

    approaches = onward.size
    labels, heap = np.zeros(approaches, _LABEL), np.zeros(3 * approaches + 8, np.int64)
    reach, delay = world.setup.scale.driveway, np.zeros(approaches, np.int32)
    around = np.mgrid[-reach : reach + 1, -reach : reach + 1].reshape(2, -1).T
    driveways = MARGIN + around[np.argsort(abs(around).sum(1), kind="stable")]
    streets = StreetMap(number, all_tiles, onward, delay, driveways, labels, heap)
    hear_of_delays(world, streets)
    return streets


def hear_of_delays(world: World, streets: StreetMap) -> None:
    node, entry = np.divmod(np.flatnonzero(world.nodes.delay.ravel() != 0), 4)
    x, y = np.divmod(world.nodes.road[node], world.size)
    streets.delay[:] = 0
    approach = 4 * streets.number[x + MARGIN, y + MARGIN] + entry
    np.add.at(streets.delay, approach, world.nodes.delay[node, entry].astype(streets.delay.dtype))
    streets.delay[USUAL_DELAY] = streets.delay.sum() // (2 * len(streets.tiles))
