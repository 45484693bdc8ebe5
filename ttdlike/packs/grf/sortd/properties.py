"""The SORTD properties. Both the loader and the compiler work from this one list."""

from enum import Enum, auto
from typing import NamedTuple, get_type_hints

from ttdlike.content.road_types import RoadType
from ttdlike.packs.grf.sortd import units

MAX_LIST_LENGTH = 0xFF

_ANNOTATIONS = get_type_hints(RoadType, include_extras=True)


class Layout(Enum):
    BYTE = auto()
    WORD = auto()
    DWORD = auto()
    TEXT = auto()  # the id of a text
    LABEL = auto()
    TYPE_LIST = auto()  # labels, of which only those of existing types count
    LABEL_LIST = auto()  # labels that need not be any type's


NUMBER_SIZES = {Layout.BYTE: 1, Layout.WORD: 2, Layout.DWORD: 4}


class Property(NamedTuple):
    number: int
    field: str  # of RoadType
    layout: Layout
    unit: units.Unit | None = None  # None if a source states the field just as RoadType holds it

    @property
    def annotation(self) -> object:
        return _ANNOTATIONS[self.field]

    @property
    def source_key(self) -> str:
        return self.unit.key if self.unit else self.field


# Compiled in this order. The label leads, since it says which type the others belong to.
PROPERTIES = (
    Property(0x08, "label", Layout.LABEL),
    Property(0x09, "toolbar_text", Layout.TEXT),
    Property(0x0A, "menu_text", Layout.TEXT),
    Property(0x0B, "purchase_text", Layout.TEXT),
    Property(0x0C, "replace_text", Layout.TEXT),
    Property(0x0D, "news_text", Layout.TEXT),
    Property(0x0E, "compatible", Layout.TYPE_LIST),
    Property(0x0F, "powered", Layout.TYPE_LIST),
    Property(0x10, "flags", Layout.BYTE, units.flag_names("flags")),
    Property(0x11, "minimum_speed", Layout.BYTE, units.speed("minimum_speed_kmh", 0xFF / 2)),
    Property(0x13, "cost_factor", Layout.WORD),
    Property(0x14, "speed_limit", Layout.WORD, units.speed("speed_limit_kmh", 0xFFFF / 2)),
    Property(0x15, "tractive_effort", Layout.BYTE, units.percent("tractive_effort_percent")),
    Property(0x16, "map_colour", Layout.BYTE),
    Property(0x17, "introduction_day", Layout.DWORD, units.iso_date("introduction_date")),
    Property(0x18, "requires", Layout.TYPE_LIST),
    Property(0x19, "introduces", Layout.TYPE_LIST),
    Property(0x1A, "sort_order", Layout.BYTE),
    Property(0x1B, "name", Layout.TEXT),
    Property(0x1C, "upkeep_factor", Layout.WORD),
    Property(0x1D, "alternate_labels", Layout.LABEL_LIST),
    Property(0x1E, "rating", Layout.BYTE),
    Property(0x40, "lanes", Layout.BYTE),
    Property(0x41, "like", Layout.LABEL),
)
