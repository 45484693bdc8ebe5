"""Builds the bytes of GRF files that have pictures."""

import struct
from typing import NamedTuple

RGB, ALPHA, INDEX, IN_RUNS = 1, 2, 4, 8
FURNITURE = 0x09
RESULT = 0x8000
NOTHING = 0xEE  # a group id that no test defines
DOS_PALETTE = b"\x14CINFOTNAME\x7fTest\0BPALS\x01\x00D\0\0"


class Pixels(NamedTuple):
    data: bytes = b"\x0f"
    width: int = 1
    height: int = 1
    left: int = 0
    top: int = 0
    parts: int = INDEX
    zoom_code: int = 0
    packed: bytes | None = None  # in place of `data` as plain literals

    def body(self):
        if self.packed is not None:
            return self.packed
        pieces = (self.data[at : at + 128] for at in range(0, len(self.data), 128))
        return b"".join(bytes([len(piece) % 128]) + piece for piece in pieces)


def container_1(records):
    """A record is the bytes of an action, or Pixels."""
    data = b""
    for record in (bytes(4), *records):
        if isinstance(record, bytes):
            data += struct.pack("<HB", len(record), 0xFF) + record
        else:
            data += struct.pack("<HB", len(record.data) + 8, 1 | record.parts & IN_RUNS)
            data += struct.pack("<BHhh", record.height, record.width, record.left, record.top)
            data += record.body()
    return data + bytes(6)


def container_2(records):
    """A record may also be a list of the versions of one picture."""
    section, images = b"\0", b""
    for image_id, record in enumerate((bytes(4), *records)):
        if isinstance(record, bytes):
            section += struct.pack("<IB", len(record), 0xFF) + record
            continue
        section += struct.pack("<IBI", 4, 0xFD, image_id)
        for each in record if isinstance(record, list) else [record]:
            entry = bytes([each.parts, each.zoom_code])
            entry += struct.pack("<HHhh", each.height, each.width, each.left, each.top)
            entry += struct.pack("<I", len(each.data)) if each.parts & IN_RUNS else b""
            entry += each.body()
            images += struct.pack("<II", image_id, len(entry)) + entry
    section += bytes(4)
    return b"\0\0GRF\x82\r\n\x1a\n" + struct.pack("<I", len(section)) + section + images + bytes(4)


def heading(version=8):
    """Names the pack, and gives ROAD id 0 and DIRT id 1."""
    return [bytes([8, version]) + b"TESTTest\0\0", b"\x00\x53\x01\x02\x00\x08ROADDIRT"]


def sets(*picture_sets):
    header = bytes([1, 0x53, len(picture_sets), len(picture_sets[0])])
    return [header, *(picture for pictures in picture_sets for picture in pictures)]


def real_group(group_id, set_number):
    return struct.pack("<5BH", 2, 0x53, group_id, 1, 0, set_number)


def term(variable, mask=0xFFFFFFFF, shift=0, argument=None, operator=None, division=()):
    return operator, variable, argument, shift, mask, division


def constant(value, operator=None):
    return term(0x1A, value, operator=operator)


def switch(group_id, terms, ranges=(), default=NOTHING, kind=0x89):
    """Each range is (group, low, high)."""
    size = 1 << (kind - 0x81) // 4

    def values(*numbers):
        return b"".join((number % 256**size).to_bytes(size, "little") for number in numbers)

    data = bytes([2, 0x53, group_id, kind])
    for place, (operator, variable, argument, shift, mask, division) in enumerate(terms, 1):
        fields = operator, variable, argument, shift | 0x20 * (place < len(terms))
        data += bytes(field for field in fields if field is not None) + values(mask, *division)
    data += bytes([len(ranges)])
    for group, low, high in ranges:
        data += struct.pack("<H", group) + values(low, high)
    return data + struct.pack("<H", default)


def use(group_id, group_type=FURNITURE, road_id=0):
    return struct.pack("<6BHH", 3, 0x53, 1, road_id, 1, group_type, group_id, 0)


def showing(pictures, group_type=FURNITURE):
    """The records of a pack that gives ROAD one set."""
    return [*heading(), *sets(pictures), real_group(0, 0), use(0, group_type)]
