"""Chooses the bridges and tunnels.

A span passes straight through one node or more, and has its ends on the tiles next to them. A real
one that cannot be built so, because it bends or a street joins it, stays on the ground.
"""

from typing import NamedTuple

from ttdlike.arrays import Ints
from ttdlike.cities.streets.groups import Groups
from ttdlike.cities.streets.lattice import Lattice
from ttdlike.geometry.edges import EDGES_OF, SE, STRAIGHTS, SW, Tile, neighbour, opposite
from ttdlike.world.spans import MAX_SPAN_LENGTH
from ttdlike.world.state.tiles import Cover

_MOST_NODES = MAX_SPAN_LENGTH // 2 - 1
_MOST_LEVELS_APART = 3  # between the two ends, which must be brought to one level


class Crossing(NamedTuple):
    cover: Cover
    nodes: list[int]
    edge: int  # along it
    start: Tile
    end: Tile


def choose_spans(lattice: Lattice, height: Ints) -> list[Crossing]:
    """Also notes them in the lattice."""
    wanted = dict(lattice.wanted_spans)
    for node in lattice.wet:
        if lattice.pieces[node] in STRAIGHTS:
            wanted[node] = Cover.BRIDGE, STRAIGHTS.index(lattice.pieces[node])
        elif node in wanted:
            wanted[node] = Cover.BRIDGE, wanted[node][1]
    lattice.spans = {n: span for n, span in sorted(wanted.items()) if _is_free(lattice, n, span[1])}
    _keep_in_one_piece(lattice)
    chosen, taken = [], set[int]()
    # Bridges come first. A tunnel needs a hill over it, so it keeps clear of any other span.
    for crossing in sorted(_runs(lattice), key=lambda each: (each.cover, -len(each.nodes))):
        offset = lattice.offsets[crossing.edge]
        reach = {crossing.nodes[0] - offset, *crossing.nodes, crossing.nodes[-1] + offset}
        is_clear = crossing.cover == Cover.BRIDGE or taken.isdisjoint(reach)
        if is_clear and _is_worth_building(lattice, height, crossing):
            chosen.append(crossing)
            taken |= reach
        else:
            for node in crossing.nodes:
                del lattice.spans[node]
    return chosen


def _is_free(lattice: Lattice, node: int, axis: int) -> bool:
    pieces = lattice.pieces[node]
    return pieces == STRAIGHTS[axis] or (pieces == 0b1111 and node not in lattice.meetings)


def _keep_in_one_piece(lattice: Lattice) -> None:
    """Leave a crossing as a junction where it is the only way between two streets."""
    groups = Groups[tuple[int, bool]]()
    for node in lattice.nodes():
        for edge in EDGES_OF[lattice.pieces[node] & (1 << SW | 1 << SE)]:
            ahead = node + lattice.offsets[edge]
            groups.join(*((each, lattice.is_spanned(each, edge)) for each in (ahead, node)))
    for node in list(lattice.spans):
        if lattice.pieces[node] == 0b1111 and groups.join((node, True), (node, False)):
            del lattice.spans[node]


def _runs(lattice: Lattice) -> list[Crossing]:
    spans, runs = lattice.spans, []
    for node, (cover, axis) in list(spans.items()):
        edge = SW if axis else SE
        offset = lattice.offsets[edge]
        if node not in spans or lattice.is_spanned(node - offset, edge):
            continue
        nodes = [node]
        while spans.get(nodes[-1] + offset) == (cover, axis) and len(nodes) < _MOST_NODES:
            nodes.append(nodes[-1] + offset)
        # The next needs ground to start from.
        if lattice.is_spanned(nodes[-1] + offset, edge):
            del spans[nodes[-1] + offset]
        start, end = neighbour(lattice.tile(node), opposite(edge)), lattice.middle(nodes[-1], edge)
        runs.append(Crossing(cover, nodes, edge, start, end))
    return runs


def _is_worth_building(lattice: Lattice, height: Ints, crossing: Crossing) -> bool:
    (x, y), (far_x, far_y) = crossing.start, crossing.end
    land = height[x : far_x + 2, y : far_y + 2]
    if not land.min():
        return crossing.cover == Cover.BRIDGE
    if abs(int(land[0, 0]) - int(land[-1, -1])) > _MOST_LEVELS_APART:
        return False
    return len(crossing.nodes) > 1 or lattice.pieces[crossing.nodes[0]] == 0b1111
