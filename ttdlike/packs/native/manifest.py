"""A pack's pack.toml. docs/packs.md describes it for those who write one."""

from collections.abc import Iterator
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta, Struct, field

from ttdlike.content.models import livery_key
from ttdlike.content.names import clean_name
from ttdlike.language import tr
from ttdlike.packs.graphics.headings import FRAMES, HEADINGS, VIEWS
from ttdlike.packs.native.conditions import NEIGHBOUR_KEYS, Condition, Zones, label_ids
from ttdlike.packs.native.parameters import OnlyIf, Parameters
from ttdlike.packs.reading.problems import Problems, either
from ttdlike.packs.reading.toml_reader import (
    TomlTable,
    field_types,
    required_fields,
    suggestion,
    typed_fields,
    with_advice,
)

MANIFEST = "pack.toml"
MAX_MANIFEST_MEBIBYTES = 1
MAX_TABLES, MAX_PARAMETERS = 2_000, 100
MAX_CELL_SIDE = 512  # at 1x

# How many pictures each group has: exactly one of a tuple, or any multiple of a number.
ROAD_GROUPS = {
    "menu": (12,),
    "one_way": (8,),
    "road": (19,),
    "tunnel": (4,),
    "hangers": (29,),
    "masts": (29,),
    "bridge": (6,),
    "crossing": (2,),
    "depot": (6,),
    "furniture": (4,),
    "portal": (4,),
    "stop": (34,),
    "bridge_frame": (14,),
    "overlay": (19,),
    "forecourt": (4,),
    "signal": (20,),
    "stop_line": (8,),
    "bus_lane": (12,),
    "transit_only": (24,),
    "barrier": (8,),
    "lay_by": (12,),
}
SHELTER_COUNTS = 4, 34  # the shelter alone, or a whole stop
GROUP_SIZES: dict[str, tuple[int, ...] | int] = {
    **ROAD_GROUPS,
    "rail": (19,),
    "ground": (1,),
    "foundation": (2,),
    "field": 1,
    "hedge": (4,),
    "trees": 4,
    "building": 4,
    "shelter": SHELTER_COUNTS,
    "vehicle": (VIEWS, HEADINGS, FRAMES),
    "person": 1,
    "walker": 16,
    "cyclist": 32,
    "substation": (4,),
    "icon": (1,),
}

# The groups in which the game picks among all the designs that it is given.
_OPEN_GROUPS = ("building", "trees", "person", "walker", "cyclist")
_MASKED_GROUPS = ("vehicle", "depot", "stop", "shelter", "building", "furniture")
# The keys of `when` that the game can answer, as it chooses each group's sheet.
_ANYWHERE, _BUILT = ("traffic", "year_from", "year_before"), ("built_from", "built_before")
_ON_A_TILE = (*_ANYWHERE, "zones")
_ON_A_ROAD = (*_ON_A_TILE, "pieces", *NEIGHBOUR_KEYS)
_CHOSEN_BY: dict[str, tuple[str, ...]] = {
    "menu": (),
    **dict.fromkeys(("barrier", "person", "walker", "cyclist"), _ANYWHERE),
    **dict.fromkeys(("rail", "field", "hedge", "trees", "substation"), _ON_A_TILE),
    **dict.fromkeys(("building", "vehicle"), _ON_A_TILE + _BUILT),
    **dict.fromkeys(("depot", "stop", "lay_by", "forecourt", "shelter"), _ON_A_ROAD + _BUILT),
}
# TOML reads the \r in "art\road.png" as a carriage return. No file name has one, so undo that.
_UNESCAPE = str.maketrans({"\b": "/b", "\t": "/t", "\n": "/n", "\f": "/f", "\r": "/r"})

_Side = Annotated[int, Meta(ge=1, le=2048)]
_Offset = Annotated[int, Meta(ge=-2048, le=2048)]
_Gap = Annotated[int, Meta(ge=0, le=2048)]
_Line = Annotated[str, Meta(max_length=200)]
_Prose = Annotated[str, Meta(max_length=2_000)]
_Translations = Annotated[dict[str, _Prose], Meta(max_length=MAX_TABLES)]
_Tables = Annotated[list[TomlTable], Meta(max_length=MAX_TABLES)]


class SheetEntry(Struct, frozen=True):
    group: str
    file: str
    cell: tuple[_Side, _Side]
    anchor: tuple[_Offset, _Offset]
    count: Annotated[int, Meta(ge=1, le=4096)]
    zoom: Literal[1, 2, 4]
    names: tuple[str, ...] | str = field(name="for", default=())
    gap: tuple[_Gap, _Gap] = (0, 0)  # left of each cell and above it: room for labels
    zones: Zones | None = None
    when: Condition | tuple[Condition, ...] = ()
    mask: str | None = None
    livery: str | None = None
    only_if: OnlyIf = {}
    adds: bool = False  # add to the designs of earlier packs, instead of replacing them

    @property
    def serves(self) -> tuple[str, ...]:
        return _listed(self.names)

    @property
    def offered_as(self) -> tuple[str, ...]:
        livery = clean_name(self.livery or "")
        return tuple(livery_key(name, livery) if livery else name for name in self.serves)

    @property
    def conditions(self) -> tuple[Condition, ...]:
        """The sheet is used where any of these holds."""
        return (self.when,) if isinstance(self.when, Condition) else self.when or (Condition(),)


class Credits(NamedTuple):
    author: str = ""
    version: str = ""
    licence: str = ""


class Manifest(Struct, frozen=True):
    name: Annotated[str, Meta(min_length=1, max_length=100)]
    description: _Prose = ""
    author: _Line | Annotated[tuple[_Line, ...], Meta(max_length=100)] = ""
    version: _Line | int = ""
    licence: _Line = ""
    license: _Line = ""
    road_types: Annotated[tuple[str, ...], Meta(max_length=100)] | str = ()
    sheet: _Tables = []
    vehicle: _Tables = []
    building: _Tables = []
    shelter: _Tables = []
    parameter: Annotated[list[TomlTable], Meta(max_length=MAX_PARAMETERS)] = []
    translation: dict[str, _Translations] = {}  # by language

    @property
    def credits(self) -> Credits:
        texts = ", ".join(_listed(self.author)), str(self.version), self.licence or self.license
        return Credits(*map(clean_name, texts))

    @property
    def road_files(self) -> list[str]:
        return [name.translate(_UNESCAPE) for name in _listed(self.road_types)]


def read_manifest(table: TomlTable, location: str, problems: Problems) -> Manifest:
    """Read the manifest's valid fields, and note the others as problems."""
    if isinstance(table.get("version"), float):
        # As a number, 1.10 has already become 1.1.
        problems.error(
            location,
            tr('write `version` in quotes, such as "{version}"', version=table.pop("version")),
        )
    fields = typed_fields(table, field_types(Manifest), ["name"], location, problems)
    return Manifest(fields.pop("name", ""), **fields)


def sheet_entries(
    manifest: Manifest, parameters: Parameters, location: str, problems: Problems
) -> Iterator[SheetEntry]:
    """The `[[sheet]]` entries that are complete enough for their files to be checked."""
    types, required = field_types(SheetEntry), required_fields(SheetEntry)
    for number, table in enumerate(manifest.sheet, 1):
        here = tr(
            "{location}: sheet {number} (group {group}, {file})",
            location=location,
            number=number,
            group=table.get("group"),
            file=table.get("file"),
        )
        fields = typed_fields(table, types, required, here, problems)
        for cause in _faults(fields):
            problems.error(here, cause)
        for key in fields.keys() & {"file", "mask"}:
            fields[key] = fields[key].translate(_UNESCAPE)
        if fields.keys() >= set(required):
            entry = SheetEntry(names=fields.pop("for", ()), **fields)
            with problems.at(here):
                label_ids(entry.conditions)  # This raises if there are too many labels.
                parameters.check(entry.only_if)
                for cause in _idle(entry):
                    problems.warn(here, cause)
                yield entry


def _faults(sheet: TomlTable) -> Iterator[str]:
    """The mistakes in a sheet's entry that checking each field's type cannot find."""
    group, count = sheet.get("group"), sheet.get("count")
    sizes = GROUP_SIZES.get(group or "")
    if group is not None and sizes is None:
        advice = suggestion(group, GROUP_SIZES) or tr("use {groups}", groups=", ".join(GROUP_SIZES))
        yield with_advice(tr("no group is called {group!r}", group=group), advice)
    elif count and isinstance(sizes, int) and count % sizes:
        yield tr(
            "group {group!r} needs a multiple of {size} pictures, not {given}",
            group=group,
            size=sizes,
            given=count,
        )
    elif count and isinstance(sizes, tuple) and count not in sizes:
        yield tr(
            "group {group!r} needs {sizes} pictures, not {given}",
            group=group,
            sizes=either(map(str, sizes)),
            given=count,
        )
    if sheet.get("adds") and group not in _OPEN_GROUPS:
        yield tr("`adds` is only for {groups}", groups=", ".join(_OPEN_GROUPS))
    if "livery" in sheet and (group != "vehicle" or not sheet.get("for")):
        yield tr("`livery` is for a `vehicle` sheet that names its models in `for`")
    if "zoom" in sheet and max(sheet.get("cell", [0])) > MAX_CELL_SIDE * sheet["zoom"]:
        yield tr(
            "at this zoom a cell's side is at most {most} pixels",
            most=MAX_CELL_SIDE * sheet["zoom"],
        )
    if (zones := sheet.get("zones")) and zones[0] > zones[1]:
        yield tr("`zones` gives the lower zone first")


def _idle(entry: SheetEntry) -> Iterator[str]:
    """What will have no effect. These are not errors, since packs in use already have them."""
    if entry.mask and entry.group not in _MASKED_GROUPS:
        yield tr("`mask` has no effect; it is for {groups}", groups=", ".join(_MASKED_GROUPS))
    known = _CHOSEN_BY.get(entry.group, _ON_A_ROAD if entry.group in ROAD_GROUPS else ())
    for condition in (Condition(zones=entry.zones), *entry.conditions):
        for key in sorted(condition.stated().difference(known)):
            advice = tr("it goes by {keys}", keys=", ".join(known)) if known else ""
            cause = tr(
                "the game does not choose a {group!r} sheet by `{key}`", group=entry.group, key=key
            )
            yield with_advice(cause, advice)
        if condition.is_impossible():
            yield tr("a `when` can never hold: its zones or years are in the wrong order")


def _listed(names: tuple[str, ...] | str) -> tuple[str, ...]:
    return (names,) if isinstance(names, str) else names
