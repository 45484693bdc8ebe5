import numpy as np
import pytest

from ttdlike.sim.electric.resistor_network import ResistorNetwork
from ttdlike.sim.electric.supply import share_out

FEED_OHMS = 0.05


def chain(length, feeds, ring=False):
    """0.02 ohms from each node to the next."""
    starts = np.arange(length - (not ring))
    ends = np.stack([starts, (starts + 1) % length], 1)
    return ResistorNetwork(length, ends, np.full(len(ends), 0.02), np.array(feeds), FEED_OHMS)


def solved(resistors, loads, on=None):
    amps = np.zeros(len(resistors.section))
    amps[list(loads)] = list(loads.values())
    return resistors.solve(amps, np.array(on or [True] * len(resistors.feeds)))


def test_one_load_at_the_end_of_a_wire():
    # 200 A through 0.05 + 99 x 0.02 ohms.
    sag, supplied = solved(chain(100, [0]), {99: 200})
    assert (sag[0], sag[50], sag[99], supplied[0]) == pytest.approx((10, 210, 406, 200))


def test_a_load_between_two_feeds_divides_by_resistance():
    # 0.55 ohms one way and 1.55 the other: 210 A splits as 155 and 55.
    sag, supplied = solved(chain(101, [0, 100]), {25: 210})
    assert (*supplied, sag[25]) == pytest.approx((155, 55, 85.25))


def test_a_ring_feeds_both_ways():
    # Two halves of 1 ohm in parallel.
    assert solved(chain(100, [0], ring=True), {50: 100}).sag[50] == pytest.approx(55)


def test_a_tripped_feed_leaves_the_load_to_the_other():
    sag, supplied = solved(chain(101, [0, 100]), {25: 100}, on=[False, True])
    assert (*supplied, sag[25], sag[0]) == pytest.approx((0, 100, 155, 155))


def test_a_rectifier_takes_nothing_back():
    # The braking vehicle's 100 A all go to the other, over 1.6 ohms. The far feed adds 20 A.
    sag, supplied = solved(chain(101, [0, 100]), {10: -100, 90: 120})
    assert (*supplied, sag[90], sag[10]) == pytest.approx((0, 20, 5, -155))


def test_braking_feeds_only_what_its_own_section_can_use():
    ends = np.array([(0, 1), (1, 2), (3, 4)])
    resistors = ResistorNetwork(5, ends, np.full(3, 0.02), np.array([0, 3]), FEED_OHMS)
    amps, flow = share_out(
        resistors, np.array([1, 2, 4]), np.array([40, -100, 300]), np.ones(2, bool)
    )
    assert (*amps, *flow.supplied) == pytest.approx((40, -40, 300, 0, 300), abs=1e-6)


def test_a_vehicle_too_far_out_cuts_its_current():
    amps, flow = share_out(chain(100, [0]), np.array([99]), np.array([400]), np.ones(1, bool))
    assert (amps[0], flow.sag[99]) == pytest.approx((100, 203))


def dense(size, ends, ohms, feeds, loads):
    matrix = np.eye(size) * 1e-12
    for (a, b), resistance in zip(ends, ohms, strict=True):
        matrix[[a, b, a, b], [a, b, b, a]] += np.array([1, 1, -1, -1]) / resistance
    while True:
        sag = np.linalg.solve(
            matrix + np.diag(np.bincount(feeds, minlength=size) / FEED_OHMS), loads
        )
        if sag[feeds].min() >= -1e-9:
            return sag
        feeds = np.delete(feeds, sag[feeds].argmin())


@pytest.mark.parametrize("seed", range(12))
def test_random_networks_agree_with_a_dense_solution_and_energy_balances(seed):
    chance, side = np.random.default_rng(seed), 20
    nodes = np.arange(side * side).reshape(side, side)
    pairs = [(nodes[:-1], nodes[1:]), (nodes[:, :-1], nodes[:, 1:])]
    ends = np.concatenate([np.stack(pair, -1).reshape(-1, 2) for pair in pairs])
    ends = ends[chance.random(len(ends)) < chance.uniform(0.5, 1)]
    ohms, feeds = chance.uniform(0.01, 0.2, len(ends)), chance.choice(nodes.size, 12)
    resistors, on = (
        ResistorNetwork(nodes.size, ends, ohms, feeds, FEED_OHMS),
        chance.random(12) < 0.75,
    )
    at = chance.choice(np.flatnonzero(resistors.live(on)), 30)
    amps, (sag, supplied) = share_out(resistors, at, chance.integers(-200, 260, 30), on)

    loads = np.bincount(at, amps, nodes.size)
    assert sag == pytest.approx(dense(nodes.size, ends, ohms, feeds[on], loads), abs=1e-3)
    lost = (np.diff(sag[ends])[:, 0] ** 2 / ohms).sum() + (supplied**2).sum() * FEED_OHMS
    assert 600 * supplied.sum() == pytest.approx(amps @ (600 - sag[at]) + lost)
    assert supplied.sum() > 0 <= supplied.min() + 1e-6
