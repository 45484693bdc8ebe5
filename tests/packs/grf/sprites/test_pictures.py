import random
import struct

import numpy as np
import pytest

from tests.packs.grf.building import (
    ALPHA,
    DOS_PALETTE,
    IN_RUNS,
    INDEX,
    RGB,
    Pixels,
    constant,
    container_1,
    container_2,
    showing,
    switch,
    term,
    use,
)
from tests.packs.grf.loading import load_offers, load_road_types
from ttdlike.errors import GameError
from ttdlike.packs.graphics.art import Art

WHITE, DARK, CLEAR = [252, 252, 252, 255], [16, 16, 16, 255], [0, 0, 0, 0]  # indices 15, 1 and 0
# Three rows: two runs, none, and one.
RUNS = Pixels(
    struct.pack("<3H", 6, 12, 14) + b"\x01\x00\x0f\x81\x02\x01" + b"\x80\x00" + b"\x81\x01\x0f",
    width=3,
    height=3,
    parts=INDEX | IN_RUNS,
)
REPEATS = Pixels(bytes(5), width=5, packed=b"\x02\x0f\x01\xe8\x02")

in_both_containers = pytest.mark.parametrize("container", [container_1, container_2])


@pytest.fixture
def drawn(save):
    def drawn(picture, container=container_2, before=(), zoom=1, colour=None):
        path = save(container([*before, *showing([picture] * 4)]))
        return Art(load_offers(path)).sheet("furniture", "ROAD").picture(0, zoom, colour)

    return drawn


def rows(picture):
    return np.asarray(picture.image).tolist()


@in_both_containers
def test_a_plain_picture_keeps_its_pixels_and_its_place(drawn, container):
    picture = drawn(Pixels(b"\x0f\x00\x01\x0f", 2, 2, left=-31, top=5), container)
    assert rows(picture) == [[WHITE, CLEAR], [DARK, WHITE]]
    assert (picture.left, picture.top) == (-32, 5)


@in_both_containers
def test_packing_has_long_literals_and_repeats_that_overlap(drawn, container):
    assert rows(drawn(REPEATS, container)) == [[WHITE, DARK, WHITE, DARK, WHITE]]
    far = Pixels(b"\x01" + b"\x0f" * 299, 301)
    far = far._replace(data=bytes(301), packed=far.body() + b"\xf9\x2c")  # one from 300 back
    assert rows(drawn(far, container)) == [[DARK, *[WHITE] * 299, DARK]]


def test_container_1_may_give_the_packed_size(drawn):
    def with_packed_sizes(records):
        return container_1(records).replace(b"\x0d\x00\x01\x01\x04", b"\x0d\x00\x03\x01\x04")

    # The size field counts five packed bytes, which make four pixels.
    picture = Pixels(bytes(5), width=4, packed=b"\x02\x0f\x01\xf0\x02")
    assert rows(drawn(picture, with_packed_sizes)) == [[WHITE, DARK, WHITE, DARK]]


@in_both_containers
def test_runs_leave_the_rest_clear(drawn, container):
    expected = [[WHITE, CLEAR, DARK], [CLEAR] * 3, [CLEAR, WHITE, CLEAR]]
    assert rows(drawn(RUNS, container)) == expected


def test_a_big_picture_has_wider_numbers_in_its_runs(drawn):
    width, height = 300, 80
    row = struct.pack("<HH", 0x8000 | 290, 10) + b"\x01\x02\x03" * 290
    offsets = b"".join(struct.pack("<I", 4 * height + y * len(row)) for y in range(height))
    picture = drawn(Pixels(offsets + row * height, width, height, parts=RGB | IN_RUNS))
    assert (picture.left, picture.image.getcolors()) == (9, [(290 * height, (1, 2, 3, 255))])


@pytest.mark.parametrize(
    ("letter", "colour"),
    [(b"D", [72, 44, 4]), (b"W", [98, 101, 98]), (b"A", [98, 101, 98]), (None, [98, 101, 98])],
)
def test_the_palette_is_windows_unless_the_file_says_dos(drawn, letter, colour):
    before = [DOS_PALETTE.replace(b"\x00D", b"\x00" + letter)] if letter else []
    assert rows(drawn(Pixels(b"\x20"), before=before)) == [[[*colour, 255]]]


@pytest.mark.parametrize(
    ("parts", "data", "expected"),
    [
        (RGB, [1, 2, 3], [1, 2, 3, 255]),
        (RGB | ALPHA, [1, 2, 3, 99], [1, 2, 3, 99]),
        (RGB | ALPHA | INDEX, [1, 2, 3, 99, 0], [1, 2, 3, 99]),
        (RGB | INDEX, [0, 64, 9, 15], [126, 126, 126, 255]),
        (RGB | INDEX, [0, 0, 0, 15], WHITE),
        (RGB | INDEX, [255, 0, 0, 15], [255, 255, 255, 255]),
        (ALPHA | INDEX, [99, 15], [252, 252, 252, 99]),
    ],
)
def test_full_colour(drawn, parts, data, expected):
    assert rows(drawn(Pixels(bytes(data), parts=parts))) == [[expected]]


def test_only_the_first_company_ramp_takes_the_owners_colour(drawn):
    pixels = Pixels(bytes([*range(198, 206), 197, 206, 80]), width=11)
    [plain], [red] = rows(drawn(pixels)), rows(drawn(pixels, colour=(200, 0, 0)))
    shades = [pixel[0] for pixel in red[:8]]
    assert shades == sorted(set(shades))
    assert red[7:] == [[200, 0, 0, 255], *plain[8:]]
    assert all(pixel[1:] == [0, 0, 255] for pixel in red[:8])


@pytest.mark.parametrize(("zoom_code", "side"), [(0, 4), (1, 1), (2, 2), (3, 8), (5, 32)])
def test_a_version_is_scaled_from_its_own_zoom(drawn, zoom_code, side):
    picture = drawn(Pixels(top=3, zoom_code=zoom_code), zoom=4)
    assert (picture.image.size, picture.top) == ((side, side), 3 * side)


def test_the_sharpest_version_is_drawn_in_full_colour_if_it_has_that(drawn):
    versions = [Pixels(), Pixels(zoom_code=1), Pixels(b"\1\2\3", parts=RGB, zoom_code=1)]
    assert rows(drawn(versions, zoom=4)) == [[[1, 2, 3, 255]]]


@in_both_containers
@pytest.mark.parametrize("picture", [b"\0", Pixels(b"", 0, 0), Pixels(b"\0")])
def test_a_gap_in_a_set_draws_nothing(drawn, container, picture):
    assert rows(drawn(picture, container)) == [[CLEAR]]


@pytest.mark.parametrize(
    ("picture", "message"),
    [
        (Pixels(packed=b"\xf8\x01"), "repeats pixels that it does not have"),
        (Pixels(packed=b"\x02\x0f\x0f"), "more pixels than it declares"),
        (Pixels(width=2), "ends too early"),
        (Pixels(width=60_000, height=60_000), "over 512 pixels"),
        (Pixels(left=-513), "over 512 pixels"),
        (Pixels(zoom_code=6), "unknown zoom"),
        (Pixels(parts=ALPHA), "no colours"),
        (RUNS._replace(width=2), "wider than the picture"),
        (RUNS._replace(data=RUNS.data[:-1]), "runs past its data"),
        (RUNS._replace(data=bytes(999)), "more data than"),
        (RUNS._replace(data=b"\2" + bytes(13), height=1), "more runs than pixels"),
        ([], "missing from the image section"),
    ],
)
def test_a_corrupt_picture_names_the_file_and_the_place(drawn, picture, message):
    with pytest.raises(GameError, match=rf"pack1\.grf: offset \d+: .*{message}"):
        drawn(picture)


def busy_pack(container):
    full_colour = Pixels(bytes([9, 9, 9, 99, 200] * 2), 2, parts=RGB | ALPHA | INDEX, zoom_code=2)
    last = [Pixels(), full_colour] if container is container_2 else Pixels(b"\xc8")
    terms = [term(0x46, shift=0x48, division=(1, 3)), constant(2, 0x06)]
    chain = switch(1, terms, [(0, 0, 9)], 0, kind=0x85)
    return container([DOS_PALETTE, *showing([RUNS, REPEATS, Pixels(), last]), chain, use(1)])


def survives(path):
    """Whether all of a pack loads and draws. It may fail only by a GameError."""
    try:
        load_road_types([path])
        offers = load_offers(path)
        for sheet in filter(None, (Art(offers).sheet(o.group, *o.names) for o in offers)):
            for index in range(len(sheet)):
                for zoom in (1 / 8, 4):
                    sheet.picture(index, zoom, (200, 0, 0))
    except GameError:
        return False
    return True


@in_both_containers
def test_a_file_cut_short_anywhere_is_refused(save, container):
    data = busy_pack(container)
    assert survives(save(data))
    unread_checksum = 4 if container is container_1 else 0
    assert not any(survives(save(data[:size])) for size in range(len(data) - unread_checksum))


@in_both_containers
def test_mutations_are_drawn_or_refused(save, container):
    chance, original, outcomes = random.Random(53), busy_pack(container), set()
    for _ in range(400):
        data = bytearray(original)
        for _ in range(chance.randint(1, 3)):
            byte = chance.choice([0, 0x80, 0xFF, chance.randrange(256)])
            data[chance.randrange(len(data))] = byte
        outcomes.add(survives(save(data)))
    assert outcomes == {True, False}
