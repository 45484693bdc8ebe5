"""Picks a typical weekday from a timetable's calendar."""

from collections.abc import Mapping
from datetime import date

import numpy as np

from ttdlike.arrays import Ints
from ttdlike.cities.transit.gtfs.feed import Feed
from ttdlike.errors import GameError
from ttdlike.language import tr

_DAYS = "monday", "tuesday", "wednesday", "thursday", "friday"
_ADDED, _REMOVED = "1", "2"
# A calendar may claim to last for ever, so only this many days from each start are looked at.
_DAYS_TRIED, _MOST_DATES = 120, 2_000


def typical_weekday(feed: Feed, trips: Mapping[str, int]) -> tuple[date, set[str]]:
    """A date, and the services that run on it. `trips` counts each service's trips.

    It is the median of the weekdays with at least half the trips of the busiest. That passes over
    holidays, special events, and the thin ends of a calendar.
    """
    weeks, exceptions = {}, {}
    for service, start, end, *days in feed.rows(
        "calendar.txt", ("service_id", "start_date", "end_date", *_DAYS)
    ):
        if service in trips:
            if odd := set(days) - {"0", "1"}:
                raise feed.fault(
                    tr("a day of the week must be 0 or 1, not {text!r}", text=min(odd)[:20])
                )
            weeks[service] = _day(feed, start), _day(feed, end), np.array(days) == "1"
    for service, day, change in feed.rows(
        "calendar_dates.txt", ("service_id", "date", "exception_type")
    ):
        if service in trips:
            if change not in (_ADDED, _REMOVED):
                raise feed.fault(
                    tr("exception_type must be 1 or 2, not {text!r}", text=change[:20])
                )
            exceptions[service, _day(feed, day)] = change == _ADDED

    starts = {start for start, _, _ in weeks.values()}
    tried = {day for start in starts for day in range(start, start + _DAYS_TRIED)}
    dates = np.array(sorted(tried.union(day for _, day in exceptions)), int)
    dates = dates[_weekday(dates) < len(_DAYS)][-_MOST_DATES:]
    runs = {service: np.zeros(len(dates), bool) for service in trips}
    for service, (first, last, week) in weeks.items():
        runs[service] = (first <= dates) & (dates <= last) & week[_weekday(dates)]
    positions = {day: position for position, day in enumerate(dates.tolist())}
    for (service, ordinal), is_added in exceptions.items():
        if ordinal in positions:
            runs[service][positions[ordinal]] = is_added

    counts = sum((runs[service] * count for service, count in trips.items()), 0 * dates)
    if not counts.any():
        raise GameError(
            tr("{path}: none of its trips on this map runs on a weekday", path=feed.path)
        )
    usual = np.flatnonzero(2 * counts >= counts.max())
    chosen = usual[np.argsort(counts[usual], kind="stable")[len(usual) // 2]]
    return date.fromordinal(dates[chosen]), {service for service in runs if runs[service][chosen]}


def _weekday(ordinals: Ints) -> Ints:
    from_monday: Ints = (ordinals - 1) % 7
    return from_monday


def _day(feed: Feed, text: str) -> int:
    try:
        return date.fromisoformat(text).toordinal()
    except ValueError as error:
        raise feed.fault(tr("{text!r} is not a date such as 20240131", text=text[:20])) from error
