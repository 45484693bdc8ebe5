"""Road types, and the rules that relate one to another."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from enum import IntFlag
from typing import Annotated

from msgspec import Meta, Struct

from ttdlike.language import tr, translatable

MAX_ROAD_TYPES = 127
OUR_TRACK, WIRED_ROAD = "TRAM", "ELRD"

Byte = Annotated[int, Meta(ge=0, le=0xFF)]
Word = Annotated[int, Meta(ge=0, le=0xFFFF)]
Label = Annotated[str, Meta(min_length=4, max_length=4)]
# By whether tram track is added, and whether trolley wires are.
FITTED_NAMES = {
    (False, False): translatable("{road} with wires"),
    (False, True): translatable("{road} with trolley wires"),
    (True, False): translatable("{road} with tram track"),
    (True, True): translatable("{road} with tram track and trolley wires"),
}


class RoadFlag(IntFlag):
    CATENARY = 0x01
    NO_LEVEL_CROSSINGS = 0x02
    NO_DRIVE_IN_STOPS = 0x04
    NO_DRIVE_THROUGH_STOPS = 0x08
    NO_TURNING_OR_OVERTAKING = 0x10
    NEVER_ONE_WAY = 0x20
    ONLY_ONE_WAY = 0x40
    TOWNS_BUILD = 0x80


class RoadType(Struct, frozen=True, omit_defaults=True):
    """One SORTD property block, in the block's own units."""

    label: Label
    name: str = ""
    toolbar_text: str = ""
    menu_text: str = ""
    purchase_text: str = ""
    replace_text: str = ""
    news_text: str = ""
    # The types on which this type's *vehicles* may roll, and those on which they have power. Its
    # own label need not be listed.
    compatible: tuple[Label, ...] = ()
    powered: tuple[Label, ...] = ()
    flags: Byte = 0
    minimum_speed: Byte = 0  # half km/h
    speed_limit: Word = 0  # half km/h; 0 for none
    cost_factor: Word = 8
    upkeep_factor: Word = 16
    tractive_effort: Byte = 0x80  # 128ths
    map_colour: Byte = 1
    introduction_day: Annotated[int, Meta(ge=0, le=0xFFFF_FFFF)] = 0
    requires: tuple[Label, ...] = ()
    introduces: tuple[Label, ...] = ()
    sort_order: Byte = 0
    alternate_labels: tuple[Label, ...] = ()
    rating: Byte = 0x80
    lanes: Annotated[int, Meta(ge=1, le=2)] = 1
    # Another type that this one is modelled on. This one carries all of that type's vehicles, and
    # uses that type's pictures where it has none.
    like: Label | None = None
    # How high its pack paints the contact wires; 0 if the game draws them.
    painted_wire_mm: Annotated[int, Meta(ge=0, le=8_500)] = 0
    scenery: bool = False  # its catenary is only lamps, fences or the like, and gives no power
    # Whether an OpenTTD pack defines or edits this type. Such packs know nothing of ratings.
    from_openttd: bool = False
    bare_track: bool = False  # one of OpenTTD's tram types: rails with no road
    hidden: bool = False  # from the dropdown
    # For a combined type, the road and the track that it was made from.
    layers: tuple[Label, Label] | None = None
    # The road that it was made from, by adding the wire or track of the type that it is `like`.
    surface: Label | None = None

    def has(self, flag: RoadFlag) -> bool:
        return bool(self.flags & flag.value)

    @property
    def is_wired(self) -> bool:
        """Whether it has contact wire, for trolleybuses or for trams."""
        return self.has(RoadFlag.CATENARY) and not self.scenery

    @property
    def is_track(self) -> bool:
        return self.has(RoadFlag.NO_TURNING_OR_OVERTAKING)

    @property
    def patterns(self) -> tuple[str, ...]:
        """The types that this one is modelled on or combined from. It carries their vehicles."""
        return self.layers or ((self.like,) if self.like else ())

    @property
    def looks_like(self) -> str:
        """The type whose pictures it has, where it has none of its own."""
        return self.like or OUR_TRACK * self.is_track

    @property
    def english_title(self) -> str:
        return self.name or self.label

    @property
    def title(self) -> str:
        """In the player's language. A type made on demand is translated part by part."""
        name = self.english_title
        if self.layers:
            return " + ".join(map(tr, name.split(" + ")))
        for pattern in FITTED_NAMES.values() if self.surface else ():
            if name.endswith(ending := pattern.format(road="")):
                return tr(pattern, road=tr(name.removesuffix(ending)))
        return tr(name)


class RoadTypes:
    """The types in a game. A tile stores a position in this list."""

    def __init__(self, types: Iterable[RoadType]) -> None:
        self._types = tuple(types)
        self._index = {
            label: index for index, road in enumerate(self) for label in road.alternate_labels
        } | {road.label: index for index, road in enumerate(self)}
        self._heirs: dict[int, set[int]] = defaultdict(set)
        for index, road in enumerate(self):
            for pattern in filter(self._index.__contains__, road.patterns):
                self._heirs[self._index[pattern]].add(index)
        self._powered = [self._usable(road) for road in self]
        self._rolling = [self._usable(road, *road.compatible) for road in self]

    def __iter__(self) -> Iterator[RoadType]:
        return iter(self._types)

    def __len__(self) -> int:
        return len(self._types)

    def __getitem__(self, index: int) -> RoadType:
        return self._types[index]

    def find(self, label: str) -> int | None:
        return self._index.get(label)

    def named(self, label: str) -> RoadType:
        """The type with this label, or a plain one if no pack has it."""
        index = self.find(label)
        return RoadType(label) if index is None else self[index]

    def powering(self, label: str) -> frozenset[int]:
        """The types on which vehicles of the type with this label have power."""
        index = self.find(label)
        return frozenset() if index is None else self._powered[index]

    def losers(self, old: int, new: int) -> list[RoadType]:
        """The types whose vehicles could use a tile of `old` but not one of `new`."""
        return [
            road
            for road, powered, rolling in zip(self, self._powered, self._rolling, strict=True)
            if (old in powered and new not in powered) or (old in rolling and new not in rolling)
        ]

    def supports(self, new: int, old: int) -> bool:
        return not self.losers(old, new)

    def at_junction(self, existing: int, built: int) -> tuple[int, int]:
        """The type that a shared tile would take, and the other one, which it must support."""
        lead = self[existing].rating - self[built].rating
        if lead > 0 or (lead == 0 and self.supports(existing, built)):
            return existing, built
        return built, existing

    def _usable(self, road: RoadType, *also: str) -> frozenset[int]:
        """The types that this type's vehicles may use. A combined type has no vehicles."""
        if road.layers:
            return frozenset()
        pattern = self.named(road.like) if road.like else road
        labels = road.label, *road.powered, pattern.label, *pattern.powered, *also
        found = fresh = {self._index[label] for label in labels if label in self._index}
        while fresh := set().union(*(self._heirs[index] for index in fresh)) - found:
            found = found | fresh
        return frozenset(found)
