"""Measures an imported map by driving it as the game does, and by driving the real streets."""

import heapq
import math
import random
from collections import defaultdict
from itertools import pairwise

import numpy as np

from ttdlike.geometry.edges import STRAIGHTS
from ttdlike.sim.roads.network import Network

CLASSES = {"residential", "unclassified", "living_street"} | {
    kind + link
    for kind in ("tertiary", "secondary", "primary", "trunk", "motorway")
    for link in ("", "_link")
}


def road_tiles(world):
    return [tuple(tile) for tile in np.argwhere(world.tiles.road).tolist()]


def bend_share(world):
    pieces = (world.tiles.road[world.tiles.road != 0] & 15).tolist()
    return sum(p.bit_count() == 2 and p not in STRAIGHTS for p in pieces) / len(pieces)


class Drive:
    """Every lane of the map, by the simulation's own rules."""

    def __init__(self, world):
        network = world.cached(Network)
        self.lanes = {tile: network.lanes_into(tile) for tile in road_tiles(world)}
        self.after, self.before = {}, defaultdict(list)
        todo = [lane for lanes in self.lanes.values() for lane in lanes]
        while todo:
            if (lane := todo.pop()) not in self.after:
                self.after[lane] = [lane.after(shape) for shape in network.ways_on(lane)]
                todo += self.after[lane]
                for onward in self.after[lane]:
                    self.before[onward].append(lane)

    def _spread(self, starts, links):
        found, queue = dict.fromkeys(starts, 0), list(starts)
        for lane in queue:
            for onward in links[lane]:
                if onward not in found:
                    found[onward] = found[lane] + 1
                    queue.append(onward)
        return found

    def distances_from(self, tile):
        found = self._spread(self.lanes[tile], self.after)
        return {
            goal: min((found[lane] for lane in lanes if lane in found), default=math.inf)
            for goal, lanes in self.lanes.items()
        }

    def joined_share(self):
        """Of the road tiles, those that can be driven to and from the middle one."""
        tiles, best = list(self.lanes), 0
        for lane in self.lanes[tiles[len(tiles) // 2]]:
            both = self._spread([lane], self.after).keys() & self._spread([lane], self.before)
            best = max(best, sum(not both.isdisjoint(lanes) for lanes in self.lanes.values()))
        return best / len(tiles)

    def traps(self):
        """Lanes that can be entered and not left."""
        return [lane for lane, onward in self.after.items() if not onward and self.before[lane]]


def real_streets(extract, one_way):
    size, links = extract.frame.size, defaultdict(dict)
    for way in extract.ways:
        if way.tags.get("highway") in CLASSES:
            ring = way.tags.get("junction") == "roundabout"
            rule = way.tags.get("oneway", "yes" if ring else "no") if one_way else "no"
            for a, b in pairwise(map(tuple, way.points.tolist())):
                if min(*a, *b) >= 0 and max(*a, *b) < size:
                    links[a][b] = math.inf if rule == "-1" else math.dist(a, b)
                    links[b][a] = math.inf if rule == "yes" else math.dist(a, b)
    return links


def distance_ratios(world, extract, drive, one_way=True, starts=20):
    """Between real junctions at least 500 m apart by road: the game's distance over the real."""
    links, roads = real_streets(extract, one_way), np.array(list(drive.lanes))
    junctions = sorted(point for point, arms in links.items() if len(arms) > 2)
    chance = random.Random(1)
    goals = chance.sample(junctions, min(len(junctions), 200))
    tiles = {p: tuple(roads[np.hypot(*(roads + 0.5 - p).T).argmin()].tolist()) for p in goals}
    ratios = []
    for start in goals[:starts]:
        real, queue = {}, [(0, start)]
        while queue:
            length, point = heapq.heappop(queue)
            if point not in real and length < math.inf:
                real[point] = length
                for onward, more in links[point].items():
                    heapq.heappush(queue, (length + more, onward))
        ours = drive.distances_from(tiles[start])
        ratios += [ours[tiles[goal]] / real[goal] for goal in goals if real.get(goal, 0) >= 25]
    return np.array(ratios)
