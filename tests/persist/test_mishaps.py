"""Saves that are cut off while being written, and saves that someone has tampered with."""

import io
import json
import multiprocessing
import os
import random
import time
import zipfile
from itertools import cycle

import msgspec
import numpy as np
import pytest

from tests.furnished import furnished_city
from tests.support import art, do, flat_world, long_case, road, shuttle, sweep_case, wait
from ttdlike.cli.script import run_script
from ttdlike.commands.catalogue import AddTraffic
from ttdlike.commands.company.set_rules import SetRules
from ttdlike.commands.transit.lines import ReplaceVehicles
from ttdlike.commands.transit.substations import BuildSubstation
from ttdlike.content.scenarios import Goal
from ttdlike.errors import GameError
from ttdlike.folders import bundled, first_town
from ttdlike.persist.folder import next_backup, path_for
from ttdlike.persist.format import Header
from ttdlike.persist.load import load, peek
from ttdlike.persist.save import Snapshot, clear_interrupted, save
from ttdlike.render.photograph import photograph
from ttdlike.world.invariants import check
from ttdlike.world.lookup import starting_view
from ttdlike.worldgen.editing import PutBuildings, SetScenario

REPORTS = "lines vehicles trips towns finances substations summary stops"
ODD_VALUES = (
    0,
    1,
    -1,
    40,
    1000,
    2**40,
    2**70,
    0.5,
    "",
    "ROAD",
    "car",
    None,
    True,
    [],
    {},
    [1, 2],
    [1000, 1000],
)


def keep_saving(worlds, path):
    for world in cycle(worlds):
        save(world, path)


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
@pytest.mark.parametrize("kills", [15, long_case(200)])
def test_a_kill_during_a_save_leaves_a_whole_one(tmp_path, kills):
    worlds, path = [shuttle(1), shuttle(2)], tmp_path / "game"
    save(worlds[0], path)
    for kill in range(kills):
        saver = multiprocessing.get_context("fork").Process(target=keep_saving, args=(worlds, path))
        before = set(tmp_path.iterdir())
        saver.start()
        while set(tmp_path.iterdir()) <= before:
            pass
        time.sleep(kill % 15 / 300)
        saver.kill()
        saver.join()
        assert load(path).digest() in [world.digest() for world in worlds]
    for leftover in tmp_path.iterdir():
        os.utime(leftover, (0, 0))
    assert clear_interrupted(tmp_path)
    assert list(tmp_path.iterdir()) == [path]


def fields_by_kind(value, encoded, found=None):
    """For each kind of record in a header, every field of each, even those left at a default."""
    found = {} if found is None else found
    if isinstance(value, msgspec.Struct) and isinstance(encoded, dict):
        for name in value.__struct_fields__:
            found.setdefault(type(value), []).append((encoded, name))
            fields_by_kind(getattr(value, name), encoded.get(name), found)
    elif isinstance(value, tuple | list) and encoded:
        for each, its_json in zip(value, encoded, strict=True):
            fields_by_kind(each, its_json, found)
    return list(found.values())


def tampered(snapshot, chance):
    """A well-formed save with a few numbers changed, often to ones that look plausible."""
    snapshot = snapshot.detached()
    if chance.random() < 0.35:
        header = json.loads(msgspec.json.encode(snapshot.header))
        holder, name = chance.choice(chance.choice(fields_by_kind(snapshot.header, header)))
        holder[name] = chance.choice(ODD_VALUES)
        return snapshot._replace(header=header)
    flat = chance.choice(list(snapshot.arrays.values())).ravel()
    in_use, limits = np.flatnonzero(flat), np.iinfo(flat.dtype)
    for _ in range(chance.choice([1, 1, 3])):
        place = chance.choice(in_use if len(in_use) and chance.random() < 0.7 else range(len(flat)))
        near = int(flat[place]) + chance.choice([-1, 1])
        value = chance.choice([0, near, int(chance.choice(flat)), limits.max, limits.min, 1000])
        flat[place] = min(max(value, limits.min), limits.max)
    return snapshot


def showcase(_):
    world = load(bundled("saves") / "showcase.ttdlike")
    do(world, SetRules(power=True, dewirement=True))
    next(
        at
        for at in np.ndindex(96, 96)
        if hasattr(BuildSubstation(at, 3_000).execute(world), "cost")
    )
    do(world, ReplaceVehicles(1, "battery_rigid"))
    return world


def city(folder):
    """It has what the showcase lacks: a real place, a scale, goals, and what packs add."""
    world = furnished_city(folder, sandbox=True)
    do(world, PutBuildings((21, 21), (22, 22), ("villa",)))
    do(world, SetScenario("Trial", (Goal("share", 99), Goal("boarded", 10**6)), 50))
    parts = world.stops.shelter, world.buildings.design, world.lines.livery, world.streets.name
    assert all(column.any() for column in parts) and world.real_place
    return world


@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize("game", [showcase, city])
@pytest.mark.parametrize(
    ("seed", "count"), [(0, 30), long_case(1, 200), *(sweep_case(seed, 1_000) for seed in (1, 2))]
)
def test_a_tampered_save_is_refused_or_plays_on(tmp_path, game, seed, count):
    world, chance, refusals = game(tmp_path), random.Random(seed), 0
    wait(world, 57 - world.second % 60 + 60)
    script = '{"do": "wait", "seconds": 4}\n' + "".join(
        f'{{"show": "{r}"}}\n' for r in REPORTS.split()
    )
    for attempt in range(count):
        tampered(Snapshot.of(world), chance).write(tmp_path / "game")
        try:
            opened = load(tmp_path / "game")
        except GameError:
            refusals += 1
            continue
        assert all(answer["ok"] for answer in run_script(opened, io.StringIO(script)))
        check(opened)
        if attempt % 20 == 0:
            photograph(opened, art(), starting_view(opened), 1.0, (64, 64))
    assert count / 10 < refusals < count * 0.9


def cars_in_a_flow():
    road(world := flat_world(), (10, 10), (20, 10))
    do(world, AddTraffic((10, 10), (20, 10), 1_200))
    wait(world, 10)
    return world


@pytest.mark.parametrize("game", [lambda: load(first_town()), cars_in_a_flow])
def test_a_save_whose_clock_was_put_back_counts_no_time_below_zero(tmp_path, game):
    world = game()
    world.millis = world.tallies.month[:] = 0
    if len(world.flows) > 1:
        world.vehicles.left_at[world.vehicles.flow != 0] = 600_000
    save(world, tmp_path / "game")
    opened = load(tmp_path / "game")
    for _ in range(8):
        wait(opened, 5)
        check(opened)


def test_a_save_with_tallies_of_a_month_to_come_is_refused(tmp_path):
    (world := load(first_town())).tallies.month[-1] = 1_000
    save(world, tmp_path / "game")
    with pytest.raises(GameError, match="a month to come"):
        load(tmp_path / "game")


def test_a_free_row_of_cyclists_stays_free_whatever_else_a_save_has_in_it(tmp_path):
    cyclists = (world := load(first_town())).cyclists
    row = cyclists.append(50) + 49  # too far down to be taken meanwhile
    cyclists.onward[row] = 1
    save(world, tmp_path / "game")
    wait(opened := load(tmp_path / "game"), 2)
    check(opened)


def add_members(path, members, **options):
    save(shuttle(), path)
    with zipfile.ZipFile(path, "a", **options) as archive:
        for name, data in members:
            archive.writestr(name, data)


def test_bombs_are_refused_before_they_are_unpacked(tmp_path):
    add_members(tmp_path / "many", ((f"{n}.npy", b"") for n in range(4_000)))
    add_members(tmp_path / "bzip", [("x.npy", b"0" * 99)], compression=zipfile.ZIP_BZIP2)
    add_members(
        tmp_path / "huge",
        [("x.npy", bytes(257 << 20))],
        compression=zipfile.ZIP_DEFLATED,
        compresslevel=1,
    )
    for name, cause in (
        ("many", "not a ttdlike save"),
        ("bzip", "deflated"),
        ("huge", "too large"),
    ):
        with pytest.raises(GameError, match=cause):
            load(tmp_path / name)
    with pytest.raises(GameError, match="not a file"):
        load(tmp_path)


def test_backups_rotate_through_three_files(tmp_path):
    for age in range(5):
        (path := next_backup(tmp_path, "Town")).write_text(str(age))
        os.utime(path, (age + 1, age + 1))
    assert sorted(path.read_text() for path in tmp_path.rglob("*.ttdlike")) == ["2", "3", "4"]


@pytest.mark.parametrize(
    "name", ["Мой город", "東京の町", "مدينتي", "🚎" * 50, "a.b", "Cafe\u0301"]
)
def test_a_name_in_any_script_is_saved_in_the_folder(tmp_path, name):
    save(world := shuttle(), path := path_for(tmp_path, name))
    assert list(tmp_path.iterdir()) == [path]
    assert isinstance(peek(path)[0], Header) and load(path).digest() == world.digest()
