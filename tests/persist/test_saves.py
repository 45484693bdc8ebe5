import io
import json
import os
import random
import zipfile
from pathlib import Path

import numpy as np
import pytest

from tests.support import (
    MIDDLE,
    crossroads,
    do,
    flow,
    flows_across,
    line,
    poses,
    shuttle,
    sightings,
    town_with_line,
    wait,
)
from ttdlike.commands.roads.remove_road import RemoveRoad
from ttdlike.commands.roads.set_access import SetAccess
from ttdlike.commands.transit.depots_and_stations import BuildDepot
from ttdlike.commands.transit.lines import SetVehicles
from ttdlike.content.contracts import Stage
from ttdlike.content.travel import Way
from ttdlike.errors import GameError
from ttdlike.persist.folder import path_for
from ttdlike.persist.format import VERSION
from ttdlike.persist.load import load, peek
from ttdlike.persist.save import save
from ttdlike.sim.lines.timetable import timetable_of
from ttdlike.world.clock import STEP_MILLIS
from ttdlike.world.events import VehicleTowed
from ttdlike.world.invariants import check
from ttdlike.world.state.people import Activity, Failure
from ttdlike.world.state.regulations import Access, Control, Major, Regulation
from ttdlike.world.state.table import unpack_text
from ttdlike.world.state.tallies import Tally
from ttdlike.world.state.transport import Manoeuvre

GOAL_IN_NO_TOWN = {
    "title": "Lost",
    "briefing": "",
    "goals": [{"measure": "share", "amount": 1, "town": 9}],
    "last_month": 9,
}


@pytest.fixture
def path(tmp_path):
    world = shuttle()
    wait(world, 50)
    save(world, tmp_path / "game.ttdlike")
    return tmp_path / "game.ttdlike"


def rewrite(path, name, change):
    with zipfile.ZipFile(path) as archive:
        members = {member: archive.read(member) for member in archive.namelist()}
    members[name] = change(members[name])
    with zipfile.ZipFile(path, "w") as archive:
        for member, data in members.items():
            if data is not None:
                archive.writestr(member, data)


def with_array(change):
    def rewritten(data):
        output = io.BytesIO()
        np.save(output, change(np.load(io.BytesIO(data))))
        return output.getvalue()

    return rewritten


def with_header(**fields):
    return lambda data: json.dumps(json.loads(data) | fields)


def test_saving_and_loading_all_the_time_equals_never_stopping(tmp_path):
    steady, interrupted = town_with_line(), town_with_line()
    x, y = steady.towns.tile(1)
    edits = {4: RemoveRoad((x, y - 3), (x, y - 1)), 6: SetVehicles(1, 2)}
    for round_ in range(10):
        save(interrupted, tmp_path / "game")
        interrupted = load(tmp_path / "game")
        for world in (steady, interrupted):
            if round_ in edits:
                do(world, edits[round_])
            wait(world, 31.37)
        assert interrupted.digest() == steady.digest()
    assert steady.lines.passengers.sum() > 50


def busy_signals(left):
    rules = {"control": "signals", "actuated": True, "transit_first": True}
    world = crossroads("AVEW", "ELRD", arm=12, left=left, **rules)
    do(world, SetAccess(MIDDLE, (42, 30), "bus_lane"))
    flows_across(world, 900, 400, arm=12)
    for goal in ((30, 20), (30, 40)):
        flow(world, (18, 30), goal, 200)
    do(world, BuildDepot((17, 30), "ELRD"))
    line(world, [(23, 30), (30, 24), (37, 30), (30, 36)], 5)
    return world


@pytest.mark.parametrize("left", [False, True])
def test_saving_amid_signals_flows_and_lane_changes_equals_never_stopping(tmp_path, left):
    steady, interrupted, unseen = busy_signals(left), busy_signals(left), {"held", *Manoeuvre}
    for _ in range(1500):
        now = set(steady.vehicles.manoeuvre.tolist())
        now |= {"held"} if steady.nodes.held.any() else set()
        if now & unseen or steady.millis % 20_000 < 300:
            assert interrupted.digest() == steady.digest()
            save(interrupted, tmp_path / "game")
            interrupted, unseen = load(tmp_path / "game"), unseen - now
        for world in (steady, interrupted):
            wait(world, 0.3)
        if not unseen:
            break
    for world in (steady, interrupted):
        wait(world, 30)
    assert not unseen
    assert interrupted.digest() == steady.digest()


def test_a_save_of_format_2_opens_with_its_vehicles_in_their_lanes_and_they_drive_on():
    """Those of format 2 changed lane within one tile: 5 was doing so outwards, and 15 inwards."""
    world = load(Path(__file__).with_name("format_2_avenue.ttdlike"))
    # A vehicle is shown part way through its last stride, which took 200 ms in that format.
    speeds, to_come = world.vehicles.speed.copy(), STEP_MILLIS - world.millis % STEP_MILLIS
    world.vehicles.speed[:] = speeds * (200 - world.millis % 200) // to_come
    found, world.vehicles.speed[:] = poses(world), speeds
    assert found.ids.tolist() == list(range(1, 17))
    places = {
        1: (206, 184.5), 4: (569.1, 184.5), 6: (220.9, 184.5), 16: (530, 184.5),  # at the kerb
        7: (334.4, 188), 12: (434.6, 188),
        9: (138.2, 288), 10: (573.3, 288), 14: (316.3, 288),  # in a highway's passing lane
        5: (374.3, 184.5), 15: (584.4, 188),
    }  # fmt: skip
    for vehicle, place in places.items():
        assert found.position[vehicle - 1, :2] == pytest.approx(place, abs=0.5), vehicle
    served, seen = world.lines.stops_served.copy(), sightings(world, 120)
    assert (world.lines.stops_served > served + 4)[1:].all()
    assert all(np.ptp(seen.x[seen.id == vehicle]) > 200 for vehicle in found.ids)
    assert not [event for event in world.events if isinstance(event, VehicleTowed)]
    check(world)


def test_a_save_of_format_1_opens_whole_and_runs():
    world = load(Path(__file__).with_name("format_1.ttdlike"))
    assert (world.millis, world.towns.title(1), world.stops.title(1)) == (
        185250,
        "Wheatthorpe",
        "Wheatthorpe West",
    )
    assert (world.population, world.companies.money[1], world.vehicles.load.sum()) == (
        4945,
        36104,
        63,
    )
    carried = world.lines.passengers.sum()
    wait(world, 60)
    assert world.lines.passengers.sum() > carried


def test_a_save_of_format_2_opens_with_its_supply_batteries_and_goals():
    world = load(Path(__file__).with_name("format_2.ttdlike"))
    assert (world.millis, world.population, world.companies.money[1]) == (185250, 2075, 28004)
    assert world.setup.power and world.substations.limit.sum() == 3600
    assert world.vehicles.charge[world.vehicles.in_service()].sum() == 249000
    assert world.scenario.title == "The old centre" and world.districts.no_wires[1]
    carried = world.lines.passengers.sum()
    wait(world, 60)
    assert world.lines.passengers.sum() > carried


def test_a_save_of_format_3_opens_with_its_waypoints_names_and_log_of_calls():
    world = load(Path(__file__).with_name("format_3.ttdlike"))
    lines = world.lines
    assert (world.millis, lines.title(1), world.companies.title(1)) == (185250, "Mill", "Wires Ltd")
    assert lines.route_points(1) == [1, 2, (22, 25), 3, 4, 5]
    assert lines.service[1].tolist() == [100, 60, 20]
    departures, carried = world.calls.departures.sum(), lines.passengers.sum()
    assert departures > 10 and world.citizens.legs.any()
    wait(world, 60)
    assert lines.passengers.sum() > carried and world.calls.departures.sum() > departures


def test_a_save_of_format_4_opens_with_its_traffic_rules_flows_and_lane_changes():
    world = load(Path(__file__).with_name("format_4.ttdlike"))
    rules_at, vehicles = world.tiles.regulation_at, world.vehicles
    assert world.setup.left_hand and (vehicles.manoeuvre == Manoeuvre.SWEEPING).any()
    assert rules_at((30, 30)) == Regulation(Access.BUS_LANE, Control.SIGNALS, 0, True, True, 45)
    assert rules_at((40, 30)) == Regulation(control=Control.PRIORITY, major=Major.X)
    assert rules_at((40, 33)).access == Access.TRANSIT_ONLY
    assert world.flows.per_hour.tolist() == [0, 900, 900, 400]
    arrived, served = world.flows.arrived.copy(), world.calls.departures.sum()
    wait(world, 60)
    assert (world.flows.arrived > arrived)[1:].all() and world.calls.departures.sum() > served


def test_a_save_of_format_5_opens_with_its_difficulty_fares_rating_and_contract():
    world = load(Path(__file__).with_name("format_5.ttdlike"))
    assert (world.setup.difficulty, world.companies.fare_percent[1]) == ("normal", 130)
    assert (world.contracts.stage[1], world.contracts.amount[1]) == (Stage.ACCEPTED, 20)
    assert world.tallies.counts[:, Tally.BOARDED].sum() == 291
    assert world.lines.past_profits[1].sum() == 8_325
    wait(world, 60)
    assert world.tallies.counts[:, Tally.BOARDED].sum() > 291


def test_a_save_of_format_6_opens_with_its_real_place_shelter_and_livery():
    world = load(Path(__file__).with_name("format_6.ttdlike"))
    assert (world.real_place.frame.lat, world.real_place.frame.turn) == (50, 20)
    assert "OpenStreetMap" in world.real_place.credit and len(world.streets) == 11
    assert (world.setup.scale.sure_walk, world.setup.scale.longest_walk) == (10, 25)
    assert world.shelters[world.stops.shelter[1]].key == "brick"
    assert unpack_text(world.lines.livery[1]) == "Cream"
    wait(world, 120)
    assert world.lines.stops_served[1] > 3


def test_times_that_older_saves_kept_in_shorter_steps_last_as_long_as_they_did():
    streets, city = (load(Path(__file__).with_name(f"format_{each}.ttdlike")) for each in (4, 6))
    kept = streets.vehicles.dwell.max(), streets.nodes.shift.max(), city.cyclists.leaves.max()
    assert np.multiply(kept, STEP_MILLIS) == pytest.approx([6_800, 30_000, 204_600], abs=400)


def test_every_format_has_a_sample():
    for version in range(1, VERSION + 1):
        header, _ = peek(Path(__file__).with_name(f"format_{version}.ttdlike"))
        assert header.version == version


@pytest.mark.parametrize("version", [1, 2])
def test_the_passengers_of_an_older_save_finish_their_journeys(version):
    world = load(Path(__file__).with_name(f"format_{version}.ttdlike"))
    citizens, abandoned = world.citizens, world.ages.ended[:, Way.ABANDONED].sum()
    assert world.ages.gave_up[:, Failure.UNRECORDED].sum() == abandoned > 0
    timetable = timetable_of(world)
    assert timetable.expected.wait[0] < timetable.headway(1)
    assert len(set(timetable.expected.wait[timetable.calls.line == 1])) == 1
    ids = np.flatnonzero(citizens.activity >= Activity.TO_STOP)
    set_out, arrived = citizens.set_out[ids], np.zeros(len(ids), bool)
    for _ in range(40):
        wait(world, 10)
        same_trip = citizens.set_out[ids] == set_out
        indoors = citizens.activity[ids] == Activity.INDOORS
        arrived |= same_trip & indoors & (citizens.way[ids] != Way.ABANDONED)
    assert len(ids) > 50 and arrived.mean() > 0.95


@pytest.mark.parametrize(
    ("name", "change", "message"),
    [
        ("header.json", lambda _: None, "not a ttdlike save"),
        ("header.json", lambda _: b'{"other": 1}', "not a ttdlike save"),
        ("header.json", lambda data: data[:90], "damaged"),
        ("header.json", lambda data: data + b" " * (5 << 20), "too large"),
        ("header.json", with_header(version=99), "newer ttdlike"),
        ("header.json", with_header(setup={"size": 10**6}), r"setup\.size"),
        ("header.json", with_header(setup={"size": 65}), "wrong shape"),
        ("header.json", with_header(road_types=[{"label": "ROAD"}]), "no known type"),
        ("header.json", with_header(setup={"scale": {"longest_walk": 999}}), "longest_walk"),
        ("header.json", with_header(scenario=GOAL_IN_NO_TOWN), "a goal has no town"),
        ("stops/shelter.npy", with_array(lambda a: a + 1), "stops.shelter is out of range"),
        ("buildings/design.npy", with_array(lambda a: a + 1), "buildings.design is out of range"),
        ("tiles/road.npy", lambda _: None, "tiles/road.npy is missing"),
        ("tiles/road.npy", lambda data: data[:-8], "wrong length"),
        ("tiles/road.npy", with_array(np.rot90), "leads nowhere"),
        ("tiles/height.npy", with_array(lambda a: a + 3 * np.eye(65, dtype=a.dtype)), "cliff"),
        ("vehicles/line.npy", with_array(lambda a: a.astype(object)), "wrong kind"),
        ("vehicles/line.npy", with_array(lambda a: a[:-1]), "wrong shape"),
        ("vehicles/path.npy", with_array(lambda a: a + 1000), "vehicles.path is out of range"),
        ("lines/fares.npy", with_array(lambda a: a + 2**62), "lines.fares is out of range"),
        ("vehicles/along.npy", with_array(lambda a: a * 1000), "off its lane"),
    ],
)
def test_a_damaged_or_foreign_file_is_named_with_its_fault(path, name, change, message):
    rewrite(path, name, change)
    with pytest.raises(GameError, match=f"game.ttdlike: .*{message}"):
        load(path)


def test_a_save_with_any_bytes_changed_is_refused_or_is_the_same_game(path):
    whole, digest, chance = path.read_bytes(), load(path).digest(), random.Random(1)
    refusals = 0
    for attempt in range(300):
        damaged = bytearray(whole[: chance.randrange(len(whole))] if attempt % 10 == 0 else whole)
        damaged[chance.randrange(len(damaged))] ^= chance.randrange(1, 256)
        path.write_bytes(damaged)
        try:
            assert load(path).digest() == digest
        except GameError:
            refusals += 1
    assert refusals > 100


def test_a_game_as_old_as_a_save_may_be_plays_on():
    world = town_with_line()
    world.millis = 2**40 // 2_400_000 * 2_400_000
    wait(world, 3)
    assert world.cyclists.leaves.max() > 2**31


def test_a_failed_save_leaves_the_old_one_whole(path, monkeypatch):
    def full_disk(_):
        raise OSError(28, "No space left on device")

    before = path.read_bytes()
    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(GameError, match="No space left"):
        save(shuttle(), path)
    assert path.read_bytes() == before
    assert list(path.parent.iterdir()) == [path]


@pytest.mark.parametrize("name", ["", "  ", "../up", "a/b", "a\\b", "c:", "..", "NUL"])
def test_a_name_cannot_leave_the_folder(tmp_path, name):
    with pytest.raises(GameError):
        path_for(tmp_path, name)
