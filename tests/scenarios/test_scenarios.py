"""Each bundled scenario is won by the script of its name, and lost by doing nothing."""

from pathlib import Path

import pytest

from tests.support import wait
from ttdlike.cli.script import run_script
from ttdlike.commands.catalogue import SetChances, SetRules
from ttdlike.folders import bundled
from ttdlike.persist.load import load
from ttdlike.sim.economy.goals import progress
from ttdlike.world.clock import MONTH_SECONDS

SCENARIOS = pytest.mark.parametrize(
    "path", sorted(bundled("saves").glob("[0-9]*")), ids=lambda p: p.stem
)


def play_to_the_end(world):
    while not world.scenario.outcome:
        wait(world, 10)
    return world.scenario.outcome


@SCENARIOS
def test_the_recorded_script_wins(path):
    world = load(path)
    with Path(__file__).with_name(f"{path.stem}.jsonl").open() as script:
        assert all(answer["ok"] for answer in run_script(world, script))
    assert play_to_the_end(world) == "won"


@SCENARIOS
@pytest.mark.parametrize("skipping", [True, pytest.param(False, marks=pytest.mark.long)])
def test_doing_nothing_loses(path, skipping):
    world = load(path)
    wait(world, 30)
    if skipping:
        world.millis = ((world.scenario.last_month + 1) * MONTH_SECONDS - 20) * 1000
    assert play_to_the_end(world) == "lost"
    assert not any(progress(world, goal) for goal in world.scenario.goals)


@pytest.mark.parametrize("command", [SetRules(power=True), SetChances("adult", car=0)])
def test_a_scenario_s_rules_cannot_be_changed_while_it_runs(command):
    world = load(bundled("saves") / "1_a_first_line.ttdlike")
    assert command.plan(world).reason == "The scenario sets the rules."
