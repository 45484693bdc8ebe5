"""What one file says about road and tram types.

Nothing is applied here, since the file may yet be switched off.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

from ttdlike.language import english, tr
from ttdlike.packs.graphics.chains import Link
from ttdlike.packs.grf.binary.actions import Feature
from ttdlike.packs.grf.binary.blocks import Reader, assignments, badges, labels
from ttdlike.packs.grf.binary.cursor import Cursor
from ttdlike.packs.grf.roads.stock import ELECTRIC_TRACK, ROAD
from ttdlike.packs.grf.sortd.properties import PROPERTIES, Layout, Property
from ttdlike.packs.grf.sprites.groups import Uses
from ttdlike.packs.grf.sprites.orders import GROUP_TYPES

TYPE_FEATURES = (Feature.ROAD_TYPES, Feature.TRAM_TYPES, Feature.SORTD)

_LABEL, _ALTERNATE_LABELS, _BADGES = 0x08, 0x1D, 0x1E
# The properties that SORTD shares with OpenTTD's road and tram types. The rest are SORTD's alone.
_SHARED = (*range(0x08, 0x0E), 0x0F, 0x10, 0x13, 0x14, *range(0x16, 0x1E))
_BY_NUMBER = {prop.number: prop for prop in PROPERTIES}
_BY_LAYOUT: dict[Layout, Reader] = {
    Layout.BYTE: Cursor.byte,
    Layout.WORD: Cursor.word,
    Layout.DWORD: Cursor.dword,
    Layout.TEXT: Cursor.word,
    Layout.LABEL: Cursor.label,
    Layout.TYPE_LIST: labels,
    Layout.LABEL_LIST: labels,
}
_SORTD = {prop.number: _BY_LAYOUT[prop.layout] for prop in PROPERTIES}
_OPENTTD = {number: _SORTD[number] for number in _SHARED} | {_BADGES: badges}
_READERS = {Feature.ROAD_TYPES: _OPENTTD, Feature.TRAM_TYPES: _OPENTTD, Feature.SORTD: _SORTD}
_OTHER_KIND = {Feature.ROAD_TYPES: Feature.TRAM_TYPES, Feature.TRAM_TYPES: Feature.ROAD_TYPES}


class Misdeclared(Exception):
    """A fault for which OpenTTD switches the file off."""


class Claim(NamedTuple):
    feature: Feature
    offset: int


class TypeEdit(NamedTuple):
    feature: Feature
    label: str
    prop: Property
    value: Any  # its type follows from the property's layout
    offset: int


class Declarations:
    def __init__(self, warn: Callable[[str], None]) -> None:
        self._warn = warn
        self._alternates: dict[str, Feature] = {}
        # Labels by the file's own ids.
        self.ids = {
            Feature.ROAD_TYPES: {0: ROAD},
            Feature.TRAM_TYPES: {0: ELECTRIC_TRACK},
            Feature.SORTD: {},
        }
        self.claims: dict[str, Claim] = {}  # the labels that it defines or changes
        self.edits: list[TypeEdit] = []
        self.badges: dict[str, list[int]] = {}  # by label
        self.pictures: dict[tuple[Feature, str], dict[int, Link]] = {}  # then by group type

    def answers_to(self, label: str) -> Feature | None:
        claim = self.claims.get(label)
        return claim.feature if claim else self._alternates.get(label)

    def reserve(
        self, feature: Feature, body: Cursor, has_type: Callable[[str, Feature], bool]
    ) -> None:
        for local_id, number, value, offset in assignments(body, _READERS[feature], self._warn):
            if number == _ALTERNATE_LABELS:
                self._alternates |= dict.fromkeys(value, feature)
            elif number == _LABEL:
                other = _OTHER_KIND.get(feature)
                if other and has_type(value, other) and not has_type(value, feature):
                    raise Misdeclared(
                        tr("{label!r} cannot be both a road and a tram type", label=value)
                    )
                self._bind(feature, local_id, value, body.origin + offset)

    def edit(self, feature: Feature, body: Cursor) -> None:
        for local_id, number, value, offset in assignments(body, _READERS[feature], self._warn):
            if feature is Feature.SORTD and number == _LABEL:
                # A block may use one id for several types in turn.
                self._bind(feature, local_id, value, body.origin + offset)
            label = self._label(feature, local_id, body, offset)
            if number == _BADGES and feature is not Feature.SORTD:
                self.badges[label] = value
            elif number != _LABEL:
                edit = TypeEdit(feature, label, _BY_NUMBER[number], value, body.origin + offset)
                self.edits.append(edit)

    def use_groups(self, feature: Feature, uses: Uses, body: Cursor) -> None:
        if feature is Feature.SORTD and (unknown := uses.by_selector.keys() - GROUP_TYPES):
            raise body.error(english(f"group type {min(unknown):02X} is unknown"))
        for local_id in uses.ids:
            # Packs skip a type's properties when it is not wanted, and leave its pictures in.
            if feature is Feature.SORTD or local_id in self.ids[feature]:
                label = self._label(feature, local_id, body, body.offset)
                self.pictures.setdefault((feature, label), {}).update(uses.by_selector)

    def _bind(self, feature: Feature, local_id: int, label: str, offset: int) -> None:
        self.ids[feature][local_id] = label
        self.claims.setdefault(label, Claim(feature, offset))

    def _label(self, feature: Feature, local_id: int, body: Cursor, offset: int) -> str:
        if local_id not in self.ids[feature]:
            cause = tr("road type {number} has no label (property 08)", number=local_id)
            raise body.error(cause, offset) if feature is Feature.SORTD else Misdeclared(cause)
        label = self.ids[feature][local_id]
        self.claims.setdefault(label, Claim(feature, body.origin + offset))
        return label
