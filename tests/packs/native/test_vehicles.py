"""All that a `[[vehicle]]` table may say takes effect."""

import pytest

from tests.packs.native.authoring import colours_at, game_with, sheet, write_pack
from tests.queries.test_poles import PoleWatch, proving_ground
from tests.support import do, line, long_case, poses, refused, road, wait
from ttdlike.app.games import open_game
from ttdlike.app.refit import refit
from ttdlike.commands.history import History, Undo
from ttdlike.commands.transit.depots_and_stations import BuildDepot
from ttdlike.commands.transit.lines import ReplaceVehicles
from ttdlike.commands.transit.set_line import SetLine
from ttdlike.packs.check import check_pack
from ttdlike.packs.library import Library
from ttdlike.packs.slots import Slot
from ttdlike.persist.save import save
from ttdlike.world.availability import models_to_order
from ttdlike.world.clock import MONTH_SECONDS
from ttdlike.worldgen.editing import AgeVehicles

MINE = '[[vehicle]]\nkey = "mine"\nlike = "trolley_classic"\n'
LIVERIES = (
    MINE + 'liveries = ["Day", "Night", { name = "Fixed", colour = "#00ff00" }]',
    sheet("vehicle", "mine", "white", 8, 'mask = "white.png"'),
    sheet("vehicle", "mine", "magenta", 8, 'livery = "Night"'),
)


def running(pack, type="ELRD", **setup):
    world, library, _ = game_with(pack, sandbox=True, **setup)
    road(world, (4, 9), (24, 9), type=type)
    do(world, BuildDepot((6, 10), type))
    line(world, [(12, 9), (21, 9)], model="mine")
    wait(world, 15)
    return world, library


def worn(world, library):
    tile = tuple((poses(world).position[0, :2] // 20).astype(int).tolist())
    return colours_at(world, library, tile)


def test_a_line_wears_the_livery_that_is_chosen_for_it(tmp_path):
    world, library = running(write_pack(tmp_path / "pack", *LIVERIES))
    history = History(world)
    history.execute(SetLine(1, colour="#00ffff"))
    assert worn(world, library) == {"cyan"}
    history.execute(SetLine(1, livery="Night"))
    history.execute(SetLine(1, livery="Fixed"))
    assert worn(world, library) == {"lime"}
    history.execute(Undo())
    save(world, tmp_path / "map.ttdlike")
    assert worn(*open_game(tmp_path / "map.ttdlike")[:2]) == {"magenta"}
    assert refused(world, SetLine(1, livery="Red")).reason.endswith("It has: Day, Night, Fixed.")

    do(world, ReplaceVehicles(1, "trolley_early"))
    wait(world, 15)
    assert "magenta" not in worn(world, library)
    assert "only one" in refused(world, SetLine(1, livery="Night")).reason


def test_art_goes_by_the_year_of_purchase_by_the_calendar_and_by_the_zone(tmp_path):
    pack = write_pack(
        tmp_path,
        MINE,
        sheet("vehicle", "mine", "magenta", 8, "when = { built_before = 1955 }"),
        sheet("vehicle", "mine", "cyan", 8, "when = { year_from = 1961 }"),
        sheet("vehicle", "mine", "lime", 8, "zones = [3, 4]"),
    )
    world, library = running(pack, year=1960)
    assert worn(world, library) == set()
    do(world, AgeVehicles(1, 6))
    assert worn(world, library) == {"magenta"}
    world.millis += 12_000 * MONTH_SECONDS
    assert worn(world, library) == {"cyan"}
    world.tiles.zone[:] = 3
    assert worn(world, library) == {"lime"}


def test_each_of_five_sections_has_its_own_sheet(tmp_path):
    art = sheet("vehicle", "mine", "cyan", 8), sheet("vehicle", "mine_5", "lime", 8)
    world, library = running(write_pack(tmp_path, MINE + "lengths = [6, 5, 4, 5, 6]", *art))
    assert poses(world).sections.number.tolist() == [0, 1, 2, 3, 4]
    assert worn(world, library) == {"cyan", "lime"}


@pytest.mark.parametrize(
    ("year", "sold"), [(1959, False), (1960, True), (1970, True), (1971, False)]
)
def test_it_can_be_bought_only_in_its_years(tmp_path, year, sold):
    pack = write_pack(tmp_path, MINE + "year = 1960\nlast_year = 1970")
    world = game_with(pack, year=year).world
    assert ("mine" in [world.models[n].key for n in models_to_order(world, "trolleybus")]) == sold


def test_a_battery_takes_it_off_the_wire(tmp_path):
    world, _ = running(write_pack(tmp_path, MINE + "battery_kwh = 30"), type="ROAD")
    wait(world, 20)
    assert world.lines.stops_served[1] > 0
    assert 0 < world.vehicles.charge[1] < 30_000


@pytest.mark.parametrize(
    ("length", "height", "behind"),
    [(5.0, 3.8, -5.5), (7.5, 3.8, 5.5), long_case(5.9, 2, 5.5)],
)
def test_the_most_extreme_poles_that_are_accepted_hold_their_wires(
    tmp_path, length, height, behind
):
    poles = f"poles = {{ length = {length}, height = {height}, behind = {behind} }}"
    refit(world := proving_ground(), Library.of([write_pack(tmp_path, MINE + poles)]))
    line(world, [(12, 15), (15, 18), (18, 15), (15, 12)], 3, model="mine")
    # Poles at the very tail swing out past square in a turning loop.
    PoleWatch(world, length, least_trail=-3).drive(45)
    found = poses(world)
    offsets = found.poles().bases.mean(1) - found.position
    assert (offsets * found.heading).sum(1) == pytest.approx(-behind)
    assert (offsets**2).sum(1) == pytest.approx(behind**2 + height**2)


@pytest.mark.parametrize(
    ("table", "error"),
    [
        (MINE + "poles = { length = 4 }", "need a `length` of 5.2 or more"),
        (MINE + "poles = { behind = nan }", "on the roof, from -5.5 to 5.5"),
        (MINE + "poles = { section = 2 }", "no section 2"),
        (MINE + "poles = { lenght = 6 }", "lenght"),
        (MINE + 'liveries = ["A", " A"]', "the same name"),
        ('[[vehicle]]\nkey = "bus_early"\nbattery_kwh = 9', "`battery_kwh` is for trolleybuses"),
        ('[[vehicle]]\nkey = "taxi"\nliveries = ["A"]', "a taxi has no line"),
        (sheet("building", "house", "cyan", more='livery = "A"'), "`livery` is for a `vehicle`"),
    ],
)
def test_what_cannot_work_is_an_error(tmp_path, table, error):
    (found,) = check_pack(write_pack(tmp_path, table)).errors
    assert error in found


@pytest.mark.parametrize(
    ("table", "warning"),
    [
        (sheet("vehicle", "taxi", "cyan", 8, 'when = { ne = ["ROAD"] }'), "sheet by `ne`"),
        (sheet("trees", "conifer", "cyan", more="when = { built_from = 9 }"), "by `built_from`"),
        (sheet("trees", "conifer", "cyan", more='mask = "cyan.png"'), "`mask` has no effect"),
        (sheet("trees", "conifer", "cyan", more="when = { zones = [3, 1] }"), "can never hold"),
        (sheet("vehicle", "taxi", "cyan", 8, 'livery = "A"'), "not among the `liveries`"),
        (MINE + 'liveries = ["A", "B"]', "'A' and 'B' look the same"),
        (MINE + "year = 1990\nlast_year = 1980", "`last_year` is before `year`"),
        (MINE + MINE, "replaces an earlier vehicle"),
        ('[[vehicle]]\nkey = "taxi"\nprice = 5', "`price` has no effect on a taxi"),
        ('[[vehicle]]\nkey = "bus_early"\ndraw_poles = false', "`draw_poles` has no effect"),
        ('[[parameter]]\nkey = "idle"', "nothing depends on it"),
    ],
)
def test_what_would_have_no_effect_is_pointed_out(tmp_path, table, warning):
    problems = check_pack(write_pack(tmp_path, table))
    assert (problems.errors, [warning in each for each in problems.warnings]) == ([], [True])


def test_a_save_of_the_first_release_knows_its_pack_until_that_is_changed(tmp_path):
    tables = (
        '[[vehicle]]\nkey = "mine"\nlike = "trolley_bendy"\ncapacity = 99\ndraw_poles = false\n',
        '[[vehicle]]\nkey = "bus_classic"\nprice = 5\n',
    )
    for more, same in (("", True), ('liveries = ["A"]', False), ("capacity = 5", False)):
        slot = Slot.at(write_pack(tmp_path, *tables, more))
        assert slot.chosen(digest="c674b77402835022").is_as_chosen == same
