"""The tools for traffic rules, the junction's window, and the view of lost time."""

from itertools import permutations

import pygame
import pytest
from msgspec.structs import replace

from tests.support import do, flat_world, hold_at_its_stop, label_at, line, road, shuttle, wait
from ttdlike.commands import catalogue as c
from ttdlike.content import prices
from ttdlike.ui.overlays.ghost import draw_plan
from ttdlike.ui.windows.map.junction import JunctionWindow
from ttdlike.ui.windows.transit.stop import StopWindow
from ttdlike.world.state.regulations import Access, Control, Major, Regulation

JUNCTION = 30, 30


def crossroads():
    world = flat_world(sandbox=False)
    road(world, (20, 30), (40, 30))
    road(world, (30, 26), (30, 34), type="ROAD")
    return world


def start(player, world):
    player.play(world)
    player.session.desktop.close_all()
    player.session.camera.zoom = 1.0
    player.session.look_at(JUNCTION)
    player.settle()
    return player


@pytest.fixture
def engineer(player):
    return start(player, crossroads())


@pytest.fixture
def held_up(player):
    """Line 1 has been waiting at long reds."""
    world = crossroads()
    do(world, c.BuildDepot((21, 31), "ELRD"))
    do(world, c.SetJunction(JUNCTION, "signals", cycle_seconds=120))
    line(world, [(23, 30), (37, 30)], 4)
    wait(world, 240)
    return start(player, world)


def rules_at(player, tile=JUNCTION):
    return player.world.tiles.regulation_at(tile)


def money(player):
    return player.world.companies.money.item(1)


def test_a_bus_lane_widens_its_street_and_is_one_step_to_undo(engineer):
    before = money(engineer)
    engineer.press(pygame.K_a)
    engineer.drag((27, 30), (33, 31))
    street = [(x, 30) for x in range(27, 34)]
    assert {rules_at(engineer, tile).access for tile in street} == {Access.BUS_LANE}
    assert {label_at(engineer.world, tile) for tile in street} == {"AVEW"}
    engineer.click("undo")
    assert not engineer.world.tiles.regulation.any() and money(engineer) == before
    assert label_at(engineer.world, (27, 30)) == "ELRD"


@pytest.mark.parametrize(
    ("command", "has_wires"),
    [
        (c.SetJunction(JUNCTION, "signals"), False),
        (c.SetAccess((27, 30), (33, 30), "transit_only"), False),
        (c.SetAccess((32, 27), (36, 27), "transit_only"), False),
        (c.SetAccess((27, 30), (33, 30), "bus_lane", widen=True), True),
        (c.BuildBridge((32, 33), (36, 33), "ELRD"), True),
    ],
)
def test_a_ghost_has_wires_only_where_the_road_changes(player, monkeypatch, command, has_wires):
    world = crossroads()
    do(world, c.BuildBridge((32, 27), (36, 27), "ELRD"))
    session, wires = start(player, world).session, []
    monkeypatch.setattr(pygame.draw, "aaline", lambda *wire: wires.append(wire))
    screen = pygame.Surface(session.camera.size)
    draw_plan(screen, session, session.plan(command))
    assert pygame.surfarray.array2d(screen).any() and bool(wires) == has_wires


def test_a_street_is_closed_inspected_and_opened_again(engineer):
    engineer.click("road", "transit_only")
    engineer.drag((30, 31), (30, 37))  # past the end of the street
    engineer.press(pygame.K_i)
    assert "Transit only" in engineer.session.tool.caption(engineer.session, (30.5, 34.5))
    assert "NE\N{EN DASH}SW road has" in engineer.session.tool.caption(engineer.session, JUNCTION)
    engineer.click("lift_access", (30, 34))
    assert [rules_at(engineer, (30, y)).access for y in (33, 34)] == [Access.TRANSIT_ONLY, 0]


def test_every_lever_of_the_junction_window(engineer):
    engineer.press(pygame.K_s)
    engineer.click((31, 30), "major_y")  # A near miss counts for the junction.
    assert rules_at(engineer) == Regulation(control=Control.PRIORITY, major=Major.Y)
    assert not engineer.widget("transit_first").action
    assert engineer.widget("control_signals").text.endswith(f"${prices.SIGNALS:,}")
    before = money(engineer)
    engineer.click("control_signals", "cycle_more", "transit_first", "actuated")
    assert rules_at(engineer) == Regulation(0, Control.SIGNALS, 0, True, False, 75)
    extras = 3 * prices.JUNCTION_CHANGE + prices.TRANSIT_DETECTORS
    assert before - money(engineer) == prices.SIGNALS + extras
    engineer.click("control_auto")
    assert rules_at(engineer) == Regulation()
    engineer.session.execute(c.RemoveRoad((30, 26), (30, 34)))
    assert engineer.texts(JunctionWindow) == ["Roads no longer meet here."]


def test_a_rivals_junction_opens_without_levers(player):
    world = flat_world()
    road(world, (20, 30), (40, 30), company=2)
    road(world, (30, 30), (30, 34), company=2, one_way=True)
    start(player, world).click(JUNCTION)
    assert player.widget("queue_ne") and not player.widget("control_signals")
    assert "Exit only" in player.texts(JunctionWindow)


def test_lost_time_leads_to_the_junction_and_offers_its_remedies(held_up):
    held_up.session.look_at((5, 5))
    held_up.press(pygame.K_v)
    held_up.click("view_lost_time", "bottleneck_1")
    assert held_up.session.tile_in_the_middle() == JUNCTION
    held_up.click("remedy_transit_first", "remedy_bus_lane", "remedy_junction")
    assert rules_at(held_up) == Regulation(Access.BUS_LANE, Control.SIGNALS, 0, True, False, 120)
    assert not held_up.widget("remedy_transit_first") and not held_up.widget("remedy_bus_lane")
    held_up.settle()
    assert held_up.widget("delay_ne").text != "0 s delay" == held_up.widget("delay_nw").text


def test_a_line_that_gives_way_is_offered_priority(player):
    world = crossroads()
    do(world, c.BuildDepot((21, 31), "ELRD"))
    do(world, c.SetJunction(JUNCTION, "priority", "y"))
    world.setup = replace(world.setup, sandbox=True)
    for ends in permutations([(30, 26), (30, 34)]):
        do(world, c.AddTraffic(*ends, 600))
    line(world, [(23, 30), (37, 30)], 2)
    wait(world, 240)
    start(player, world).press(pygame.K_v)
    player.click("view_lost_time", "remedy_priority")
    assert rules_at(player) == Regulation(control=Control.PRIORITY, major=Major.X)


def test_a_queue_for_a_stop_is_offered_no_bus_lane(player):
    world = shuttle()
    wait(world, 30)
    hold_at_its_stop(world, 1, 120)
    wait(world, 110)
    start(player, world).press(pygame.K_v)
    player.click("view_lost_time")
    assert not player.widget("remedy_bus_lane")
    player.click("remedy_stop")
    assert player.session.desktop.find(StopWindow)


def test_a_company_without_vehicles_loses_no_time(engineer):
    engineer.press(pygame.K_v)
    engineer.click("view_lost_time")
    assert engineer.widget("no_lost_time") and not engineer.widget("bottleneck_1")


def test_a_key_that_the_player_chose_is_not_taken_by_a_tool(engineer):
    engineer.session.host.settings.keys["pause"] = ("a",)
    engineer.press(pygame.K_a)
    assert engineer.session.paused and not engineer.session.tool


def test_a_new_game_may_drive_on_the_left(player):
    player.click("new_game", "size_less", "traffic_more", "start_game")
    assert player.world.setup.left_hand


def test_a_junctions_window_opens_clear_of_it_wherever_it_is_on_the_screen(engineer):
    engineer.press(pygame.K_s)
    for _ in range(3):
        engineer.click(JUNCTION)
        assert engineer.session.desktop.find(JunctionWindow)
        assert not engineer.session.desktop.covers(engineer.session.desktop.pointer)
        engineer.click("close")
        engineer.session.camera.pan(engineer.world.tiles, 200, -50)
        engineer.settle()
