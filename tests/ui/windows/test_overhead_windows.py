import numpy as np
import pygame

from tests.support import do, label_at, shuttle, wait
from ttdlike.commands.company.set_rules import SetRules
from ttdlike.commands.land.demolish import Demolish
from ttdlike.commands.roads.convert_road import ConvertRoad
from ttdlike.render import plan_view
from ttdlike.ui.subjects import Subject
from ttdlike.ui.windows.transit.line import LineWindow
from ttdlike.ui.windows.transit.line_panels import remedies


def test_a_running_diesel_line_becomes_a_trolleybus_line_in_three_inputs(player):
    diesel = shuttle(kind="bus", type="ROAD")
    wait(diesel, 40)
    player.play(diesel)
    player.press(pygame.K_F6)
    player.click("line_1", "electrify")
    wait(player.world, 80)
    running = player.world.vehicles.model[player.world.vehicles.on_road()]
    assert [player.world.models[model].kind for model in running] == ["trolleybus"] * 3
    assert label_at(player.world, (6, 10)) == "ELRD"


def test_pointing_at_the_offer_to_electrify_shows_a_ghost_of_the_wire(player, monkeypatch):
    ghosts = []
    monkeypatch.setattr(remedies, "draw_plan", lambda _, __, plan: ghosts.append(plan))
    player.play(shuttle(kind="bus", type="ROAD"))
    player.press(pygame.K_F6)
    player.click("line_1")
    assert not ghosts
    player.move(player.point_of("electrify"))
    assert (6, 10) in ghosts[-1].tiles


def test_a_click_on_a_warning_goes_to_the_gap_and_offers_the_remedies(player):
    world = shuttle()
    do(world, ConvertRoad((22, 9), (22, 9), "ROAD"))
    do(world, SetRules(power=True))
    player.play(world)
    player.click("line_problem")
    assert player.session.tile_in_the_middle() == (22, 9)
    assert "with a substation" in player.widget("wire_line").text
    player.click("wire_line")
    assert player.widget("line_problem") is None
    do(player.world, Demolish(*[player.world.substations.tile(1)] * 2))
    player.move((600, 300))
    player.click("build_substation", (22, 10))
    assert player.widget("line_problem") is None
    player.session.desktop.find(LineWindow).close()
    player.click((22, 10), "rebuild_1200")
    substations = player.world.substations
    assert substations.limit[substations.owner == 1].tolist() == [1_200]


def open_a_running_vehicle(player):
    world = shuttle(1)
    wait(world, 30)
    player.play(world)
    player.session.asked_for = Subject("vehicle", 1)
    player.app.frame(0)


def test_the_plan_view_shows_the_roots_only_when_asked(player):
    open_a_running_vehicle(player)

    def chosen_roots():
        plan = pygame.display.get_surface().subsurface(player.widget("plan").rect)
        return (abs(pygame.surfarray.array3d(plan) - np.array(plan_view.CHOSEN)).max(2) < 6).sum()

    assert chosen_roots() == 0
    player.click("solver")
    assert chosen_roots() > 10


def test_the_camera_follows_a_vehicle_until_it_is_panned(player):
    open_a_running_vehicle(player)
    player.click("follow")
    first = player.session.tile_in_the_middle()
    player.watch(8)
    assert player.session.tile_in_the_middle()[0] > first[0] + 2
    player.drag_points((900, 300), (950, 300), button=3)
    assert not player.session.following
