"""Signals, stop lines and reserved lanes, as they are drawn."""

import numpy as np
import pytest
from msgspec.structs import replace
from PIL import Image

from tests.render.test_view import build_tower, camera_on, frame
from tests.support import art, do, edited_types, flat_world, raise_hill, road, wait
from ttdlike.commands.roads.bridges_and_tunnels import BuildBridge, BuildTunnel
from ttdlike.geometry.edges import ALONG_X, ALONG_Y, EDGES, NE, NW, SE, SW
from ttdlike.geometry.projection import ZOOMS
from ttdlike.packs.library import Library
from ttdlike.queries.signals import Aspect, aspects
from ttdlike.render.movers.signal_lamps import lamps_in_view
from ttdlike.render.scene.looks import planned_look
from ttdlike.render.scene.markings import markings_of
from ttdlike.render.view import MapView
from ttdlike.world.clock import NIGHT
from ttdlike.world.state.regulations import Access, Control, Major, Regulation

JUNCTION = 9, 9


def regulate(world, tiles, **rules):
    for tile in tiles:
        world.tiles.regulation[tile] = Regulation(**rules).pack()
    world.drop_caches()


def crossroads(type="ROAD", left_hand=False, **rules):
    world = flat_world()
    world.setup = replace(world.setup, left_hand=left_hand)
    road(world, (4, 9), (14, 9), type=type)
    road(world, (9, 4), (9, 14), type="ROAD")
    regulate(world, [JUNCTION], **rules)
    return world


def markings(world, tile):
    return markings_of(world, tile, world.tiles.get(tile))


def picture(world, tile=JUNCTION, zoom=4.0, pictures=None):
    return frame(MapView(world, pictures or art()), camera_on(world, tile, zoom))


def colour_at(world, x, y, above=0.0):
    """At a point given in metres, `above` the plain."""
    tile = int(x // 20), int(y // 20)
    u, v = camera_on(world, tile, 4.0).to_screen(x, y, 4.0 * world.tiles.height[0, 0] + above)
    return picture(world, tile)[int(u), int(v)]


def is_painted(colour):
    return colour[0] > colour[2] + 45 and colour[0] > colour[1] + 35


def green_lamp_pixels(pixels):
    return (abs(pixels - (37, 245, 110)).max(2) < 25).sum()


def wait_for_green(world, edge):
    while aspects(world, *np.array([[*JUNCTION, edge]]).T)[0] != Aspect.GREEN:
        wait(world, 1)


def test_lamps_follow_the_aspects_without_any_baking():
    world = crossroads(control=Control.SIGNALS)
    view, camera, seen = MapView(world, art()), camera_on(world, JUNCTION, 4.0), set()
    for _ in range(60):
        pixels, shown = frame(view, camera), aspects(world, *np.array([(9, 9, e) for e in EDGES]).T)
        for edge, (x, y, foot) in zip(EDGES, lamps_in_view(world, camera)[0].tolist(), strict=True):
            lenses = (camera.to_screen(x, y, foot + z) for z in (4.5, 3.7, 2.9))
            assert np.argmax([pixels[int(u), int(v)].max() for u, v in lenses]) == shown[edge]
        seen.update(shown.tolist())
        wait(world, 1)
    assert seen == set(Aspect)


def test_a_building_hides_a_lamp_and_night_does_not_dim_one():
    world = crossroads(control=Control.TOWN_SIGNALS)
    world.millis += NIGHT * 1000
    wait_for_green(world, SW)
    in_the_open = green_lamp_pixels(picture(world))
    assert in_the_open > 30
    for tile in ((10, 10), (11, 10), (10, 11)):
        build_tower(world, tile)
    assert green_lamp_pixels(picture(world)) < 0.6 * in_the_open


@pytest.mark.parametrize(("left_hand", "side"), [(False, 1), (True, -1)])
@pytest.mark.parametrize(("type", "kerb"), [("ROAD", 4.2), ("AVEN", 7.4)])
def test_the_post_and_the_stop_line_are_on_the_side_that_enters(type, kerb, left_hand, side):
    world = crossroads(type, left_hand, control=Control.SIGNALS)
    x, y, _ = lamps_in_view(world, camera_on(world, JUNCTION, 2.0))[0][SW]
    assert 200 < x < 201 and kerb < (y - 190) * side < kerb + 1
    assert colour_at(world, 200.7, 190 + side * (kerb - 2)).min() > 190
    assert colour_at(world, 200.7, 190 - side * (kerb - 2)).max() < 150


def test_every_signal_on_screen_is_found_on_high_ground_too():
    world = flat_world()
    world.tiles.height[:] = 30
    road(world, (4, 9), (14, 9))
    road(world, JUNCTION, (9, 14))
    regulate(world, [JUNCTION], control=Control.SIGNALS)
    for tile, count in (((7, 7), 3), ((11, 11), 3), ((7, 11), 3), ((30, 30), 0)):
        assert len(lamps_in_view(world, camera_on(world, tile, 2.0))[0]) == count


def test_an_arm_that_only_leaves_has_no_signal():
    world = crossroads(control=Control.SIGNALS)
    world.tiles.no_exit[10, 9] = 1 << NE
    assert markings(world, JUNCTION).signals == 1 << NE | ALONG_Y
    assert not markings(world, (10, 9)).stop_lines


@pytest.mark.parametrize(("major", "minor"), [(Major.UNSET, ALONG_Y), (Major.Y, ALONG_X)])
def test_the_minor_road_gives_way_where_a_player_has_set_priority(major, minor):
    assert not any(markings(crossroads("AVEN"), JUNCTION))
    world = crossroads("AVEN", control=Control.PRIORITY, major=major)
    assert markings(world, JUNCTION).give_way_signs == minor
    assert markings(world, (9, 8)).give_way_lines == minor & 1 << SE
    assert markings(world, (8, 9)).give_way_lines == minor & 1 << SW


def test_a_ghost_shows_the_planned_rules():
    world = crossroads()
    state = world.tiles.get(JUNCTION)._replace(regulation=Regulation(control=Control.SIGNALS))
    assert planned_look(world, JUNCTION, state).markings.signals == 15
    # Rules that are left over from a junction apply again when an arm is planned.
    regulate(world, [(6, 9)], control=Control.PRIORITY)
    state = world.tiles.get((6, 9))
    state = state._replace(road=state.road._replace(pieces=ALONG_X | 1 << NW))
    assert not planned_look(world, (6, 9), state).markings.signals


@pytest.mark.parametrize("zoom", ZOOMS)
def test_new_rules_show_at_every_zoom_once_their_tiles_are_baked_again(zoom):
    world = crossroads("AVEN")
    view, camera = MapView(world, art()), camera_on(world, JUNCTION, zoom)
    before = frame(view, camera)
    regulate(
        world, tiles := [(x, 9) for x in (7, 8, 9)], access=Access.BUS_LANE, control=Control.SIGNALS
    )
    view.chunks.invalidate(tiles)
    after = frame(view, camera)
    assert (after - before)[..., 0].max() > 30
    assert (after == picture(world, zoom=zoom)).all()


@pytest.mark.parametrize(
    ("type", "access", "painted"),
    [
        ("AVEN", Access.BUS_LANE, [False, True]),
        ("AVEN", Access.TRANSIT_ONLY, [True, True]),
        ("COBL", Access.TRANSIT_ONLY, [True, False]),
        ("COBL", Access.BUS_LANE, [False, False]),
    ],
)
def test_paint_covers_just_the_reserved_lanes(type, access, painted):
    road(world := flat_world(), (4, 9), (14, 9), type=type)
    regulate(world, [JUNCTION], access=access)
    assert [is_painted(colour_at(world, 197, 190 + aside)) for aside in (2, 5.5)] == painted


@pytest.mark.parametrize("type", ["AVEN", "COBL"])
def test_any_four_lane_type_has_kerb_lanes_over_bridges_and_into_tunnels(type):
    world = flat_world(types=edited_types(COBL={"lanes": 2}))
    raise_hill(world, (18, 21), (4, 15), 2)
    do(world, BuildBridge((9, 9), (12, 9), type))
    do(world, BuildTunnel((16, 9), type))
    regulate(world, [(x, 9) for x in (9, 12, 16, 22)], access=Access.BUS_LANE)
    for x, z in ((185, 1), (205, 4), (255, 1), (325, 0), (455, 0)):
        assert is_painted(colour_at(world, x, 184.5, z)), x


def test_a_pack_repaints_the_lamps(tmp_path):
    sheet = Image.new("RGBA", (80, 4))
    sheet.paste((255, 0, 255), (16, 1, 64, 3))
    sheet.save(tmp_path / "signal.png")
    (tmp_path / "pack.toml").write_text(
        'name = "Lamps"\n[[sheet]]\ngroup = "signal"\nfile = "signal.png"\n'
        "cell = [4, 4]\nanchor = [2, 10]\ncount = 20\nzoom = 1\n"
    )
    pixels = picture(crossroads(control=Control.SIGNALS), pictures=Library.of([tmp_path]).art())
    assert (pixels == (255, 0, 255)).all(2).sum() == 4 * 16 * 8
    assert not green_lamp_pixels(pixels)
