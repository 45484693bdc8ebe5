import pytest

from tests.support import MIDDLE, do, flat_world, flows_across, wait
from ttdlike.commands import catalogue as c
from ttdlike.commands.command import Plan
from ttdlike.world.state.regulations import Control
from ttdlike.world.state.tiles import TOWN


@pytest.mark.parametrize(
    ("cars_an_hour", "in_town", "set_by_a_player", "control"),
    [
        (700, True, False, Control.TOWN_SIGNALS),
        (100, True, False, Control.AUTO),
        (700, False, False, Control.AUTO),
        (700, True, True, Control.PRIORITY),
    ],
)
def test_a_town_puts_up_signals_at_its_busy_junctions_unless_a_player_has_set_them(
    cars_an_hour, in_town, set_by_a_player, control
):
    world = flat_world()
    for street in (((22, 30), (38, 30), "AVEN"), ((30, 22), (30, 38), "ROAD")):
        c.BuildRoad(*street).draft(plan := Plan(world, TOWN))
        plan.apply()
    world.tiles.zone[MIDDLE] = in_town
    if set_by_a_player:
        do(world, c.SetJunction(MIDDLE, "priority"))
    flows_across(world, cars_an_hour, cars_an_hour // 2, arm=8)
    wait(world, 300)
    assert world.tiles.regulation_at(MIDDLE).control == control
