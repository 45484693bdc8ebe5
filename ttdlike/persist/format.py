"""The layout of a save: a zip of one JSON header and one .npy file for each column."""

from typing import Annotated

from msgspec import Meta, Struct

from ttdlike.content.models import Model
from ttdlike.content.packs import MAX_PACKS, PackChoice
from ttdlike.content.road_types import MAX_ROAD_TYPES, RoadType
from ttdlike.world.world import Setup

SUFFIX = ".ttdlike"
HEADER = "header.json"
FORMAT = "ttdlike"
VERSION = 2

MAX_HEADER_BYTES = 4 << 20
MAX_UNPACKED_BYTES = 1 << 30


class Signature(Struct):
    """The part of the header that every version has."""

    format: str
    version: Annotated[int, Meta(ge=1)]


class Header(Signature):
    setup: Setup
    millis: Annotated[int, Meta(ge=0, le=2**52)]
    packs: Annotated[tuple[PackChoice, ...], Meta(max_length=MAX_PACKS)]
    view: tuple[int, int] | None
    # In full, so that the map opens, and drives the same, when a pack has gone or changed.
    road_types: Annotated[list[RoadType], Meta(min_length=1, max_length=MAX_ROAD_TYPES)]
    models: Annotated[tuple[Model, ...], Meta(min_length=1, max_length=2**15 - 1)]


def member_name(part: str, column: str) -> str:
    return f"{part}/{column}.npy"
