"""Which pictures vehicles get, and where they and cyclists are drawn."""

import pytest
from msgspec.structs import replace

from tests.support import art, do, flat_world, line, poses, road, road_types, wait
from ttdlike.commands.transit.depots_and_stations import BuildDepot
from ttdlike.content.models import MODELS
from ttdlike.geometry.edges import ALONG_X
from ttdlike.packs.graphics.headings import LEVEL_FRAME
from ttdlike.packs.graphics.variables import TileFacts
from ttdlike.render.movers.figures import body_of
from ttdlike.render.movers.in_view import vehicles_in_view
from ttdlike.render.movers.people import people_in_view
from ttdlike.render.raster.camera import Camera
from ttdlike.world.world import Setup
from ttdlike.worldgen.generate import Landscape, generate

TRAM = next(model for model in MODELS if model.key == "tram_multi")


def endings(keys):
    return [key.removeprefix(TRAM.key) for key in keys]


@pytest.mark.parametrize(
    ("count", "expected"),
    [(2, ["", "_5"]), (3, ["", "_2", "_5"]), (6, ["", "_2", "_3", "_3", "_4", "_5"])],
)
def test_a_model_like_the_long_tram_has_a_cab_at_each_end(count, expected):
    mine = replace(TRAM, key="mine", like=TRAM.key, sections=(6_000,) * count)
    assert endings(mine.stand_ins) == expected


def test_a_saved_model_that_was_shortened_keeps_its_ends():
    saved = replace(TRAM, sections=(6_000,) * 3)
    assert endings(body_of(art(), saved, number).key for number in range(3)) == ["", "_2", "_5"]


def test_every_passenger_vehicle_has_other_doors_on_a_left_hand_map():
    carriers = (model for model in MODELS if model.kind in ("bus", "trolleybus", "tram"))
    for key in (model.key for model in carriers):
        right, left = (
            art().sheet("vehicle", key, TileFacts(left_hand=side)).picture(LEVEL_FRAME, 4)
            for side in (False, True)
        )
        assert right != left, key


def test_the_long_tram_is_drawn_whenever_any_of_it_is_on_screen():
    world = flat_world()
    road(world, (6, 9), (16, 9), (16, 13), (6, 13), (6, 9), type="TRAM")
    do(world, BuildDepot((8, 8), "TRAM"))
    line(world, [(10, 9), (12, 13)], 1, "tram", model=TRAM.key)
    wait(world, 20)
    for _ in range(60):
        wait(world, 0.7)
        front = poses(world).sections
        # The screen is a single pixel, on the tram's nose.
        camera = Camera((1, 1), 4.0)
        camera.look_at_point(*front.position[0] + front.heading[0] * TRAM.sections[0] / 2000)
        assert len(vehicles_in_view(world, camera)) == 1


@pytest.mark.parametrize(("left_hand", "side"), [(False, 1), (True, -1)])
def test_cyclists_ride_in_the_gutter_on_their_own_side(left_hand, side):
    setup = Setup(64, 1, 1960, left_hand=left_hand)
    world = generate(setup, Landscape(towns=1, flat=True), road_types())
    wait(world, 90)
    camera = Camera((1920, 1080), 1.0)
    camera.look_at(world.tiles, world.towns.tile(1))
    riders = next(each for each in people_in_view(world, camera) if each.group == "cyclist")
    x, y = (riders.positions[:, :2] // 20).astype(int).T
    heading_to_ne = (world.tiles.road[x, y] & 15 == ALONG_X) & (riders.pictures % 32 == 16)
    aside = (riders.positions[heading_to_ne, 1] % 20 - 10) * side
    assert len(aside) and ((aside > 3.5) & (aside < 4.3)).all()


def test_people_glide_close_to_where_they_would_be_placed_afresh():
    world = generate(Setup(64, 1, 1960), Landscape(towns=1, flat=True), road_types())
    wait(world, 90)
    camera = Camera((1920, 1080), 1.0)
    camera.look_at(world.tiles, world.towns.tile(1))

    def places():
        crowds = people_in_view(world, camera, hurried=False)[1:]
        return {c: at for each in crowds for c, at in zip(*each[1:3], strict=True)}

    world.millis = world.millis // 4_000 * 4_000 + 4_000  # when every period begins
    before = places()
    world.millis += 40
    gliding = places()
    world.drop_caches()
    exact = places()
    both = gliding.keys() & exact.keys()
    assert sum(abs(gliding[each] - before[each]).max() > 0.05 for each in both) > 20
    assert max(abs(gliding[each] - exact[each]).max() for each in both) < 0.2
