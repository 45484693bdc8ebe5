import pytest

from tests.support import MIDDLE, do, flat_world, flows_across, wait
from ttdlike.commands import catalogue as c
from ttdlike.commands.command import Plan
from ttdlike.world.regulations import Control
from ttdlike.world.tiles import TOWN


@pytest.mark.parametrize(
    ("cars_an_hour", "set_by_a_player", "control"),
    [(700, False, Control.TOWN_SIGNALS), (100, False, Control.AUTO), (700, True, Control.PRIORITY)],
)
def test_a_town_puts_up_signals_at_a_busy_junction_that_no_player_has_set(
    cars_an_hour, set_by_a_player, control
):
    world = flat_world()
    for street in (((22, 30), (38, 30), "AVEN"), ((30, 22), (30, 38), "ROAD")):
        c.BuildRoad(*street).draft(plan := Plan(world, TOWN))
        plan.apply()
    if set_by_a_player:
        do(world, c.SetJunction(MIDDLE, "priority"))
    flows_across(world, cars_an_hour, cars_an_hour // 2, arm=8)
    wait(world, 300)
    assert world.tiles.regulation_at(MIDDLE).control == control
