"""The layout of a save: a zip of one JSON header and one .npy file for each column."""

from typing import Annotated

from msgspec import Meta, Struct

from ttdlike.content.buildings import MAX_DESIGNS, BuildingDesign
from ttdlike.content.models import Model
from ttdlike.content.packs import MAX_PACKS, PackChoice
from ttdlike.content.road_types import MAX_ROAD_TYPES, RoadType
from ttdlike.content.scenarios import Scenario
from ttdlike.content.shelters import MAX_SHELTERS, STANDARD_SHELTER, Shelter
from ttdlike.world.events import NEWS_KEPT, PastNews
from ttdlike.world.state.real_place import RealPlace
from ttdlike.world.world import Setup

SUFFIX = ".ttdlike"
HEADER = "header.json"
FORMAT = "ttdlike"
VERSION = 7

THUMBNAIL, THUMBNAIL_SIZE = "thumbnail.rgb", (288, 162)

MAX_HEADER_BYTES = 4 << 20
MAX_DIRECTORY_BYTES = 1 << 17  # the zip's own list of its members
MAX_TABLE_BYTES = 256 << 20  # all but the tiles, whose size follows from the map's


class Signature(Struct):
    """The part of the header that every version has."""

    format: str
    version: Annotated[int, Meta(ge=1)]


class Header(Signature):
    setup: Setup
    millis: Annotated[int, Meta(ge=0, le=2**40)]
    packs: Annotated[tuple[PackChoice, ...], Meta(max_length=MAX_PACKS)]
    view: tuple[int, int] | None
    # These are saved in full, so that the map opens and drives the same if a pack changes or goes.
    road_types: Annotated[list[RoadType], Meta(min_length=1, max_length=MAX_ROAD_TYPES)]
    models: Annotated[tuple[Model, ...], Meta(min_length=1, max_length=2**15 - 1)]
    scenario: Scenario | None = None
    population: Annotated[int, Meta(ge=0, le=2**40)] | None = None  # for the load window
    news: Annotated[tuple[PastNews, ...], Meta(max_length=NEWS_KEPT)] = ()
    building_designs: Annotated[tuple[BuildingDesign, ...], Meta(max_length=MAX_DESIGNS)] = ()
    shelters: Annotated[tuple[Shelter, ...], Meta(min_length=1, max_length=MAX_SHELTERS)] = (
        STANDARD_SHELTER,
    )
    real_place: RealPlace | None = None


def member_name(part: str, column: str) -> str:
    return f"{part}/{column}.npy"
