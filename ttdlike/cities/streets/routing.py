"""Finds the cheapest path across the lattice for one stretch of real street."""

import heapq
from itertools import pairwise, product
from typing import TypeAlias

import numpy as np

from ttdlike.cities.streets.lattice import Lattice
from ttdlike.cities.streets.street import MAIN_RANK, Street
from ttdlike.geometry.edges import EDGES

Costs: TypeAlias = dict[int, float]  # by node

# A step of new road costs 1.
_BEND = 1.5
_BRANCH = 0.7  # a turn that makes a junction rather than a bend
_SHARED, _SHARED_WITH_TWIN = 0.85, 0.4
_STRAYING = 0.6  # times the square of the distance from the real street
_ALONGSIDE = 0.1  # new road with only one tile between it and another
_OVER_WATER = 0.6
_OFF_THE_GROUND = 30.0  # turning or ending over water, where land would have to be made
_ON_A_SPAN = 2.0  # likewise where a bridge or a tunnel would be lost

_REACH, _BRIDGE_REACH = 2.3, 6  # cells from the real street
_AROUND = np.array([complex(x, y) for x in range(-2, 3) for y in range(-2, 3)])


def corridor(lattice: Lattice, points: list[complex]) -> Costs:
    """The nodes near a line, and the square of the distance to each."""
    samples = [points[-1]]
    for a, b in pairwise(points):
        count = int(abs(b - a) * 2) + 1
        samples += [a + (b - a) * n / count for n in range(count)]
    along = np.array(samples)[:, None]
    near = along.round() + _AROUND
    away, x, y = abs(near - along), near.real, near.imag
    usable = (away < _REACH) & (np.minimum(x, y) > 0) & (np.maximum(x, y) < lattice.side - 1)
    nodes, away = (x * lattice.side + y)[usable].astype(int), away[usable]
    # The nearest come last, and so are what the dictionary keeps.
    order = np.argsort(-away)
    strays = dict(zip(nodes[order].tolist(), (away[order] ** 2).tolist(), strict=True))
    if lattice.wet.isdisjoint(strays):
        return strays
    return _room_for_a_bridge(lattice, samples) | strays


def _room_for_a_bridge(lattice: Lattice, samples: list[complex]) -> Costs:
    """A bridge is straight, so one that crosses water aslant needs a wider choice of banks."""
    side = lattice.side
    afloat = lattice.wet & {round(each.real) * side + round(each.imag) for each in samples}
    reach = min(len(afloat) // 2 + 1, _BRIDGE_REACH)
    square = [x * side + y for x, y in product(range(-reach, reach + 1), repeat=2)]
    nodes = {node + offset for node in afloat for offset in square}
    return dict.fromkeys(filter(lattice.is_inside, sorted(nodes)), _REACH**2)


def hindrance(lattice: Lattice, node: int) -> float:
    """The further cost of turning or ending at a node."""
    return _OFF_THE_GROUND * (node in lattice.wet) + _ON_A_SPAN * (node in lattice.wanted_spans)


def cheapest_path(
    lattice: Lattice, street: Street, strays: Costs, starts: Costs, ends: Costs, heading: int = -1
) -> list[int]:
    """The nodes from a start to an end, among those of `strays`; none if there is no way.

    With a `heading`, it carries on from a path that arrived that way.
    """
    pieces, offsets, wet = lattice.pieces, lattice.offsets, lattice.wet
    has_twin = street.one_way or street.is_track
    # A main road is allowed further from its line, for the sake of fewer bends.
    straying = _STRAYING / (2 if street.rank >= MAIN_RANK else 1)
    # The cost, the node, the edge by which the last was left, and the state before.
    queue = [(cost, node, heading, -1) for node, cost in starts.items()]
    heapq.heapify(queue)
    before: dict[int, int] = {}
    best, last = float("inf"), -1
    while queue:
        cost, node, came, previous = heapq.heappop(queue)
        if cost >= best:
            break
        if (state := node * 8 + came + 1) in before:
            continue
        before[state], here = previous, pieces[node]
        if node in ends and cost + ends[node] < best:
            best, last = cost + ends[node], state
        for edge in EDGES:
            ahead = node + offsets[edge]
            if ahead not in strays or ahead * 8 + edge + 1 in before:
                continue
            if edge ^ 2 == came and previous >= 0:
                continue
            stray = straying * strays[ahead]
            if here >> edge & 1:
                twin = has_twin and _is_twin(lattice, street, node, edge)
                step = _SHARED_WITH_TWIN + stray / 4 if twin else _SHARED + stray
            else:
                beside = pieces[node + offsets[edge - 1]] | pieces[node + offsets[edge - 3]]
                step = 1 + stray + _ALONGSIDE * (beside >> edge & 1)
                step += _OVER_WATER * (ahead in wet)
            if edge != came >= 0 and not (here >> edge & 1 and here >> (came ^ 2) & 1):
                step += (_BRANCH if here.bit_count() > 1 else _BEND) + hindrance(lattice, node)
            heapq.heappush(queue, (cost + step, ahead, edge, state))
    path = []
    while last >= 0:
        path.append(last // 8)
        last = before[last]
    return path[::-1]


def _is_twin(lattice: Lattice, street: Street, node: int, edge: int) -> bool:
    """Whether a step holds a street's other carriageway, or the road that a track runs in."""
    return street.is_track or any(
        other.name == street.name or (other.rank >= street.rank > 1 and other.one_way)
        for other, _ in lattice.uses(node, edge)
    )
