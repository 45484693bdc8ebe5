"""Each bundled scenario gives its script three stars, and is lost by doing nothing.

`python -m tests.scenarios.check` plays the same games, and prints their figures.
"""

import pytest

from tests.scenarios import players
from tests.support import long_case, wait
from ttdlike.commands.catalogue import SetChances, SetRules
from ttdlike.content.campaign import CHAPTERS
from ttdlike.folders import bundled
from ttdlike.sim.economy.goals import progress
from ttdlike.world.clock import MONTH_SECONDS

FIRST = CHAPTERS[0].saves
LATER = players.NAMES[len(FIRST) :]


def figures(world):
    return {goal.measure: progress(world, goal) for goal in world.scenario.goals}


def test_the_campaign_lists_every_bundled_scenario():
    assert {path.stem for path in bundled("saves").glob("[0-9]*")} == {*players.NAMES}


@pytest.mark.parametrize("name", LATER)
def test_a_later_scenario_is_on_normal_and_takes_30_to_90_months(name):
    world = players.opened(name)
    assert world.setup.difficulty == "normal" and world.setup.power
    assert not world.scenario.is_race and 30 <= world.scenario.months <= 90


@pytest.mark.parametrize("name", [*FIRST, *map(long_case, LATER)])
def test_the_script_earns_three_stars(name):
    world = players.opened(name)
    assert not players.script(world, name)
    assert world.scenario.stars == 3, figures(world)


@pytest.mark.parametrize("name", FIRST)
def test_doing_nothing_gets_nowhere(name):
    world = players.opened(name)
    wait(world, 30)
    world.millis = ((world.scenario.last_month + 1) * MONTH_SECONDS - 20) * 1000
    players.nothing(world, name)
    assert world.scenario.outcome == "lost" and not any(figures(world).values())


@pytest.mark.long
@pytest.mark.parametrize("name", players.NAMES)
def test_doing_nothing_loses(name):
    players.nothing(world := players.opened(name), name)
    assert (world.scenario.outcome, world.scenario.stars) == ("lost", 0), figures(world)


@pytest.mark.long
@pytest.mark.parametrize("name", LATER)
def test_a_plain_grid_does_not_win(name):
    world = players.opened(name)
    had = world.lines.passengers.size
    players.grid(world, name)
    assert world.lines.passengers[had:].sum() > 1_000, "the grid should have been built and used"
    assert world.scenario.outcome == "lost", figures(world)


@pytest.mark.parametrize("command", [SetRules(power=True), SetChances("adult", car=0)])
def test_a_scenario_s_rules_cannot_be_changed_while_it_runs(command):
    world = players.opened("1_a_first_line")
    assert command.plan(world).reason == "The scenario sets the rules."
