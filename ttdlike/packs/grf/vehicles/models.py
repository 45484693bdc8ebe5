"""Which of a file's vehicles are on sale, and the models that the game makes of them."""

from collections.abc import Mapping
from datetime import date
from typing import Any

from msgspec.structs import replace

from ttdlike.content.models import (
    FASTEST_KMH,
    LARGEST_AMOUNT,
    Kind,
    Model,
)
from ttdlike.content.road_types import RoadType, RoadTypes
from ttdlike.packs.graphics.operators import signed
from ttdlike.packs.grf.badges import Badges
from ttdlike.packs.grf.binary.actions import Feature
from ttdlike.packs.grf.environment import date_of
from ttdlike.packs.grf.label_lists import ROAD_TABLE, TRAM_TABLE
from ttdlike.packs.grf.pack import Pack
from ttdlike.packs.grf.reports import PackVehicle
from ttdlike.packs.grf.roads.fitting import in_play
from ttdlike.packs.grf.roads.power import is_for_trolleybuses
from ttdlike.packs.grf.roads.stock import ELECTRIC_TRACK, ROAD, type_called
from ttdlike.packs.grf.vehicles.cargo import PASSENGERS
from ttdlike.packs.grf.vehicles.consist import Consist
from ttdlike.packs.grf.vehicles.figures import (
    capacity,
    cargos,
    couple_parts,
    figure,
    half_kmh,
    price,
    yearly_cost,
)
from ttdlike.packs.grf.vehicles.formation import Home, properties_of
from ttdlike.packs.grf.vehicles.layers import has_pictures
from ttdlike.packs.grf.vehicles.liveries import Looks
from ttdlike.packs.grf.vehicles.originals import ORIGINALS
from ttdlike.packs.grf.vehicles.properties import IS_TRAM, TEMPERATE, Prop
from ttdlike.packs.grf.vehicles.views import poles_on
from ttdlike.packs.grf.vehicles.wording import name_of, notes_on

_KW_PER_UNIT, _KG_PER_UNIT = 7.457, 250
# For a vehicle that states none.
_USUAL_KMH, _USUAL_KW, _USUAL_KG = 56, 90, 10_000
# OpenTTD sells a model for up to 17 years beyond its stated life, at random.
_ENDLESS_LIFE, _YEARS_OF_GRACE = 0xFF, 10
_DEEPEST_FAMILY = 16


def vehicles_of(pack: Pack, types: RoadTypes, badges: Badges) -> list[PackVehicle]:
    labels, vehicles = {road.label for road in types}, {}
    for number in _own_ids(pack):
        given = properties_of(pack, number)
        road = _road_type(pack, given, types)
        if not road or not given.get(Prop.CLIMATES, 0) & TEMPERATE:
            continue
        home = Home(road, types, badges)
        if carried := cargos(Consist(pack, number, PASSENGERS, home), 0):
            cargo = PASSENGERS if PASSENGERS in carried else carried[0]
            consist = Consist(pack, number, cargo, home)
            couple_parts(consist)
            consist.set_speed(half_kmh(consist))
            vehicles[number] = _vehicle(consist, road, in_play(road.label, labels))
    models = {number: vehicle.model for number, vehicle in vehicles.items()}
    return [
        vehicle._replace(model=replace(vehicle.model, variant_of=_head(pack, number, models)))
        for number, vehicle in vehicles.items()
    ]


def _own_ids(pack: Pack) -> list[int]:
    """One of OpenTTD's vehicles becomes the file's own once it has a new name or new pictures."""
    return [
        number
        for number in sorted(pack.vehicles.keys() | ORIGINALS.keys())
        if number not in ORIGINALS
        or number in pack.groups.of_vehicles
        or pack.texts.english.name(Feature.ROAD_VEHICLES, number)
    ]


def _head(pack: Pack, number: int, models: Mapping[int, Model]) -> str | None:
    """The key of the first of a variant's family. Families may nest, and lists fold them once."""
    line = [number]
    while (parent := pack.vehicles.get(line[-1], {}).get(Prop.VARIANT_OF)) is not None:
        if parent in line or len(line) > _DEEPEST_FAMILY:
            return None
        line.append(parent)
    elders = (models[each] for each in reversed(line[1:]) if each in models)
    kind = models[number].kind
    return next((each.key for each in elders if each.kind == kind and not each.withdrawn), None)


def _road_type(pack: Pack, given: Mapping[int, Any], types: RoadTypes) -> RoadType | None:
    is_tram = bool(given.get(Prop.FLAGS, 0) & IS_TRAM)
    table, label = pack.label_lists.labels[TRAM_TABLE if is_tram else ROAD_TABLE], ""
    if Prop.ROAD_TYPE not in given or not table:
        label = ELECTRIC_TRACK if is_tram else ROAD
    elif given[Prop.ROAD_TYPE] < len(table):
        label = table[given[Prop.ROAD_TYPE]]
    road = type_called(label, types)
    return road if road and road.is_track == is_tram else None


def _vehicle(consist: Consist, road: RoadType, label: str) -> PackVehicle:
    pack, number = consist.pack, consist.parts[0].id
    kind: Kind = "tram" if road.is_track else "trolleybus" if is_for_trolleybuses(road) else "bus"
    looks, room = Looks(consist, kind == "trolleybus"), capacity(consist)
    lengths = tuple(section.length_mm for section in looks.first)
    yearly = yearly_cost(consist)
    model = Model(
        key=f"{pack.grfid.lower()}-{number}",
        name=name_of(consist),
        kind=kind if consist.cargo == PASSENGERS else "lorry",
        road_type=label,
        year=date_of(consist.day).year,
        capacity=_amount(room),
        speed_kmh=min(consist.half_kmh // 2 or _USUAL_KMH, FASTEST_KMH),
        power_kw=_amount(figure(consist, Prop.TENS_OF_HP) * _KW_PER_UNIT or _USUAL_KW),
        mass_kg=_amount(figure(consist, Prop.QUARTER_TONNES) * _KG_PER_UNIT or _USUAL_KG),
        price=_amount(price(consist)),
        monthly_cost=_amount(yearly / 12) if yearly else 0,
        length_mm=sum(lengths),
        sections=lengths if len(lengths) > 1 else (),
        poles=poles_on(consist, looks.first) if kind == "trolleybus" else None,
        # Packs hide their trailers behind a date that never comes.
        withdrawn=date_of(consist.day) == date.max,
        last_year=_last_year(consist),
        notes=notes_on(consist),
        liveries=looks.liveries,
    )
    # Without pictures of its own, it is drawn as a bundled model.
    offers = list(looks.offers(model)) if has_pictures(consist) else []
    return PackVehicle(model, offers, road.label, room)


def _last_year(consist: Consist) -> int:
    given = consist.properties(0)
    life: int = given.get(Prop.MODEL_LIFE, _ENDLESS_LIFE)
    early = signed(given.get(Prop.YEARS_RETIRED_EARLY, 0), 1)
    years = max(life - early, 0) if early else life + _YEARS_OF_GRACE
    return 0 if life == _ENDLESS_LIFE else date_of(consist.day).year + years


def _amount(value: float) -> int:
    return min(max(round(value), 1), LARGEST_AMOUNT)
