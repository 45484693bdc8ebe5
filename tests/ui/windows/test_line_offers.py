"""What the one-click offers include, and what they own up to."""

from itertools import product

import pygame
import pytest
from msgspec.structs import replace

from tests.queries.lines.test_performance import logged
from tests.support import do, flat_world, line, put_building, road, shuttle, town_with_line
from ttdlike.commands.command import Refusal
from ttdlike.commands.company.set_rules import SetRules
from ttdlike.commands.transit.depots_and_stations import BuildDepot
from ttdlike.commands.transit.lines import CloseLine
from ttdlike.commands.transit.quotes import quote_for
from ttdlike.commands.transit.substations import BuildSubstation
from ttdlike.queries.lines.drafts import draft_of
from ttdlike.queries.lines.health import problem_of
from ttdlike.queries.lines.waypoints import route_of
from ttdlike.ui.windows.company.fares import _change
from ttdlike.ui.windows.transit.line import LineWindow
from ttdlike.ui.windows.transit.new_line import NewLineWindow
from ttdlike.world import tallying
from ttdlike.world.state.tallies import Tally
from ttdlike.world.state.tiles import Cover


def show(player, kind, subject):
    player.session.desktop.open(kind(player.session, subject))
    player.move((600, 300))


def built_up_street(world):
    road(world, (4, 3), (14, 3), type="ROAD")
    for tile in product(range(3, 16), range(2, 5)):
        if not world.tiles.road[tile]:
            put_building(world, tile, "cottage", 1)
    world.drop_caches()
    do(world, SetRules(power=True))
    return line(world, [(6, 3), (12, 3)])


def test_enter_builds_it_all_and_the_demolitions_are_told_first(player):
    world = flat_world(towns=1, population=300)
    do(world, CloseLine(built_up_street(world)))
    player.play(world)
    show(player, NewLineWindow, (1, 2))
    assert player.widget("catch").text.startswith("Demolishes: ")
    assert "Enter" in player.widget("build_all").text
    assert "Enter" not in player.widget("start_line").text
    player.press(pygame.K_RETURN)
    assert player.world.lines.owner[2] and not problem_of(player.world, 2)


def test_a_quote_takes_free_land_or_is_refused_when_the_council_allows_no_demolition():
    world = flat_world(towns=1, sandbox=False, population=300)
    route = route_of(world, built_up_street(world))
    world.setup = replace(world.setup, difficulty="normal")
    tallying.count(world, 1, 1, Tally.DEMOLISHED, 3)
    refused = quote_for(world, route, draft_of(world, route), 3)
    assert isinstance(refused, Refusal) and "council" in refused.reason
    world.tiles.cover[5, 2] = world.tiles.cover[14, 4] = Cover.GRASS
    world.drop_caches()
    quote = quote_for(world, route, draft_of(world, route), 3)
    assert {quote.build_depot.at, quote.build_substation.at} == {(5, 2), (14, 4)}


def test_the_buttons_keep_still_when_the_count_of_riders_arrives(player):
    player.play(world := town_with_line(population=500))
    player.session.desktop.open(window := NewLineWindow(player.session, world.lines.stop_list(1)))
    theme = player.session.desktop.theme
    counting = window.content().measure(theme)
    while window.is_busy:
        player.app.frame(0)
    assert player.widget("prospects") and window.content().measure(theme) == counting


@pytest.mark.parametrize(("amps", "substations"), [(400, 2), (1_200, 1)])
def test_a_second_line_gets_a_substation_unless_there_is_power_to_spare(player, amps, substations):
    do(world := shuttle(), SetRules(power=True))
    do(world, BuildSubstation((14, 10), amps))
    player.play(world)
    show(player, NewLineWindow, (1, 2))
    player.press(pygame.K_RETURN)
    assert player.world.lines.owner[2] and player.world.substations.owner.sum() == substations


def test_buying_a_substation_holds_back_the_warning_until_it_is_measured_or_undone(player):
    do(world := shuttle(), SetRules(power=True))
    do(world, BuildSubstation((14, 10)))
    world.substations.off_until[1] = 10
    player.play(world)
    show(player, LineWindow, 1)
    player.click("mend_underpowered")
    assert player.widget("substation_built") and not player.widget("mend_underpowered")
    player.click("undo")
    player.click("mend_underpowered")
    player.world.millis += 130_000
    player.world.substations.off_until[1] = 140
    player.move((600, 300))
    assert player.widget("mend_underpowered") and not player.widget("substation_built")


@pytest.mark.parametrize(("window", "subject"), [(LineWindow, 1), (NewLineWindow, (1, 2, 3))])
def test_a_line_that_runs_back_non_stop_says_so_and_is_mended(player, window, subject):
    road(world := flat_world(), (10, 20), (40, 20))
    road(world, (18, 20), (18, 24), (32, 24), (32, 20))
    do(world, BuildDepot((12, 21), "ELRD"))
    line(world, [(14, 20), (25, 24), (36, 20)])
    player.play(world)
    show(player, window, subject)
    assert "passes no stops" in player.widget("non_stop").text
    player.click("both_ways")
    assert not player.widget("non_stop")
    stops = player.world.lines.stop_list(1)
    assert getattr(player.session.desktop.find(window), "stops", stops) == [1, 2, 3, 2]


def test_the_list_of_lines_shows_every_warning_whole(player):
    world = logged(gaps=(5, 55), refused=2)
    world.calls.expected_run[3] = 90_000
    player.play(world)
    player.click("lines")
    label, theme = player.widget("warnings_1"), player.session.desktop.theme
    assert label.text == "Jammed, Overfull, Bunched"
    whole = theme.text(label.text, size=label.size, wrap=label.wrap)
    assert label.content_size(theme) == whole.size


def test_a_forecast_s_change_agrees_with_its_figures():
    texts = [
        getattr(each, "text", "") for each in _change("riders", "Riders", 102.4, 96.6, str).walk()
    ]
    assert [text for text in texts if text] == ["Riders", "102", "97", "-5%"]
