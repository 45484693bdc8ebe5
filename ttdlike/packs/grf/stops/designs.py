"""The shelters that the game makes of a file's road stops, and the variables of their chains."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from ttdlike.content import prices
from ttdlike.content.names import clean_name
from ttdlike.content.shelters import Shelter
from ttdlike.language import tr, translatable
from ttdlike.packs.graphics.chains import Link, Run
from ttdlike.packs.graphics.sheets import Offer, Sheet
from ttdlike.packs.graphics.variables import TileFacts
from ttdlike.packs.grf.badges import HAS_BADGE, has_badge, labelled
from ttdlike.packs.grf.binary.texts import Texts
from ttdlike.packs.grf.environment import (
    CALLBACK,
    FIRST_ARGUMENT,
    FIRST_DAY,
    LOADING_DAY,
    SECOND_ARGUMENT,
    environment,
)
from ttdlike.packs.grf.label_lists import ROAD_TABLE, TRAM_TABLE
from ttdlike.packs.grf.pack import Pack
from ttdlike.packs.grf.roads.stock import ELECTRIC_TRACK, ROAD
from ttdlike.packs.grf.sprites.layouts import Layout
from ttdlike.packs.grf.sprites.switches import RANDOM_BITS
from ttdlike.packs.grf.stops.properties import StopProp
from ttdlike.packs.grf.stops.sheets import ALONG_X, VIEWS, StopSheet, View
from ttdlike.world.clock import new_years_day

_FOR_BUSES, _FOR_LORRIES, _FOR_BOTH = range(3)
_ROADSIDE_ONLY = 0x08
_USUAL_COST_FACTOR = 16
_AVAILABILITY, _ASKS_AVAILABILITY = 0x13, 0x01
_YEARS = range(1900, 2101)  # in which it is asked whether it is on sale
_STRIDE = 10
_IN_THE_MENU = 0xFF
_FIRST_OWN_VARIABLE, _NONE = 0x40, 0xFFFFFFFF
_OF_A_NEARBY_STOP = (0x66, 0x68, 0x6A, 0x6B)
_ANY_STREET = TileFacts(road=ROAD, track=ELECTRIC_TRACK)


class PackStop(NamedTuple):
    shelter: Shelter
    offer: Offer


def stops_of(pack: Pack) -> Iterator[PackStop]:
    for number, given in sorted(pack.stops.items()):
        if given[StopProp.CLASS].startswith(("WAYP", "\xff")):
            pack.unused.add(tr("road waypoints"))
            continue
        design = _Design(pack, number)
        if years := design.years_on_sale():
            shelter = _shelter(pack, number, given, years)
            design.sheet(_ANY_STREET)
            pack.effort.check()
            yield PackStop(
                shelter, Offer("shelter", (shelter.key,), design.sheet, design.sheets.values())
            )


def _shelter(pack: Pack, number: int, given: Mapping[int, Any], years: range) -> Shelter:
    def name(texts: Texts) -> str:
        names = (texts.find(given.get(prop, 0)) for prop in (StopProp.NAME, StopProp.CLASS_NAME))
        own = clean_name(next(filter(None, names), ""))
        return own or texts.say(translatable("Stop {number}"), number=number)

    serves = given.get(StopProp.SERVES, _FOR_BOTH)
    factor = given.get(StopProp.COST_FACTORS, _USUAL_COST_FACTOR) & 0xFF
    return Shelter(
        key=f"{pack.grfid.lower()}-{number}",
        name=pack.texts.word(name),
        year=0 if years[0] == _YEARS[0] else years[0],
        last_year=0 if years[-1] == _YEARS[-1] else years[-1],
        price=prices.STOP * max(factor - _USUAL_COST_FACTOR, 0) // _USUAL_COST_FACTOR,
        drive_in=not given.get(StopProp.FLAGS, 0) & _ROADSIDE_ONLY,
        passengers=serves != _FOR_LORRIES,
        goods=serves != _FOR_BUSES,
    )


class _Design:
    def __init__(self, pack: Pack, number: int) -> None:
        self._pack, self._given = pack, pack.stops[number]
        self._uses = pack.groups.of_stops.get(number)
        self.sheets: dict[tuple[View, ...], Sheet] = {}  # those that have been chosen so far

    def sheet(self, facts: TileFacts) -> Sheet:
        views = tuple(self._view(facts, number) for number in range(2 * VIEWS))
        return self.sheets.setdefault(views, StopSheet(self._pack, views))

    def years_on_sale(self) -> range:
        if not self._given.get(StopProp.CALLBACK_FLAGS, 0) & _ASKS_AVAILABILITY:
            return _YEARS
        # Sets have hundreds of designs, so every year is tried only near the ends.
        found = list(filter(self._is_on_sale, _YEARS[::_STRIDE]))
        if not found and not (found := list(filter(self._is_on_sale, _YEARS))):
            return range(0)
        first, last = found[0], found[-1]
        while first - 1 in _YEARS and self._is_on_sale(first - 1):
            first -= 1
        while last + 1 in _YEARS and self._is_on_sale(last + 1):
            last += 1
        return range(first, last + 1)

    def _is_on_sale(self, year: int) -> bool:
        link = self._uses.by_selector.get(_IN_THE_MENU, self._uses.default) if self._uses else None
        view = ALONG_X + VIEWS * (self._given.get(StopProp.SERVES) == _FOR_LORRIES)
        facts = _ANY_STREET._replace(today=new_years_day(year))
        answer, _ = self._follow(link, facts, view, _AVAILABILITY)
        self._pack.effort.check()
        return not isinstance(answer, int) or bool(answer & 0xFF)

    def _view(self, facts: TileFacts, view: int) -> View:
        end, registers = self._follow(self._uses.default if self._uses else None, facts, view)
        return end.pieces(registers) if isinstance(end, Layout) else ()

    def _follow(
        self, link: Link, facts: TileFacts, view: int, callback: int = 0
    ) -> tuple[Link, Mapping[int, int]]:
        tables, today = self._pack.label_lists, facts.today or LOADING_DAY
        others = environment(self._pack, today)
        known = {
            CALLBACK: callback,
            FIRST_ARGUMENT: 0,
            SECOND_ARGUMENT: 0,
            0x40: view % VIEWS,
            0x41: view // VIEWS,
            0x43: tables.entry_of(ROAD_TABLE, facts.road) if facts.road else _NONE,
            0x44: tables.entry_of(TRAM_TABLE, facts.track) if facts.track else _NONE,
            0x45: facts.zone << 16,
            0x50: 0x10 * bool(callback),  # it is in the menu
            # Those of the station and those of the tile are the same two, over and over.
            RANDOM_BITS: 0x55555500 * (facts.random_bits & 3),
            **dict.fromkeys(_OF_A_NEARBY_STOP, _NONE),
            0xFA: min(max((facts.built_day or today) - FIRST_DAY, 0), 0xFFFF),
        }

        def of_the_town(variable: int, argument: int) -> int | None:
            value = others(variable, argument)
            return 0 if value is None and variable >= _FIRST_OWN_VARIABLE else value

        def of_the_stop(variable: int, argument: int) -> int | None:
            if variable == HAS_BADGE:
                worn = labelled(self._given.get(StopProp.BADGES, ()), tables.badges)
                return has_badge(worn, argument, tables.badges)
            return known[variable] if variable in known else of_the_town(variable, argument)

        run = Run(of_the_stop, of_the_town)
        end = run.follow(link)
        self._pack.effort.count(run.steps)
        return end, run.registers
