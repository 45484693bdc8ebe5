"""Walks a file's records, separating the actions from the pictures that belong to them."""

from collections.abc import Iterator
from copy import copy
from enum import IntEnum

from ttdlike.language import english
from ttdlike.packs.grf.binary.container import GrfFile
from ttdlike.packs.grf.binary.cursor import Cursor


class Action(IntEnum):
    PROPERTIES = 0x00
    PICTURE_SETS = 0x01
    PICTURE_GROUP = 0x02
    USE_GROUPS = 0x03
    TEXTS = 0x04
    REPLACE_BY_TYPE = 0x05
    PATCH = 0x06
    SKIP = 0x07
    IDENTITY = 0x08
    SKIP_EARLY = 0x09
    REPLACE_BY_NUMBER = 0x0A
    MESSAGE = 0x0B
    COMMENT = 0x0C
    PARAMETER = 0x0D
    DISABLE_OTHERS = 0x0E
    TOWN_NAMES = 0x0F
    JUMP_LABEL = 0x10
    SOUNDS = 0x11
    FONTS = 0x12
    TRANSLATIONS = 0x13
    METADATA = 0x14


class Feature(IntEnum):
    ROAD_VEHICLES = 0x01
    GLOBAL_TABLES = 0x08
    ROAD_TYPES = 0x12
    TRAM_TYPES = 0x13
    ROAD_STOPS = 0x14
    BADGES = 0x15
    SORTD = 0x53


_OWNERS = {
    Action.PICTURE_SETS,
    Action.REPLACE_BY_TYPE,
    Action.REPLACE_BY_NUMBER,
    Action.SOUNDS,
    Action.FONTS,
}


def open_action(file: GrfFile, index: int) -> Cursor:
    body = file.open(file.records[index])
    if file.records[index].is_picture:
        raise body.error(english("a picture belongs to no action"))
    return body


def next_action(file: GrfFile, index: int, action: int, body: Cursor) -> int:
    """The index of the record after an action and its pictures. `body` is not advanced."""
    # An action's records can be data too, such as recolour tables, so they have to be counted.
    if action in _OWNERS:
        index += _owned_records(action, copy(body))
        if index >= len(file.records):
            raise body.error(english("the file ends before all the pictures of this action"))
    return index + 1


def read_actions(file: GrfFile) -> Iterator[tuple[int, int, Cursor]]:
    """Each action's record index, its number, and a cursor on the bytes after the number."""
    index = 0
    while index < len(file.records):
        body = open_action(file, index)
        action = body.byte()
        after = next_action(file, index, action, body)
        yield index, action, body
        index = after


def read_set_numbers(body: Cursor) -> tuple[range, int]:
    """The sets that an Action 1 defines, and how many pictures each has."""
    first, count = 0, body.byte()
    if count == 0 and body.remaining >= 3:
        first, count = body.extended_byte(), body.extended_byte()
    return range(first, first + count), body.extended_byte()


def _owned_records(action: int, record: Cursor) -> int:
    match action:
        case Action.PICTURE_SETS:
            record.skip(1)  # feature
            numbers, size = read_set_numbers(record)
            return len(numbers) * size
        case Action.REPLACE_BY_TYPE:
            record.skip(1)  # type
            return record.extended_byte()
        case Action.REPLACE_BY_NUMBER:
            return sum(record.take(3)[0] for _ in range(record.byte()))  # count, first sprite
        case Action.SOUNDS:
            return record.word()
        case _:
            return sum(record.take(4)[1] for _ in range(record.byte()))  # font, count, first glyph
