"""Clears away what no player would have built, and makes one network of the rest."""

from collections import deque

from ttdlike.cities.streets.groups import Groups
from ttdlike.cities.streets.lattice import Lattice, Step, Use
from ttdlike.cities.streets.routing import cheapest_path, hindrance
from ttdlike.geometry.edges import EDGES, EDGES_OF, NE, NW, SE, SW, opposite

# A part that is cut off gets a new road of at most this many steps, and of this share of its own.
_LONGEST_LINK, _LINK_SHARE = 24, 1 / 3


def untie_knots(lattice: Lattice) -> None:
    """Open each block of one tile, unless every side of it is part of a through street."""
    for corner in lattice.nodes():
        sides, node = [], corner
        for edge in (SW, SE, NE, NW):
            if lattice.pieces[node] >> edge & 1:
                sides.append((node, edge))
                node += lattice.offsets[edge]
        if len(sides) < 4 or node != corner:
            continue
        weakest = min(sides, key=lambda step: _worth(lattice, step))
        if _worth(lattice, weakest)[0] < 2:
            uses = lattice.lift(*weakest)
            sides.remove(weakest)
            # Its traffic, wires and track go round the other three sides.
            for node, edge in sides:
                lattice.meetings.update((node, node + lattice.offsets[edge]))
                for street, way in uses:
                    lattice.lay(
                        node, edge, Use(street, opposite(edge) if way == weakest[1] else edge)
                    )


def _worth(lattice: Lattice, step: Step) -> tuple[int, int]:
    """At how many of its ends a step carries straight on, and its rank."""
    ends = step, lattice.back(*step)
    through = sum(lattice.pieces[node] >> opposite(edge) & 1 for node, edge in ends)
    return through, lattice.uses(*step)[0].street.rank


def trim_stubs(lattice: Lattice) -> None:
    """Remove dead ends that hang over water, or that are one step from a junction or a bend."""
    for node in lattice.nodes():
        while node in lattice.wet and len(edges := EDGES_OF[lattice.pieces[node]]) == 1:
            lattice.lift(node, edges[0])
            node += lattice.offsets[edges[0]]
    for node in lattice.nodes():
        if len(edges := EDGES_OF[lattice.pieces[node]]) == 1:
            edge = edges[0]
            if lattice.pieces[node + lattice.offsets[edge]] != 1 << edge | 1 << opposite(edge):
                lattice.lift(node, edge)


def join_up(lattice: Lattice) -> tuple[int, int]:
    """Link each separate part to the largest, or remove it.

    Returns the number of links, and of steps that were removed.
    """
    parts = _parts(lattice)
    if not parts:
        return 0, 0
    network, waiting, links = set(parts[0]), parts[1:], 0
    while True:
        apart = []
        for part in waiting:
            if not network.isdisjoint(part) or (path := _link(lattice, part, network)):
                if network.isdisjoint(part):
                    _lay_link(lattice, path)
                    network.update(path)
                    links += 1
                network.update(part)
            else:
                apart.append(part)
        if len(apart) == len(waiting):
            break
        waiting = apart
    removed = 0
    for node in (node for part in waiting for node in part):
        for edge in EDGES_OF[lattice.pieces[node]]:
            lattice.lift(node, edge)
            removed += 1
    return links, removed


def _parts(lattice: Lattice) -> list[list[int]]:
    """The largest first."""
    groups, parts = Groups[int](), dict[int, list[int]]()
    for node in (nodes := lattice.nodes()):
        for edge in EDGES_OF[lattice.pieces[node]]:
            groups.join(node + lattice.offsets[edge], node)
    for node in nodes:
        parts.setdefault(groups.leader(node), []).append(node)
    return sorted(parts.values(), key=len, reverse=True)


def _link(lattice: Lattice, part: list[int], network: set[int]) -> list[int]:
    longest = min(_LONGEST_LINK, max(1, int(len(part) * _LINK_SHARE)))
    distances, queue = dict.fromkeys(part, 0), deque(part)
    while queue and distances[node := queue.popleft()] < longest:
        if node in network:
            # Look a little further, for a straighter way.
            longest = min(longest, distances[node] + 3)
        for ahead in (node + lattice.offsets[edge] for edge in EDGES):
            if ahead not in distances and lattice.is_inside(ahead):
                distances[ahead] = distances[node] + 1
                queue.append(ahead)
    starts = {node: hindrance(lattice, node) for node in part}
    ends = {node: hindrance(lattice, node) for node in distances if node in network}
    if not ends:
        return []
    street = _a_street_at(lattice, part[0]).street
    return cheapest_path(lattice, street, dict.fromkeys(distances, 0.0), starts, ends)


def _lay_link(lattice: Lattice, path: list[int]) -> None:
    street = _a_street_at(lattice, path[0]).street
    plain = street._replace(name="", one_way=False, span=None, has_rails=False, bars_cars=False)
    for node, edge in lattice.steps_along(path):
        lattice.lay(node, edge, Use(plain, edge))
    lattice.meetings.update(path)


def _a_street_at(lattice: Lattice, node: int) -> Use:
    return lattice.uses(node, EDGES_OF[lattice.pieces[node]][0])[0]
