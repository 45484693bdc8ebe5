"""A vehicle's parts, and the variables that its chains may read about them.

The vehicle is always empty, straight and just serviced, and stands on a road of its own type.
"""

from collections.abc import Mapping
from copy import copy
from itertools import takewhile
from typing import Any, NamedTuple, Self

from ttdlike.content.road_types import RoadFlag, RoadType, RoadTypes
from ttdlike.packs.graphics.chains import Scope
from ttdlike.packs.grf.badges import HAS_BADGE, Badges, has_badge, labelled
from ttdlike.packs.grf.environment import (
    CALLBACK,
    FIRST_ARGUMENT,
    FIRST_DAY,
    LOADING_DAY,
    SECOND_ARGUMENT,
    date_of,
    environment,
    short_year,
)
from ttdlike.packs.grf.label_lists import CARGO_TABLE, ROAD_TABLE, TRAM_TABLE, UNLISTED
from ttdlike.packs.grf.pack import Pack
from ttdlike.packs.grf.roads.stock import type_called
from ttdlike.packs.grf.sprites.groups import IN_PURCHASE_LIST
from ttdlike.packs.grf.sprites.switches import RANDOM_BITS
from ttdlike.packs.grf.vehicles.cargo import CARGO_CLASSES, SIXTEENTHS_OF_A_TONNE
from ttdlike.packs.grf.vehicles.originals import ORIGINALS
from ttdlike.packs.grf.vehicles.properties import Prop

OWNER, HEADING, RECOLOUR_CALLBACK = 0x43, 0x9F, 0x2D

_FIRST_OWN_VARIABLE = 0x40
_IS_OF_ID, _OF_ANOTHER_PART, _TRACK_FIT, _COUNT_OF_BADGE, _ROAD_HAS_BADGE = (
    0x60, 0x61, 0x63, 0x64, 0x65,
)  # fmt: skip
_OTHER_ARGUMENT, _OTHER_PART = 0x10E, 0x10F  # registers
_NO_VEHICLE = 0xFFFF
_HAS_POWER, _HAS_CATENARY = 0x100, 0x200
_NO_SUCH_TYPE, _UNPOWERED, _POWERED, _SAME_TYPE = 0x00, 0x01, 0x07, 0x0F


class Part(NamedTuple):
    id: int
    reversed: bool = False


class Home(NamedTuple):
    """A vehicle's road type, among those of all the files."""

    road: RoadType
    types: RoadTypes
    badges: Badges


def properties_of(pack: Pack, vehicle_id: int) -> Mapping[int, Any]:
    return ORIGINALS.get(vehicle_id, {}) | pack.vehicles.get(vehicle_id, {})


class Formation:
    def __init__(self, pack: Pack, front: int, cargo: str, home: Home) -> None:
        self.pack, self.cargo, self.home = pack, cargo, home
        self.parts = [Part(front)]
        given = self.properties(0)
        self.day: int = given.get(
            Prop.INTRODUCTION_DAY, FIRST_DAY + given.get(Prop.DAYS_SINCE_1920, 0)
        )
        self.half_kmh: int = 4 * given.get(Prop.DOUBLE_KMH, 0) or given.get(Prop.HALF_KMH, 0)
        self._livery, self._built_day, self._today = 0, self.day, self.day
        self._known: dict[tuple[int, bool], dict[int, int]] = {}

    def properties(self, part_number: int) -> Mapping[int, Any]:
        return properties_of(self.pack, self.parts[part_number].id)

    def as_of(self, livery: int, built_day: int = 0, today: int = 0) -> Self:
        """The same vehicle in another livery, or built and seen on later days."""
        other = copy(self)
        other._livery, other._built_day, other._known = livery, max(built_day, self.day), {}
        other._today = max(today, other._built_day)
        return other

    def set_speed(self, half_kmh: int) -> None:
        """From now on, the variables give the speed that a callback chose."""
        self.half_kmh = half_kmh
        self._known.clear()

    def cargo_number(self, cargo: str) -> int:
        table = self.pack.label_lists.labels[CARGO_TABLE] or list(CARGO_CLASSES)
        return table.index(cargo) if cargo in table else UNLISTED

    def badges(self, part_number: int) -> list[bytes]:
        own = self.properties(part_number).get(Prop.BADGES, ())
        inherited = (each for each in self._road_badges() if each in self.home.badges.passed_on)
        return [*labelled(own, self.pack.label_lists.badges), *inherited]

    def scope(
        self,
        part_number: int,
        question: Mapping[int, int],
        sold: bool,
        registers: Mapping[int, int],
    ) -> Scope:
        built_day, today = (self._built_day, self._today) if sold else (LOADING_DAY, LOADING_DAY)
        if (part_number, sold) not in self._known:
            self._known[part_number, sold] = self._listed(part_number, built_day, today) | (
                self._sold(part_number) if sold else {}
            )
        known = {**self._known[part_number, sold], **question}
        others = environment(self.pack, today)

        def read(variable: int, argument: int) -> int | None:
            if variable in known:
                return known[variable]
            if variable == HAS_BADGE:
                return self._has_badge(self.badges(part_number), argument)
            value = others(variable, argument)
            if value is not None or not sold or variable < _FIRST_OWN_VARIABLE:
                return value
            if variable != _OF_ANOTHER_PART:
                return self._looked_up(part_number, variable, argument)
            # A part's figures may not depend on another's, which might depend on them in turn.
            if argument == variable or known[CALLBACK] not in (0, RECOLOUR_CALLBACK):
                return None
            other = (part_number + registers.get(_OTHER_PART, 0)) % (1 << 32)
            if other >= len(self.parts):
                return 0
            ask_other = self.scope(other, question, sold, registers)
            return ask_other(argument, registers.get(_OTHER_ARGUMENT, 0))

        return read

    def _looked_up(self, part_number: int, variable: int, argument: int) -> int:
        """A variable of a vehicle that has been sold. Those of its load and its travels are 0."""
        if variable == _IS_OF_ID:
            return int(self.parts[part_number].id == argument)
        if variable == _TRACK_FIT:
            return self._track_fit(argument)
        if variable == _COUNT_OF_BADGE:
            return self._has_badge(self.badges(part_number), argument)
        if variable == _ROAD_HAS_BADGE:
            return self._has_badge(self._road_badges(), argument)
        return 0

    def _road_badges(self) -> list[bytes]:
        return self.home.badges.of_roads.get(self.home.road.label, [])

    def _has_badge(self, worn: list[bytes], number: int) -> int:
        return has_badge(worn, number, self.pack.label_lists.badges)

    def _type_table(self) -> int:
        return TRAM_TABLE if self.home.road.is_track else ROAD_TABLE

    def _track_fit(self, entry: int) -> int:
        road, label = self.home.road, self.pack.label_lists.label_at(self._type_table(), entry)
        other = type_called(label, self.home.types)
        if other is None or other.is_track != road.is_track:
            return _NO_SUCH_TYPE
        if other.label == road.label:
            return _SAME_TYPE
        return _POWERED if road.label in other.powered else _UNPOWERED

    def _listed(self, part_number: int, built_day: int, today: int) -> dict[int, int]:
        """The only variables that exist in the purchase list."""
        year, vehicle_id = date_of(built_day).year, self.parts[part_number].id
        days = min(max(today - FIRST_DAY, 0), 0xFFFF)
        zero = (CALLBACK, FIRST_ARGUMENT, SECOND_ARGUMENT, RANDOM_BITS, OWNER, 0x46)
        weight = SIXTEENTHS_OF_A_TONNE.get(self.cargo, 16)
        return dict.fromkeys(zero, 0) | {
            IN_PURCHASE_LIST: 1,
            0x47: CARGO_CLASSES[self.cargo] << 16 | weight << 8 | self.cargo_number(self.cargo),
            0x48: 1,  # it is on sale to all
            0x49: year,
            0x4B: today,  # of its last service
            0x92: days,
            0x93: days >> 8,
            0xC4: short_year(year),
            0xC6: vehicle_id,
            0xC7: vehicle_id >> 8,
            0xDA: _NO_VEHICLE,  # the next one
            0xF2: self._livery,
        }

    def _sold(self, part_number: int) -> dict[int, int]:
        """The variables that exist only once a vehicle is sold, leaving out those that are 0."""
        ids, given = [part.id for part in self.parts], self.properties(part_number)
        ahead, behind = part_number, len(ids) - 1 - part_number
        alike_ahead, alike_behind = (
            len(list(takewhile(ids[part_number].__eq__, others)))
            for others in (reversed(ids[:part_number]), ids[part_number + 1 :])
        )
        road = self.home.road
        entry = self.pack.label_lists.entry_of(self._type_table(), road.label)
        # These are words, and the variable after each is its high byte.
        words = {
            0x98: self.half_kmh,
            0xBA: given.get(Prop.CAPACITY, 0),
            0xC0: min(self._today - self._built_day, 0xFFFF),  # its age
            0xC2: min(366 * given.get(Prop.VEHICLE_LIFE, 0), 0xFFFF),  # in days
            0xCE: 0xFFFF,  # reliability
            0xDA: part_number + 1 if behind else _NO_VEHICLE,
        }
        return {
            IN_PURCHASE_LIST: 0,
            0x25: int.from_bytes(self.pack.identity.grfid, "little"),
            0x40: ahead | behind << 8 | ahead + behind << 16,
            0x41: alike_ahead | alike_behind << 8 | alike_ahead + alike_behind + 1 << 16,
            0x42: CARGO_CLASSES[self.cargo] | self.cargo_number(self.cargo) << 8,
            0x4A: entry | _HAS_POWER | _HAS_CATENARY * road.has(RoadFlag.CATENARY),
            0x4C: 0 if ahead else self.half_kmh,
            0x4D: ahead | behind << 8,
            0x80: 0x11,  # a road vehicle
            0xB9: list(CARGO_CLASSES).index(self.cargo),
            0xC8: 0xFD + self.parts[part_number].reversed,
            **words,
            **{variable + 1: value >> 8 for variable, value in words.items()},
        }
