"""Reduces each tile to a `Look`. Tiles with equal looks are drawn with the same sprites."""

from collections.abc import Iterator
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from ttdlike.arrays import Ints
from ttdlike.content.road_types import RoadFlag
from ttdlike.geometry.edges import EDGES, STEPS, Tile, neighbour
from ttdlike.geometry.slopes import CORNER_OFFSETS, Corners, above_lowest
from ttdlike.render.scene.markings import Markings, markings_of, may_be_marked
from ttdlike.world.building_years import years_built
from ttdlike.world.chance import roll
from ttdlike.world.lookup import designs_at, stops_by_tile, trolley_types
from ttdlike.world.spans import Span, Spans
from ttdlike.world.state.tiles import TYPE_SHIFT, Cover, TileState
from ttdlike.world.world import World

_VARIANTS = 60

# A `Look`, or a tuple of its first fields.
PlainLook: TypeAlias = tuple[Any, ...]


class Look(NamedTuple):
    road: int
    no_exit: int
    cover: int
    detail: int
    zone: int
    variant: int
    # For a road, the pieces that overhead continues along. For a field, its hedged edges.
    edges: int
    # Corner heights above the lowest.
    north: int
    west: int
    south: int
    east: int
    neighbours: int = 0  # of a road: a byte for each edge, holding 1 + the type there, or 0
    stop_owner: int = 0
    design: int = 0  # a stop's shelter, or a building's design
    year_built: int = 0  # of a building
    low_wires: int = 0
    # A bridge or tunnel that crosses the tile gets a second look, in which this is the span's
    # level.
    span_level: int = 0
    markings: Markings = Markings()

    @property
    def corners(self) -> Corners:
        return self.north, self.west, self.south, self.east


def near_spans(world: World) -> Ints:
    """The places whose looks a bridge or tunnel may affect."""
    spans = world.cached(Spans)
    around = {neighbour(tile, edge) for tile in (*spans.over, *spans.under) for edge in EDGES}
    tiles = filter(world.tiles.contains, around.union(spans.over, spans.under))
    return np.array([x * world.size + y for x, y in tiles], int)


def looks_at(world: World, x: Ints, y: Ints) -> tuple[list[PlainLook], Ints]:
    """The looks of tiles, in order, and for each the x, y and lowest level of its tile.

    Most are plain tuples, which are quicker to make than a `Look`.
    """
    tiles = world.tiles
    road, cover, detail = tiles.road[x, y], tiles.cover[x, y], tiles.detail[x, y]
    corners = np.stack([tiles.height[x + dx, y + dy] for dx, dy in CORNER_OFFSETS])
    base = corners.min(0)
    varies = (cover == Cover.TREES.value) | (cover == Cover.BUILDING.value)
    # A pack may choose a road's pictures by two random bits.
    choices = np.select([varies, (road != 0) & bool(world.packs)], [_VARIANTS, 4], 1)
    variant = roll(choices, "variant", x, y)
    columns = (road, tiles.no_exit[x, y], cover, detail, tiles.zone[x, y], variant)
    around = _edges(world, x, y), *(corners - base), _neighbours(world, x, y)
    owners, shelters = _stops(world, x, y)
    designs = shelters + designs_at(world, x * world.size + y)
    whose_and_when = owners, designs, _years_built(world, x, y)
    lists = (column.tolist() for column in (*columns, *around, *whose_and_when))
    looks: list[PlainLook] = list(zip(*lists, strict=True))
    for index in np.flatnonzero(may_be_marked(world, x, y)).tolist():
        tile = x.item(index), y.item(index)
        markings = markings_of(world, tile, tiles.get(tile))
        looks[index] = Look(*looks[index])._replace(markings=markings)

    counts = np.ones(len(x), int)
    for index in np.flatnonzero(np.isin(x * world.size + y, world.cached(near_spans)))[::-1]:
        layers = list(_with_spans(world, (x.item(index), y.item(index)), Look(*looks[index])))
        looks[index : index + 1], counts[index] = layers, len(layers)
    return looks, np.stack([x, y, base], 1).repeat(counts, axis=0)


def planned_look(world: World, tile: Tile, state: TileState, span: Span | None = None) -> Look:
    """How a tile would look in a given state.

    With `span`, this is the look of the span where it crosses the tile, and `state` is that of the
    span's first tile.
    """
    corners = world.tiles.corners(tile)
    road = state.road
    look = Look(road.pack(), *state[1:5], 0, road.pieces, *above_lowest(corners))
    if span:
        level, markings = span.level - min(corners), Markings(state.regulation.access)
        return look._replace(no_exit=0, detail=0, span_level=level, markings=markings)
    return look._replace(markings=markings_of(world, tile, state))


def _with_spans(world: World, tile: Tile, look: Look) -> Iterator[Look]:
    spans = world.cached(Spans)
    yield look._replace(low_wires=spans.low_wires(tile))
    for span in filter(None, (spans.under.get(tile), spans.over.get(tile))):
        crossing = planned_look(world, tile, world.tiles.get(span.start), span)
        yield crossing._replace(low_wires=spans.low_wires(tile, span))


def _stops(world: World, x: Ints, y: Ints) -> tuple[Ints, Ints]:
    """The owner and the shelter of the stop on each tile, or 0."""
    ids, stops = np.zeros(len(x), int), world.cached(stops_by_tile)
    for index in np.flatnonzero(world.tiles.cover[x, y] == Cover.STOP.value).tolist():
        ids[index] = stops[x.item(index), y.item(index)]
    return world.stops.owner[ids], world.stops.shelter[ids]


def _years_built(world: World, x: Ints, y: Ints) -> Ints:
    years, built = np.zeros(len(x), int), world.tiles.cover[x, y] == Cover.BUILDING.value
    if built.any():
        years[built] = years_built(world, x[built] * world.size + y[built])
    return years


def _neighbours(world: World, x: Ints, y: Ints) -> Ints:
    road, packed = world.tiles.road, np.zeros(len(x), np.int64)
    for edge, (dx, dy) in enumerate(STEPS):
        beside = road[(x + dx).clip(0, world.size - 1), (y + dy).clip(0, world.size - 1)]
        packed |= np.where(beside, (beside >> TYPE_SHIFT) + 1, 0).astype(np.int64) << 8 * edge
    neighbours: Ints = packed * (road[x, y] != 0)
    return neighbours


def _edges(world: World, x: Ints, y: Ints) -> Ints:
    tiles, trolley = world.tiles, world.cached(trolley_types)
    road, cover, detail = tiles.road[x, y], tiles.cover[x, y], tiles.detail[x, y]
    # 2 for trolley wires and 1 for other overhead: wires only branch towards their own kind.
    overhead = np.array(
        [2 if i in trolley else t.has(RoadFlag.CATENARY) for i, t in enumerate(world.road_types)]
    )
    edges = np.zeros(len(x), int)
    for edge, (dx, dy) in enumerate(STEPS):
        beside = (x + dx).clip(0, tiles.size - 1), (y + dy).clip(0, tiles.size - 1)
        wired = overhead[tiles.road[beside] >> TYPE_SHIFT] >= overhead[road >> TYPE_SHIFT]
        fenced = (tiles.cover[beside] != cover) | (tiles.detail[beside] != detail)
        edges |= np.where(cover == Cover.FIELD.value, fenced, wired & road >> edge & 1) << edge
    return edges
