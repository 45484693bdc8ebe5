"""Lays the rigid sections of vehicles along their paths."""

from typing import NamedTuple

from ttdlike.arrays import Floats, Ints
from ttdlike.kernels import hot_kernel, inner
from ttdlike.queries.placing.paths import (
    Roads,
    Vector,
    clamped,
    direction,
    locate,
    moved,
    origin_of,
)

# Two points of the body stay on the path, each this share of its length from the middle. Below 0.35
# its ends swing into oncoming buses at a loop's neck; above 0.43 it cuts into the bus ahead.
_GUIDE_SHARE = 0.38
_NUDGE = 0.01  # along a shape, to find its direction


class Courses(NamedTuple):
    """For each vehicle. Distances are in metres, from the start of its path."""

    path: Ints
    nose: Floats
    centre: Floats
    aside: Floats  # to the right of its lane, at its centre
    veer: Floats  # the slope of its course across the lane
    sections: Floats  # [vehicle, number]: their lengths, and then zeros


class Bodies(NamedTuple):
    """[vehicle, the number of its section, ...]"""

    position: Floats
    heading: Floats
    middle: Floats  # metres along the path


@hot_kernel
def place_bodies(roads: Roads, lanes: Floats, courses: Courses, bodies: Bodies) -> None:
    """`lanes` holds evenly spaced points along every shape."""
    for vehicle in range(len(courses.path)):
        length = courses.sections[vehicle, 0]
        middle, guide = courses.nose[vehicle] - length / 2, length * _GUIDE_SHARE
        front = _point(roads, lanes, courses, vehicle, middle + guide)
        for number in range(courses.sections.shape[1]):
            if number and not courses.sections[vehicle, number]:
                break
            # The first section lies between two points of the path. Each of the others hangs from
            # a joint, with its axle on the path.
            length = courses.sections[vehicle, number]
            middle -= length / 2 if number else 0.0
            axle = _point(roads, lanes, courses, vehicle, middle - length * _GUIDE_SHARE)
            heading = direction(axle, front)
            if number:
                position = moved(front, heading, -length / 2)
            else:
                position = moved(axle, moved(front, axle, -1.0), 0.5)
            for axis in range(3):
                bodies.position[vehicle, number, axis] = position[axis]
                bodies.heading[vehicle, number, axis] = heading[axis]
            bodies.middle[vehicle, number] = middle
            front, middle = moved(position, heading, -length / 2), middle - length / 2


@inner
def _point(roads: Roads, lanes: Floats, courses: Courses, vehicle: int, metres: float) -> Vector:
    slot, fraction = locate(roads, courses.path[vehicle], metres)
    segment = courses.path[vehicle, slot]
    lane = lanes[roads.shape[segment]]
    point = moved(origin_of(roads, segment), _along(lane, fraction), 1.0)
    if not courses.aside[vehicle]:
        return point
    before, after = _along(lane, fraction - _NUDGE), _along(lane, fraction + _NUDGE)
    x, y, _ = direction((before[0], before[1], 0.0), (after[0], after[1], 0.0))
    aside = courses.aside[vehicle] + courses.veer[vehicle] * (metres - courses.centre[vehicle])
    return moved(point, (y, -x, 0.0), aside)


@inner
def _along(lane: Floats, fraction: float) -> Vector:
    position = clamped(fraction) * (len(lane) - 1)
    before = min(int(position), len(lane) - 2)
    start = lane[before, 0], lane[before, 1], lane[before, 2]
    end = lane[before + 1, 0], lane[before + 1, 1], lane[before + 1, 2]
    return moved(start, moved(end, start, -1.0), position - before)
