"""Whole games, played by script, against what the prices are meant to bring about."""

import io
import json
from functools import partial
from itertools import product

import numpy as np
import pytest
from msgspec.structs import replace

from tests import plain_player
from tests.support import do, long_seeds, road_types, two_quarters, wait
from ttdlike.cli.script import run_script
from ttdlike.commands.command import Plan
from ttdlike.commands.transit.substations import substation_near
from ttdlike.commands.transit.wiring import ElectrifyLine
from ttdlike.content.models import LIFE
from ttdlike.content.prices import STARTING_MONEY
from ttdlike.geometry.edges import tiles_apart
from ttdlike.persist.load import load
from ttdlike.persist.save import save
from ttdlike.queries.lines.voltage import shortage_of
from ttdlike.sim.economy.performance import performance_of
from ttdlike.sim.electric.grid import Grid
from ttdlike.world.clock import DAY, MONTHS_IN_A_DAY
from ttdlike.world.lookup import lines_of
from ttdlike.world.world import Setup
from ttdlike.worldgen.generate import Landscape, generate

ROADS = {"bus": "ROAD", "trolleybus": "ELRD", "tram": "TRAM"}


def play(world, *lines):
    answers = list(run_script(world, io.StringIO("\n".join(map(json.dumps, lines)))))
    assert [answer for answer in answers if not answer["ok"]] == []
    return answers


def high_street(world):
    """The straight tiles of the street that runs along x through the centre."""
    x, y = world.towns.tile(1)
    ends = [x, x]
    for side, step, piece in ((0, -1, 8), (1, 1, 2)):
        while world.tiles.road_at((ends[side], y)).pieces & piece:
            ends[side] += step
    return [(at, y) for at in range(*ends) if world.tiles.road_at((at, y)).pieces == 10]


def open_line(world, street, kind, vehicles, count=None, model=None):
    """With a stop every six tiles or so and, for trams, a depot to turn in at each end."""
    count = count or 2 + (street[-1][0] - street[0][0]) // 7
    stops = [street[round(at)] for at in np.linspace(2, len(street) - 3, count)]
    plain = [tile for tile in street if tile not in stops]
    sites = [(x, y + 1) for x, y in plain if len(set(world.tiles.corners((x, y + 1)))) == 1]
    depots = [sites[0], sites[-1]][: 1 + (kind == "tram")]
    play(
        world,
        {"do": "set_loan", "amount": 200_000},
        *({"do": "build_stop", "at": at} for at in stops),
        *({"do": "build_depot", "at": at, "type": ROADS[kind], "demolish": True} for at in depots),
        {
            "do": "create_line",
            "stops": list(range(1, count + 1)),
            "kind": kind,
            "vehicles": vehicles,
            "model": model,
        },
        {"do": "wire_line", "line": 1, "substation": True},
    )
    spare = min(200_000, world.companies.money[1] // 10_000 * 10_000)
    play(world, {"do": "set_loan", "amount": int(200_000 - spare)})


@long_seeds(1, 2, 3)
def test_a_sensible_first_line_repays_its_cost_in_about_half_an_hour(seed):
    world = generate(Setup(seed=seed), Landscape(), road_types())
    open_line(world, high_street(world), "trolleybus", 4)
    money = []
    for _ in range(6):
        money.append(play(world, {"do": "wait", "seconds": 300}, {"show": "summary"})[1]["money"])
    assert money[1] < STARTING_MONEY < money[5]


def test_a_line_to_nowhere_loses_money():
    world = generate(Setup(96), Landscape(towns=1, flat=True, population=500), road_types())
    play(world, {"do": "build_road", "from": [2, 2], "to": [22, 2], "type": "ROAD"})
    open_line(world, [(x, 2) for x in range(3, 22)], "trolleybus", 2)
    before, _, after = play(
        world, {"show": "summary"}, {"do": "wait", "seconds": 300}, {"show": "summary"}
    )
    assert after["money"] < before["money"] - 400


@long_seeds(1, 2, 3)
def test_on_normal_one_small_substation_runs_a_first_line(seed):
    world = on_normal(generate(Setup(seed=seed), Landscape(), road_types()))
    open_line(world, high_street(world), "trolleybus", 3)
    assert world.substations.limit[1:].tolist() == [400]
    for _ in range(60):
        wait(world, 10)
        assert not shortage_of(world, 1)


@long_seeds(1, 2, 3)
def test_on_normal_a_large_network_needs_its_substations_spread_out(seed, tmp_path):
    world = on_normal(plain_player.grid(10_000, seed))
    for line in lines_of(world, 1):
        do(world, ElectrifyLine(line, "trolley_classic"))
    save(world, tmp_path / "game")
    wired = list(map(world.tile_at, world.cached(Grid).places[1:].tolist()))
    (x, y), far = world.towns.tile(1), world.towns.radius.item(1) * 3 // 5
    speeds = []
    everywhere = list(product((x - far, x, x + far), (y - far, y, y + far)))
    on_one_side = [(x - far, y + far * step // 4) for step in range(-4, 5)]
    for amps, sites in ((3_000, [(x, y)]), (1_200, on_one_side), (1_200, everywhere)):
        world = load(tmp_path / "game")
        for site in sites:
            at = min(wired, key=partial(tiles_apart, site))
            do(world, substation_near(Plan(world, 1), wired, at, amps))
        wait(world, 420)
        speeds.append(performance_of(world, range(3, 7)).kmh)
    one, lopsided, spread = speeds
    assert one < 0.8 * spread and lopsided < 0.9 * spread


def on_normal(world, **changes):
    world.setup = replace(world.setup, difficulty="normal", power=True, responsive=True, **changes)
    world.drop_caches()
    return world


def gain_in_ten_years(world, kind, vehicles, model=None):
    """From one day's trading, less what was built and what the vehicles lose in value.

    It takes a whole day: the first year is mostly morning rush, which flatters large vehicles.
    """
    open_line(world, high_street(world), kind, vehicles, 2, model)
    months = play(world, {"do": "wait", "seconds": DAY}, {"show": "finances"})[1]["months"]
    total = {heading: sum(month[heading] for month in months) for heading in months[0]}
    trading = total["fares"] + total["running_costs"] + total["road_upkeep"]
    written_off = total["construction"] + total["vehicles"] * 10 // LIFE[kind]
    return trading * 10 * 12 // MONTHS_IN_A_DAY + written_off


def country_road(seed):
    return two_quarters(50, ["house"] * 9, ["works", "school", "shop"], seed=seed)


def hillside(seed, length=30, hill=7, flats=15):
    work = ["office", "works", "school", "shop"] * 2
    return two_quarters(length, ["flats"] * flats, work, hill=hill, seed=seed)


def long_climb(seed):
    return hillside(seed, 40, 9, 20)


def car_free_estate(seed):
    world = two_quarters(40, ["tower"] * 60, ["office", "office", "school", "hall"] * 10, seed=seed)
    ages = ("child", "teen", "young", "adult", "senior")
    play(world, *({"do": "set_chances", "age": a, "car": 0, "taxi": 0, "bike": 0} for a in ages))
    return world


# Each kind has the fleet that earns most there: of buses, of trolleybuses and of trams.
@pytest.mark.parametrize(
    ("rules", "best", "place", "fleets"),
    [
        ("released", "bus", country_road, (1, 1, 1)),
        ("released", "trolleybus", hillside, (2, 2, 1)),
        ("released", "tram", car_free_estate, (12, 11, 7)),
        ("normal", "bus", country_road, (1, 1, 1)),
        ("normal", "trolleybus", long_climb, (3, 3, 2)),
        ("normal", "tram", car_free_estate, (12, 11, 7)),
    ],
)
@long_seeds(1, 2, 3)
def test_each_kind_is_the_best_choice_somewhere(rules, best, place, fleets, seed):
    gains = {
        kind: gain_in_ten_years(
            on_normal(place(seed)) if rules == "normal" else place(seed), kind, fleet
        )
        for kind, fleet in zip(ROADS, fleets, strict=True)
    }
    assert max(gains, key=gains.get) == best
    assert gains[best] > 0


def old_town(seed):
    """A busy street in 2010, most of which may have no wire."""
    world = two_quarters(40, ["flats"] * 30, ["office", "works", "school", "shop"] * 3, seed=seed)
    world.tiles.district[18:] = world.districts.append(no_wires=1)
    return on_normal(world, year=2010)


@long_seeds(1, 2, 3)
def test_batteries_are_the_best_choice_where_wire_is_forbidden(seed):
    for kind in ("trolleybus", "tram"):
        with pytest.raises(AssertionError, match="wire"):
            open_line(world := old_town(seed), high_street(world), kind, 4, 2)
    diesel = gain_in_ten_years(old_town(seed), "bus", 4)
    battery = gain_in_ten_years(old_town(seed), "trolleybus", 4, "battery_rigid")
    assert battery > diesel > 0
