"""Builds small packs in OpenTTD's own features."""

import struct

from tests.packs.grf.building import NOTHING, RESULT, Pixels, constant, container_2, switch, term

VEHICLES, TABLES, ROADS, TRAMS, STOPS, BADGES = 0x01, 0x08, 0x12, 0x13, 0x14, 0x15
CATENARY = 0x01


def grf(*records, grfid=b"TEST", notes=()):
    return container_2([*notes, b"\x08\x08" + grfid + b"Test\0\0", *records])


def block(feature, local_id, **values):
    """Each property is named as p08, and is a byte or its bytes."""
    fields = (
        bytes([int(name[1:], 16)]) + (bytes([value]) if isinstance(value, int) else value)
        for name, value in values.items()
    )
    return bytes([0, feature, len(values), 1, local_id]) + b"".join(fields)


def word(value):
    return struct.pack("<H", value)


def dword(value):
    return struct.pack("<I", value)


def table(prop, *entries):
    """One of the file's tables of labels."""
    return bytes([0, TABLES, 1, len(entries), 0, prop]) + b"".join(entries)


def texts(first_id, *raw):
    return bytes([4, VEHICLES, 0xFF, len(raw)]) + word(first_id) + b"\0".join([*raw, b""])


def name(feature, local_id, raw):
    return bytes([4, feature, 0x7F, 1, local_id]) + raw + b"\0"


def choose(feature, group_id, terms, ranges=(), default=NOTHING):
    """A variational group. Each range is (group, low, high)."""
    return bytes([2, feature]) + switch(group_id, terms, ranges, default)[2:]


def store(register, value):
    return [constant(value, operator=0x0F), constant(register, operator=0x0E)]


def after(stores, *terms):
    """The terms, after some registers have been stored."""
    first, *rest = [*stores, *((0x0F, *each[1:]) for each in terms[:1]), *terms[1:]]
    return [(None, *first[1:]), *rest]


def callbacks(feature, group_id, answers, default=NOTHING):
    """Sends each callback's number to a group, or to `answer(n)`."""
    ranges = [(group, number, number) for number, group in answers.items()]
    return choose(feature, group_id, [term(0x0C, 0xFFFF)], ranges, default)


def answer(result):
    return RESULT | result


def uses(feature, local_id, group_id):
    return bytes([3, feature, 1, local_id, 0]) + word(group_id)


def plain_groups(feature, count, *each_picture):
    """Groups 0, 1 and so on, each with a set of one picture repeated."""
    return [
        bytes([1, feature, len(each_picture), count]),
        *(picture for picture in each_picture for _ in range(count)),
        *(bytes([2, feature, n, 1, 0, n, 0]) for n in range(len(each_picture))),
    ]


def labels(*names):
    return bytes([len(names)]) + "".join(names).encode()


def pictures(feature, local_id, selector, count, picture):
    """Gives an id one set, all alike: by group type for a road, or by default for a vehicle."""
    uses = bytes([1, selector, 0, 0]) if selector is not None else b"\0"
    return [
        bytes([1, feature, 1, count]),
        *[picture] * count,
        bytes([2, feature, 0, 1, 0, 0, 0]),
        bytes([3, feature, 1, local_id]) + uses + bytes(2),
    ]


def patch(colour, width, height, left=0, top=0):
    return Pixels(bytes([colour]) * (width * height), width, height, left, top)


RED, YELLOW, GREEN, COMPANY = 183, 191, 207, 202  # in both palettes
# A slow red road, one with painted wires, track, and a vehicle for the last two.
TOWN_SET = [
    block(ROADS, 0, p0F=labels("SLOW", "WIRE")),
    block(ROADS, 1, p08=b"SLOW", p14=word(60), p0F=labels("ROAD", "WIRE")),
    block(ROADS, 2, p08=b"WIRE", p10=CATENARY),
    block(TRAMS, 1, p08=b"TRAK", p10=CATENARY),
    block(TABLES, 0, p16=b"WIRE", p17=b"TRAK"),
    block(VEHICLES, 90, p06=1, p05=0, p08=100, p0F=40, p11=100, p13=20, p14=40),
    block(VEHICLES, 91, p06=1, p05=0, p08=80, p0F=90, p1C=1),
    *pictures(ROADS, 1, 0x02, 19, patch(RED, 24, 12, -11, 10)),
    *pictures(ROADS, 2, 0x04, 29, patch(YELLOW, 32, 1, -15, 4)),
    *pictures(VEHICLES, 90, None, 8, patch(198, 20, 12, -10, -8)),
]
TROLLEYBUS, TRAM = "54455354-90", "54455354-91"
