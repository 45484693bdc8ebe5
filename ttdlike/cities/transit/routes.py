"""Real routes as plain data, whether a timetable or the map gave them. Positions are in tiles."""

import re
from typing import NamedTuple

from ttdlike.arrays import Floats
from ttdlike.content.models import Kind


class RealStop(NamedTuple):
    name: str
    x: float
    y: float
    second: float | None = None  # of the day, on one trip of the timetable


class Run(NamedTuple):
    """One direction of a route."""

    stops: list[RealStop]
    shape: Floats | None = None  # rows of x and y


class Frequency(NamedTuple):
    """Departures an hour in one direction, in the order of `Period`."""

    rush: float
    day: float
    night: float


class Route(NamedTuple):
    number: str
    name: str
    kind: Kind
    colour: int | None  # 0xRRGGBB
    runs: list[Run]  # out, and perhaps back
    frequency: Frequency


def colour_of(text: str) -> int | None:
    found = re.fullmatch(r"#?([0-9a-fA-F]{6})", text.strip())
    return int(found[1], 16) if found else None


def goes_against(one: Run, other: Run) -> bool:
    """Whether the second run begins nearer to where the first ends, and ends nearer its start."""
    (ax, ay), (bx, by) = (
        (run.stops[-1].x - run.stops[0].x, run.stops[-1].y - run.stops[0].y) for run in (one, other)
    )
    return ax * bx + ay * by < 0


def in_natural_order(number: str) -> list[tuple[int, str]]:
    """A key that puts route 9 before route 10, and both before route A."""
    parts = re.findall(r"[0-9]+|[^0-9]+", number)
    return [(len(part) if "0" <= part[0] <= "9" else 100, part) for part in parts]
