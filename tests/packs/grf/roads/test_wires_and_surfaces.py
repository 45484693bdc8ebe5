"""Which of a pack's roads give power, what hangs over them, and where their art is used."""

import numpy as np
import pygame
import pytest

from tests.packs.grf.building import Pixels
from tests.packs.grf.openttd import (
    CATENARY,
    RED,
    ROADS,
    TABLES,
    TRAMS,
    VEHICLES,
    YELLOW,
    block,
    grf,
    labels,
    patch,
    pictures,
)
from tests.support import do, line, refused, road, wait
from ttdlike.app.games import new_game, open_game
from ttdlike.commands.land.districts import PaintDistrict, SetDistrict
from ttdlike.commands.roads.build_road import BuildRoad
from ttdlike.commands.transit.depots_and_stations import BuildDepot
from ttdlike.packs.library import Library
from ttdlike.persist.save import save as save_game
from ttdlike.render.photograph import photograph
from ttdlike.render.scene import roadside
from ttdlike.world.world import Setup
from ttdlike.worldgen.generate import Landscape

FRONT, BACK = 0x04, 0x05


def along_the_road(below):
    """A line that follows a straight, and would cross the north corner's column this far down."""
    pixels = np.zeros((16, 32), np.uint8)
    pixels[np.arange(32) // 2, np.arange(32)] = YELLOW
    return Pixels(pixels.tobytes(), 32, 16, -15, below - 8)


def own(*powered, **others):
    return block(ROADS, 1, p08=b"OWNS", p10=CATENARY, p0F=labels(*powered), **others)


CARRIES_CARS = block(ROADS, 0, p0F=labels("OWNS"))
WIRES = pictures(ROADS, 1, FRONT, 29, along_the_road(6))
FENCE = pictures(ROADS, 1, FRONT, 29, along_the_road(28))
LAMPS = pictures(ROADS, 1, BACK, 29, patch(RED, 1, 10))
ITS_BUS = [block(TABLES, 0, p16=b"OWNS"), block(VEHICLES, 90, p06=1, p05=0, p0F=40, p10=0)]
LIVE = {
    "its vehicles need wire, and cars share it": [own(), CARRIES_CARS, *WIRES],
    "it has only masts, and its vehicles need wire": [own("ELRD"), *LAMPS],
    "it has the default wires": [own("ROAD", "ELRD")],
    "it is a busway with its own trolleybus": [own(), *WIRES, *ITS_BUS],
    "it answers to ELRD": [own("ROAD", p1D=labels("ELRD")), *LAMPS],
    "ELRD lists it": [own("ROAD"), block(ROADS, 2, p08=b"ELRD", p0F=labels("OWNS")), *FENCE],
}
SCENERY = {
    "a power line that no road joins": [own("PIPE"), *WIRES],
    "a street with lamps": [own("ROAD", "ELRD"), CARRIES_CARS, *LAMPS],
    "a street with a fence": [own("ROAD"), CARRIES_CARS, *FENCE],
}


@pytest.fixture
def game_with(save):
    def game_with(records):
        library = Library.of([save(grf(*records))])
        return new_game(Setup(64, sandbox=True), Landscape(towns=0, flat=True), library)

    return game_with


def ban_wires(world):
    do(world, PaintDistrict((30, 30), (40, 40)))
    do(world, SetDistrict(1, no_wires=True))


@pytest.mark.parametrize("case", [*LIVE, *SCENERY])
def test_only_a_real_trolleybus_road_gives_power_or_is_banned_with_wires(game_with, case):
    world = game_with((LIVE | SCENERY)[case]).world
    road(world, (4, 9), (12, 9), type="OWNS")
    do(world, BuildDepot((6, 10), "OWNS"))
    line(world, [(7, 9), (10, 9)], model="trolley_classic")
    wait(world, 25)
    assert bool(world.lines.stops_served[1]) == (case in LIVE)
    ban_wires(world)
    if case in LIVE:
        assert "No wire" in refused(world, BuildRoad((32, 35), (38, 35), "OWNS")).reason
    else:
        road(world, (32, 35), (38, 35), type="OWNS")


@pytest.mark.parametrize("case", [*LIVE, *SCENERY])
def test_a_road_with_power_shows_the_packs_wire_or_ours_but_never_both(
    game_with, case, monkeypatch
):
    records, strung, over_tile = (LIVE | SCENERY)[case], [], roadside.wires.over_tile
    world, library, _ = game_with(records)
    road(world, (2, 9), (20, 9), type="OWNS")
    monkeypatch.setattr(
        roadside.wires, "over_tile", lambda *shape: strung.append(shape) or over_tile(*shape)
    )
    photograph(world, library.art(), (11, 9), 4.0, (64, 64))
    assert bool(strung) == (case in LIVE and WIRES[1] not in records)


def test_scenery_stays_scenery_in_a_save_until_electric_track_is_laid_on_it(game_with, tmp_path):
    track = block(TRAMS, 1, p08=b"TRAK", p10=CATENARY)
    world = game_with([*SCENERY["a street with lamps"], track]).world
    ban_wires(world)
    save_game(world, tmp_path / "game")
    world = open_game(tmp_path / "game").world
    road(world, (32, 35), (38, 35), type="OWNS")
    assert "No wire" in refused(world, BuildRoad((32, 35), (38, 35), "TRAK")).reason


@pytest.mark.parametrize(("label", "repainted"), [("ASPH", True), ("ELRD", True), ("COBL", False)])
def test_art_for_ordinary_roads_outlasts_asphalt_and_wiring(save, label, repainted):
    library = Library.of([save(grf(*pictures(ROADS, 0, 0x02, 19, patch(RED, 24, 12, -11, 10))))])
    setup = Setup(64, year=1980, sandbox=True)
    world = new_game(setup, Landscape(towns=0, flat=True), library).world
    road(world, (4, 9), (12, 9), type=label)
    pixels = pygame.surfarray.array3d(photograph(world, library.art(), (8, 9), 2.0, (64, 64)))
    assert ((pixels[..., 0] > 200) & (pixels[..., 1:].max(-1) < 60)).any() == repainted


@pytest.mark.parametrize(("width", "paved"), [(64, True), (8, False)])
def test_a_wide_road_gets_pavements_in_town_and_a_path_does_not(game_with, width, paved):
    surface = patch(RED, width, 10, 1 - width // 2, 11)
    world, library, _ = game_with(pictures(ROADS, 0, 0x02, 19, surface))
    road(world, (4, 9), (12, 9), type="ROAD")
    grass = []
    for zone in (0, 4):
        world.tiles.zone[:] = zone
        pixels = pygame.surfarray.array3d(photograph(world, library.art(), (8, 9), 2.0, (64, 64)))
        grass.append((pixels[..., 1] > pixels[..., 0] + 20.0).sum())
    assert (grass[1] < grass[0] / 2) == paved
