"""The moment between a vehicle's drawing up and the opening of its doors."""

import pytest

from tests.support import do, shuttle, wait
from ttdlike.commands.land.demolish import Demolish
from ttdlike.commands.transit.lines import CloseLine
from ttdlike.persist.load import load
from ttdlike.persist.save import save
from ttdlike.world.invariants import check


def just_drawn_up():
    world = shuttle(1)
    while not world.vehicles.drawn_up[1]:
        wait(world, 0.1)
    return world


def test_a_game_saved_then_still_makes_the_call(tmp_path):
    save(world := just_drawn_up(), tmp_path / "doors.ttdlike")
    loaded = load(tmp_path / "doors.ttdlike")
    assert loaded.lines.stops_served[1] == 0
    for each in (world, loaded):
        wait(each, 1)
    assert loaded.lines.stops_served[1] == loaded.calls.departures.sum() == 1
    assert loaded.digest() == world.digest()


@pytest.mark.parametrize("edit", [CloseLine(1), Demolish((8, 9), (8, 9))])
def test_no_call_is_made_if_the_line_or_the_stop_goes_then(edit):
    do(world := just_drawn_up(), edit)
    check(world)
    wait(world, 1)
    assert not world.calls.departures.any() and not world.vehicles.drawn_up.any()
