import io

import numpy as np
import pytest
from msgspec.structs import replace

from tests.support import do, flat_world, wait
from ttdlike.cli.script import run_script
from ttdlike.commands.land.demolish import Demolish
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
