"""Finding the links between tile centres that a command acts on."""

from itertools import pairwise

from ttdlike.commands.command import Plan, Refusal
from ttdlike.geometry.edges import (
    Tile,
    edge_between,
    neighbour,
)
from ttdlike.language import tr


def straight_run(plan: Plan, start: Tile, end: Tile) -> list[Tile]:
    xs, ys = plan.area(start, end)
    if start[0] != end[0] and start[1] != end[1]:
        raise Refusal(tr("Roads run straight along x or y, not diagonally."), end)
    run = [(x, y) for x in range(xs.start, xs.stop) for y in range(ys.start, ys.stop)]
    return run if run[0] == start else run[::-1]


def across(plan: Plan, tile: Tile, edge: int) -> Tile:
    """The tile that a link across an edge leads to: the next, or the far end of a span."""
    end = plan.state(tile).span_end
    return end.other_end(tile) if end and end.edge == edge else neighbour(tile, edge)


def links_along(plan: Plan, run: list[Tile]) -> list[tuple[Tile, int]]:
    """The (tile, edge) of each link along a run. A bridge or tunnel on the way is one link."""
    links, spanned = [], set()
    for tile, onward in pairwise(run):
        if tile not in spanned:
            links.append((tile, edge := edge_between(tile, onward)))
            if (end := plan.state(tile).span_end) and end.edge == edge:
                spanned.update(end.inner_tiles(tile))
    return links
