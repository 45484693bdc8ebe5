"""Decides which real routes could be lines of this map, and joins those that are alike on it."""

import math
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from ttdlike.arrays import Bools
from ttdlike.cities.summary import Summary
from ttdlike.cities.transit.guides import GuidePoint, guide_for, reach_of
from ttdlike.cities.transit.routes import Frequency, Route, in_natural_order
from ttdlike.cities.transit.stops import fitted_name
from ttdlike.commands.names import LONGEST_NAME
from ttdlike.content.models import Kind, kind_name
from ttdlike.geometry.scale import TILE
from ttdlike.language import tr, tr_as, translatable

ELSEWHERE = translatable("they have no stop on this map's streets")
SHORTEST_TILES = 20  # from end to end. People would walk anything less
_SAME_STOP_TILES = 6
_EXTRA_CALLS = 2  # which is one stop, each way
# Those that need wire or track have first claim on the streets.
_PRECEDENCE = "trolleybus", "tram", "bus"


class Candidate(NamedTuple):
    routes: list[Route]  # the most frequent first
    guide: list[GuidePoint]

    @property
    def kind(self) -> Kind:
        return self.routes[0].kind

    @property
    def frequency(self) -> Frequency:
        return Frequency(*np.sum([route.frequency for route in self.routes], 0).tolist())

    @property
    def name(self) -> str:
        """The route's number and name; the numbers, if it stands for several."""
        first, numbers = self.routes[0], {route.number or route.name for route in self.routes}
        if len(numbers) > 1:
            listed = sorted(numbers, key=in_natural_order)
            for shown in range(len(listed), 0, -1):
                more = f" +{len(listed) - shown}" * (shown < len(listed))
                if len(name := ", ".join(listed[:shown]) + more) <= LONGEST_NAME:
                    break
            return fitted_name(name)
        name = first.name or first.runs[0].stops[-1].name
        return fitted_name(name if name == first.number else f"{first.number} {name}")


def candidates_among(
    routes: list[Route], near_a_street: Mapping[Kind, Bools], summary: Summary
) -> list[Candidate]:
    """In the order in which they should be given room."""
    found = list[Candidate]()
    for route in sorted(routes, key=lambda route: -route.frequency.rush):
        if route.kind not in near_a_street:
            summary.leave_out(
                tr_as("transit", "routes"),
                1,
                tr("no {kind} is on sale in that year", kind=kind_name(route.kind)),
            )
        elif not route.frequency.rush:
            summary.leave_out(
                tr_as("transit", "routes"), 1, tr("they do not run in the rush hours")
            )
        elif not (guide := guide_for(route, near_a_street[route.kind])):
            summary.leave_out(tr_as("transit", "routes"), 1, tr(ELSEWHERE))
        elif reach_of(guide) < SHORTEST_TILES:
            metres = SHORTEST_TILES * TILE
            summary.leave_out(
                tr_as("transit", "routes"),
                1,
                tr("their stops on these streets span under {metres:g} m", metres=metres),
            )
        elif twin := next((each for each in found if _is_alike(each, route, guide)), None):
            twin.routes.append(route)
        else:
            found.append(Candidate([route], guide))
    return sorted(found, key=lambda each: (_PRECEDENCE.index(each.kind), -each.frequency.rush))


def _is_alike(candidate: Candidate, route: Route, guide: list[GuidePoint]) -> bool:
    """Whether a line would do for a route too: it makes all the route's calls, and few others."""
    if candidate.kind != route.kind or _calls_missed(candidate.guide, guide):
        return False
    is_namesake = route.number == candidate.routes[0].number != ""
    return is_namesake or _calls_missed(guide, candidate.guide) <= _EXTRA_CALLS


def _calls_missed(guide: list[GuidePoint], other: list[GuidePoint]) -> int:
    """How many of another route's calls are not near any of this one's."""
    stops = [point[:2] for point in guide if point.stop]
    calls = (point[:2] for point in other if point.stop)
    return sum(all(math.dist(call, stop) > _SAME_STOP_TILES for stop in stops) for call in calls)
