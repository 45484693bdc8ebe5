"""A good network carries the town, and a poor one does not."""

import json
from pathlib import Path

import numpy as np
import pytest

from tests import plain_player
from tests.scripts.plan_crawl import LINES
from tests.support import JamWatch, do, long_case, long_seeds, mean_kmh, sweep_case, wait
from ttdlike.cli.script import run_script
from ttdlike.commands.transit.lines import CloseLine
from ttdlike.persist.load import load
from ttdlike.world.invariants import check

SAVES = Path(__file__).parents[3] / "shared/networks"
LEVERS = Path(__file__).parents[1] / "scripts/crawl_20000.jsonl"
needs_saves = pytest.mark.skipif(
    not SAVES.is_dir(), reason="the reference networks are not beside the project"
)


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


@needs_saves
@pytest.mark.parametrize(
    ("name", "most_given_up"), [long_case("grid_3000", 0.12), sweep_case("grid_20000", 0.2)]
)
def test_the_reference_grids_carry_their_towns(name, most_given_up):
    assert_carries(load(SAVES / f"{name}.ttdlike"), most_given_up)


def rush_of(world):
    """The lines' speed and riders from 390 to 840 s, and what jams cost from the start."""
    jams, speeds = JamWatch(world), []
    for _ in range(39):
        wait(world, 10)
        jams.look()
    carried = world.lines.passengers[LINES].sum()
    for _ in range(45):
        speeds.append(mean_kmh(world, 10, LINES))
        jams.look()
    return np.mean(speeds), world.lines.passengers[LINES].sum() - carried, jams


def test_the_script_for_the_crawling_town_uses_only_levers_and_avenues():
    commands = map(json.loads, LEVERS.read_text().splitlines())
    used = {(command["do"], command.get("type")) for command in commands}
    assert used <= {("set_access", None), ("set_junction", None), ("convert_road", "AVEN")}


@needs_saves
@pytest.mark.long
def test_levers_get_the_crawling_town_s_lines_through_its_rush_without_losing_its_cars():
    untouched, world = (load(SAVES / "crawl_20000.ttdlike") for _ in range(2))
    with LEVERS.open() as script:
        assert all(answer["ok"] for answer in run_script(world, script))
    kmh, riders, jams = rush_of(world)
    assert kmh >= 15
    assert jams.share_of_cars_left < 0.01 and not jams.tows
    check(world)
    _, riders_before, _ = rush_of(untouched)
    assert riders > 1.5 * riders_before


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
