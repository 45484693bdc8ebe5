"""Applies one file's SORTD blocks (Action 0) to the road types that all files share."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import msgspec

from ttdlike.content.road_types import MAX_ROAD_TYPES, RoadType
from ttdlike.packs.grf.actions import Feature
from ttdlike.packs.grf.cursor import Cursor
from ttdlike.packs.grf.properties import MAX_LIST_LENGTH, NUMBER_SIZES, PROPERTIES, Layout, Property
from ttdlike.packs.grf.texts import FIRST_OWN_TEXT, Texts
from ttdlike.packs.grf.units import BOTH_ONE_WAY_FLAGS

_BY_NUMBER = {prop.number: prop for prop in PROPERTIES}


class _Assignment(NamedTuple):
    local_id: int
    prop: Property
    value: Any  # its type follows from the property's layout
    offset: int


class SortdBlocks:
    def __init__(self, road_types: dict[str, RoadType], warn: Callable[[str], None]) -> None:
        self._road_types = road_types
        self._warn = warn
        self.labels: dict[int, str] = {}  # by the file's own ids
        self._text_ids: dict[tuple[str, str], int] = {}

    def reserve_labels(self, body: Cursor) -> None:
        for local_id, prop, label, offset in self._assignments(body):
            if prop.layout is not Layout.LABEL:
                continue
            self.labels[local_id] = label
            self._road_types.setdefault(label, RoadType(label))
            if len(self._road_types) > MAX_ROAD_TYPES:
                cause = f"{label!r} is one more than the limit of {MAX_ROAD_TYPES} road types"
                raise body.error(cause, offset)

    def set_properties(self, body: Cursor) -> None:
        for local_id, prop, value, offset in self._assignments(body):
            if local_id not in self.labels:
                raise body.error(f"road type {local_id} has no label (property 08)", offset)
            label = self.labels[local_id]
            if prop.layout is Layout.LABEL:
                self.labels[local_id] = value  # A file may use one id for several types in turn.
            elif prop.layout is Layout.TEXT:
                self._text_ids[label, prop.field] = value  # The text itself may come later.
            else:
                try:
                    self._set(label, prop.field, self._new_value(label, prop, value))
                except (ValueError, msgspec.ValidationError) as error:
                    cause = f"property {prop.number:02X} ({prop.field}) of {label!r}: {error}"
                    raise body.error(cause, offset) from error

    def set_texts(self, texts: Texts) -> None:
        for (label, field), text_id in self._text_ids.items():
            text = texts.find(text_id)
            if text is not None:
                self._set(label, field, text)
            elif text_id >= FIRST_OWN_TEXT:
                self._warn(f"the {field} of {label!r} is text {text_id:04X}, which is missing")

    def _assignments(self, body: Cursor) -> Iterator[_Assignment]:
        if body.byte() != Feature.SORTD:
            return
        property_count, id_count, first_id = body.byte(), body.byte(), body.extended_byte()
        for _ in range(property_count):
            number = body.byte()
            prop = _BY_NUMBER.get(number)
            if prop is None:
                # Only the table knows a value's size, so there is no finding the next property.
                self._warn(f"property {number:02X} is unknown; the rest of its block is skipped")
                return
            for local_id in range(first_id, first_id + id_count):
                offset = body.offset
                yield _Assignment(local_id, prop, _read_value(body, prop.layout), offset)

    def _new_value(self, label: str, prop: Property, value: Any) -> object:
        if prop.layout is Layout.TYPE_LIST:
            value = [other for other in value if other in self._road_types]
        if prop.layout in (Layout.TYPE_LIST, Layout.LABEL_LIST):
            value = tuple(dict.fromkeys((*getattr(self._road_types[label], prop.field), *value)))
            if len(value) > MAX_LIST_LENGTH:
                raise ValueError(f"the list has more than {MAX_LIST_LENGTH} labels")
        if prop.field == "flags" and value & BOTH_ONE_WAY_FLAGS == BOTH_ONE_WAY_FLAGS:
            self._warn(f"{label!r} is both never and only one-way; both flags are cleared")
            value &= ~BOTH_ONE_WAY_FLAGS
        # A save is checked against these same bounds, so what passes here will load again.
        return msgspec.convert(value, prop.annotation)

    def _set(self, label: str, field: str, value: object) -> None:
        self._road_types[label] = msgspec.structs.replace(self._road_types[label], **{field: value})


def _read_value(body: Cursor, layout: Layout) -> int | str | list[str]:
    match layout:
        case Layout.BYTE | Layout.WORD | Layout.DWORD:
            return body.unsigned(NUMBER_SIZES[layout])
        case Layout.TEXT:
            return body.word()
        case Layout.LABEL:
            return body.label()
        case Layout.TYPE_LIST | Layout.LABEL_LIST:
            return [body.label() for _ in range(body.byte())]
