"""The planner against a search of every journey and every set of lines, on random networks."""

import random
from collections import defaultdict
from fractions import Fraction
from functools import cache
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ttdlike.sim.journeys import raptor
from ttdlike.sim.journeys.raptor import NO_JOURNEY, Goal, Network, Steps
from ttdlike.sim.journeys.rides import Offers, combine
from ttdlike.sim.journeys.walks import Catchments

STOPS = range(1, 8)
WALKING_A_TILE, A_CHANGE = 2 * 7_000, 30_000


def random_line(chance):
    """(board, alight, wait, ride, felt) for every ride of a line that goes round some stops."""
    stops, wait = chance.sample(STOPS, chance.randint(2, 4)), chance.randint(5_000, 120_000)
    runs = [chance.randint(10_000, 200_000) for _ in stops]
    crowding = chance.choice([0, 0, 30])
    return [
        (stops[a], stops[(a + n) % len(stops)], wait, ride, ride + ride * crowding // 100)
        for a in range(len(stops))
        for n in range(1, len(stops))
        if (ride := sum((runs * 2)[a : a + n]))
    ]


def random_case(seed):
    chance = random.Random(seed)
    lines = [random_line(chance) for _ in range(chance.randint(1, 6))]
    walks = {(stop, stop): 0 for stop in STOPS}
    walks |= {tuple(chance.sample(STOPS, 2)): chance.randint(1, 6) for _ in range(6)}
    access, egress = (
        {stop: chance.randint(0, 14) for stop in chance.sample(STOPS, chance.randint(1, 3))}
        for _ in range(2)
    )
    return lines, walks, access, egress, chance.randint(1, 4)


def planned(lines, walks, access, egress, most_rides):
    rows = [(b, a, n, *times) for n, line in enumerate(lines) for b, a, *times in line]
    offers = Offers(*np.array(sorted(rows, key=lambda row: (*row[:2], row[5]))).T.copy())
    starts, ends = np.array(sorted(walks)).T
    felts = np.array([A_CHANGE + walks[pair] * WALKING_A_TILE for pair in sorted(walks)])
    zeros = np.zeros(count := len(STOPS) + 1, int)
    changes = Steps(starts.searchsorted(np.arange(count + 1)), ends.copy(), felts, zeros)
    near = (np.array(list(each.items())) for each in (access, egress))
    legs, on_foot = np.zeros(10, np.int32), np.zeros(6, np.int32)
    rides = combine(offers, count)
    board = np.arange(count).repeat(np.diff(rides.first))
    columns = rides.alight[: len(board)], rides.felt[: len(board)], np.ones_like(board)
    # These stops have no places, so they are all put at the goal's.
    room = raptor.room_for_search(
        Catchments(*[zeros] * 3, np.zeros((0, 0, 0), np.uint8)), count, 11
    )
    trip = Network(raptor.by_ride(board, *columns, count), changes), Goal(0, 0, 0)
    felt = raptor.search(trip, room, *near, most_rides, NO_JOURNEY, legs, on_foot)
    return felt, legs[legs != 0].reshape(-1, 2).tolist(), on_foot.tolist()


def rides_by_brute_force(lines):
    offered = defaultdict(list)
    for board, alight, wait, _, felt in (ride for line in lines for ride in line):
        offered[board, alight].append((Fraction(1, wait), felt))
    return {
        ride: min(
            float((2 + sum(f * felt for f, felt in chosen)) / sum(f for f, _ in chosen))
            for size in range(len(offers))
            for chosen in combinations(offers, size + 1)
        )
        for ride, offers in offered.items()
    }


def best_by_brute_force(lines, walks, access, egress, most_rides):
    rides = rides_by_brute_force(lines)

    @cache
    def onward(stop, left, first):
        options = [NO_JOURNEY]
        for (board, alight), felt in rides.items() if left else ():
            if board == stop:
                options += (
                    [felt + egress[alight] * WALKING_A_TILE]
                    if alight in set(egress) - {first}
                    else []
                )
                options += [
                    felt + A_CHANGE + tiles * WALKING_A_TILE + onward(other, left - 1, first)
                    for (start, other), tiles in walks.items()
                    if start == alight
                ]
        return min(options)

    starts = (
        tiles * WALKING_A_TILE + onward(stop, most_rides, stop) for stop, tiles in access.items()
    )
    return min([NO_JOURNEY, *starts])


@given(st.integers(0, 2**32))
def test_its_answer_is_the_best_there_is_and_its_legs_add_up_to_it(seed):
    for case in map(random_case, range(seed, seed + 5)):
        lines, walks, access, egress, most_rides = case
        felt, legs, on_foot = planned(*case)
        # Each ride is rounded to a millisecond.
        assert felt == pytest.approx(best_by_brute_force(*case), abs=2, rel=0)
        assert bool(legs) == (felt < NO_JOURNEY) and len(legs) <= most_rides
        if legs:
            between = [walks[a[1], b[0]] for a, b in zip(legs, legs[1:], strict=False)]  # noqa: RUF007
            assert on_foot[: len(legs) + 1] == [access[legs[0][0]], *between, egress[legs[-1][1]]]
            riding = sum(rides_by_brute_force(lines)[tuple(leg)] for leg in legs)
            total = riding + sum(on_foot) * WALKING_A_TILE + len(between) * A_CHANGE
            assert felt == pytest.approx(total, abs=2, rel=0)


@given(st.integers(0, 2**32))
def test_adding_a_line_never_worsens_it(seed):
    lines, *rest = random_case(seed)
    felts = [planned(lines[:count], *rest)[0] for count in range(1, len(lines) + 1)]
    assert felts == sorted(felts, reverse=True)


def test_the_random_networks_have_journeys_of_several_rides_and_some_of_none():
    assert {len(planned(*random_case(seed))[1]) for seed in range(500)} >= {0, 1, 2, 3}


def test_two_lines_for_one_ride_halve_the_wait_but_a_slow_one_adds_nothing():
    quick, slow = [(1, 2, 60_000, 100_000, 100_000)], [(1, 2, 10_000, 400_000, 400_000)]
    rest = {(2, 2): 0}, {1: 0}, {2: 0}, 1
    assert planned([quick], *rest)[0] == planned([quick, slow], *rest)[0] == 220_000
    assert planned([quick, quick], *rest)[0] == 160_000
