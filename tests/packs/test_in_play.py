"""A pack's types and vehicles on the map, and what becomes of them when it changes or goes."""

import numpy as np
import pygame
import pytest

from tests.packs.grf.building import RESULT, switch, term
from tests.packs.grf.openttd import (
    RED,
    ROADS,
    TOWN_SET,
    TRAM,
    TROLLEYBUS,
    VEHICLES,
    block,
    grf,
    patch,
    pictures,
    word,
)
from tests.support import do, label_at, line, poses, refused, road, wait
from ttdlike.app.games import new_game, open_game
from ttdlike.app.refit import refit
from ttdlike.commands.roads.build_road import BuildRoad
from ttdlike.commands.transit.depots_and_stations import BuildDepot
from ttdlike.commands.transit.lines import CreateLine
from ttdlike.commands.transit.wiring import WireLine
from ttdlike.packs.library import Library
from ttdlike.persist.save import save
from ttdlike.render.photograph import photograph
from ttdlike.world.availability import listed_types
from ttdlike.world.invariants import check
from ttdlike.world.world import Setup
from ttdlike.worldgen.editing import FoundTown
from ttdlike.worldgen.generate import Landscape

RING = (4, 4), (14, 4), (14, 8), (4, 8), (4, 4)
STOPS = [(9, 4), (9, 8)]


@pytest.fixture
def pack(tmp_path):
    (tmp_path / "set.grf").write_bytes(grf(*TOWN_SET))
    return tmp_path / "set.grf"


@pytest.fixture
def game(pack):
    return new_game(Setup(64, sandbox=True), Landscape(towns=0, flat=True), Library.of([pack]))


@pytest.fixture
def running(game):
    """The pack's trolleybus, on a ring of its wires and of ours."""
    road(game.world, *RING[:3], type="WIRE")
    road(game.world, *RING[2:], type="ELRD")
    road(game.world, (20, 20), (24, 20), type="SLOW")
    do(game.world, BuildDepot((6, 3), "WIRE"))
    line(game.world, STOPS, 2, model=TROLLEYBUS)
    wait(game.world, 20)
    return game.world


def picture(world, library, tile):
    return pygame.surfarray.array3d(photograph(world, library.art(), tile, 2.0, (64, 64)))


def reds(pixels):
    return int(((pixels[..., 0] > 200) & (pixels[..., 1:].max(-1) < 60)).sum())


def test_track_laid_on_a_road_makes_one_type_that_carries_both(game):
    world, before = game.world, len(game.world.road_types)
    road(world, *RING, type="SLOW")
    assert BuildRoad((4, 4), (14, 4), "TRAK").plan(world).cost > 0
    assert len(world.road_types) == before
    road(world, *RING, type="TRAK")
    road(world, (9, 2), (9, 6), type="SLOW")
    (both,) = list(world.road_types)[before:]
    assert (both.layers, both.speed_limit) == (("SLOW", "TRAK"), 60)
    assert {label_at(world, tile) for tile in ((4, 4), (9, 4), (9, 8))} == {both.label}
    assert before not in listed_types(world)
    assert reds(picture(world, game.library, (7, 4)))

    for tile, label in (((6, 3), "TRAK"), ((6, 9), "ROAD")):
        do(world, BuildDepot(tile, label))
    for kind, model in (("tram", TRAM), ("tram", "tram_classic"), ("bus", None)):
        line(world, [(11, 4), (9, 8)], kind=kind, model=model)
    wait(world, 90)
    assert world.lines.stops_served[1:].all()


def test_a_new_town_may_lay_its_streets_across_a_packs_track(game):
    road(world := game.world, (20, 32), (44, 32), type="TRAK")
    do(world, FoundTown((30, 30), 500))
    check(world)
    assert world.road_types.named(label_at(world, (30, 32))).layers == ("ROAD", "TRAK")


def test_a_line_can_have_a_packs_track_laid_on_a_road_that_ours_cannot_replace(tmp_path):
    private = [block(ROADS, 3, p08=b"OWNS"), block(ROADS, 0, p0F=b"\x01OWNS")]
    (tmp_path / "a.grf").write_bytes(grf(*TOWN_SET, *private))
    library = Library.of([tmp_path / "a.grf"])
    world = new_game(Setup(64, sandbox=True), Landscape(towns=0, flat=True), library).world
    road(world, *RING, type="OWNS")
    do(world, BuildDepot((6, 3), "TRAK"))
    do(world, WireLine(line(world, STOPS, kind="tram", model=TRAM)))
    assert world.road_types.named(label_at(world, (9, 8))).layers == ("OWNS", "TRAK")


def test_poles_rise_and_fall_between_painted_wires_and_ours(running):
    heights = set()
    for _ in range(120):
        wait(running, 0.51)
        found = poses(running).poles()
        assert np.linalg.norm(found.tips - found.bases, axis=-1) == pytest.approx(6.2)
        heights |= set((found.tips[..., 2] - 4).round(1).ravel().tolist())
    assert (min(heights), max(heights)) == (5.0, 5.8)


def test_our_poles_can_be_turned_off_for_a_pack(game, running):
    vehicle = tuple((poses(running).position[0, :2] // 20).astype(int).tolist())
    with_poles = photograph(running, game.library.art(), vehicle, 4.0, (400, 300))
    refit(running, Library([game.library.slots[0].chosen(draw_poles=False)]))
    without = photograph(running, game.library.art(), vehicle, 4.0, (400, 300))
    assert (
        0 < (pygame.surfarray.array2d(with_poles) != pygame.surfarray.array2d(without)).sum() < 600
    )


def test_a_save_opens_whole_without_its_pack_and_is_restored_with_it(running, pack, tmp_path):
    path = tmp_path / "map.ttdlike"
    save(running, path)
    data = pack.read_bytes()
    pack.unlink()
    world, library, (notice,) = open_game(path)
    assert "set.grf: no such pack" in notice
    assert not reds(picture(world, library, (22, 20)))
    for each in (world, running):
        wait(each, 30)
    assert world.digest() == running.digest()

    save(world, path)
    pack.write_bytes(data)
    world, library, notices = open_game(path)
    assert (notices, world.digest()) == ([], running.digest())
    assert reds(picture(world, library, (22, 20)))


def test_a_pack_that_has_moved_is_found_when_it_is_named(running, pack, tmp_path):
    save(running, tmp_path / "map.ttdlike")
    (tmp_path / "moved").mkdir()
    moved = pack.rename(tmp_path / "moved" / pack.name)
    world, _, notices = open_game(tmp_path / "map.ttdlike", [moved])
    assert (notices, [each.path for each in world.packs]) == ([], [str(moved)])


def test_what_a_changed_pack_no_longer_has_stays_on_the_map(running, pack, tmp_path):
    path, data = tmp_path / "map.ttdlike", pack.read_bytes()
    save(running, path)
    pack.write_bytes(grf(block(ROADS, 1, p08=b"WIRE", p10=1, p14=word(40))))
    world, _, (notice,) = open_game(path)
    assert "has changed" in notice
    assert [label_at(world, tile) for tile in ((9, 4), (22, 20))] == ["WIRE", "SLOW"]
    types = world.road_types
    assert (types.named("WIRE").speed_limit, types.named("SLOW").hidden) == (40, True)
    assert types.find("TRAK") is None
    assert "on sale" in refused(world, CreateLine((1, 2), model=TROLLEYBUS)).reason
    calls = world.lines.stops_served[1]
    wait(world, 60)
    assert world.lines.stops_served[1] > calls
    check(world)

    save(world, path)
    pack.write_bytes(data)
    world = open_game(path).world
    assert (list(world.road_types), world.models) == (list(running.road_types), running.models)


def test_a_packs_line_runs_on_when_the_pack_is_taken_out(running):
    refit(running, Library())
    wait(running, 60)
    assert len(running.vehicles.in_service()) == 2
    check(running)


def test_a_vehicle_with_a_tiny_cab_and_a_huge_trailer_fits_in_a_save(tmp_path):
    cab, trailer, unseen, no_more = 90, 91, 92, 0x7FFF
    parts = [(RESULT | trailer, 1, 1), (RESULT | unseen, 2, 3)]
    records = [
        block(VEHICLES, cab, p06=1, p17=0x10, p23=7),
        block(VEHICLES, unseen, p23=0),
        *pictures(VEHICLES, trailer, None, 8, patch(RED, 20, 12)),
        switch(1, [term(0x10)], parts, RESULT | no_more),
        switch(2, [term(0x0C)], [(1, 0x16, 0x16)], default=0),
        bytes([3, VEHICLES, 1, cab, 0]) + word(2),
    ]
    (tmp_path / "long.grf").write_bytes(grf(*records))
    library = Library.of([tmp_path / "long.grf"])
    save(new_game(Setup(64), Landscape(towns=0, flat=True), library).world, tmp_path / "game")
    assert open_game(tmp_path / "game").world.models[-1].sections == (1_250, 18_000)
