"""Where a company's vehicles lose time to traffic and signals."""

from collections import Counter, defaultdict
from typing import NamedTuple

import numpy as np

from ttdlike.arrays import Ints
from ttdlike.geometry.edges import EDGES_OF, Tile, is_junction, opposite
from ttdlike.queries.streets import Site, follow, pieces_at, site_of, stored_at, streets_meet
from ttdlike.world.tiles import TOWN
from ttdlike.world.world import World

_LEAST_MILLIS = 1_000
_TILES_GROUPED = 400
# A queue may skip this many tiles: a long vehicle stands on two, and counts on one.
_GAP_TILES = 2
_LONGEST_STRETCH = 12  # tiles each way from the worst one


class Bottleneck(NamedTuple):
    """The queues that end at one place."""

    tile: Tile  # their head
    is_junction: bool
    seconds: int
    tiles: tuple[Tile, ...]
    stretch: tuple[Tile, Tile]  # the ends of the straight road that the worst queue is on


def millis_by_node(world: World, company: int) -> Ints:
    millis: Ints = world.nodes.hold_ups[:, company].astype(np.int64)
    return millis


def bottlenecks(world: World, company: int, most: int) -> list[Bottleneck]:
    """The worst first. A tile's loss belongs to the head of its queue, which is what causes it."""
    losses = _Losses(world, company)
    queues: dict[Site, list[Site]] = defaultdict(list)
    for site, _ in losses.millis.most_common():
        queues[losses.head_of(site)].append(site)
    totals = Counter({head: sum(losses.millis[site] for site in queues[head]) for head in queues})
    return [
        Bottleneck(
            head.tile,
            streets_meet(world, head),
            round(millis / 1000),
            tuple(site.tile for site in queues[head]),
            losses.stretch_through(queues[head]),
        )
        for head, millis in totals.most_common(most)
    ]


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

    def head_of(self, site: Site) -> Site:
        """The junction that the queue waits for or, if it ends short of any, its last tile."""
        world, entry, head, gap = self._world, self._entries[site], site, 0
        exits = EDGES_OF[pieces_at(world, site) & ~(1 << entry)]
        if streets_meet(world, site) or not exits:
            return site
        way_out = opposite(entry) if opposite(entry) in exits else exits[0]
        for ahead, _ in follow(world, site, way_out):
            if streets_meet(world, ahead):
                return ahead
            head, gap = (ahead, 0) if ahead in self.millis else (head, gap + 1)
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
