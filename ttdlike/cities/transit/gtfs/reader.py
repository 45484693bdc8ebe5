"""The bus, trolleybus and tram routes that a timetable runs on a map, on a typical weekday.

The two large tables are read once each, and only what is near the map is kept.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Collection
from datetime import date
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ttdlike.arrays import Floats, Ints
from ttdlike.cities.progress import Progress
from ttdlike.cities.transit.gtfs.feed import Feed, opened
from ttdlike.cities.transit.gtfs.weekday import typical_weekday
from ttdlike.cities.transit.routes import Frequency, RealStop, Route, Run, colour_of, goes_against
from ttdlike.content.models import Kind
from ttdlike.errors import GameError
from ttdlike.geometry.frame import Frame
from ttdlike.language import tr

# By route_type, with the extended types.
_KINDS: dict[int, Kind] = {
    **dict.fromkeys((0, 5, *range(900, 907)), "tram"),
    **dict.fromkeys((3, *range(700, 717)), "bus"),
    **dict.fromkeys((11, 800), "trolleybus"),
}
_HOURS = {
    "rush": (7, 8, 16, 17, 18),
    "day": (*range(9, 16), *range(19, 23)),
    "night": (23, *range(7)),
}
_MARGIN_TILES = 40  # stops this far off the map show where a route leaves it
_TRIP_DETAILS = "direction_id", "shape_id", "trip_headsign"
_NO_SERVICE = "1"  # as a pickup_type or a drop_off_type
_DAY_SECONDS = 24 * 3600


class Timetable(NamedTuple):
    day: date
    routes: list[Route]
    of_other_kinds: int  # routes that call on the map: coaches, trains and ferries
    not_that_day: int
    elsewhere: int


class _Heading(NamedTuple):
    """What riders know a route by. A timetable may list each of its variants as a route."""

    agency: str
    number: str
    kind: Kind | None


class _Trip(NamedTuple):
    route: str
    service: str
    direction: str
    shape: str
    headsign: str


class _Call(NamedTuple):
    sequence: float
    stop: str
    second: int | None


def read_timetable(path: Path, frame: Frame, progress: Progress) -> Timetable:
    with opened(path, progress) as feed:
        stops = _stops_near(feed, frame)
        headings, titles = _routes(feed)
        rows = feed.rows("trips.txt", ("trip_id", "route_id", "service_id"), _TRIP_DETAILS)
        trips = {trip: _Trip(*rest) for trip, *rest in rows if rest[0] in headings}
        calls, rough_times = _calls_at(feed, stops, trips)
        on_map = {key for key, stop in stops.items() if _is_within(frame, stop.x, stop.y)}
        here = [trip for trip in calls if any(call.stop in on_map for call in calls[trip])]
        calling = {headings[trips[trip].route] for trip in here}
        if not (here := [trip for trip in here if headings[trips[trip].route].kind]):
            raise GameError(
                tr("{path}: none of its buses, trolleybuses or trams calls on this map", path=path)
            )
        day, services = typical_weekday(feed, Counter(trips[trip].service for trip in here))
        here = [trip for trip in here if trips[trip].service in services]
        hourly = _departures(feed, {trip: _start(calls[trip], rough_times[trip]) for trip in here})
        by_route = defaultdict(list)
        for trip in here:
            by_route[headings[trips[trip].route]].append(trip)
        chosen = {
            heading: _usual_trips(own, trips, calls, hourly, stops)
            for heading, own in by_route.items()
        }
        shapes = _shapes(feed, {trips[t].shape for pair in chosen.values() for t in pair}, frame)

    routes = []
    for heading, pair in chosen.items():
        runs = [_run(calls[trip], stops, shapes.get(trips[trip].shape)) for trip in pair]
        each_hour = np.sum([hourly[trip] for trip in by_route[heading]], 0) / len(pair)
        frequency = Frequency(*(each_hour[list(hours)].mean() for hours in _HOURS.values()))
        number, name, colour = titles[trips[pair[0]].route]
        name = name or " - ".join(filter(None, {trips[t].headsign: 0 for t in pair[::-1]}))
        assert heading.kind
        routes.append(Route(number, name, heading.kind, colour, runs, frequency))
    others = sum(not heading.kind for heading in calling)
    elsewhere = len(set(headings.values()) - calling)
    return Timetable(day, routes, others, len(calling) - others - len(routes), elsewhere)


def check_timetable(
    path: Path | None, at: tuple[float, float] | None = None, size: int = 0
) -> None:
    """Refuse a wrong file, or one for another place, without reading its large tables."""
    if path:
        with opened(path) as feed:
            if at:  # The map may yet be turned any way.
                _stops_near(feed, Frame(*at, math.ceil(size * math.sqrt(2))))


def _is_within(frame: Frame, x: float, y: float, margin: int = 0) -> bool:
    return -margin <= min(x, y) and max(x, y) < frame.size + margin


def _stops_near(feed: Feed, frame: Frame) -> dict[str, RealStop]:
    stops, first = {}, None
    for key, lat, lon, name in feed.rows(
        "stops.txt", ("stop_id", "stop_lat", "stop_lon"), ("stop_name",)
    ):
        if lat and lon:  # The parts of a station need have no position.
            at = feed.number(lat, "stop_lat", 90), feed.number(lon, "stop_lon", 360)
            x, y = frame.to_tiles(*at)
            first = first or at
            if _is_within(frame, x, y, _MARGIN_TILES):
                stops[key] = RealStop(name, x, y)
    if not first:
        raise GameError(tr("{path}: the timetable has no stops", path=feed.path))
    if not any(_is_within(frame, stop.x, stop.y) for stop in stops.values()):
        place = "{:.3f},{:.3f}".format(*first)  # as it is typed, in every language
        raise GameError(
            tr(
                "{path}: the timetable is for another place: none of its stops is on this "
                "map. Its first is at {place}",
                path=feed.path,
                place=place,
            )
        )
    return stops


def _routes(feed: Feed) -> tuple[dict[str, _Heading], dict[str, tuple[str, str, int | None]]]:
    headings, titles = {}, {}
    details = "agency_id", "route_short_name", "route_long_name", "route_color"
    for key, sort, agency, number, name, colour in feed.rows(
        "routes.txt", ("route_id", "route_type"), details
    ):
        kind = _KINDS.get(int(feed.number(sort, "route_type")))
        headings[key] = _Heading(agency, number or name or key, kind)
        titles[key] = number, name if number or name else key, colour_of(colour)
    return headings, titles


def _calls_at(
    feed: Feed, stops: Collection[str], trips: Collection[str]
) -> tuple[dict[str, list[_Call]], dict[str, int]]:
    """Each trip's calls at these stops, and some time of it, since those calls may have none."""
    calls, times = defaultdict[str, list[_Call]](list), defaultdict[str, int](int)
    for trip, stop, sequence, leaves, arrives, on, off in feed.rows(
        "stop_times.txt",
        ("trip_id", "stop_id", "stop_sequence"),
        ("departure_time", "arrival_time", "pickup_type", "drop_off_type"),
    ):
        time = leaves or arrives
        if time and trip not in times and trip in trips:
            times[trip] = feed.seconds(time)
        if stop in stops and trip in trips and not on == off == _NO_SERVICE:
            second = feed.seconds(time) if time else None
            calls[trip].append(_Call(feed.number(sequence, "stop_sequence"), stop, second))
    for each in calls.values():
        each.sort(key=lambda call: call.sequence)
    return calls, times


def _start(calls: list[_Call], otherwise: int) -> int:
    return next((call.second for call in calls if call.second is not None), otherwise)


def _departures(feed: Feed, starts: dict[str, int]) -> dict[str, Ints]:
    """How often each trip is made in each hour. One with frequencies stands for many."""
    repeated = defaultdict[str, Ints](lambda: np.zeros(24, int))
    for trip, start, end, gap in feed.rows(
        "frequencies.txt", ("trip_id", "start_time", "end_time", "headway_secs")
    ):
        if trip in starts:
            if (seconds := int(feed.number(gap, "headway_secs"))) < 1:
                raise feed.fault(tr("headway_secs must be at least 1"))
            first = feed.seconds(start)
            leaving = np.arange(first, min(feed.seconds(end), first + _DAY_SECONDS), seconds)
            repeated[trip] += np.bincount(leaving // 3600 % 24, minlength=24)
    once = np.eye(24, dtype=int)
    return {trip: repeated.get(trip, once[start // 3600 % 24]) for trip, start in starts.items()}


def _usual_trips(
    own: list[str],
    trips: dict[str, _Trip],
    calls: dict[str, list[_Call]],
    hourly: dict[str, Ints],
    stops: dict[str, RealStop],
) -> list[str]:
    """A trip of the pattern of stops that makes most calls in a day, and likewise of a way back."""
    patterns = defaultdict(list)
    for trip in own:
        patterns[tuple(call.stop for call in calls[trip])].append(trip)
    ranked = sorted(patterns, key=lambda p: -len(p) * sum(hourly[t].sum() for t in patterns[p]))
    # A trip in the morning rush, if there is one, since its times are the ones to compare.
    out, *others = (max(patterns[p], key=lambda trip: hourly[trip][7:9].sum()) for p in ranked)

    def is_back(trip: str) -> bool:
        if len({trips[out].direction, trips[trip].direction} - {""}) == 2:
            return True
        return goes_against(_run(calls[out], stops), _run(calls[trip], stops))

    return [out, *filter(is_back, others)][:2]


def _run(calls: list[_Call], stops: dict[str, RealStop], shape: Floats | None = None) -> Run:
    return Run([stops[call.stop]._replace(second=call.second) for call in calls], shape)


def _shapes(feed: Feed, wanted: set[str], frame: Frame) -> dict[str, Floats]:
    points = defaultdict(list)
    for shape, sequence, lat, lon in feed.rows(
        "shapes.txt", ("shape_id", "shape_pt_sequence", "shape_pt_lat", "shape_pt_lon")
    ):
        if shape in wanted:
            at = feed.number(lat, "shape_pt_lat", 90), feed.number(lon, "shape_pt_lon", 360)
            points[shape].append((feed.number(sequence, "shape_pt_sequence"), *at))
    return {
        shape: np.column_stack(frame.to_tiles(*np.array(sorted(rows)).T[1:]))
        for shape, rows in points.items()
    }
