"""Applies what the files declare to the road types that they all share."""

from collections.abc import Mapping, Sequence
from typing import Any

import msgspec
from msgspec.structs import replace

from ttdlike.content.names import clean_name
from ttdlike.content.road_types import MAX_ROAD_TYPES, RoadFlag, RoadType
from ttdlike.language import tr
from ttdlike.packs.grf.binary.actions import Feature
from ttdlike.packs.grf.binary.texts import FIRST_OWN_TEXT
from ttdlike.packs.grf.pack import Pack
from ttdlike.packs.grf.roads.declarations import TypeEdit
from ttdlike.packs.grf.roads.stock import STOCK, TRACK_FLAGS, new_road, new_track
from ttdlike.packs.grf.sortd.properties import MAX_LIST_LENGTH, Layout
from ttdlike.packs.grf.sortd.units import BOTH_ONE_WAY_FLAGS

# Only the two lowest of OpenTTD's flags mean the same in SORTD.
_SHARED_FLAGS = (RoadFlag.CATENARY | RoadFlag.NO_LEVEL_CROSSINGS).value
_HIDDEN, _TOWNS_BUILD = 0x08, 0x10
_AFTER_THE_BUNDLED = 100  # in the dropdown


def edited_types(base: Mapping[str, RoadType], packs: Sequence[Pack]) -> dict[str, RoadType]:
    types = dict(base)
    # Create all the labels first, so that a list may name a type from a later file.
    for pack in packs:
        for label, (feature, offset) in pack.types.claims.items():
            types[label] = _claimed(types.get(label), label, feature)
            if len(types) > MAX_ROAD_TYPES:
                cause = tr(
                    "{label!r} is one more than the limit of {most} road types",
                    label=label,
                    most=MAX_ROAD_TYPES,
                )
                raise pack.file.error(cause, offset)
    for pack in packs:
        for edit in pack.types.edits:
            try:
                types[edit.label] = replace(types[edit.label], **_changes(types, pack, edit))
            except (ValueError, msgspec.ValidationError) as error:
                what = tr(
                    "property {number:02X} ({field}) of {label!r}",
                    number=edit.prop.number,
                    field=edit.prop.field,
                    label=edit.label,
                )
                raise pack.file.error(f"{what}: {error}", edit.offset) from error
    return types


def _claimed(existing: RoadType | None, label: str, feature: Feature) -> RoadType:
    if feature is Feature.SORTD:
        return existing or RoadType(label)
    if existing:
        return replace(existing, from_openttd=True)
    fresh = new_track(label) if feature is Feature.TRAM_TYPES else new_road(label)
    return replace(STOCK.get(label, fresh), sort_order=_AFTER_THE_BUNDLED)


def _changes(types: Mapping[str, RoadType], pack: Pack, edit: TypeEdit) -> dict[str, Any]:
    feature, label, prop, value, _ = edit
    if prop.layout is Layout.TEXT:
        text = pack.texts.english.find(value)
        if text is None and value >= FIRST_OWN_TEXT:
            pack.warn(
                tr(
                    "the {field} of {label!r} is text {text_id:04X}, which is missing",
                    field=prop.field,
                    label=label,
                    text_id=value,
                )
            )
        if text is None:
            return {}
        return {prop.field: pack.texts.word(lambda texts: clean_name(texts.find(value) or ""))}
    if prop.field == "flags" and feature is not Feature.SORTD:
        flags = value & _SHARED_FLAGS | RoadFlag.TOWNS_BUILD.value * bool(value & _TOWNS_BUILD)
        flags |= TRACK_FLAGS * (feature is Feature.TRAM_TYPES)
        return {"flags": flags, "hidden": bool(value & _HIDDEN)}
    if prop.field == "flags" and value & BOTH_ONE_WAY_FLAGS == BOTH_ONE_WAY_FLAGS:
        pack.warn(
            tr("{label!r} is both never and only one-way; both flags are cleared", label=label)
        )
        value &= ~BOTH_ONE_WAY_FLAGS
    if prop.field == "like" and value not in types:
        pack.warn(tr("{label!r} is like {like!r}, which no pack defines", label=label, like=value))
    if prop.layout is Layout.TYPE_LIST:
        assumed = () if feature is Feature.SORTD else STOCK
        value = [other for other in value if other in types or other in assumed]
    if prop.layout in (Layout.TYPE_LIST, Layout.LABEL_LIST):
        value = tuple(dict.fromkeys((*getattr(types[label], prop.field), *value)))
        if len(value) > MAX_LIST_LENGTH:
            raise ValueError(tr("the list has more than {most} labels", most=MAX_LIST_LENGTH))
    # A save is checked against these same bounds, so what passes here will load again.
    return {prop.field: msgspec.convert(value, prop.annotation)}
