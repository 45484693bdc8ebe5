"""Adding a stop to a line that is running."""

import re
from collections import Counter

import pygame
from msgspec.structs import replace

from tests.support import do, label_at, ladder, road
from tests.ui.windows.test_line_windows import open_line
from ttdlike.commands.transit.build_stop import BuildStop
from ttdlike.queries.lines.health import problem_of
from ttdlike.queries.lines.waypoints import route_of, with_stop
from ttdlike.sim.lines.circuits import loop_without_depot

OFF_THE_WIRE = (30, 34)


def paying_ladder(money):
    world = ladder()
    world.setup = replace(world.setup, sandbox=False)
    world.companies.money[1] = money
    return world


def caption_at(player, tile):
    return player.session.tool.caption(player.session, (tile[0] + 0.5, tile[1] + 0.5))


def prices_in(caption):
    return [int(price.replace(",", "")) for price in re.findall(r"\$([\d,]+)", caption)]


def test_a_stop_off_the_wire_costs_what_was_shown_and_the_line_keeps_running(player):
    world = open_line(player, paying_ladder(50_000))
    player.click("add_stops")
    stop, wire = prices_in(caption_at(player, OFF_THE_WIRE))
    player.click(OFF_THE_WIRE)
    assert 5 in world.lines.stop_list(1) and not problem_of(world, 1)
    assert world.companies.money[1] == 50_000 - stop - wire
    assert caption_at(player, OFF_THE_WIRE).startswith("It calls at")
    player.press(pygame.K_z, pygame.KMOD_LCTRL)
    assert world.lines.stop_list(1) == [1, 2, 3, 4] and label_at(world, OFF_THE_WIRE) == "ROAD"


def test_nothing_is_built_unless_there_is_money_for_both_stop_and_wire(player):
    world = open_line(player, paying_ladder(50_000))
    player.click("add_stops")
    world.companies.money[1] = sum(prices_in(caption_at(player, OFF_THE_WIRE))) - 1
    before = world.digest()
    player.click(OFF_THE_WIRE)
    assert world.digest() == before and "afford" in player.session.messages.notices[-1].text


def test_a_new_stop_does_not_give_the_way_back_a_short_cut_past_the_others():
    world = ladder()
    road(world, (44, 30), (44, 36), (16, 36), (16, 30), type="ELRD")
    do(world, BuildStop((19, 36)))

    def calls(route):
        return Counter(hop.stop for hop in loop_without_depot(route.if_wired(world)) if hop.stop)

    route = route_of(world, 1)
    assert calls(route) - calls(route.through((5, *route.points)))
    assert not calls(route) - calls(with_stop(world, route, 5))
