"""Pictures of land, in every form in which they are saved or downloaded."""

import shutil
import struct
import zlib

import numpy as np
import pytest
from PIL import Image

from ttdlike.cli.main import main
from ttdlike.errors import GameError
from ttdlike.persist import heightmap_archives
from ttdlike.persist.heightmaps import is_heightmap, read_heightmap
from ttdlike.persist.load import load


def island():
    """Wider than it is high, and bright at its top right."""
    greys = np.zeros((40, 80), np.uint8)
    greys[4:36, 4:76], greys[4:20, 50:76] = 1, 255
    return Image.fromarray(greys)


@pytest.mark.parametrize("form", ["RGB", "P", "LA", "16 bits", "bmp"])
def test_a_heightmap_is_the_same_however_it_was_saved(tmp_path, form):
    island().save(tmp_path / "plain.png")
    other = {"16 bits": Image.fromarray(np.asarray(island()) * np.uint16(257)), "bmp": island()}
    (other.get(form) or island().convert(form)).save(
        tmp_path / "other", "BMP" if form == "bmp" else "PNG"
    )
    assert np.array_equal(
        read_heightmap(tmp_path / "other", 64), read_heightmap(tmp_path / "plain.png", 64)
    )


def test_a_heightmap_lies_as_in_openttd_with_only_black_as_sea(tmp_path):
    island().save(tmp_path / "land.png")
    words = f"new -o {tmp_path}/map --size 64 --towns 0 --heightmap {tmp_path}/land.png"
    assert main(words.split()) == 0
    height = load(tmp_path / "map").tiles.height
    assert (height[32, 4], height[55, 40]) == (0, 1)
    assert height[13, 26] == height.max() > 5


def test_a_file_that_is_no_image_is_named(tmp_path):
    (tmp_path / "land.png").write_text("hills")
    with pytest.raises(GameError, match=r"land\.png: cannot read: not a whole PNG"):
        read_heightmap(tmp_path / "land.png", 64)


def deep_png(levels, colour_type):
    """Pillow cannot write 16 bits in several channels. Each row uses PNG's Sub filter."""
    opaque = np.full_like(levels, 0xFFFF)
    channels = {0: [levels], 2: [levels] * 3, 4: [levels, opaque], 6: [levels] * 3 + [opaque]}
    pixels = np.dstack(channels[colour_type]).astype(">u2").view(np.uint8)
    rows = np.diff(pixels, axis=1, prepend=np.uint8(0))
    chunks = (
        b"IHDR" + struct.pack(">IIBB3x", *levels.shape[::-1], 16, colour_type),
        b"IDAT" + zlib.compress(b"".join(b"\1" + row.tobytes() for row in rows)),
        b"IEND",
    )
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(each) - 4) + each + struct.pack(">I", zlib.crc32(each))
        for each in chunks
    )


@pytest.mark.parametrize("colour_type", [0, 2, 4, 6])
def test_the_lowest_land_of_a_16_bit_picture_stays_dry(tmp_path, colour_type):
    levels = np.tile(np.repeat([0, 1, 150, 300, 0xFFFF], 13), (65, 1))
    (tmp_path / "land.png").write_bytes(deep_png(levels, colour_type))
    greys = read_heightmap(tmp_path / "land.png", 64)
    assert greys[::-1, 30].tolist() == np.repeat([0, 1, 1, 2, 255], 13).tolist()


@pytest.mark.parametrize(
    ("colour", "grey"), [((0, 0, 2, 255), 1), ((1, 1, 1, 99), 1), ((9, 9, 9, 0), 0)]
)
def test_only_black_and_transparent_are_sea(tmp_path, colour, grey):
    Image.new("RGBA", (65, 65), colour).save(tmp_path / "land.png")
    assert (read_heightmap(tmp_path / "land.png", 64) == grey).all()


@pytest.mark.parametrize("side", [20, 65, 100, 257, 1000])
@pytest.mark.parametrize("slant", [0, 0.4])
def test_a_thin_river_stays_whole_at_any_scale(tmp_path, side, slant):
    greys, along = np.full((side, side), 60, np.uint8), np.arange(side)
    greys[side // 3 + (along * slant).astype(int), along] = 0
    Image.fromarray(greys).save(tmp_path / "land.png")
    widths = (read_heightmap(tmp_path / "land.png", 64) == 0).sum(1)
    assert 1 <= widths.min() <= widths.max() <= max(2, 65 // side + 1)


def test_black_specks_do_not_flood_a_picture_that_is_shrunk(tmp_path):
    greys = np.ones((520, 520), np.uint8)
    greys[::8, ::8] = 0
    Image.fromarray(greys).save(tmp_path / "land.png")
    assert (read_heightmap(tmp_path / "land.png", 64) == 1).all()


def archive(folder, form, *names):
    (inside := folder / "download" / "isle").mkdir(parents=True)
    for name in names:
        island().save(inside / name, "JPEG" if name.endswith("jpg") else "PNG")
    shutil.make_archive(folder / "isle", form, inside.parent)
    return folder / f"isle.{form}"


@pytest.mark.parametrize("form", ["tar", "zip"])
class TestArchives:
    def test_one_gives_the_same_land_as_its_picture(self, tmp_path, form):
        path = archive(tmp_path, form, "readme.txt", "preview.jpg", "._Isle.PNG", "Isle.PNG")
        island().save(tmp_path / "plain.png")
        assert is_heightmap(path)
        assert np.array_equal(read_heightmap(path, 64), read_heightmap(tmp_path / "plain.png", 64))

    def test_a_pack_with_pictures_is_not_taken_for_one(self, tmp_path, form):
        assert not is_heightmap(archive(tmp_path, form, "pack.toml", "roads.png"))

    @pytest.mark.parametrize(
        ("names", "fault"), [(["readme.txt"], "holds no PNG"), (["a.png", "b.png"], "2 images")]
    )
    def test_it_must_hold_one_picture(self, tmp_path, form, names, fault):
        with pytest.raises(GameError, match=fault):
            read_heightmap(archive(tmp_path, form, *names), 64)

    def test_one_that_is_cut_short_is_named(self, tmp_path, form):
        path = archive(tmp_path, form, "isle.png")
        path.write_bytes(path.read_bytes()[:200])
        with pytest.raises(GameError, match=f"isle.{form}: cannot read: not a whole .{form}"):
            read_heightmap(path, 64)

    @pytest.mark.parametrize("limit", ["MAX_MEBIBYTES", "MAX_FILES"])
    def test_its_limits_hold(self, tmp_path, form, monkeypatch, limit):
        monkeypatch.setattr(heightmap_archives, limit, 0)
        with pytest.raises(GameError, match=r"limit of 0 MiB|more than 0 files"):
            read_heightmap(archive(tmp_path, form, "isle.png"), 64)
