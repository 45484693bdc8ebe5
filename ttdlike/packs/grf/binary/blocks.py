"""Action 0: blocks of properties, laid out alike for every feature."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple, TypeAlias

from ttdlike.language import tr
from ttdlike.packs.grf.binary.cursor import Cursor

Reader: TypeAlias = Callable[[Cursor], Any]


class Assignment(NamedTuple):
    local_id: int
    number: int  # of the property
    value: Any  # whatever the property's reader gives
    offset: int


def assignments(
    body: Cursor, readers: Mapping[int, Reader], warn: Callable[[str], None]
) -> Iterator[Assignment]:
    """The values in a block. `body` must be just past the block's feature byte."""
    property_count, id_count, first_id = body.byte(), body.byte(), body.extended_byte()
    for _ in range(property_count):
        if not body.remaining:
            return  # Some packs count more properties than they give.
        number = body.byte()
        if number not in readers:
            # An unknown property's size is unknown too, so the next property cannot be found.
            warn(
                tr(
                    "property {number:02X} is unknown; the rest of its block is skipped",
                    number=number,
                )
            )
            return
        for local_id in range(first_id, first_id + id_count):
            offset = body.offset
            yield Assignment(local_id, number, readers[number](body), offset)


def labels(body: Cursor) -> list[str]:
    return [body.label() for _ in range(body.byte())]


def badges(body: Cursor) -> list[int]:
    """Numbers in the file's badge table."""
    return [body.word() for _ in range(body.word())]
