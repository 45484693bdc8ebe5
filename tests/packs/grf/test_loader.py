"""The loader, on files assembled here without the compiler."""

import struct

import pytest

from tests.packs.grf.loading import load_road_types
from ttdlike.content.road_types import MAX_ROAD_TYPES, RoadType
from ttdlike.errors import GameError
from ttdlike.packs.grf.binary import container, sources
from ttdlike.packs.grf.binary.texts import plain_text

IDENTITY = b"\x08\x08TESTTest\0"
UTF8 = "Þ".encode()


def data_1(record):
    return struct.pack("<HB", len(record), 0xFF) + record


def picture_1(info, size, packed):
    return struct.pack("<HBBHhh", 8 + size, info, 1, size, 0, 0) + packed


def container_1(*framed):
    return data_1(bytes(4)) + b"".join(framed) + bytes(6)


def grf(*records, identity=IDENTITY):
    return container_1(*map(data_1, (identity, *records)))


def block(*properties, first_id=0, ids=1):
    return bytes([0x00, 0x53, len(properties), ids, first_id]) + b"".join(properties)


def text(raw, language=0x7F, text_id=0xDC00):
    return struct.pack("<BBBBH", 0x04, 0x53, 0x80 | language, 1, text_id) + raw + b"\0"


NAMED = block(b"\x08LANE", b"\x1b\x00\xdc")
LOOKS_LIKE_A_BLOCK = block(b"\x08FAKE")


def test_container_1_pictures_are_stepped_over(save):
    runs = b"\x00" + bytes(128) + b"\x02ab" + b"\x80\x01" + b"\xf8\x01"
    data = container_1(
        data_1(IDENTITY),
        data_1(b"\x01\x53\x01\x02"),
        picture_1(0x01, 128 + 2 + 16 + 1, runs),
        picture_1(0x03, len(runs), runs),
        data_1(block(b"\x08LANE")),
    )
    assert load_road_types([save(data)]).road_types == [RoadType("LANE")]
    for size in range(len(data) - 4):  # The checksum that ends the file is not needed.
        with pytest.raises(GameError):
            load_road_types([save(data[:size])])


def test_container_2_pictures_are_stepped_over(save):
    records = [
        (0xFF, bytes(4)),
        (0xFF, IDENTITY),
        (0xFF, b"\x01\x53\x01\x01"),
        (0xFD, b"\x01\0\0\0"),
        (0xFF, block(b"\x08LANE")),
    ]
    section = b"".join(struct.pack("<IB", len(body), kind) + body for kind, body in records)
    data = b"\0\0GRF\x82\r\n\x1a\n" + struct.pack("<IB", len(section) + 5, 0) + section + bytes(4)
    data += struct.pack("<II", 1, 20) + bytes(20) + bytes(4)
    assert load_road_types([save(data)]).road_types == [RoadType("LANE")]
    with pytest.raises(GameError, match="the file ends too early"):
        load_road_types([save(data[:-10])])


@pytest.mark.parametrize(
    "owner",
    [
        "01 01 02 01",
        "01 01 00 FF0001 01 FF0200",
        "05 89 02 07",
        "0A 02 01 2105 01 3405",
        "11 0200",
        "12 02 00 01 2000 01 01 2000",
    ],
)
def test_the_two_records_that_an_action_owns_are_not_run(save, owner):
    data = grf(bytes.fromhex(owner), LOOKS_LIKE_A_BLOCK, LOOKS_LIKE_A_BLOCK, block(b"\x08LANE"))
    assert load_road_types([save(data)]).road_types == [RoadType("LANE")]


def test_a_block_gives_each_property_for_all_its_ids_in_turn(save):
    data = grf(block(b"\x08AAAABBBB", b"\x1e\x01\x02", first_id=5, ids=2))
    expected = [RoadType("AAAA", rating=1), RoadType("BBBB", rating=2)]
    assert load_road_types([save(data)]).road_types == expected


def test_base_keeps_its_positions_and_an_id_can_be_bound_again(save):
    data = grf(block(b"\x08CCCC", b"\x1e\x01"), block(b"\x08AAAA", b"\x1e\x02"))
    assert load_road_types([save(data)], [RoadType("AAAA"), RoadType("BBBB")]).road_types == [
        RoadType("AAAA", rating=2),
        RoadType("BBBB"),
        RoadType("CCCC", rating=1),
    ]


def test_lists_add_see_later_files_and_drop_unknown_and_alternate_labels(save):
    first = save(grf(block(b"\x08AAAA", b"\x0f\x04NONELATEALIABBBB")))
    second = save(grf(block(b"\x08LATE", b"\x1d\x01ALIA")))
    base = [RoadType("AAAA", powered=("BBBB",)), RoadType("BBBB")]
    once = load_road_types([first, second], base).road_types
    assert once[0].powered == ("BBBB", "LATE")
    assert load_road_types([first, second], once).road_types == once


@pytest.mark.parametrize(
    ("properties", "kept", "warning"),
    [
        ([b"\x10\x61"], {"flags": 1}, "'LANE' is both never and only one-way"),
        ([b"\x1e\x05", b"\x77\x01", b"\x40\x02"], {"rating": 5}, "property 77 is unknown"),
        ([b"\x1b\x01\xdc"], {}, "the name of 'LANE' is text DC01, which is missing"),
    ],
)
def test_a_small_fault_gives_one_warning(save, properties, kept, warning):
    path = save(grf(block(b"\x08LANE", *properties)))
    road_types, [line] = load_road_types([path])
    assert road_types == [RoadType("LANE", **kept)]
    assert line.startswith(f"{path}: {warning}")


@pytest.mark.parametrize(
    ("raw", "shown"),
    [
        (b"Stra\xdfe \x9e\x9f", "Straße €Ÿ"),
        (b"\x88a\x0db\x0e\x7b\xb4\x01Xc\x1fXYd", "a b c d"),
        (b"a\x9a\x03XYb\x9a\x04Xc\x9a\x01d", "abcd"),
        (b"bus\x9a\x15\x80\x9a\x10\x01one\x9a\x11es\x9a\x10\x02two\x9a\x12!", "buses!"),
        (b"<\x81\x01\xd4>", "<inner>"),
        (UTF8 + "{é\ue088µ\ue09e".encode() + b"\x89\xe9", "{éµ€é"),
        (UTF8 + "\ue081".encode() + b"\x01\xd0\x88!", "inner!"),
    ],
)
def test_control_codes(save, raw, shown):
    data = grf(NAMED, text(raw), text(b"inner", text_id=0xD001))
    assert load_road_types([save(data)]).road_types[0].name == shown


def test_a_text_that_is_not_a_name_keeps_its_line_breaks():
    assert plain_text(b"a\x0db") == "a\nb"


@pytest.mark.parametrize(
    ("version", "languages", "chosen"),
    [
        (8, [0x01, 0x7F, 0x00], 0x01),
        (8, [0x00, 0x7F, 0x02], 0x7F),
        (8, [0x02, 0x00, 0x03], 0x00),
        (8, [0x30], 0x30),
        (6, [0x04, 0x02, 0x08], 0x02),
    ],
)
def test_language_choice(save, version, languages, chosen):
    texts = [text(b"%d" % language, language) for language in languages]
    data = grf(*texts, NAMED, identity=bytes([8, version]) + IDENTITY[2:])
    assert load_road_types([save(data)]).road_types[0].name == str(chosen)


def test_a_text_of_the_original_game_leaves_the_name_as_it_was(save):
    base = [RoadType("LANE", name="Lane")]
    assert load_road_types([save(grf(block(b"\x08LANE", b"\x1b\x34\x12")))], base) == (base, [])


def many_labels(count):
    return b"".join(b"%04d" % number for number in range(count))


REFUSALS = {
    "offset 0: this is not a GRF file": b"\x89PNG\r\n",
    "offset 14: compression 1 is unknown": b"\0\0GRF\x82\r\n\x1a\n\0\0\0\0\x01",
    "no Action 8": container_1(data_1(LOOKS_LIKE_A_BLOCK)),
    "offset 11: GRF version 9": grf(identity=b"\x08\x09TEST\0"),
    "offset 30: the record ends too early": grf(block(b"\x08LA")),
    "offset 30: road type 0 has no label": grf(block(b"\x1e\x01")),
    r"offset 35: property 40 \(lanes\) of 'LANE'": grf(block(b"\x08LANE", b"\x40\x03")),
    "a picture belongs to no action": container_1(picture_1(0x01, 1, b"\x01a")),
    "more pixels than it declares": container_1(picture_1(0x01, 1, b"\x02ab")),
    "before all the pictures": grf(b"\x01\x53\x01\x04"),
    "inserts itself": grf(NAMED, text(b"\x81\x01\xdc"), text(b"\x81\x01\xdc", text_id=0xDC01)),
    "more than 255 labels": grf(block(b"\x08LANE", b"\x1d\xff" + many_labels(255), b"\x1d\1MORE")),
}


@pytest.mark.parametrize("message", REFUSALS)
def test_a_corrupt_file_is_refused_with_its_name_and_the_cause(save, message):
    with pytest.raises(GameError, match=r"pack1\.grf: .*" + message):
        load_road_types([save(REFUSALS[message])])


def test_the_limit_on_types_counts_the_base_too(save):
    full = save(grf(block(b"\x08" + many_labels(MAX_ROAD_TYPES), ids=MAX_ROAD_TYPES)))
    assert len(load_road_types([full]).road_types) == MAX_ROAD_TYPES
    with pytest.raises(GameError, match=f"limit of {MAX_ROAD_TYPES} road types"):
        load_road_types([full], [RoadType("BASE")])


@pytest.mark.parametrize(
    ("limit", "message"), [("MAX_FILE_MEBIBYTES", "1 MiB"), ("MAX_RECORDS", "more than 1 records")]
)
def test_the_limits_on_size(save, monkeypatch, limit, message):
    monkeypatch.setattr(sources if hasattr(sources, limit) else container, limit, 1)
    with pytest.raises(GameError, match=message):
        load_road_types([save(grf(NAMED) + bytes(1 << 20))])


def test_a_missing_file_is_refused(tmp_path):
    with pytest.raises(GameError, match=r"absent\.grf: cannot be read"):
        load_road_types([tmp_path / "absent.grf"])
