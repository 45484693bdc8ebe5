import pytest
from msgspec.structs import replace

from tests.support import do, refused, shuttle
from ttdlike.commands.transit.lines import CreateLine, SetVehicles
from ttdlike.content.models import LIFE, MODELS
from ttdlike.sim.economy import news
from ttdlike.world.availability import models_on_sale, successor
from ttdlike.world.clock import MONTH_SECONDS

KEYS = [model.key for model in MODELS]


def game(year, difficulty="normal"):
    """Line 1 has three trolleybuses of 1950."""
    world = shuttle()
    world.setup = replace(world.setup, sandbox=False, year=year, difficulty=difficulty)
    world.lines.model[1] = world.vehicles.model[1:] = KEYS.index("trolley_classic")
    return world


def on_sale(world, kind="trolleybus"):
    return [world.models[index].key for index in models_on_sale(world, kind)]


def test_a_model_is_sold_to_the_end_of_its_last_year():
    assert "trolley_classic" in on_sale(game(1979))
    assert on_sale(game(1980)) == ["trolley_bendy", "trolley_square"]


def test_something_of_each_kind_is_always_on_sale():
    world = game(1930)
    assert all(models_on_sale(world, kind, ahead) for kind in LIFE for ahead in range(120))


def test_the_last_model_for_a_road_stays_on_sale():
    world = game(2050)
    world.models = tuple(replace(model, last_year=model.year + 1) for model in world.models)
    assert on_sale(world) == ["trolley_long", "battery_long"]


def test_only_a_game_with_no_difficulty_sells_an_old_model_by_name():
    order = CreateLine((1, 2), model="trolley_early")
    refused(game(2008), order)
    world = game(2008, "")
    line = do(world, order).created
    assert world.lines.model[line] == KEYS.index("trolley_early")
    assert "trolley_early" not in on_sale(world)


@pytest.mark.parametrize(
    ("year", "difficulty", "bought"),
    [
        (1979, "normal", "trolley_classic"),
        (1980, "normal", "trolley_square"),
        (1980, "", "trolley_classic"),
    ],
)
def test_a_line_whose_model_is_off_sale_buys_its_successor(year, difficulty, bought):
    world = game(year, difficulty)
    assert do(world, SetVehicles(1, 4)).cost == MODELS[KEYS.index(bought)].price
    assert [KEYS[n] for n in world.vehicles.model[1:]] == ["trolley_classic"] * 3 + [bought]


def test_a_rigid_tram_gives_way_to_a_jointed_one_when_there_is_no_other():
    old = KEYS.index("tram_classic")
    found = [KEYS[successor(game(year), old)] for year in (1969, 1970, 1995)]
    assert found == ["tram_classic", "tram_bendy", "tram_modern"]


def test_the_news_gives_a_year_s_notice():
    world, told = game(1978), []
    for month in range(1, 36):
        world.millis = month * MONTH_SECONDS * 1000
        told += [month for each in news.of_the_month(world) if "Heron T11" in each.text]
    assert told == [12]
