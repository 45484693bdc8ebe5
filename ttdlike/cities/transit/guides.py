"""Clips a route to the map's streets, as a ring of points for a line to follow."""

import math
from typing import NamedTuple

import numpy as np

from ttdlike.arrays import Bools, Floats
from ttdlike.cities.transit.routes import RealStop, Route, Run

_POINT_SPACING = 8  # tiles
_MOST_POINTS = 20_000
_OFF_ITS_SHAPE_TILES = 10
# A route that is away from the streets for this long has left the map.
_LONGEST_ABSENCE_TILES = 20
_SAME_CORRIDOR_TILES = 15
_TURNING_TILES = 3
_DOUBLING_BACK = math.cos(math.radians(15))  # half the angle between the way in and the way out


class GuidePoint(NamedTuple):
    x: float
    y: float
    stop: RealStop | None = None


def guide_for(route: Route, near_a_street: Bools) -> list[GuidePoint]:
    """One whole round, from a terminus or from where the route enters the map; or nothing."""
    ring = [point for run in route.runs for point in _points_of(run)]
    stretches = [each for each in map(_trimmed, _stretches(ring, near_a_street)) if each]
    if not stretches:
        return []
    # A route may cross the map in several places. The chief one is kept, with its way back.
    chief = max(stretches, key=lambda stretch: sum(bool(point.stop) for point in stretch))
    beside = [each for each in stretches if each is not chief and _share_beside(each, chief) > 0.5]
    guide = chief + max(beside, key=len, default=[])
    if math.dist(guide[0][:2], guide[-1][:2]) > reach_of(guide) / 2:
        return chief + [point._replace(stop=None) for point in chief[-2:0:-1]]
    return guide


def past_its_ends(guide: list[GuidePoint]) -> list[GuidePoint]:
    """Where a guide doubles back it is drawn out, so that vehicles turn beyond the last stop."""
    places, drawn_out = [complex(point.x, point.y) for point in guide], []
    for number, (point, here) in enumerate(zip(guide, places, strict=True)):
        others = places[number:] + places[:number]
        away = [here - other for other in others if abs(here - other) > _TURNING_TILES]
        outwards = sum(each / abs(each) for each in away[:1] + away[-1:]) / 2
        here += outwards * _TURNING_TILES * (abs(outwards) > _DOUBLING_BACK)
        drawn_out.append(point._replace(x=here.real, y=here.imag))
    return drawn_out


def reach_of(guide: list[GuidePoint]) -> float:
    """The tiles between the two stops that are furthest apart."""
    stops = [point[:2] for point in guide if point.stop]
    return max((math.dist(a, b) for a in stops for b in stops), default=0)


def evenly_along(line: Floats) -> Floats:
    """Points a tile apart, or further on a line that is far longer than any map."""
    along = np.append(0, np.cumsum(np.hypot(*np.diff(line, axis=0).T)))
    steps = np.linspace(0, along[-1], min(round(along[-1]) + 2, _MOST_POINTS))
    return np.column_stack([np.interp(steps, along, axis) for axis in line.T])


def _points_of(run: Run) -> list[GuidePoint]:
    stops = [GuidePoint(stop.x, stop.y, stop) for stop in run.stops]
    if run.shape is None:
        return stops
    shape = evenly_along(run.shape)
    places = _places_along(shape, run.stops)
    misses = [math.dist(shape[at], stop[:2]) for at, stop in zip(places, stops, strict=True)]
    if np.median(misses) > _OFF_ITS_SHAPE_TILES:
        return stops
    points = []
    for stop, at, onward in zip(stops, places, [*places[1:], 0], strict=True):
        between = shape[at + _POINT_SPACING : max(0, onward - _POINT_SPACING // 2) : _POINT_SPACING]
        points += [stop, *(GuidePoint(x, y) for x, y in between.tolist())]
    return points


def _places_along(shape: Floats, stops: list[RealStop]) -> list[int]:
    """The shape's point for each stop. They come in order, even if the shape doubles back."""
    totals, best = [], np.zeros(len(shape))
    for stop in stops:
        totals.append(best + np.hypot(shape[:, 0] - stop.x, shape[:, 1] - stop.y))
        best = np.minimum.accumulate(totals[-1])
    places = [len(shape) - 1]
    for total in reversed(totals):
        places.append(int(total[: places[-1] + 1].argmin()))
    return places[:0:-1]


def _stretches(ring: list[GuidePoint], near_a_street: Bools) -> list[list[GuidePoint]]:
    stretches, absence, size = [list[GuidePoint]()], 0.0, len(near_a_street)
    for before, point in zip(ring[:1] + ring, ring, strict=False):
        x, y, _ = point
        is_on_the_map = 0 <= x < size and 0 <= y < size
        if not (is_on_the_map and near_a_street[int(x), int(y)]):
            # One stop that no street comes near is no sign that the route has left.
            absence += 1 if is_on_the_map and not absence else math.dist(before[:2], (x, y))
            continue
        if absence > _LONGEST_ABSENCE_TILES and stretches[-1]:
            stretches.append([])
        stretches[-1].append(point)
        absence = 0
    # A route that begins on the map comes back to there.
    is_closed = math.dist(ring[0][:2], ring[-1][:2]) < _LONGEST_ABSENCE_TILES
    if is_closed and len(stretches) > 1 and stretches[0][0] is ring[0]:
        stretches[0] = stretches.pop() + stretches[0]
    return stretches


def _trimmed(stretch: list[GuidePoint]) -> list[GuidePoint]:
    at = [number for number, point in enumerate(stretch) if point.stop]
    return stretch[at[0] : at[-1] + 1] if at else []


def _share_beside(stretch: list[GuidePoint], other: list[GuidePoint]) -> float:
    here, there = (np.array([complex(*point[:2]) for point in each]) for each in (stretch, other))
    return float((abs(here[:, None] - there).min(1) < _SAME_CORRIDOR_TILES).mean())
