"""Vehicle models. A save keeps its own copy of this list, so it may change between releases."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from ttdlike.content.road_types import Label

Kind = Literal["trolleybus", "bus", "tram", "lorry"]
Metres = Annotated[float, Meta(ge=0, le=30)]
Amount = Annotated[int, Meta(ge=1, le=1_000_000)]
Section = Annotated[int, Meta(ge=1_000, le=12_000)]

LONGEST_MM, MOST_SECTIONS = 18_000, 6


class Poles(Struct, frozen=True, omit_defaults=True):
    length: Metres = 6.2
    base_height: Metres = 3.3
    base_behind_middle: Metres = 0.8
    sideways_reach: Metres = 4.5
    drawn: bool = True  # not if its pictures have poles painted on


class Model(Struct, frozen=True, omit_defaults=True):
    key: str  # names it in scripts and sprite sheets
    name: str
    kind: Kind
    road_type: Label
    year: int
    capacity: Amount
    speed_kmh: Annotated[int, Meta(ge=1, le=500)]
    power_kw: Amount
    mass_kg: Annotated[int, Meta(ge=100, le=1_000_000)]
    price: Amount
    monthly_cost: Amount
    # The road that it takes up. It must fit within a tile to call at a stop.
    length_mm: Annotated[int, Meta(ge=1_000, le=LONGEST_MM)] = 11_000
    # Of an articulated vehicle, front first, in mm. The sheets of those behind are `key_2` and on.
    sections: Annotated[tuple[Section, ...], Meta(max_length=MOST_SECTIONS)] = ()
    poles: Poles | None = None


MODELS = (
    Model(
        "trolley_classic", "Heron T11", "trolleybus", "ELRD", year=1930, capacity=80,
        speed_kmh=65, power_kw=100, mass_kg=10_000, price=6_000, monthly_cost=30, poles=Poles(),
    ),
    Model(
        "trolley_modern", "Egret LF", "trolleybus", "ELRD", year=1995, capacity=90,
        speed_kmh=70, power_kw=170, mass_kg=11_500, price=8_500, monthly_cost=28, poles=Poles(),
    ),
    Model(
        "bus_classic", "Badger D10", "bus", "ROAD", year=1930, capacity=60, length_mm=10_000,
        speed_kmh=70, power_kw=70, mass_kg=9_000, price=4_000, monthly_cost=50,
    ),
    Model(
        "bus_modern", "Marten City", "bus", "ROAD", year=1995, capacity=80,
        speed_kmh=80, power_kw=130, mass_kg=11_500, price=6_000, monthly_cost=55,
    ),
    Model(
        "tram_classic", "Linnet B4", "tram", "TRAM", year=1930, capacity=110,
        speed_kmh=55, power_kw=160, mass_kg=16_000, price=10_000, monthly_cost=34,
    ),
    Model(
        "tram_modern", "Swift City", "tram", "TRAM", year=1995, capacity=125,
        speed_kmh=70, power_kw=260, mass_kg=18_000, price=13_000, monthly_cost=32,
    ),
    Model(
        "lorry_classic", "Mule 5", "lorry", "ROAD", year=1930, capacity=16, length_mm=9_000,
        speed_kmh=50, power_kw=60, mass_kg=8_000, price=3_000, monthly_cost=35,
    ),
    Model(
        "lorry_modern", "Ox 12", "lorry", "ROAD", year=1985, capacity=30, length_mm=9_000,
        speed_kmh=65, power_kw=130, mass_kg=11_000, price=5_000, monthly_cost=45,
    ),
)  # fmt: skip
