import pytest
from msgspec.structs import replace

from tests.support import do, refused, shuttle
from ttdlike.commands.transit.lines import CreateLine, ReplaceVehicles, SetVehicles
from ttdlike.content.models import LIFE, MODELS
from ttdlike.sim.economy import news
from ttdlike.sim.transit import fleet
from ttdlike.world.availability import models_on_sale, successor, usual_model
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


def with_models(world, **rows):
    """Each row is the bundled model that it is like, its year and its capacity."""
    for key, (like, year, capacity) in rows.items():
        model = replace(MODELS[KEYS.index(like)], year=year, capacity=capacity, last_year=0)
        world.models += (replace(model, key=key, name=key),)
    world.drop_caches()
    return world


def key_of(world, line):
    return world.models[world.lines.model[line]].key


def test_a_new_line_gets_the_newest_model_of_a_fitting_size():
    world = with_models(
        game(1993),
        fitting=("bus_square", 1985, 42),
        minibus=("bus_square", 1992, 4),
        giant=("bus_square", 1993, 400),
    )
    assert key_of(world, do(world, CreateLine((1, 2), "bus")).created) == "fitting"


def test_a_new_lorry_line_keeps_to_plain_roads():
    world = game(1993)
    world.models += (replace(MODELS[KEYS.index("lorry_modern")], year=1990, road_type="ELRD"),)
    assert usual_model(world, models_on_sale(world, "lorry")) == KEYS.index("lorry_modern")


def test_replacing_and_renewing_keep_a_line_s_room():
    sizes = {"right": (1990, 70), "small": (1992, 42), "huge": (1993, 170)}
    rows = {key: ("trolley_square", *row) for key, row in sizes.items()}
    replaced, renewed = (with_models(game(1993), **rows) for _ in range(2))
    do(replaced, ReplaceVehicles(1))
    fleet.renew(renewed, 1)
    assert key_of(replaced, 1) == key_of(renewed, 1) == "right"
    refused(replaced, ReplaceVehicles(1))


def test_a_line_of_minibuses_stays_one():
    world = with_models(game(1993), old=("bus_square", 1960, 8), new=("bus_square", 1970, 12))
    assert world.models[successor(world, len(MODELS))].key == "new"


def test_a_model_that_is_off_sale_and_has_no_match_gives_way_to_the_nearest():
    world = with_models(game(2005), giant=("bus_square", 1960, 300))
    world.models = (*MODELS, replace(world.models[-1], last_year=1970))
    assert KEYS[successor(world, len(MODELS))] == "bus_long"


def test_the_news_of_many_models_is_one_item_without_their_variants():
    world = with_models(game(1979), **{f"B{n}": ("bus_square", 1980, 70) for n in range(9)})
    world.models += (replace(world.models[-1], key="variant", variant_of="B8"),)
    world.millis = 12 * MONTH_SECONDS * 1000
    (told,) = [each.text for each in news.of_the_month(world) if "on sale" in each.text]
    assert told.endswith("models are on sale: the B0, the B1, the B2, the B3 and 5 more.")
