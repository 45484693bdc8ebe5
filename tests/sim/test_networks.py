"""A good network carries the town, and a poor one does not."""

from pathlib import Path

import pytest

from tests import plain_player
from tests.support import do, long_case, long_seeds, sweep_case, wait
from ttdlike.commands.transit.lines import CloseLine
from ttdlike.persist.load import load
from ttdlike.world.invariants import check

SAVES = Path(__file__).parents[3] / "shared/networks"


def assert_carries(world, most_given_up):
    wait(world, 900)
    by_transit, given_up = plain_player.shares(world)
    assert by_transit >= 0.35 and given_up <= most_given_up
    # A small town cannot always fill a bus for every 8 tiles.
    if world.population > 10_000:
        assert world.lines.fares.sum() > world.lines.running_costs.sum()
    wait(world, 420)
    assert world.ages.ended.sum() > 0.85 * world.ages.rolled.sum()
    check(world)


@long_seeds(1, 2, 3)
@pytest.mark.parametrize(("population", "most_given_up"), [(3_000, 0.12), (20_000, 0.2)])
def test_a_plain_player_s_grid_carries_the_town(seed, population, most_given_up):
    assert_carries(plain_player.grid(population, seed), most_given_up)


@pytest.mark.skipif(not SAVES.is_dir(), reason="the reference networks are not beside the project")
@pytest.mark.parametrize(
    ("name", "most_given_up"), [long_case("grid_3000", 0.12), sweep_case("grid_20000", 0.2)]
)
def test_the_reference_grids_carry_their_towns(name, most_given_up):
    assert_carries(load(SAVES / f"{name}.ttdlike"), most_given_up)


@long_seeds(1, 2)
def test_the_share_is_earned_by_the_lines(seed):
    shares = []
    for every in (None, 2, 1):
        world = plain_player.grid(4_000, seed)
        for number in range(1, len(world.lines), every) if every else ():
            do(world, CloseLine(number))
        wait(world, 700)
        shares.append(plain_player.shares(world))
    (whole, _), (half, _), (none, given_up) = shares
    assert whole - 0.08 > half > none == 0 and given_up >= 0.35
