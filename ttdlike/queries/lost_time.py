"""Where a company's vehicles lose time to traffic and signals."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple

import numpy as np

from ttdlike.arrays import Ints
from ttdlike.geometry.edges import EDGES, EDGES_OF, Tile, is_junction, neighbour, opposite
from ttdlike.queries.streets import Site, follow, pieces_at, site_of, stored_at, streets_meet
from ttdlike.world.lookup import stops_by_tile
from ttdlike.world.state.tiles import TOWN
from ttdlike.world.world import World

_LEAST_MILLIS = 1_000
_TILES_GROUPED = 400
# A queue may skip this many tiles: a long vehicle stands on two, and counts on one.
_GAP_TILES = 2
_BACKED_UP_PERCENT = 50
_LONGEST_STRETCH = 12  # tiles each way from the worst one


class Bottleneck(NamedTuple):
    """The queues that end at one place."""

    tile: Tile  # their head
    is_junction: bool
    entry: int  # the edge by which the worst queue reaches the head
    stop: int  # the stop that the worst queue waits for, or 0
    seconds: int
    tiles: tuple[Tile, ...]
    stretch: tuple[Tile, Tile]  # the ends of the straight road that the worst queue is on


def millis_by_node(world: World, company: int) -> Ints:
    """Old losses fade by an eighth a month, so this is about the last eight minutes' worth."""
    millis: Ints = world.nodes.hold_ups[:, company].astype(np.int64)
    return millis


def bottlenecks(world: World, company: int, most: int) -> list[Bottleneck]:
    """The worst first. A tile's loss belongs to the head of its queue, which is what causes it."""
    losses = _Losses(world, company)
    queues: dict[Site, list[Site]] = defaultdict(list)
    entries: dict[Site, int] = {}
    totals: Counter[Site] = Counter()
    for site, lost in losses.millis.most_common():
        head, entry = losses.head_of(site)
        totals[head] += lost
        queues[head].append(site)
        entries.setdefault(head, entry)
    return [
        Bottleneck(
            head.tile,
            streets_meet(world, head),
            entries[head],
            _stop_at(world, head, queues[head]),
            round(millis / 1000),
            tuple(site.tile for site in queues[head]),
            losses.stretch_through(queues[head]),
        )
        for head, millis in totals.most_common(most)
    ]


def worst_on(world: World, company: int, tiles: Iterable[Tile]) -> Bottleneck | None:
    """The worst bottleneck whose queues reach these tiles."""
    wanted, places = set(tiles), bottlenecks(world, company, _TILES_GROUPED)
    return next((place for place in places if not wanted.isdisjoint(place.tiles)), None)


def _stop_at(world: World, head: Site, queue: list[Site]) -> int:
    """A queue that no junction explains, and that ends at or just short of a stop, waits for it."""
    if streets_meet(world, head):
        return 0
    stops = world.cached(stops_by_tile)
    near = (*(site.tile for site in queue), *(neighbour(head.tile, edge) for edge in EDGES))
    return next((stops[tile] for tile in near if tile in stops), 0)


class _Losses:
    def __init__(self, world: World, company: int) -> None:
        self._world, self._company, by_node = world, company, millis_by_node(world, company)
        self.millis: Counter[Site] = Counter()
        self._entries: dict[Site, int] = {}  # by which the most delayed traffic comes in
        worst = np.argsort(-by_node, kind="stable")[:_TILES_GROUPED]
        for node in worst[by_node[worst] >= _LEAST_MILLIS].tolist():
            if edges := EDGES_OF[pieces_at(world, site := site_of(world, node))]:
                self.millis[site] += by_node.item(node)
                self._entries.setdefault(site, max(edges, key=world.nodes.delay[node].item))

    def head_of(self, site: Site) -> tuple[Site, int]:
        """Where a queue ends, and the way into that. It runs on through junctions that it fills."""
        head, passed = self._end_of_street(site), set()
        while head[0] not in passed and (beyond := self._backed_up_beyond(*head)):
            passed.add(head[0])
            head = self._end_of_street(beyond)
        return head

    def _backed_up_beyond(self, junction: Site, entry: int) -> Site | None:
        """The tile past a junction where traffic from it is held up about as much as before it."""
        if not streets_meet(self._world, junction):
            return None
        arms = {
            edge: site
            for edge in EDGES_OF[pieces_at(self._world, junction)]
            for site, _ in islice(follow(self._world, junction, edge), 1)
        }
        before = self.millis[arms.pop(entry, junction)]
        onward = [site for edge, site in arms.items() if self._entries.get(site) == opposite(edge)]
        worst = max(onward, key=self.millis.__getitem__, default=None)
        is_blocked = worst and 100 * self.millis[worst] >= _BACKED_UP_PERCENT * before
        return worst if is_blocked else None

    def _end_of_street(self, site: Site) -> tuple[Site, int]:
        """The junction that a queue waits for, or else its last tile; and the way into that."""
        world, entry = self._world, self._entries[site]
        head, gap = (site, entry), 0
        exits = EDGES_OF[pieces_at(world, site) & ~(1 << entry)]
        if streets_meet(world, site) or not exits:
            return head
        way_out = opposite(entry) if opposite(entry) in exits else exits[0]
        for ahead, onward in follow(world, site, way_out):
            reached, way_out = (ahead, opposite(way_out)), onward
            if streets_meet(world, ahead):
                return reached
            head, gap = (reached, 0) if ahead in self.millis else (head, gap + 1)
            if gap > _GAP_TILES:
                break
        return head

    def stretch_through(self, queue: list[Site]) -> tuple[Tile, Tile]:
        """The straight road either side of a queue's worst tile, as far as time is lost on it.

        It stops short of a rival's street, which the company could not change.
        """
        world = self._world
        worst = min(queue, key=lambda site: is_junction(pieces_at(world, site)))
        ends = []
        for edge in (self._entries[worst], opposite(self._entries[worst])):
            end, gap = worst, 0
            walk = follow(world, worst, edge, straight=True)
            for _, (site, _) in zip(range(_LONGEST_STRETCH), walk, strict=False):
                road = world.tiles.road_at(stored_at(world, site))
                if road.owner not in (self._company, TOWN) and not is_junction(road.pieces):
                    break
                end, gap = (site, 0) if site in self.millis else (end, gap + 1)
                if gap > _GAP_TILES:
                    break
            ends.append(stored_at(world, end))
        return min(ends), max(ends)
