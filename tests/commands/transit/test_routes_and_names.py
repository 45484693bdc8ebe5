import io
import json

import pytest

from tests.support import do, flat_world, line, refused, road, shuttle, wait
from ttdlike.cli.script import run_script
from ttdlike.commands.catalogue import BuildDepot, BuildStop, Demolish, RemoveRoad, Rename, WireLine
from ttdlike.commands.transit.lines import CreateLine, SetStops
from ttdlike.queries.lines.figures import figures_of
from ttdlike.queries.lines.health import problem_of
from ttdlike.world.invariants import check


def play(world, *lines):
    return list(run_script(world, io.StringIO("\n".join(map(json.dumps, lines)))))


def with_a_side_street():
    world = shuttle(2)
    road(world, (11, 9), (11, 14), (18, 14), (18, 9))
    return world


def test_a_waypoint_takes_the_line_by_another_street_and_is_no_stop():
    world = with_a_side_street()
    done, lines, shown = play(
        world,
        {"do": "set_stops", "line": 1, "stops": [1, [14, 14], 2]},
        {"show": "lines"},
        {"show": "line", "line": 1},
    )
    assert done["ok"] and lines["lines"][0]["stops"] == [1, 2]
    assert shown["stops"] == [1, (14, 14), 2]
    assert shown["route"].count((14, 14)) == shown["route"].count((14, 9)) == 1
    assert [call["stop"] for call in shown["calls"]] == [1, 2, 2, 1]
    wait(world, 100)
    assert (world.segments.y[world.segments.nuisance > 0] == 14).any()
    check(world)


def test_moving_a_waypoint_is_undone():
    world = with_a_side_street()
    moves = ({"do": "set_stops", "line": 1, "stops": [1, at, 2]} for at in ([14, 14], [14, 9]))
    play(world, *moves, {"do": "undo"})
    assert world.lines.route_points(1) == [1, (14, 14), 2]


def test_a_waypoint_needs_a_road_and_outlasts_the_loss_of_it_or_of_a_stop():
    world = with_a_side_street()
    assert "on a road" in refused(world, SetStops(1, (1, (30, 30), 2))).reason
    assert "off the map" in refused(world, SetStops(1, (1, (-1, 99), 2))).reason
    assert "two different" in refused(world, SetStops(1, (1, (14, 14)))).reason
    third = do(world, BuildStop((20, 9))).created
    do(world, SetStops(1, (1, (14, 14), third, 2)))
    do(world, Demolish((20, 9), (20, 9)))
    do(world, RemoveRoad((14, 14), (14, 14)))
    assert world.lines.route_points(1) == [1, (14, 14), 2] and not problem_of(world, 1)
    road(world, (13, 14), (15, 14))
    assert (14, 14) in figures_of(world, 1).route


def test_wiring_takes_the_short_way_from_the_depot_and_not_a_detour_by_other_wire():
    world = flat_world()
    road(world, (5, 10), (5, 30), (40, 30), type="ROAD")
    road(world, (5, 10), (20, 10), type="ROAD")
    road(world, (9, 30), (9, 32))
    road(world, (20, 5), (20, 30))
    road(world, (10, 30), (40, 30))
    do(world, BuildDepot((4, 11), "ELRD"))
    line(world, [(12, 30), (38, 30)])
    wired = do(world, WireLine(1)).tiles
    assert (5, 20) in wired and (12, 10) not in wired and not problem_of(world, 1)


def test_vehicles_join_a_ring_beside_their_depot():
    world = flat_world()
    road(world, (5, 5), (25, 5), (25, 25), (5, 25), (5, 5), type="ROAD")
    road(world, (15, 5), (15, 25), type="ROAD")
    do(world, BuildDepot((16, 26), "ELRD"))
    stops = [do(world, BuildStop(at)).created for at in ((13, 5), (25, 15), (12, 25), (5, 15))]
    do(world, CreateLine(tuple(stops)))
    assert (15, 15) not in do(world, WireLine(1)).tiles and not problem_of(world, 1)


def test_lines_stops_depots_towns_and_the_company_take_names():
    world = shuttle()
    world.towns.append(x=30, y=30)
    *done, shown, stops, depots, towns, finances = play(
        world,
        {"do": "set_line", "line": 1, "name": " Кільце\n2 ", "colour": "#00A0ff"},
        {"do": "set_line", "line": 1, "service": {"night": 20}, "even_spacing": False},
        {"do": "rename", "stop": 2, "name": "Quay"},
        {"do": "rename", "depot": 1, "name": "Shed"},
        {"do": "rename", "town": 1, "name": "Wick"},
        {"do": "rename", "name": "Wick Tramways"},
        {"show": "line", "line": 1},
        *({"show": what} for what in ("stops", "depots", "towns", "finances")),
    )
    assert all(answer["ok"] for answer in done)
    assert (shown["name"], shown["colour"], shown["even_spacing"]) == ("Кільце 2", "#00a0ff", False)
    assert shown["service"] == {"rush": 100, "day": 100, "night": 20}
    quay = {"id": 2, "name": "Quay", "at": (21, 9), "waiting": 0, "lines": [1]}
    assert stops["stops"][1] == quay | {"shelter": "standard"}
    names = depots["depots"][0]["name"], towns["towns"][0]["name"], finances["name"]
    assert names == ("Shed", "Wick", "Wick Tramways")


@pytest.mark.parametrize(
    ("asked", "error"),
    [
        ({"do": "set_line", "line": 1, "colour": "red"}, "colour"),
        ({"do": "set_line", "line": 1, "service": {"day": 101}}, "<= 100"),
        ({"do": "set_line", "line": 1, "service": {"noon": 1}}, "noon"),
        ({"do": "set_line", "line": 1, "name": " "}, "empty"),
        ({"do": "set_line", "line": 1, "name": "A", "company": 2}, "belongs to"),
        ({"do": "rename", "stop": 9, "name": "A"}, "no stop 9"),
        ({"do": "rename", "stop": 1, "depot": 1, "name": "A"}, "one thing"),
        ({"do": "rename", "town": 1, "name": "A"}, "no town 1"),
        ({"show": "line", "line": 2}, "no line 2"),
        ({"show": "journey", "from": [0, 0], "to": [64, 0]}, "off the map"),
    ],
)
def test_bad_lines_are_refused_and_change_nothing(asked, error):
    world = shuttle()
    digest, (answer,) = world.digest(), play(world, asked)
    assert error in answer["error"] and world.digest() == digest


def test_a_rival_s_stop_cannot_be_renamed():
    assert "belongs to" in refused(shuttle(), Rename("Mine", stop=1, company=2)).reason
