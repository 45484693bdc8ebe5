"""Compiles a TOML source to a GRF of SORTD blocks."""

import struct
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from ttdlike.errors import GameError
from ttdlike.packs.grf.binary.actions import Action, Feature
from ttdlike.packs.grf.binary.container import write_grf
from ttdlike.packs.grf.binary.files import read_limited
from ttdlike.packs.grf.binary.text_codes import encode_text
from ttdlike.packs.grf.binary.texts import ANY_LANGUAGE, GENERAL_TEXTS, MAX_TEXT_SIZE
from ttdlike.packs.grf.sortd.properties import (
    MAX_LIST_LENGTH,
    NUMBER_SIZES,
    PROPERTIES,
    Layout,
    Property,
)
from ttdlike.packs.reading.problems import Mistake
from ttdlike.packs.reading.toml_reader import parse_toml

MAX_SOURCE_MEBIBYTES = 4
MAX_TYPES_IN_SOURCE = 63  # the ids that the format gives one file

_GRF_VERSION = 8
_FIRST_TEXT_ID = 0xDC00


def _source_field(prop: Property) -> tuple[str, Any] | tuple[str, Any, None]:
    annotation = prop.unit.annotation if prop.unit else prop.annotation
    if prop.field == "label":
        return prop.source_key, annotation
    return prop.source_key, annotation, None  # TOML has no null, so None means "not stated"


_RoadSource = msgspec.defstruct(
    "RoadSource", map(_source_field, PROPERTIES), forbid_unknown_fields=True
)


class _Source(Struct, forbid_unknown_fields=True):
    grf_id: str
    name: str
    road_type: Annotated[
        list[_RoadSource],  # type: ignore[valid-type]
        Meta(min_length=1, max_length=MAX_TYPES_IN_SOURCE),
    ]
    description: str = ""


def compile_source(source: Path) -> bytes:
    return compile_text(str(source), read_limited(source, MAX_SOURCE_MEBIBYTES))


def compile_text(source: str, data: bytes) -> bytes:
    try:
        return write_grf(_records(msgspec.convert(parse_toml(data), _Source)))
    except (Mistake, ValueError, msgspec.ValidationError) as error:
        raise GameError(f"{source}: {error}") from error


def _records(pack: _Source) -> list[bytes]:
    with _field("grf_id"):
        identity = bytes([Action.IDENTITY, _GRF_VERSION]) + _label(pack.grf_id)
    with _field("name"):
        identity += _string(pack.name)
    with _field("description"):
        identity += _string(pack.description)

    roads = [msgspec.structs.asdict(road) for road in pack.road_type]
    labels = [road["label"] for road in roads]
    for index, label in enumerate(labels):
        with _field(f"road_type[{index}].label"):
            if label in labels[:index]:
                raise ValueError(f"{label!r} is stated twice")

    texts: list[bytes] = []
    blocks = [_block(local_id, road, texts) for local_id, road in enumerate(roads)]
    return [identity, *texts, *blocks]


def _block(local_id: int, road: dict[str, Any], texts: list[bytes]) -> bytes:
    """The Action 0 of one type. Each text that it names adds an Action 4 to `texts`."""
    stated = [prop for prop in PROPERTIES if road[prop.source_key] is not None]
    block = bytes([Action.PROPERTIES, Feature.SORTD, len(stated), 1, local_id])
    for prop in stated:
        with _field(f"road_type[{local_id}].{prop.source_key}"):
            block += bytes([prop.number]) + _value(prop, road[prop.source_key], texts)
    return block


def _value(prop: Property, value: Any, texts: list[bytes]) -> bytes:
    match prop.layout:
        case Layout.BYTE | Layout.WORD | Layout.DWORD:
            number: int = prop.unit.convert(value) if prop.unit else value
            return number.to_bytes(NUMBER_SIZES[prop.layout], "little")
        case Layout.TEXT:
            text_id = struct.pack("<H", _FIRST_TEXT_ID + len(texts))
            header = bytes([Action.TEXTS, Feature.SORTD, GENERAL_TEXTS | ANY_LANGUAGE, 1])
            texts.append(header + text_id + _string(value))
            return text_id
        case Layout.LABEL:
            return _label(value)
        case Layout.TYPE_LIST | Layout.LABEL_LIST:
            if len(value) > MAX_LIST_LENGTH:
                raise ValueError(f"The list has more than {MAX_LIST_LENGTH} labels")
            return bytes([len(value)]) + b"".join(map(_label, value))


def _label(label: str) -> bytes:
    if len(label) != 4 or not (label.isascii() and label.isprintable()):
        raise ValueError(f"{label!r} is not four printable ASCII characters")
    return label.encode()


def _string(text: str) -> bytes:
    raw = encode_text(text)
    if len(raw) > MAX_TEXT_SIZE:
        raise ValueError(f"The text takes more than {MAX_TEXT_SIZE} bytes")
    return raw + b"\0"


@contextmanager
def _field(path: str) -> Iterator[None]:
    """Add the field's path to an error, in the wording that msgspec uses."""
    try:
        yield
    except ValueError as error:
        raise ValueError(f"{error} - at `$.{path}`") from error
