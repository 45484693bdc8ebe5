import pytest
from msgspec.structs import replace

from tests.sim.electric.test_supply import long_line
from tests.support import do, shuttle, town_with_line, wait
from ttdlike.commands.company.set_fares import SetFares
from ttdlike.commands.company.set_rules import SetRules
from ttdlike.commands.transit.wiring import WireLine
from ttdlike.content.contracts import Stage
from ttdlike.queries.lines.health import problem_of
from ttdlike.queries.lines.voltage import shortage_of
from ttdlike.queries.travel import surveys
from ttdlike.ui.windows.company.fares import FaresWindow
from ttdlike.ui.windows.company.league import LeagueWindow
from ttdlike.ui.windows.town.council import CouncilWindow
from ttdlike.ui.windows.transit.line import LineWindow


def until_forecast(player):
    while player.session.desktop.find(FaresWindow).is_busy:
        player.app.frame(0)
    player.move((600, 300))


def open_line(player):
    player.session.desktop.open(LineWindow(player.session, 1))
    player.move((600, 300))


def test_the_slider_shows_the_likely_effect_and_only_the_button_charges_it(player):
    player.play(town_with_line(population=1_500))
    player.click("finances", "fares")
    slider, digest = player.widget("fare_slider"), player.world.digest()
    player.drag_points(*((slider.x_of(level), slider.rect.centery) for level in (100, 135)))
    until_forecast(player)
    assert player.widget("change_riders").text.startswith("-")
    assert player.widget("change_income").text.startswith("+")
    assert player.world.digest() == digest
    player.click("fare_more", "set_fares")
    assert player.world.companies.fare_percent[1] == 140
    assert not player.widget("set_fares").action


def test_a_fare_too_dear_is_a_reason_whose_remedy_is_the_fares_window(player):
    do(world := town_with_line(population=1_500), SetFares(300))
    wait(world, 120)
    player.play(world)
    player.click("gave_up")
    while surveys.are_busy(player.world):
        player.app.frame(0)
    player.move((600, 300))
    player.click("reason_too_dear", "remedy_lower_fares")
    assert player.widget("set_fares").text == "You charge 300%"


@pytest.mark.parametrize(
    ("clicks", "difficulty", "power", "money"),
    [
        ((), "normal", True, 100_000),
        (("easy",), "easy", False, 150_000),
        (("easy", "hard"), "hard", True, 70_000),
    ],
)
def test_a_new_game_has_its_difficulty_its_first_town_and_its_side(
    player, clicks, difficulty, power, money
):
    player.click("new_game", "size_less", *clicks, "population_more", "traffic_more")
    assert f"${money:,}" in player.widget("terms").text
    player.type("7")
    player.click("start_game")
    world, setup = player.world, player.world.setup
    assert (setup.difficulty, setup.power, world.companies.money[1]) == (difficulty, power, money)
    assert setup.responsive and setup.left_hand and 350 < world.population < 700


def test_the_offer_to_electrify_includes_a_substation_at_the_price_shown_and_is_undone(player):
    do(world := shuttle(kind="bus", type="ROAD"), SetRules(power=True))
    player.play(world)
    open_line(player)
    world, text = player.world, player.widget("electrify").text
    money = world.companies.money[1]
    player.click("electrify")
    assert text.endswith(f"with a substation: ${money - world.companies.money[1]:,}")
    assert not problem_of(world, 1) and abs(world.substations.x[1] - 14) <= 1
    assert not WireLine(1, substation=True).plan(world).cost
    player.click("undo")
    assert not world.substations.owner.any() and world.companies.money[1] == money


def test_the_status_bar_leads_to_an_offer_and_the_finances_to_the_league(player):
    world = town_with_line(population=500)
    world.setup = replace(world.setup, rivals=1)
    player.play(world)
    assert not player.widget("open_contracts")
    player.world.contracts.append(town=1, stage=Stage.OFFERED, amount=1, months=9, until=9)
    player.click("finances", "league_table")
    assert player.session.desktop.find(LeagueWindow)
    assert player.widget("open_contracts").text == "1 offer"
    player.click("open_contracts")
    assert player.session.desktop.find(CouncilWindow).town == 1


def test_a_line_that_is_short_of_power_offers_a_substation_at_its_weak_end(player):
    player.play(long_line(6, (3, 10)))
    player.watch(100)
    open_line(player)
    assert "Short of power" in player.widget("underpowered").text
    player.click("mend_underpowered")
    x, y = player.world.substations.tile(2)
    assert x > 57 and y > 14
    assert "1,200 A" in player.widget("substation_built").text
    player.watch(30)
    assert not shortage_of(player.world, 1)
