"""Which of a file's vehicles are on sale, and the models that the game makes of them."""

from collections.abc import Iterator, Mapping
from datetime import date
from typing import Any

from ttdlike.content.models import (
    FASTEST_KMH,
    LARGEST_AMOUNT,
    LONGEST_MM,
    LONGEST_SECTION_MM,
    MOST_SECTIONS,
    SHORTEST_MM,
    Kind,
    Model,
    Poles,
)
from ttdlike.content.names import clean_name
from ttdlike.content.road_types import RoadType, RoadTypes
from ttdlike.packs.graphics.sheets import Offer
from ttdlike.packs.grf.environment import date_of
from ttdlike.packs.grf.label_lists import CARGO_TABLE, ROAD_TABLE, TRAM_TABLE
from ttdlike.packs.grf.pack import Pack
from ttdlike.packs.grf.reports import PackVehicle
from ttdlike.packs.grf.roads.fitting import in_play
from ttdlike.packs.grf.roads.power import is_for_trolleybuses
from ttdlike.packs.grf.roads.stock import ELECTRIC_TRACK, ROAD, STOCK
from ttdlike.packs.grf.vehicles.cargo import PASSENGERS, cargos_of
from ttdlike.packs.grf.vehicles.consist import Consist, Effort
from ttdlike.packs.grf.vehicles.figures import capacity, couple_parts, eighths, figure, speed_kmh
from ttdlike.packs.grf.vehicles.properties import IS_TRAM, Prop
from ttdlike.packs.grf.vehicles.views import PartSheet, is_invisible

_TEMPERATE = 0x01
_EIGHTH_MM = 1_250
_KW_PER_UNIT, _KG_PER_UNIT = 7.457, 250
# The amount that a factor of 256 stands for, and the id by which a file may scale that amount.
_PRICE, _PRICE_SCALE = 14_000, 0x12
_YEARLY_COST, _COST_SCALE = 1_600, 0x2E
# Defaults for the figures that a file expects to inherit from OpenTTD's original vehicles.
_USUAL_KMH, _USUAL_KW, _USUAL_KG = 56, 90, 10_000
# Sections may overlap this much, to keep one more of them within the longest vehicle.
_MOST_SQUEEZE = 1.15
# OpenTTD sells a model for up to 17 years beyond its stated life, at random.
_ENDLESS_LIFE, _YEARS_OF_GRACE = 0xFF, 10


def vehicles_of(pack: Pack, types: RoadTypes) -> Iterator[PackVehicle]:
    effort, labels = Effort(), {road.label for road in types}
    for number, given in sorted(pack.vehicles.items()):
        cargos = cargos_of(given, pack.label_lists.labels[CARGO_TABLE], pack.identity.version)
        road = _road_type(pack, given, types)
        if given.get(Prop.CLIMATES, 0) & _TEMPERATE and road and cargos:
            consist = Consist(
                pack, number, PASSENGERS if PASSENGERS in cargos else cargos[0], effort
            )
            couple_parts(consist)
            yield _vehicle(consist, road, in_play(road.label, labels))


def _road_type(pack: Pack, given: Mapping[int, Any], types: RoadTypes) -> RoadType | None:
    is_tram = bool(given.get(Prop.FLAGS, 0) & IS_TRAM)
    table, label = pack.label_lists.labels[TRAM_TABLE if is_tram else ROAD_TABLE], ""
    if Prop.ROAD_TYPE not in given or not table:
        label = ELECTRIC_TRACK if is_tram else ROAD
    elif given[Prop.ROAD_TYPE] < len(table):
        label = table[given[Prop.ROAD_TYPE]]
    # A stock label is a type's own even where the game has no such type, and beats an alternate.
    index = types.find(label)
    road = STOCK.get(label) if index is None else types[index]
    road = STOCK[label] if road and road.label != label and label in STOCK else road
    return road if road and road.is_track == is_tram else None


def _vehicle(consist: Consist, road: RoadType, label: str) -> PackVehicle:
    pack, number = consist.pack, consist.parts[0].id
    kind: Kind = "tram" if road.is_track else "trolleybus" if is_for_trolleybuses(road) else "bus"
    sections, room = _sections(consist), capacity(consist)
    lengths = tuple(length for _, length in sections)
    price = figure(consist, Prop.PRICE) * _PRICE * pack.label_lists.price_scale(_PRICE_SCALE)
    cost = (
        figure(consist, Prop.RUNNING_COST)
        * _YEARLY_COST
        * pack.label_lists.price_scale(_COST_SCALE)
    )
    model = Model(
        key=f"{pack.grfid.lower()}-{number}",
        name=clean_name(pack.texts.vehicle_name(number) or "") or f"Vehicle {number}",
        kind=kind if consist.cargo == PASSENGERS else "lorry",
        road_type=label,
        year=date_of(consist.day).year,
        capacity=_amount(room),
        speed_kmh=min(speed_kmh(consist) or _USUAL_KMH, FASTEST_KMH),
        power_kw=_amount(figure(consist, Prop.TENS_OF_HP) * _KW_PER_UNIT or _USUAL_KW),
        mass_kg=_amount(figure(consist, Prop.QUARTER_TONNES) * _KG_PER_UNIT or _USUAL_KG),
        price=_amount(price / 256),
        monthly_cost=_amount(cost / 256 / 12),
        length_mm=sum(lengths),
        sections=lengths if len(lengths) > 1 else (),
        poles=Poles() if kind == "trolleybus" else None,
        # Packs hide their trailers behind a date that never comes.
        withdrawn=date_of(consist.day) == date.max,
        last_year=_last_year(consist),
    )
    offers = [
        Offer.always(PartSheet(consist, part_number, length), key)
        for (key, _), (part_number, length) in zip(model.bodies, sections, strict=True)
    ]
    return PackVehicle(model, offers, road.label, room)


def _last_year(consist: Consist) -> int:
    life: int = consist.properties(0).get(Prop.MODEL_LIFE, _ENDLESS_LIFE)
    return 0 if life == _ENDLESS_LIFE else date_of(consist.day).year + life + _YEARS_OF_GRACE


def _sections(consist: Consist) -> list[tuple[int, int]]:
    """The (part, mm) of each section. Middle parts are dropped until the rest are short enough."""
    part_numbers = range(len(consist.parts))
    shown = [
        part_number for part_number in part_numbers if not is_invisible(consist, part_number)
    ] or [0]
    lengths = dict.fromkeys(shown, 0)
    for part_number in part_numbers:
        # An invisible part is there to make room for a long picture next to it.
        lengths[min(shown, key=lambda other: abs(other - part_number))] += (
            eighths(consist, part_number) * _EIGHTH_MM
        )
    lengths = {at: min(length, LONGEST_SECTION_MM) for at, length in lengths.items()}
    while len(lengths) > 2 and (
        len(lengths) > MOST_SECTIONS or sum(lengths.values()) > LONGEST_MM * _MOST_SQUEEZE
    ):
        del lengths[list(lengths)[len(lengths) // 2]]
    total = max(sum(lengths.values()), LONGEST_MM)
    fitted = {at: max(SHORTEST_MM, length * LONGEST_MM // total) for at, length in lengths.items()}
    # If a very short section was rounded up, take the difference from the longest.
    fitted[max(fitted, key=fitted.__getitem__)] -= max(0, sum(fitted.values()) - LONGEST_MM)
    return list(fitted.items())


def _amount(value: float) -> int:
    return min(max(round(value), 1), LARGEST_AMOUNT)
