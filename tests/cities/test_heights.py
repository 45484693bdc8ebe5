import zipfile

import numpy as np
import pytest

from tests.cities.building import box, imported, left_out
from tests.cities.sketch import Sketch
from ttdlike.cities.land import srtm
from ttdlike.cities.pipeline import read_place
from ttdlike.cities.site import Order
from ttdlike.errors import GameError
from ttdlike.geometry.frame import Frame
from ttdlike.world.state.tiles import MAX_LEVEL

INLAND = Frame(50.5, 10.5, 64, turn=20)
VOID = -32768


def hgt(path, metres, south=50, west=10, side=1201):
    """`metres` is a function of latitude and longitude."""
    lat, lon = np.linspace(south + 1, south, side)[:, None], np.linspace(west, west + 1, side)
    samples = np.broadcast_to(np.round(metres(lat, lon)), (side, side))
    path.write_bytes(samples.clip(VOID, 8_000).astype(">i2").tobytes())
    return path


def heights(frame, *paths):
    return srtm.metres_at_corners(srtm.sheets_in(paths), frame)


def degrees(frame):
    return frame.to_degrees(*np.indices((frame.size + 1,) * 2))


@pytest.mark.parametrize("side", [1201, 3601])
def test_heights_are_read_the_right_way_round_at_both_resolutions(tmp_path, side):
    def slope(lat, lon):
        return 3_600 * (lat + 34) + 1_200 * (lon + 71)

    frame = Frame(-33.4, -70.7, 64, turn=30)
    path = hgt(tmp_path / "s34w071.HGT", slope, -34, -71, side)
    assert heights(frame, path) == pytest.approx(slope(*degrees(frame)), abs=0.6)


def test_a_map_on_a_seam_takes_several_files_from_a_zip_or_beside_it(tmp_path):
    frame = Frame(50.5, 11, 64)
    west = hgt(tmp_path / "N50E010.hgt", lambda *_: 100)
    east = hgt(tmp_path / "N50E011.hgt", lambda *_: 200, west=11)
    with zipfile.ZipFile(zipped := tmp_path / "download.zip", "w") as archive:
        archive.write(east, "M32/N50E011.SRTMGL3.hgt")
        archive.writestr("__MACOSX/M32/._N50E011.SRTMGL3.hgt", "twin")
    both, lon = heights(frame, west, zipped), degrees(frame)[1]
    assert both[lon < 10.9999] == pytest.approx(100) and both[lon > 11.0001] == pytest.approx(200)
    assert np.isnan(heights(frame, west)[lon > 11.0001]).all()


def test_a_void_is_filled_from_the_land_around_it(tmp_path):
    def holed(lat, lon):
        return np.where(np.hypot(lat - 50.5, lon - 10.5) < 0.002, VOID, 300)

    site = imported(Sketch(INLAND).grid(), hgt(tmp_path / "N50E010.hgt", holed))
    assert (site.world.tiles.height == 1).all()
    assert any("had no height" in note for note in site.summary.notes)


def test_a_gentle_hill_keeps_its_height_and_a_pond_high_on_it_is_left_out(tmp_path):
    sketch = Sketch(INLAND).grid()
    sketch.way(*box((54, 30), (57, 33)), natural="water")
    sketch.way(*box((2, 30), (5, 33)), natural="water")
    path = hgt(tmp_path / "N50E010.hgt", lambda *at: 500 + INLAND.to_tiles(*at)[0])
    site = imported(sketch, path)
    tiles = site.world.tiles
    assert int(tiles.height[55, 5]) - tiles.height[15, 5] == 10
    assert tiles.is_water((3, 31)) and not tiles.is_water((55, 31))
    assert left_out(site, "ponds") == 1


def test_a_mountain_is_eased_to_what_streets_can_climb(tmp_path):
    path = hgt(tmp_path / "N50E010.hgt", lambda *at: 500 + 15 * INLAND.to_tiles(*at)[0])
    site = imported(Sketch(INLAND).grid(), path)
    height = site.world.tiles.height
    assert height[2, 25] < 3 and 18 < height[62, 25] <= MAX_LEVEL
    assert site.world.tiles.road[10:51, 30].all()
    assert any("of their real height" in note for note in site.summary.notes)


def zip_of(path, name, data):
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr(name, data)


@pytest.mark.parametrize(
    ("name", "write", "message"),
    [
        ("N50E010.hgt", lambda path: None, "No such file"),
        ("N50E010.hgt", lambda path: path.mkdir(), "not a file"),
        ("N50E010.hgt", lambda path: path.touch(), "not a whole SRTM"),
        ("N50E010.hgt", lambda path: path.write_bytes(bytes(1_000)), "not a whole SRTM"),
        ("heights.hgt", lambda path: hgt(path, np.add), "must keep its name"),
        ("N43E007.hgt", lambda path: hgt(path, np.add), "another place. This needs N50E010.hgt"),
        ("N50E010.zip", lambda path: path.write_text("<html>"), "damaged"),
        ("N50E010.zip", lambda path: zip_of(path, "N50E010.tif", "x"), "holds no SRTM"),
    ],
)
def test_a_wrong_file_is_refused_before_the_map_is_read(tmp_path, name, write, message):
    write(tmp_path / name)
    order = Order(tmp_path / "unread.osm", (50.5, 10.5), elevation=(tmp_path / name,))
    with pytest.raises(GameError, match=f"{name}: .*{message}"):
        read_place(order, 64)


def test_heights_that_are_all_void_or_damaged_are_refused(tmp_path):
    path = hgt(tmp_path / "N50E010.hgt", lambda *_: VOID)
    with pytest.raises(GameError, match="all void"):
        heights(INLAND, path)
    zip_of(zipped := tmp_path / "heights.zip", path.name, path.read_bytes())
    zipped.write_bytes(zipped.read_bytes().replace(b"\x80\x00" * 9, b"\x00\x01" * 9, 1))
    with pytest.raises(GameError, match="damaged"):
        heights(INLAND, zipped)
