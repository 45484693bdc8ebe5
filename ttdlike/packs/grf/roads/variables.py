"""The variables that a road or tram type's chains may read about a tile."""

from ttdlike.packs.graphics.chains import Link, Run
from ttdlike.packs.graphics.variables import NO_ROAD, TileFacts, Variable, tile_variables
from ttdlike.packs.grf.badges import HAS_BADGE, has_badge, labelled
from ttdlike.packs.grf.binary.actions import Feature
from ttdlike.packs.grf.environment import (
    CALLBACK,
    FIRST_ARGUMENT,
    LOADING_DAY,
    SECOND_ARGUMENT,
    environment,
)
from ttdlike.packs.grf.label_lists import RAIL_TABLE, ROAD_TABLE, TRAM_TABLE, UNLISTED
from ttdlike.packs.grf.pack import Pack
from ttdlike.packs.grf.sprites.groups import IN_PURCHASE_LIST
from ttdlike.packs.grf.sprites.switches import RANDOM_BITS

_NO_QUESTION = dict.fromkeys((CALLBACK, FIRST_ARGUMENT, SECOND_ARGUMENT, IN_PURCHASE_LIST), 0)
# OpenTTD's variable 45 has a byte for each of the road, tram and rail types on a tile.
_TYPES_ON_TILE, _ABSENT, _PRESENT_BUT_UNLISTED = 0x45, 0xFF, 0xFE


def chosen_on(facts: TileFacts, pack: Pack, feature: Feature, label: str, link: Link) -> Link:
    """Where a chain of the type with this label ends."""
    ids = {each: number for number, each in pack.types.ids[feature].items() if number < NO_ROAD}
    known = tile_variables(facts, ids) | _NO_QUESTION | {RANDOM_BITS: facts.random_bits << 8}
    today = facts.today or LOADING_DAY
    if feature is not Feature.SORTD:
        del known[Variable.NEIGHBOURS]
        known[Variable.BUILT_DAY] = facts.built_day or today
        is_track = feature is Feature.TRAM_TYPES
        own = facts._replace(track=label) if is_track else facts._replace(road=label)
        known[_TYPES_ON_TILE] = _types_on(own, pack)
    others, table = environment(pack, today), pack.label_lists.badges

    def read(variable: int, argument: int) -> int | None:
        if variable == HAS_BADGE:
            return has_badge(labelled(pack.types.badges.get(label, ()), table), argument, table)
        return known.get(variable, others(variable, argument))

    return Run(read, parent=others).follow(link)  # A tile has no parent.


def _types_on(facts: TileFacts, pack: Pack) -> int:
    def entry(table: int, label: str) -> int:
        found = pack.label_lists.entry_of(table, label)
        return _ABSENT if not label else _PRESENT_BUT_UNLISTED if found == UNLISTED else found

    rail = "RAIL" * facts.crosses_railway
    road, track = entry(ROAD_TABLE, facts.road), entry(TRAM_TABLE, facts.track)
    return road | track << 8 | entry(RAIL_TABLE, rail) << 16
