"""Signals, priority, bus lanes and transit-only streets: setting them, and keeping them."""

import numpy as np
import pytest

from tests.support import (
    crossings,
    do,
    edited_types,
    flat_world,
    label_at,
    line,
    refused,
    road,
    shuttle,
    wait,
)
from ttdlike.actors.town_streets import repaving
from ttdlike.app.refit import refit
from ttdlike.commands import catalogue as c
from ttdlike.commands.history import History, Redo, Undo
from ttdlike.content import prices
from ttdlike.packs.library import Library
from ttdlike.queries.lines.health import problem_of
from ttdlike.world.invariants import check
from ttdlike.world.state.regulations import Access, Control, Major, Regulation
from ttdlike.world.state.tiles import TOWN

WEST, JUNCTION, EAST = (4, 9), (12, 9), (20, 9)
STREET = [(x, 9) for x in range(4, 21)]
BUS_LANE, CLOSED = c.SetAccess(WEST, EAST, "bus_lane"), c.SetAccess(WEST, EAST, "transit_only")
TOWN_SIGNALS = Regulation(control=Control.TOWN_SIGNALS, actuated=True)


def crossroads(type="AVEW", across="ROAD", **options):
    world = flat_world(**options)
    road(world, WEST, EAST, type=type)
    road(world, (12, 5), (12, 13), type=across)
    return world


def accesses(world, tiles=STREET):
    return {world.tiles.regulation_at(tile).access for tile in tiles}


def rewrite(world, tile, **fields):
    world.tiles.put(tile, world.tiles.get(tile)._replace(**fields))
    world.drop_caches()


def give_to(world, owner, tiles):
    for tile in tiles:
        rewrite(world, tile, road=world.tiles.road_at(tile)._replace(owner=owner))


def test_signals_are_paid_for_once_and_retimed_cheaply():
    world = crossroads()
    steps = [
        (c.SetJunction(JUNCTION, "priority", "y"), prices.JUNCTION_CHANGE),
        (c.SetJunction(JUNCTION, "signals"), prices.SIGNALS),
        (c.SetJunction(JUNCTION, "signals"), 0),
        (
            c.SetJunction(JUNCTION, "signals", "x", 90, transit_first=True, actuated=True),
            prices.JUNCTION_CHANGE + prices.TRANSIT_DETECTORS,
        ),
    ]
    assert [do(world, command).cost for command, _ in steps] == [cost for _, cost in steps]
    rules = world.tiles.regulation_at(JUNCTION)
    assert rules == Regulation(Access.ALL, Control.SIGNALS, Major.X, True, True, 90)
    assert c.SetJunction.restating(JUNCTION, rules) == steps[-1][0]
    assert do(world, c.SetJunction(JUNCTION, "auto")).cost == 0
    assert not world.tiles.regulation.any()


def test_a_towns_signals_stay_under_auto_and_are_cheap_to_take_over():
    rewrite(world := crossroads(), JUNCTION, regulation=TOWN_SIGNALS)
    assert not do(world, c.SetJunction(JUNCTION, "auto")).tiles
    assert do(world, c.SetJunction(JUNCTION, "signals")).cost == prices.JUNCTION_CHANGE
    assert world.tiles.regulation_at(JUNCTION) == Regulation(control=Control.SIGNALS)


@pytest.mark.parametrize(
    ("command", "words"),
    [
        (c.SetJunction((8, 9), "signals"), "not a junction"),
        (c.SetJunction((-1, 9), "signals"), "off the map"),
        (c.SetJunction(JUNCTION, "signals", cycle_seconds=19), "20 to 240"),
        (c.SetJunction(JUNCTION, "signals", cycle_seconds=241), "20 to 240"),
        (c.SetJunction(JUNCTION, "priority", transit_first=True), "Only signals"),
        (c.SetJunction(JUNCTION, "signals", company=2), "belongs to company 1"),
        (c.SetAccess(WEST, EAST, "bus_lane", company=2), "belongs to company 1"),
        (c.SetAccess(JUNCTION, JUNCTION, "transit_only", company=2), "belongs to company 1"),
        (c.SetAccess(WEST, (12, 5), "transit_only"), "diagonally"),
        (c.SetAccess(WEST, (21, 9), "transit_only"), "no road"),
        (c.SetAccess((30, 30), (30, 30), "all"), "no road"),
        (c.SetAccess((12, 5), (12, 13), "bus_lane"), "Convert this to avenue"),
    ],
)
def test_refusals(command, words):
    assert words in refused(crossroads(), command).reason


@pytest.mark.parametrize(("type", "one_way"), [("HWAY", True), ("TRAM", False)])
def test_no_bus_lane_fits_a_highway_or_a_tram_street(type, one_way):
    road(world := flat_world(), WEST, EAST, type=type, one_way=one_way)
    assert "cannot be widened" in refused(world, c.SetAccess(WEST, EAST, "bus_lane", True)).reason


def test_a_towns_road_may_be_regulated_and_stays_the_towns():
    give_to(world := crossroads(), TOWN, STREET)
    assert do(world, BUS_LANE).cost == len(STREET) * prices.BUS_LANE_TILE
    do(world, c.SetJunction(JUNCTION, "signals"))
    assert accesses(world) == {Access.BUS_LANE}
    assert {world.tiles.road_at(tile).owner for tile in STREET} == {TOWN}
    assert do(world, BUS_LANE).cost == 0


def test_a_bend_is_marked_on_its_own():
    road(world := flat_world(), WEST, EAST, (20, 14), type="AVEN")
    assert list(do(world, c.SetAccess(EAST, EAST, "bus_lane")).tiles) == [EAST]


def test_a_junction_that_is_narrow_or_a_rivals_is_passed_over():
    world = crossroads("AVEN", across="TRAM")
    do(world, BUS_LANE)
    assert accesses(world, [JUNCTION]) == {Access.ALL}
    give_to(world, 2, [JUNCTION])
    do(world, CLOSED)
    assert accesses(world, [JUNCTION]) == {Access.ALL}
    assert accesses(world, set(STREET) - {JUNCTION}) == {Access.TRANSIT_ONLY}


def test_lifting_one_street_spares_the_junction_of_another():
    world = crossroads(across="AVEN")
    for access in ("bus_lane", "all"):
        do(world, BUS_LANE)
        do(world, c.SetAccess((12, 5), (12, 13), access))
    assert accesses(world) == {Access.BUS_LANE}
    do(world, c.SetAccess(WEST, EAST, "all"))
    assert not world.tiles.regulation.any()


def test_both_ends_of_a_span_agree_and_the_road_beneath_is_spared():
    world, heads = crossings(), [(9, 9), (12, 9)]
    assert do(world, c.SetAccess((12, 9), (12, 9), "transit_only")).cost == (
        4 * prices.TRANSIT_ONLY_TILE
    )
    assert accesses(world, heads) == {Access.TRANSIT_ONLY}
    do(world, c.SetAccess((4, 9), (33, 9), "bus_lane", widen=True))
    assert accesses(world, [*heads, (16, 9), (22, 9), (26, 9), (29, 9)]) == {Access.BUS_LANE}
    assert accesses(world, [(10, 9), (11, 9), (19, 9)]) == {Access.ALL}
    do(world, c.ConvertRoad((9, 9), (9, 9), "ELRD"))
    assert accesses(world, heads) == {Access.ALL}
    assert "one of its ends" in refused(world, c.SetAccess((27, 9), (28, 9), "all")).reason
    check(world)


def test_a_bridge_from_a_closed_street_is_closed_too():
    do(world := crossroads(), CLOSED)
    do(world, c.BuildBridge(EAST, (24, 9), "AVEW"))
    assert accesses(world, [EAST, (24, 9)]) == {Access.TRANSIT_ONLY}


@pytest.mark.parametrize(
    "command",
    [
        c.BuildStop((8, 9)),
        c.BuildDepot((8, 10), "ELRD"),
        c.BuildRoad((8, 9), (8, 13), "ELRD"),
        c.BuildRoad((8, 5), (8, 13), "TRAM"),
        c.BuildRoad((8, 5), (8, 13), "HWAY", one_way=True),
        c.BuildRoad(WEST, EAST, "ELRD"),
        c.ConvertRoad(WEST, EAST, "AVEW"),
        c.RemoveRoad(JUNCTION, (12, 13)),
    ],
)
def test_other_building_keeps_the_rules(command):
    do(world := crossroads("AVEN"), BUS_LANE)
    do(world, c.SetJunction(JUNCTION, "signals", transit_first=True))
    before = world.tiles.regulation.copy()
    assert not do(world, command).side_effects
    assert (world.tiles.regulation == before).all()


@pytest.mark.parametrize(
    ("command", "left", "notes"),
    [
        (
            c.ConvertRoad(WEST, EAST, "ELRD"),
            Regulation(control=Control.SIGNALS),
            ["Lowers a speed limit to 60 km/h", "Removes a bus lane"],
        ),
        (c.RemoveRoad((12, 5), (12, 13)), Regulation(Access.BUS_LANE), ["Removes traffic signals"]),
        (c.Demolish(JUNCTION, JUNCTION), Regulation(), []),
    ],
)
def test_a_road_loses_what_it_cannot_hold_and_undo_brings_that_back(command, left, notes):
    history = History(world := crossroads())
    do(world, BUS_LANE)
    do(world, c.SetJunction(JUNCTION, "signals"))
    before = world.tiles.regulation.copy()
    assert history.execute(command).side_effects == notes
    assert world.tiles.regulation_at(JUNCTION) == left
    history.execute(Undo())
    assert (world.tiles.regulation == before).all()


def test_a_town_does_not_repave_a_bus_lane_away():
    world = crossroads("AVEN", types=edited_types(AVEN={"rating": 0x70}))
    give_to(world, TOWN, STREET)
    assert repaving(world, np.array(STREET)).tiles
    do(world, BUS_LANE)
    assert not repaving(world, np.array(STREET)).tiles


def test_a_change_of_packs_that_narrows_a_road_lifts_its_bus_lane():
    do(world := crossroads("ELRD", types=edited_types(ELRD={"lanes": 2})), BUS_LANE)
    refit(world, Library())
    assert accesses(world) == {Access.ALL}


def test_undo_refunds_the_part_that_no_vehicle_has_used():
    history = History(world := shuttle(type="AVEW"))
    road(world, (24, 14), (24, 20), type="AVEW")
    price = history.execute(c.SetAccess((24, 14), (24, 20), "bus_lane")).cost
    history.execute(c.SetAccess((9, 9), (20, 9), "bus_lane"))
    wait(world, 90)
    steps = [Undo(), Undo(), Redo(), Redo()]
    assert [history.execute(step).cost for step in steps] == [0, -price, price, 0]
    assert accesses(world, [(9, 9), (24, 14)]) == {Access.BUS_LANE}


def test_a_bus_lane_can_be_undone_after_the_town_has_put_up_signals_on_it():
    history = History(world := crossroads())
    history.execute(BUS_LANE)
    rewrite(world, JUNCTION, regulation=TOWN_SIGNALS._replace(access=Access.BUS_LANE))
    history.execute(Undo())
    assert accesses(world) == {Access.ALL}
    assert world.tiles.regulation_at(JUNCTION) == TOWN_SIGNALS


def test_a_busy_street_becomes_an_avenue_and_a_street_again_while_its_line_runs():
    world = crossroads("ELRD")
    do(world, c.BuildDepot((6, 10), "ELRD"))
    line(world, [(8, 9), (17, 9)], 3)
    do(world, c.SetJunction(JUNCTION, "signals"))
    wait(world, 45)
    for command, label in (
        (c.SetAccess(WEST, EAST, "bus_lane", widen=True), "AVEW"),
        (c.ConvertRoad(WEST, EAST, "ELRD"), "ELRD"),
        (c.ConvertRoad(WEST, EAST, "AVEW"), "AVEW"),
    ):
        do(world, command)
        served = world.lines.stops_served[1]
        assert {label_at(world, tile) for tile in STREET} == {label}
        assert world.tiles.regulation_at(JUNCTION).has_signals and not problem_of(world, 1)
        wait(world, 70)
        assert len(world.vehicles.in_service()) == 3 and world.lines.stops_served[1] > served
        check(world)
