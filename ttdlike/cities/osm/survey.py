"""A first look at a whole file: where its streets are."""

import math
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ttdlike.arrays import Floats
from ttdlike.cities.osm.highways import PUBLIC_CLASSES, RANKS
from ttdlike.cities.progress import Progress, counted, part_of, unwatched
from ttdlike.errors import GameError
from ttdlike.geometry.frame import MAX_LATITUDE, METRES_PER_DEGREE, Frame
from ttdlike.geometry.scale import TILE
from ttdlike.language import tr

_MOST_WAYS = 60_000
_POINTS_PER_WAY = 8
_CELLS_ACROSS = 8
_SETTLING_ROUNDS = 8
_MAIN_ROAD_WEIGHT = 3  # most of any journey is on them


class Survey(NamedTuple):
    """Straight strokes along the streets. Of a large file, an even sample."""

    strokes: Floats  # rows of latitude, longitude, latitude, longitude
    ranks: Floats  # as in `RANKS`

    def middle(self, size: int) -> tuple[float, float]:
        """The middle of the built-up area: where a map of this size holds most street."""
        lat, lon = self.strokes[:, 0], self.strokes[:, 1]
        narrowing = np.cos(np.radians(lat))
        rise, run = (self.strokes[:, 2:] - self.strokes[:, :2]).T
        # A long stroke is a country road, and says little about where the town is.
        length = np.hypot(rise, run * narrowing).clip(1e-9, 200 / METRES_PER_DEGREE)
        side = size * TILE / METRES_PER_DEGREE
        rows = np.floor(lat / side * _CELLS_ACROSS)
        shrink = np.cos(np.radians(np.round(lat / 5) * 5))
        cells = (rows * 2**24 + np.floor(lon * shrink / side * _CELLS_ACROSS)).astype(np.int64)
        used, first, which = np.unique(cells, return_index=True, return_inverse=True)
        held, around = np.bincount(which, length), np.zeros(len(used))
        reach = range(-_CELLS_ACROSS // 2, _CELLS_ACROSS // 2 + 1)
        for offset in (row * 2**24 + column for row in reach for column in reach):
            found = used.searchsorted(used + offset).clip(max=len(used) - 1)
            around += held[found] * (used[found] == used + offset)
        best = first[around.argmax()]
        at = lat[best], lon[best]
        # Drift to the centre of the streets in view, which centres a town smaller than the map.
        for _ in range(_SETTLING_ROUNDS):
            near = np.hypot(lat - at[0], (lon - at[1]) * narrowing) < side * 0.6
            at = np.average(lat, weights=length * near), np.average(lon, weights=length * near)
        return round(float(at[0]), 5), round(float(at[1]), 5)

    def frame(self, at: tuple[float, float], size: int) -> Frame:
        """Turned so that as much street as possible lies along the axes."""
        upright, strokes = Frame(*at, size), self.strokes
        start = np.array(upright.to_tiles(strokes[:, 0], strokes[:, 1]))
        dx, dy = np.array(upright.to_tiles(strokes[:, 2], strokes[:, 3])) - start
        length = np.hypot(dx, dy) * (np.hypot(*(start - size / 2)) < size * 0.6)
        length *= np.where(self.ranks >= RANKS["tertiary"], _MAIN_ROAD_WEIGHT, 1)
        steps = 900  # to a right angle
        bins = np.round(np.arctan2(dy, dx) / (math.pi / 2) * steps).astype(int) % steps
        lying = np.bincount(bins, length, steps)
        # The length that those streets would have as staircases, for each turn.
        angles = np.arange(steps) * math.pi / 2 / steps
        stretch = np.cos(angles) + np.sin(angles)
        best = min(range(steps), key=lambda turn: float(np.roll(lying, -turn) @ stretch))
        return Frame(*at, size, round((best * 90 / steps + 45) % 90 - 45, 1))


def survey(path: Path, progress: Progress = unwatched) -> Survey:
    import osmium

    from ttdlike.cities.osm.source import opened

    streets = osmium.filter.TagFilter(*(("highway", name) for name in PUBLIC_CLASSES))
    kept: list[tuple[int, Floats]] = []
    stride = 1
    with opened(path) as source:
        # Some nodes are asked for only so that there is progress to report.
        few, doing = source.likely_ways / 8, tr("Looking for streets")
        for _ in counted(source.nodes("highway"), few, part_of(progress, 0, 0.3), doing):
            pass
        ways = counted(source.ways(streets), few, part_of(progress, 0.3, 1), doing)
        for number, way in enumerate(ways):
            if number % stride:
                continue
            for line in source.lines_of(way):
                step = math.ceil(len(line) / _POINTS_PER_WAY)
                outline = line[[*range(0, len(line) - 1, step), -1]]
                kept.append((RANKS[way.tags["highway"]], outline))
            if len(kept) > _MOST_WAYS:
                kept, stride = kept[::2], stride * 2
    if not kept:
        raise GameError(
            tr("{path}: it has no streets, or lacks the nodes that they name", path=path)
        )
    strokes, ranks = survey_of(kept)
    usable = abs(strokes[:, 0]) < MAX_LATITUDE
    if not usable.any():
        raise GameError(
            tr(
                "{path}: its streets are all beyond latitude {latitude}",
                path=path,
                latitude=MAX_LATITUDE,
            )
        )
    return Survey(strokes[usable], ranks[usable])


def survey_of(streets: list[tuple[int, Floats]]) -> Survey:
    """From each street's rank, and its longitudes and latitudes."""
    ranks, lines = zip(*streets, strict=True)
    starts = np.concatenate([line[:-1] for line in lines])
    ends = np.concatenate([line[1:] for line in lines])
    strokes = np.hstack([starts[:, ::-1], ends[:, ::-1]])
    return Survey(strokes, np.repeat(ranks, [len(line) - 1 for line in lines]))
