import io

import numpy as np
import pytest
from msgspec.structs import replace

from tests.support import do, flat_world, flow, line, road, two_quarters, wait
from ttdlike.actors.rivals import strategy
from ttdlike.cli.script import run_script
from ttdlike.commands import catalogue as c
from ttdlike.commands.land.demolish import Demolish
from ttdlike.content.contracts import Stage
from ttdlike.content.prices import STARTING_MONEY
from ttdlike.persist.load import load
from ttdlike.persist.save import save
from ttdlike.world.invariants import check


def town(rivals):
    world = flat_world(towns=1, sandbox=False)
    world.setup = replace(world.setup, rivals=rivals)
    return world


@pytest.mark.long
def test_rivals_build_lines_that_pay_and_a_loaded_game_plays_them_the_same(tmp_path):
    world = town(3)
    wait(world, 290)
    save(world, tmp_path / "game")
    twin = load(tmp_path / "game")
    for each in (world, twin):
        wait(each, 60)
    assert world.digest() == twin.digest()
    wait(world, 490)
    check(world)
    lines, statements = world.lines, world.statements
    assert set(lines.owner[lines.fares > 1_000]) == {2, 3, 4}
    assert lines.fares.sum() > 2 * lines.running_costs.sum()
    assert {world.models[model].kind for model in lines.model[1:]} == {"bus", "trolleybus"}
    for rival in world.rivals:
        booked = statements.amounts[statements.company == rival].sum()
        assert world.companies.money[rival] - world.companies.loan[rival] == STARTING_MONEY + booked


def test_a_rival_closes_a_line_that_is_cut_for_good():
    world = town(1)
    wait(world, 240)
    assert world.lines.owner[1] == 2
    world.stops.owner[:] = 1
    for stop in world.lines.stop_list(1)[1:]:
        do(world, Demolish(world.stops.tile(stop), world.stops.tile(stop)))
    wait(world, 60)
    assert not np.count_nonzero(world.lines.owner)


def test_a_script_cannot_play_for_a_rival():
    (answer,) = run_script(town(1), io.StringIO('{"do": "set_loan", "amount": 0, "company": 2}'))
    assert answer == {"ok": False, "error": "Company 2 is played by the computer."}


def street_with_a_rivals_line():
    world = flat_world()
    road(world, (4, 9), (40, 9), type="ROAD", company=2)
    do(world, c.BuildDepot((5, 10), "ROAD", company=2))
    line(world, [(8, 9), (36, 9)], 4, "bus", company=2)
    world.setup = replace(world.setup, rivals=1)
    return world


def review(world):
    """Give the rival its turn in a month in which it looks at fares and traffic."""
    world.millis += -world.millis % 240_000
    strategy.take_turn(world, 2)


def test_a_rival_undercuts_a_company_on_its_streets_but_only_so_far():
    world = street_with_a_rivals_line()
    review(world)
    assert world.companies.fare_percent[2] == 120
    line(world, [(9, 9), (35, 9)], 0, "bus")
    for ours, theirs in ((100, 80), (50, 60), (200, 120)):
        do(world, c.SetFares(ours))
        review(world)
        assert world.companies.fare_percent[2] == theirs
    assert "Company 2 has cut its fares to 60%" in world.news[-1].text


def test_a_rival_that_loses_time_giving_way_takes_priority():
    world = street_with_a_rivals_line()
    road(world, (22, 3), (22, 15), type="AVEN", company=2)
    for ends in (((22, 3), (22, 15)), ((22, 15), (22, 3))):
        flow(world, *ends, 1_800)
    wait(world, 500)
    assert world.tiles.regulation_at((22, 9)).major.name == "X"


@pytest.mark.long
def test_a_rival_takes_a_contract_that_the_player_leaves_and_meets_it():
    homes = (["tower"] * 4 + ["park"] * 6) * 4  # with the towers near enough to the street
    world = two_quarters(40, homes, ["school", "works", "works", "office"])
    wait(world, 740)
    assert world.contracts.stage[1] == Stage.OFFERED
    world.setup = replace(world.setup, rivals=1)
    wait(world, 1_800)
    contracts = world.contracts
    assert (contracts.company[1], contracts.stage[1]) == (2, Stage.MET)
