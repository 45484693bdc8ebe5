"""What a town lacks, measured as its council would measure it before offering a contract."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np

from ttdlike.arrays import Bools, Ints
from ttdlike.content.buildings import Purpose
from ttdlike.content.contracts import BRIEFS, Need
from ttdlike.content.travel import Way
from ttdlike.geometry.scale import TILE
from ttdlike.queries.travel.demand import lately_let_down
from ttdlike.sim.citizens.destinations import Destinations
from ttdlike.sim.citizens.matches import expected_crowd, next_match
from ttdlike.sim.economy.contracts import fumes_and_service
from ttdlike.world import tallying
from ttdlike.world.clock import (
    MONTH_SECONDS,
    Period,
    day_of,
    month_number,
    period_of_day,
)
from ttdlike.world.contract_sites import are_within
from ttdlike.world.lookup import nearest_towns, town_populations
from ttdlike.world.state.tallies import Tally
from ttdlike.world.world import PLAYER, World

_FEWEST_LET_DOWN = 15
_FREE_MILLIS_A_TILE = 1_500
_JAMMED_KMH, _FLOWING_KMH = 9, 16
_MONTHS_TO_A_MATCH = range(18, 28)
_BAD_FUMES_PERCENT = 30  # of the population


class Finding(NamedTuple):
    place: int
    found: int  # see `content.contracts`
    amount: int
    reward: int
    extra_months: int = 0  # allowed beyond the usual day


def finding(world: World, town: int, need: Need) -> Finding | None:
    """The worst case of a need in a town, if there is one bad enough."""
    return _FINDERS[need](world, town)


def _riders_wanted(place: int, let_down: int, riding: int) -> Finding | None:
    """Those who ride already go there and back in a day. So must over half of the others."""
    if let_down < max(_FEWEST_LET_DOWN, riding):
        return None
    amount = round(2 * riding + let_down * 6 // 5, -1)
    return Finding(place, let_down, amount, 5_000 + 80 * let_down)


def _riding(world: World, place: int, radius: int) -> int:
    """How many made their last trip to or from a site by public transport."""
    citizens = world.citizens
    ids = np.flatnonzero(citizens.way == Way.TRANSIT.value)
    ends = np.stack([citizens.origin[ids], citizens.goal[ids]])
    return int(np.count_nonzero(are_within(world, ends, place, radius).any(0)))


def _let_down_at(world: World, town: int, buildings: Ints) -> Ints:
    """Each citizen's building, for those who lately gave up a trip to or from it."""
    ids = lately_let_down(world)
    theirs = buildings[ids]
    concerned = (world.citizens.unserved[ids] == world.buildings.place[theirs, None]).any(1)
    found: Ints = theirs[concerned & (world.buildings.town[theirs] == town)]
    return found


def _workplace(world: World, town: int, is_school: bool) -> Finding | None:
    room = world.cached(Destinations).room
    schools: Bools = room[Purpose.SCHOOL] + room[Purpose.COLLEGE] > 0
    missed = _let_down_at(world, town, world.citizens.work)
    if not len(missed := missed[schools[missed] == is_school]):
        return None
    counts = np.bincount(missed)
    place = world.buildings.place.item(counts.argmax())
    return _riders_wanted(place, int(counts.max()), _riding(world, place, 0))


def _estate(world: World, town: int) -> Finding | None:
    homes = world.buildings.place[_let_down_at(world, town, world.citizens.home)]
    if not len(homes):
        return None
    radius = BRIEFS[Need.ESTATE].radius
    place = _thickest(world, homes, np.ones(len(homes), int), radius)
    let_down = int(np.count_nonzero(are_within(world, homes, place, radius)))
    return _riders_wanted(place, let_down, _riding(world, place, radius))


def _night(world: World, town: int) -> Finding | None:
    day = day_of(world)
    dawn = month_number(world) // day.months * day.months
    night = range(dawn - day.months + day.night // MONTH_SECONDS, dawn)
    carried, stranded = tallying.totals(world, night, town)[[Tally.BY_TRANSIT, Tally.GIVEN_UP]]
    if stranded < max(_FEWEST_LET_DOWN, carried // 2):
        return None
    amount = int(carried + stranded // 2)
    return Finding(_centre(world, town), int(stranded), amount, int(4_000 + 120 * stranded))


def _match(world: World, town: int) -> Finding | None:
    """A third of the crowd, there and back. It is offered only while there is time to prepare."""
    if not (match := next_match(world, town)):
        return None
    if (match.kick_off - world.second) // MONTH_SECONDS not in _MONTHS_TO_A_MATCH:
        return None
    crowd = expected_crowd(world, town)
    amount = max(round(crowd * 2 // 3, -1), 10)
    return Finding(world.place_of(match.tile), crowd, amount, 5_000 + 40 * crowd)


def _jam(world: World, town: int) -> Finding | None:
    if period_of_day(world) != Period.RUSH:
        return None
    nodes, radius = world.nodes, BRIEFS[Need.JAM].radius
    ids = np.flatnonzero(nodes.flow.any(1) & (world.tiles.zone[nodes.x, nodes.y] != 0))
    ids = ids[nearest_towns(world, nodes.x[ids], nodes.y[ids]) == town]
    if not len(ids):
        return None
    places, flows = nodes.x[ids] * world.size + nodes.y[ids], nodes.flow[ids].astype(np.int64)
    lost = (flows * nodes.delay[ids]).sum(1)
    place = _thickest(world, places, lost, radius)
    there = are_within(world, places, place, radius)
    millis = _FREE_MILLIS_A_TILE + lost[there].sum() // flows[there].sum()
    if (kmh := int(TILE * 3_600 // millis)) > _JAMMED_KMH:
        return None
    reward = 10_000 + world.cached(town_populations).item(town)
    # Time to build, and then two rush hours to try in.
    return Finding(place, max(kmh, 1), _FLOWING_KMH, reward, 10)


def _fumes(world: World, town: int) -> Finding | None:
    """Rivals do not take this contract, so only the player's fumes lead to one."""
    fumes, _ = fumes_and_service(world, town, PLAYER)
    if 100 * fumes <= _BAD_FUMES_PERCENT * world.cached(town_populations)[town]:
        return None
    return Finding(_centre(world, town), fumes, round(fumes // 2, -1), 6_000 + 6 * fumes)


def _centre(world: World, town: int) -> int:
    return world.place_of(world.towns.tile(town))


def _thickest(world: World, places: Ints, weights: Ints, radius: int) -> int:
    """The heaviest of the places in the heaviest square of a grid."""
    x, y = np.divmod(places, world.size)
    side = 2 * radius + 1
    _, square = np.unique(x // side * world.size + y // side, return_inverse=True)
    inside = square == np.bincount(square, weights).argmax()
    each, index = np.unique(places[inside], return_inverse=True)
    return int(each[np.bincount(index, weights[inside]).argmax()])


_FINDERS: dict[Need, Callable[[World, int], Finding | None]] = {
    Need.SCHOOL: partial(_workplace, is_school=True),
    Need.WORKS: partial(_workplace, is_school=False),
    Need.ESTATE: _estate,
    Need.NIGHT: _night,
    Need.MATCH: _match,
    Need.JAM: _jam,
    Need.FUMES: _fumes,
}
