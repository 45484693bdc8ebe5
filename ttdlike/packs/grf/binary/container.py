"""The two GRF containers, each a way of framing a list of records.

Container 1 keeps pictures among the records. Container 2 keeps only their ids there, and the
pixels in an image section at the end.
"""

import struct
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ttdlike.errors import GameError
from ttdlike.language import english, tr
from ttdlike.packs.grf.binary.cursor import Cursor

MAX_RECORDS = 1_000_000

_CONTAINER_1_START = b"\x04\x00\xff"
_CONTAINER_2_START = b"\x00\x00GRF\x82\r\n\x1a\n"
_DATA = 0xFF
_PICTURE_ID = 0xFD
PICTURE_HEADER_SIZE = 8
SIZE_IS_PACKED = 0x02


class Record(NamedTuple):
    start: int
    end: int
    is_picture: bool


class GrfFile(NamedTuple):
    name: str
    data: bytes
    records: list[Record]
    # The versions of each picture by its id; None in container 1.
    images: dict[int, list[Record]] | None

    def open(self, record: Record) -> Cursor:
        return Cursor(self.name, self.data, record.start, record.end)

    def error(self, cause: str, at: int) -> GameError:
        return Cursor(self.name, self.data, at, at).error(cause)


def read_grf(name: str, data: bytes) -> GrfFile:
    file = Cursor(name, data, 0, len(data))
    has_image_section = data.startswith(_CONTAINER_2_START)
    if has_image_section:
        found = _container_2_records(file)
    elif data.startswith(_CONTAINER_1_START):
        found = _container_1_records(file)
    else:
        raise file.error(tr("this is not a GRF file"))
    next(found, None)  # The first record counts the others, and real packs get it wrong.
    records: list[Record] = []
    for record in found:
        if len(records) == MAX_RECORDS:
            raise file.error(english(f"there are more than {MAX_RECORDS:,} records"), record.start)
        records.append(record)
    return GrfFile(name, data, records, _images(file) if has_image_section else None)


def write_grf(records: Sequence[bytes]) -> bytes:
    """Frame data records as a container 2 file with an empty image section."""
    count = struct.pack("<I", len(records))
    framed = (struct.pack("<IB", len(record), _DATA) + record for record in (count, *records))
    no_compression, end_of_list = bytes(1), bytes(4)
    section = no_compression + b"".join(framed) + end_of_list
    return _CONTAINER_2_START + struct.pack("<I", len(section)) + section + end_of_list


def _container_1_records(file: Cursor) -> Iterator[Record]:
    while size := file.word():
        info = file.byte()
        start = file.offset
        if info == _DATA:
            file.skip(size)
        elif size < PICTURE_HEADER_SIZE:
            raise file.error(english("a picture is smaller than its own header"))
        elif info & SIZE_IS_PACKED:
            file.skip(size - 1)  # A picture's size includes the info byte.
        else:
            file.skip(PICTURE_HEADER_SIZE - 1)
            _skip_packed_pixels(file, size - PICTURE_HEADER_SIZE)
        yield Record(start, file.offset, is_picture=info != _DATA)


def _skip_packed_pixels(file: Cursor, unpacked_size: int) -> None:
    """Skip a picture by adding up its runs' lengths. Nothing else says where it ends."""
    while unpacked_size > 0:
        code = file.byte()
        if code < 0x80:
            length = code or 0x80
            file.skip(length)
        else:
            length = 32 - (code >> 3)
            file.skip(1)
        unpacked_size -= length
    if unpacked_size < 0:
        raise file.error(english("a picture holds more pixels than it declares"))


def _container_2_records(file: Cursor) -> Iterator[Record]:
    file.skip(len(_CONTAINER_2_START))
    section_size = file.dword()
    images_start = file.offset + section_size
    if compression := file.byte():
        raise file.error(english(f"compression {compression} is unknown"), file.offset - 1)
    while size := file.dword():
        kind = file.byte()
        start = file.offset
        if kind not in (_DATA, _PICTURE_ID):
            raise file.error(english(f"record kind {kind:02X} is unknown"), start - 1)
        file.skip(size)
        yield Record(start, file.offset, is_picture=kind == _PICTURE_ID)
    if images_start < file.offset:
        raise file.error(english("the records run into the image section"), images_start)
    file.skip(images_start - file.offset)


def _images(file: Cursor) -> dict[int, list[Record]]:
    images: dict[int, list[Record]] = {}
    for _ in range(MAX_RECORDS + 1):
        image_id = file.dword()
        if not image_id:
            return images
        size = file.dword()
        file.skip(size)
        entry = Record(file.offset - size, file.offset, is_picture=True)
        images.setdefault(image_id, []).append(entry)
    raise file.error(english(f"there are more than {MAX_RECORDS:,} images"))
