"""A square circuit with a hill on each side. A lap of it has every heading and every slope."""

from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np
import pygame

from ttdlike.cli.contact_sheet.stage import Stage, site
from ttdlike.commands.roads.build_road import BuildRoad
from ttdlike.geometry.edges import NE
from ttdlike.geometry.lanes import LENGTH_MM
from ttdlike.packs.graphics.art import Art
from ttdlike.packs.graphics.headings import HEADINGS, view_of
from ttdlike.packs.library import Library
from ttdlike.queries.poses import Poses
from ttdlike.sim.roads.network import Lane, Network
from ttdlike.sim.roads.segments import SegmentIndex
from ttdlike.world.state.table import pack_text
from ttdlike.world.state.transport import PATH_SLOTS, REAR
from ttdlike.world.world import PLAYER

_SIDE = 10  # tiles from one bend to the next
_TOP = 6  # tiles from a bend to the top of the hill
# Tiles from the end of a bend. Each of these points has a tile of the same slope on either hand.
_LEVEL, _CLIMBING, _DESCENDING = 2, 4, 7
_CORNERS = (0, 0), (_SIDE, 0), (_SIDE, _SIDE), (0, _SIDE)
_COMPASS = "N", "NE", "E", "SE", "S", "SW", "W", "NW"
_EYE_METRES = 3.0


class Mark(NamedTuple):
    """Where the middle of a vehicle stands."""

    mm: int  # round the lap
    caption: str


class ProvingGround(Stage):
    def __init__(self, library: Library, art: Art, road_type: str) -> None:
        super().__init__(library, art)
        for x, y in ((_TOP, 0), (_SIDE, _TOP), (_SIDE - _TOP, _SIDE), (0, _SIDE - _TOP)):
            self.raise_mound((x, y), (x, y), 2)
        for start, end in pairwise((*_CORNERS, _CORNERS[0])):
            self.build(BuildRoad(site(*start), site(*end), road_type))
        self._rows, self._starts = self._lap()
        self._line = self.world.lines.append(owner=PLAYER)
        self._vehicle = self.world.vehicles.append(line=self._line)

    def use_livery(self, name: str) -> None:
        self.world.lines.livery[self._line] = pack_text(name)

    def marks(self, headings: int) -> list[Mark]:
        """So many level headings, clockwise on screen from north; then the slopes."""
        step, level, slopes = HEADINGS // headings, [], []
        for side in range(4):
            starts, first = self._starts[side * _SIDE :], side * HEADINGS // 4
            # The lap begins with the tile after a corner, so each side ends with its bend.
            level.append((first, starts[_LEVEL]))
            bend = starts[_SIDE] - starts[_SIDE - 1]
            for turned in range(step, HEADINGS // 4, step):
                level.append((first + turned, starts[_SIDE - 1] + bend * turned * 4 // HEADINGS))
            for order, (word, tile) in enumerate((("up", _CLIMBING), ("down", _DESCENDING))):
                caption = f"{_COMPASS[view_of(first)]} {word}"
                slopes.append((order, view_of(first), Mark(starts[tile], caption)))
        level.sort(key=lambda each: (view_of(0) * HEADINGS // 8 - each[0]) % HEADINGS)
        return [
            *(Mark(mm, "" if turn % 4 else _COMPASS[view_of(turn)]) for turn, mm in level),
            *(mark for *_, mark in sorted(slopes)),
        ]

    def portrait(self, model: int, mark: Mark, zoom: int, size: tuple[int, int]) -> pygame.Surface:
        world = self.world
        rear = (mark.mm - world.models[model].length_mm // 2) % self._starts[-1]
        under_rear = int(np.searchsorted(self._starts, rear, "right")) - 1
        path = np.take(self._rows, np.arange(PATH_SLOTS) + under_rear - REAR, mode="wrap")
        along = rear - self._starts[under_rear]
        world.vehicles.set(self._vehicle, model=model, path=path, along=along)
        middles = Poses(world, np.array([self._vehicle])).sections.position
        x, y, z = ((middles.min(0) + middles.max(0)) / 2).tolist()
        return self.photograph((x, y, z + _EYE_METRES), zoom, size)

    def _lap(self) -> tuple[list[int], list[int]]:
        """The lap's segments, and the millimetres at which each starts and the last one ends."""
        network, index = self.world.cached(Network), self.world.cached(SegmentIndex)
        tile, rows, lengths = site(1, 0), [], []
        lane = Lane(*tile, self.world.tiles.surface(tile)[NE], NE)
        for _ in range(4 * _SIDE):
            (shape,) = network.ways_on(lane)
            rows.append(index.row_of(lane, shape))
            lengths.append(int(LENGTH_MM[shape.number]))
            lane = lane.after(shape)
        return rows, [0, *accumulate(lengths)]
