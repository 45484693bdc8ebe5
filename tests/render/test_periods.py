import numpy as np
import pytest
from PIL import Image

from tests.support import art, flat_world
from ttdlike.content.models import MODELS
from ttdlike.folders import bundled
from ttdlike.packs.graphics.variables import TileFacts
from ttdlike.packs.library import Library
from ttdlike.render.movers.wardrobe import Wardrobe
from ttdlike.render.photograph import photograph
from ttdlike.world.clock import new_years_day

YEARS = (1935, 1960, 1985, 1995, 2020)
REPAINT = """name = "Red houses"
[[sheet]]
group = "building"
for = "house"
file = "red.png"
cell = [8, 8]
anchor = [4, 4]
count = 4
zoom = 1
"""


def by_year(art, group, name):
    return [art.sheet(group, name, TileFacts(built_day=new_years_day(year))) for year in YEARS]


@pytest.mark.parametrize("packs", [[], [bundled("sprites") / "winter"]])
def test_each_period_has_its_own_buildings(packs):
    pictures = Library.of(packs).art()
    for kind in ("cottage", "house", "terrace", "flats", "tower", "shop", "office", "works"):
        assert len(set(by_year(pictures, "building", kind))) == len(YEARS), kind


@pytest.mark.parametrize(
    ("when", "repainted"),
    [("", YEARS), ("when = { built_from = 1970, built_before = 1990 }", (1985,))],
)
def test_a_pack_repaints_every_period_unless_it_names_years(tmp_path, when, repainted):
    Image.new("RGBA", (32, 8), "red").save(tmp_path / "red.png")
    (tmp_path / "pack.toml").write_text(REPAINT + when)
    sheets = by_year(Library.of([tmp_path]).art(), "building", "house")
    red = [sheet.cell(0).image.size == (8, 8) for sheet in sheets]
    assert red == [year in repainted for year in YEARS]


def test_a_building_is_drawn_by_its_own_year():
    world = flat_world(towns=1, year=1930, population=300)
    tile = world.tile_at(world.buildings.place.item(5))

    def picture():
        return photograph(world, art(), tile, 1, (100, 100)).get_buffer().raw

    old = picture()
    world.tiles.detail[tile] |= 10 << 7
    assert picture() == old
    world.tiles.detail[tile] += 70 << 7
    assert picture() != old


@pytest.mark.parametrize(("year", "looks"), [(1940, 1), (1952, 2), (1959, 1), (1965, 2)])
def test_a_new_look_of_car_spreads_over_twelve_years(year, looks):
    world, saloon = flat_world(year=year), [model.key for model in MODELS].index("car_classic")
    ids = world.vehicles.append(50, model=saloon) + np.arange(50)
    numbers, _ = (wardrobe := Wardrobe(world, art())).outfits(ids, 0 * ids, TileFacts())
    assert len({wardrobe.dresses[number].sheet for number in numbers}) == looks
