"""Follows a street from tile to tile, and finds what traffic has measured there."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ttdlike.geometry.edges import EDGES_OF, STRAIGHTS, Tile, is_junction, neighbour, opposite
from ttdlike.world.spans import Spans
from ttdlike.world.state.tiles import Cover
from ttdlike.world.world import World


class Site(NamedTuple):
    """A tile of road: on the ground, or on the bridge or in the tunnel at `span_level`."""

    tile: Tile
    span_level: int | None = None


def site_of(world: World, node: int) -> Site:
    nodes = world.nodes
    tile, level = (nodes.x.item(node), nodes.y.item(node)), nodes.level.item(node)
    return Site(tile, level if world.cached(Spans).at(tile, level) else None)


def nodes_at(world: World, sites: set[Site]) -> dict[int, Site]:
    places = [world.place_of(site.tile) for site in sites]
    near = np.isin(world.nodes.x[1:].astype(int) * world.size + world.nodes.y[1:], places)
    found = {node: site_of(world, node) for node in (np.flatnonzero(near) + 1).tolist()}
    return {node: site for node, site in found.items() if site in sites}


def stored_at(world: World, site: Site) -> Tile:
    """The tile that holds a site's road and rules, which for a span is its start."""
    span = None if site.span_level is None else world.cached(Spans).at(site.tile, site.span_level)
    return span.start if span else site.tile


def pieces_at(world: World, site: Site) -> int:
    return world.tiles.road_at(stored_at(world, site)).pieces


def streets_meet(world: World, site: Site) -> bool:
    """Whether it is a junction, and more than the door of a depot or a drive-in stop."""
    is_signalled = world.tiles.regulation_at(stored_at(world, site)).has_signals
    return is_signalled or is_junction(_street_pieces(world, site))


def follow(
    world: World, site: Site, edge: int, straight: bool = False
) -> Iterator[tuple[Site, int]]:
    """The sites beyond an edge, each with its edge that leads on, or back at a dead end.

    The walk goes round bends and ends with the first junction. If it is `straight`, it crosses
    junctions and ends with the first bend.
    """
    start = site
    while pieces_at(world, site) >> edge & 1 and (site := _next(world, site, edge)) != start:
        onward = EDGES_OF[_street_pieces(world, site) & ~(1 << opposite(edge))]
        if straight or streets_meet(world, site):
            yield site, edge
            if not straight:
                return
        elif not onward:
            yield site, opposite(edge)
            return
        else:
            yield site, (edge := onward[0])


def _next(world: World, site: Site, edge: int) -> Site:
    tile, level = neighbour(site.tile, edge), site.span_level
    if level is None and (end := world.tiles.get(site.tile).span_end) and end.edge == edge:
        level = world.tiles.surface(site.tile)[edge]
    return Site(tile, level if level is not None and world.cached(Spans).at(tile, level) else None)


def _street_pieces(world: World, site: Site) -> int:
    tiles, pieces = world.tiles, pieces_at(world, site)
    for edge in EDGES_OF[pieces] if is_junction(pieces) else ():
        beside = tiles.get(neighbour(site.tile, edge))
        if beside.cover in (Cover.DEPOT, Cover.STOP) and beside.road.pieces not in STRAIGHTS:
            pieces &= ~(1 << edge)
    return pieces
