"""A pack as editors and archivers really save it, and as nobody should."""

import io
import struct
import tarfile
import zipfile
import zlib

import numpy as np
import pytest
from PIL import Image

from tests.packs.grf.building import Pixels, container_2, showing
from ttdlike.errors import GameError
from ttdlike.packs.library import Library

MANIFEST = """name = "Tést"
[[sheet]]
group = "person"
file = "art/sheet.png"
cell = [2, 1]
anchor = [0, 0]
count = 1
zoom = 1
"""
GREY, CLEAR, BLUE = (119, 119, 119, 255), (0, 0, 0, 0), (0, 0, 255, 255)


def saved(mode, *pixels, **options):
    image, stream = Image.new("RGBA", (2, 1)), io.BytesIO()
    image.putdata(pixels)
    (image.quantize() if mode == "P" else image.convert(mode)).save(stream, "PNG", **options)
    return stream.getvalue()


def by_hand(rows, bits=8, colour_type=6, interlaced=0, size=(2, 1), clear=b""):
    """In the forms that Pillow cannot write."""

    def chunk(name, body):
        return (
            struct.pack(">I", len(body)) + name + body + struct.pack(">I", zlib.crc32(name + body))
        )

    header = struct.pack(">2I5B", *size, bits, colour_type, 0, 0, interlaced)
    data = zlib.compress(b"".join(b"\0" + row for row in rows))
    middle = chunk(b"tRNS", clear) * bool(clear) + chunk(b"IDAT", data)
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + middle + chunk(b"IEND", b"")


def wide(*levels):
    return (np.array(levels, ">u2") * 257).astype(">u2").tobytes()


CLEAN = saved("RGBA", GREY, CLEAR)
FORMS = {
    "rgba": CLEAN,
    "rgb on blue": saved("RGB", GREY, BLUE),
    "rgba on blue": saved("RGBA", GREY, BLUE),
    "indexed with alpha": saved("P", GREY, CLEAR),
    "indexed on blue": saved("P", GREY, BLUE),
    "grey with alpha": saved("LA", GREY, CLEAR),
    "16-bit rgba": by_hand([wide(*GREY, *CLEAR)], 16),
    "16-bit rgb on blue": by_hand([wide(*GREY[:3], *BLUE[:3])], 16, 2),
    "16-bit rgb with a clear colour": by_hand(
        [wide(*GREY[:3], 9, 9, 9)], 16, 2, clear=wide(9, 9, 9)
    ),
    "16-bit grey with a clear level": by_hand([wide(119, 9)], 16, 0, clear=wide(9)),
    "interlaced": by_hand([bytes(GREY), bytes(CLEAR)], interlaced=1),
}


def as_folder(path, files):
    for name, data in files.items():
        (path / name).parent.mkdir(parents=True, exist_ok=True)
        (path / name).write_bytes(data)
    return path


def as_zip(path, files):
    with zipfile.ZipFile(path / "pack.ZIP", "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return path / "pack.ZIP"


def pack(png=CLEAN, manifest=MANIFEST):
    return {"pack.toml": manifest.encode(), "art/sheet.png": png}


def drawn(path):
    image = Library.of([path]).art().sheet("person").picture(0, 1).image
    return image.size, image.getpixel((0, 0))


@pytest.mark.parametrize("form", FORMS)
def test_every_form_of_png_gives_the_same_picture(tmp_path, form):
    assert drawn(as_folder(tmp_path, pack(FORMS[form]))) == ((1, 1), GREY)


@pytest.mark.parametrize("store", [as_folder, as_zip])
@pytest.mark.parametrize(
    "files",
    [
        {f"My pack/v2/{name}": data for name, data in pack().items()},
        {f"p/{name}": data for name, data in pack().items()}
        | {"__MACOSX/p/._pack.toml": b"\0", ".DS_Store": b"", "p/art/._sheet.png": b"\0"},
        {name.upper(): data for name, data in pack().items()},
        pack(manifest="\ufeff" + MANIFEST.replace("\n", "\r\n").replace("art/", "art\\\\")),
    ],
    ids=["wrapped", "macos", "upper case", "windows"],
)
def test_packs_as_people_store_them(tmp_path, store, files):
    assert drawn(store(tmp_path, files)) == ((1, 1), GREY)


def test_names_that_differ_only_in_case_are_ambiguous(tmp_path):
    files = {"pack.toml": MANIFEST, "art/Sheet.png": CLEAN, "art/SHEET.png": CLEAN}
    with pytest.raises(GameError, match="differ only in letter case"):
        drawn(as_zip(tmp_path, files))


@pytest.mark.parametrize("link", ["art", "art/sheet.png", "pack.toml"])
def test_a_link_cannot_lead_out_of_the_pack(tmp_path, link):
    outside, inside = as_folder(tmp_path / "a", pack()), as_folder(tmp_path / "b", pack())
    (inside / link).rename(tmp_path / "moved")
    (inside / link).symlink_to(outside / link)
    with pytest.raises(GameError, match="a link leads out"):
        drawn(inside)


@pytest.mark.parametrize(
    ("png", "message"),
    [
        (CLEAN[:-20], r"sheet\.png: .*offset \d+"),
        (by_hand([], size=(9_000, 9_000)), "at most 8192x8192"),
    ],
)
def test_a_bad_sheet_is_refused_before_it_is_decoded(tmp_path, png, message):
    with pytest.raises(GameError, match=message):
        Library.of([as_folder(tmp_path, pack(png))])


def test_a_zip_that_unpacks_to_too_much_is_refused(tmp_path):
    with pytest.raises(GameError, match="larger than the limit of 1 MiB"):
        Library.of([as_zip(tmp_path, pack(manifest=MANIFEST + "#" * (1 << 20)))])


def test_a_grf_may_come_in_a_tar_or_a_zip(tmp_path):
    files = {"set-1.0/Set.GRF": container_2(showing([Pixels()] * 4)), "set-1.0/._Set.GRF": b"\0"}
    with tarfile.open(tmp_path / "set.tar", "w") as archive:
        archive.add(as_folder(tmp_path, files) / "set-1.0", "set-1.0")
    for path in (tmp_path / "set.tar", as_zip(tmp_path, files)):
        library = Library.of([path])
        assert library.title(library.slots[0]) == "Test"
        assert library.art().sheet("furniture", "ROAD").picture(0, 1).image.size == (1, 1)
