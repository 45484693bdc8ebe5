from itertools import pairwise

import numpy as np
import pytest
from msgspec.structs import replace

from tests.cities.feeds import Feed
from tests.cities.sketch import Sketch
from tests.support import overlapping, wait
from ttdlike.cities.progress import unwatched
from ttdlike.cities.transit.fleets import LANE_HEADWAY_SECONDS
from ttdlike.cities.transit.network import inherit_network
from ttdlike.persist.load import load
from ttdlike.persist.save import save
from ttdlike.sim.lines.circuits import Circuit, circuit_of, loop_of
from ttdlike.sim.lines.timetable import timetable_of
from ttdlike.world.invariants import check
from ttdlike.world.lookup import model_of
from ttdlike.world.state.transport import MAX_STOPS_PER_LINE

ALONG = {"West": (14, 30), "Middle": (33, 30), "East": (46, 30)}
ACROSS = {"North": (30, 14), "South": (30, 46)}


@pytest.fixture
def inherit(tmp_path):
    def inherited(feed=None, sketch=None, stretch=1, lines=True):
        site = (sketch or Sketch().grid()).laid(year=2000)
        world = site.world
        scale = replace(world.setup.scale, day_stretch=stretch)
        world.setup = replace(world.setup, power=True, scale=scale)
        site.order = site.order._replace(gtfs=feed and feed.write(tmp_path / "t.zip"), lines=lines)
        inherit_network(site, unwatched)
        world.drop_caches()
        check(world)
        assert all(isinstance(circuit_of(world, n), Circuit) for n in range(1, len(world.lines)))
        return world, site.summary

    return inherited


def stop_names(world, line=1):
    return [world.stops.title(stop) for stop in dict.fromkeys(world.lines.stop_list(line))]


def route(world, line=1):
    return {hop.lane.tile for hop in loop_of(world, line)}


def reasons(summary):
    return {each.why: each.count for each in summary.left_out if each.what == "routes"}


def test_lines_of_every_kind_get_what_they_need_and_are_running_from_the_start(inherit, tmp_path):
    feed = Feed().route("10", ALONG, 11, name="Cross town", colour="00AA55").route("9", ACROSS, 0)
    world, summary = inherit(feed.route("X", {"Here": (14, 10), "There": (46, 10)}))
    assert [world.lines.title(n) for n in (1, 2, 3)] == ["9 South", "10 Cross town", "X There"]
    assert [model_of(world, n).kind for n in (1, 2, 3)] == ["tram", "trolleybus", "bus"]
    assert world.lines.colour[1:].tolist() == [0, 1 + 0x00AA55, 0]
    assert stop_names(world, 2) == [*ALONG] and summary.made["stops"] == 7
    assert all(
        np.abs(np.subtract(world.stops.tile(s), ALONG[world.stops.title(s)])).sum() <= 2
        for s in world.lines.stop_list(2)
    )
    assert len(world.vehicles.in_service()) == summary.made["vehicles"] and not overlapping(world)
    assert world.companies.money[1] == world.setup.terms.starting_money

    save(world, tmp_path / "city.ttdlike")
    loaded = load(tmp_path / "city.ttdlike")
    for each in (world, loaded):
        wait(each, 120)
    assert world.digest() == loaded.digest()
    assert world.lines.stops_served[1:].min() >= 2 and world.vehicles.sag.max() < 200


def test_waypoints_keep_a_line_to_its_real_streets(inherit):
    ends = {"West": (14, 30), "East": (46, 30)}
    shape = [(14, 30), (20, 30), (20, 10), (40, 10), (40, 30), (46, 30)]
    direct, round_about = (
        inherit(Feed().route("1", ends, **how))[0] for how in ({}, {"shape": shape})
    )
    assert (30, 30) in route(direct) and (30, 10) not in route(direct)
    assert (30, 10) in route(round_about) and (30, 30) not in route(round_about)


@pytest.mark.parametrize("sort", [0, 3, 11])
def test_a_route_is_clipped_to_the_map_and_turns_on_a_street_with_no_other_way_round(inherit, sort):
    sketch = Sketch()
    sketch.street((-30, 30), (0, 30), (63, 30), (90, 30), highway="primary")
    stops = {"Before": (-20, 30), "West": (20, 30), "East": (44, 30), "Beyond": (80, 30)}
    world, summary = inherit(Feed().route("1", stops, sort), sketch)
    assert stop_names(world) == ["West", "East"]
    assert summary.made["turning_loops"] == 2 and len(route(world)) < 36


def test_a_tram_keeps_out_of_a_dead_end_in_which_a_trolleybus_turns(inherit):
    sketch = Sketch()
    sketch.street((10, 30), (30, 30), (50, 30), highway="primary")
    stops = {"West": (11, 30), "East": (49, 30)}
    world, summary = inherit(Feed().route("1", stops, 11).route("2", stops, 0), sketch)
    assert not reasons(summary) and (10, 30) in route(world, 1) - route(world, 2)


def test_as_many_vehicles_pass_in_the_rush_as_really_do_however_long_the_day(inherit):
    for stretch in (1, 2):
        world, _ = inherit(Feed().route("1", ALONG | {"Far": (50, 14)}, every=20), stretch=stretch)
        assert 480_000 * stretch / timetable_of(world).headway(1) == pytest.approx(6, rel=0.25)
        assert world.lines.service[1].tolist() == [100, 100, 13]


def test_routes_that_are_alike_here_share_a_line_and_the_rest_are_accounted_for(inherit):
    feed = Feed().route("12", ALONG).route("3", ALONG | {"Far": (200, 30)})
    feed.route("N", ACROSS, hours=[1, 2]).route("S", {"A": (14, 10), "B": (24, 10)})
    world, summary = inherit(feed)
    assert len(world.lines) == 2 and world.lines.title(1) == "3, 12"
    assert reasons(summary) == {
        "they do not run in the rush hours": 1,
        "their stops on these streets span under 400 m": 1,
    }


def test_a_street_is_given_no_more_vehicles_than_it_can_carry(inherit):
    feed = Feed()
    for number, end in enumerate([(40, 14), (40, 46), (50, 14), (50, 46)]):
        feed.route(
            str(number),
            {"West": (14, 30), "Middle": (33, 30), f"End {number}": end},
            hours=[7, 8],
            every=2,
        )
    world, summary = inherit(feed)
    flow = sum(1000 / timetable_of(world).headway(line) for line in (1, 2, 3, 4))
    assert 0.7 < flow * LANE_HEADWAY_SECONDS <= 1
    assert any(each.what == "vehicles" for each in summary.left_out)


def test_a_line_with_more_calls_than_can_be_listed_keeps_all_its_stops(inherit):
    lines = range(4, 61, 8)
    stops = {
        f"{x} {y}": (x, y) for n, y in enumerate(lines) for x in (8, 20, 32, 44, 56)[:: (-1) ** n]
    }
    world, _ = inherit(Feed().route("1", stops, hours=[7]), Sketch().grid(lines))
    assert len(world.lines.route_points(1)) <= MAX_STOPS_PER_LINE
    assert sorted(stop_names(world)) == sorted(stops)


def mapped(order=list, stops=True):
    sketch, corners = (
        Sketch().grid(),
        [(10, 30), (20, 30), (20, 20), (20, 10), (30, 10), (40, 10), (50, 10)],
    )
    ways = [sketch.way(*ends) for ends in pairwise(corners)]
    for name, at in {"Один": (12, 31), "Два": (21, 16), "Три": (46, 11)}.items() if stops else ():
        sketch.node(at, highway="bus_stop", name=name)
    tags = {"ref": "4", "name": "Trolleybus 4: Park => Works", "colour": "#102030"}
    sketch.relation(*order(ways), type="route", route="trolleybus", **tags)
    return sketch


@pytest.mark.parametrize("order", [list, lambda ways: [ways[n] for n in (3, 0, 5, 1, 4, 2)]])
def test_without_a_timetable_the_maps_own_routes_become_lines_even_out_of_order(inherit, order):
    world, _ = inherit(sketch=mapped(order))
    assert (world.lines.title(1), world.lines.colour[1]) == ("4 Park - Works", 1 + 0x102030)
    assert sorted(stop_names(world)) == ["Два", "Один", "Три"]
    assert model_of(world, 1).kind == "trolleybus" and {(20, 20), (30, 10)} <= route(world)


def test_a_route_with_no_stops_is_given_some_that_are_named_after_their_streets(inherit):
    world, _ = inherit(sketch=mapped(stops=False))
    assert stop_names(world) == ["y30", "x20", "y10"]


@pytest.mark.parametrize(
    ("wired_to", "beside", "kind"),
    [(48, "bus", "trolleybus"), (40, "bus", "bus"), (48, "trolleybus", "bus")],
)
def test_a_bus_route_under_wire_is_a_trolleybus_unless_the_map_tells_them_apart(
    inherit, wired_to, beside, kind
):
    sketch = Sketch().grid()
    ways = (
        sketch.way((10, 30), (wired_to, 30), trolley_wire="yes"),
        sketch.way((wired_to, 30), (50, 30)),
    )
    sketch.relation(*ways, type="route", route="bus", ref="1")
    sketch.relation(sketch.way((10, 10), (50, 10)), type="route", route=beside, ref="2")
    world, _ = inherit(sketch=sketch)
    assert [model_of(world, line).kind for line in (1, 2)] == [kind, beside]


def test_the_player_may_start_with_no_network(inherit):
    world, _ = inherit(Feed().route("1", ALONG), mapped(), lines=False)
    assert len(world.lines) == len(world.stops) == len(world.depots) == 1
