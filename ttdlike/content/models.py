"""Vehicle models. A save keeps its own copy of this list, so it may change between releases."""

from collections.abc import Iterator
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from ttdlike.content.road_types import WIRED_ROAD, Label
from ttdlike.language import tr, translatable

Kind = Literal["trolleybus", "bus", "tram", "lorry"]  # of a line
AnyKind = Literal[Kind, "car", "electric car", "taxi"]
_KIND_NAMES: dict[AnyKind, str] = {
    "trolleybus": translatable("trolleybus"),
    "bus": translatable("bus"),
    "tram": translatable("tram"),
    "lorry": translatable("lorry"),
    "car": translatable("car"),
    "electric car": translatable("electric car"),
    "taxi": translatable("taxi"),
}
SHORTEST_MM, LONGEST_SECTION_MM, LONGEST_MM, MOST_SECTIONS = 1_000, 18_000, 40_000, 9
LARGEST_AMOUNT, FASTEST_KMH, MOST_LIVERIES = 1_000_000, 500, 100

Metres = Annotated[float, Meta(ge=0, le=30)]
Amount = Annotated[int, Meta(ge=1, le=LARGEST_AMOUNT)]
Millimetres = Annotated[int, Meta(ge=SHORTEST_MM, le=LONGEST_MM)]
SectionMillimetres = Annotated[int, Meta(ge=SHORTEST_MM, le=LONGEST_SECTION_MM)]


# Years until a vehicle is worn out.
LIFE: dict[AnyKind, int] = {"trolleybus": 24, "bus": 15, "tram": 35, "lorry": 15}
# The noise and fumes that a vehicle adds to each tile that it passes.
NUISANCE: dict[AnyKind, int] = {
    "trolleybus": 3, "bus": 16, "tram": 7, "lorry": 18, "car": 3, "electric car": 1, "taxi": 3,
}  # fmt: skip


_BATTERIES = {"battery_rigid": 45, "battery_long": 70}  # kWh
_LAST_YEARS = {
    "trolley_early": 1957, "trolley_classic": 1979, "trolley_square": 1999, "trolley_bendy": 2001,
    "bus_early": 1955, "bus_classic": 1979, "bus_square": 1999,
    "tram_classic": 1969, "tram_bendy": 2005, "lorry_classic": 1989,
}  # fmt: skip
_STAND_INS: dict[AnyKind, tuple[str, str]] = {
    "trolleybus": ("trolley_classic", "trolley_bendy"),
    "bus": ("bus_classic", "bus_long"),
    "tram": ("tram_classic", "tram_bendy"),
    "lorry": ("lorry_classic", "lorry_classic"),
}


class Poles(Struct, frozen=True, omit_defaults=True):
    length: Metres = 6.2
    base_height: Metres = 3.3
    base_behind_middle: Annotated[float, Meta(ge=-30, le=30)] = 0.8  # of their section
    sideways_reach: Metres = 4.5
    drawn: bool = True  # False if the model's pictures have poles painted on
    # The section that carries them, counted from 1 at the front; 0 for the last.
    section: Annotated[int, Meta(ge=0, le=MOST_SECTIONS)] = 0


class Livery(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    name: str
    # What its pictures' masks are painted with, in place of the line's colour.
    colour: Annotated[str, Meta(pattern=r"\A#[0-9a-fA-F]{6}\Z")] | None = None

    @property
    def rgb(self) -> tuple[int, int, int] | None:
        if not self.colour:
            return None
        red, green, blue = bytes.fromhex(self.colour[1:])
        return red, green, blue


class Model(Struct, frozen=True, omit_defaults=True):
    key: str  # names it in scripts and sprite sheets
    name: str
    kind: AnyKind
    road_type: Label
    year: int
    capacity: Amount
    speed_kmh: Annotated[int, Meta(ge=1, le=FASTEST_KMH)]
    power_kw: Amount
    mass_kg: Annotated[int, Meta(ge=100, le=LARGEST_AMOUNT)]
    price: Amount
    monthly_cost: Annotated[int, Meta(ge=0, le=LARGEST_AMOUNT)]
    length_mm: Millimetres = 11_000  # the length of road that the vehicle takes up
    # The lengths of an articulated vehicle's sections in mm, front first. The sheets of the rear
    # sections are named `key_2`, `key_3` and so on.
    sections: Annotated[tuple[SectionMillimetres, ...], Meta(max_length=MOST_SECTIONS)] = ()
    poles: Poles | None = None
    # A model with both poles and a battery has a plain road type, and uses wire where there is
    # some.
    battery_kwh: Annotated[int, Meta(ge=0, le=1_000)] = 0
    withdrawn: bool = False  # no longer on sale, as when its pack has left the game
    like: str = ""  # the bundled model whose pictures it has, if no pack gives it any
    last_year: int = 0  # in which it is on sale; 0 if it always will be
    variant_of: str | None = None  # the key of the model that lists fold this one under
    notes: Annotated[str, Meta(max_length=500)] = ""  # what its pack says of it
    liveries: Annotated[tuple[Livery, ...], Meta(max_length=MOST_LIVERIES)] = ()

    def livery(self, name: str) -> Livery | None:
        """The livery of that name, or else the first."""
        return min(self.liveries, key=lambda livery: livery.name != name, default=None)

    def with_painted_poles(self) -> "Model":
        return replace(self, poles=self.poles and replace(self.poles, drawn=False))

    @property
    def needs_wire(self) -> bool:
        return self.poles is not None and not self.battery_kwh

    @property
    def listed_under(self) -> str:
        """The road type whose texts describe this model in the interface."""
        return WIRED_ROAD if self.battery_kwh else self.road_type

    @property
    def stand_ins(self) -> list[str]:
        """For each section, the bundled sheet to draw if it has none of its own."""
        rigid, bendy = _STAND_INS.get(self.kind, ("car_classic",) * 2)
        like = self.like or (bendy if self.sections else rigid)
        sheets = next((each.bodies for each in MODELS if each.key == like), [(rigid, 0)])
        return [sheets[number][0] for number in sheets_for_sections(len(self.bodies), len(sheets))]

    @property
    def bodies(self) -> list[tuple[str, int]]:
        """Each section's sheet and length."""
        numbered = enumerate(self.sections or (self.length_mm,))
        return [(section_key(self.key, number), length) for number, length in numbered]


def kind_name(kind: AnyKind) -> str:
    return tr(_KIND_NAMES[kind])


def section_key(key: str, number: int) -> str:
    """The name of a section's sheet. The front section is number 0."""
    return f"{key}_{number + 1}" if number else key


def livery_key(sheet: str, livery: str) -> str:
    """The name of a section's sheet in one livery."""
    return f"{sheet}/{livery}"


def sheets_for_sections(sections: int, sheets: int) -> list[int]:
    """Which sheet draws each section. Middle ones are dropped or repeated, to keep the ends."""
    last = sheets - 1
    return [
        min(number, last)
        if 2 * number < sections
        else max(sheets - sections + number, min(1, last))
        for number in range(sections)
    ]


_Row = tuple[str, str, int, int, int, int, int, int, int, tuple[float, ...]]


def _models(kind: AnyKind, road_type: str, *rows: _Row) -> Iterator[Model]:
    for key, name, year, capacity, kmh, kw, kg, price, monthly_cost, metres in rows:
        lengths = tuple(round(length * 1000) for length in metres)
        yield Model(
            key, name, kind, road_type, year, capacity, kmh, kw, kg, price, monthly_cost,
            length_mm=sum(lengths),
            sections=lengths if len(lengths) > 1 else (),
            poles=Poles() if kind == "trolleybus" else None,
            battery_kwh=_BATTERIES.get(key, 0),
            last_year=_LAST_YEARS.get(key, 0),
        )  # fmt: skip


# Key, name, year, capacity, km/h, kW, kg, price, monthly cost, and metres of each section.
MODELS = (
    *_models(
        "trolleybus", "ELRD",
        ("trolley_early", "Dipper T9", 1930, 55, 50, 65, 7_500, 3_800, 70, (9,)),
        ("trolley_classic", "Heron T11", 1950, 80, 65, 100, 10_000, 5_000, 78, (11,)),
        ("trolley_bendy", "Crane TG", 1965, 120, 60, 160, 15_000, 7_600, 112, (9.5, 7)),
        ("trolley_square", "Stork 14", 1975, 85, 65, 125, 10_500, 5_600, 76, (11,)),
        ("trolley_modern", "Egret LF", 1995, 90, 70, 170, 11_500, 6_500, 70, (11,)),
        ("trolley_long", "Ibis 18", 2000, 135, 70, 320, 18_000, 9_500, 102, (10.5, 7.5)),
    ),
    *_models(
        "trolleybus", "ROAD",
        ("battery_rigid", "Avocet B", 2005, 85, 70, 170, 12_500, 8_400, 76, (11,)),
        ("battery_long", "Pelican 18B", 2012, 130, 70, 320, 19_000, 12_400, 110, (10.5, 7.5)),
    ),
    *_models(
        "bus", "ROAD",
        ("bus_early", "Stoat B8", 1930, 40, 55, 45, 6_000, 2_200, 112, (8.5,)),
        ("bus_classic", "Badger D10", 1950, 60, 70, 70, 9_000, 3_000, 140, (10,)),
        ("bus_square", "Otter 260", 1975, 75, 75, 100, 10_500, 3_700, 146, (11,)),
        ("bus_modern", "Marten City", 1995, 80, 80, 130, 11_500, 4_400, 142, (11,)),
        ("bus_long", "Ferret 18", 2000, 125, 75, 190, 17_000, 6_600, 210, (10.5, 7.5)),
    ),
    *_models(
        "tram", "TRAM",
        ("tram_classic", "Linnet B4", 1930, 150, 55, 160, 16_000, 9_000, 100, (11,)),
        ("tram_bendy", "Plover GT6", 1958, 220, 60, 260, 23_000, 13_000, 135, (9, 9)),
        ("tram_modern", "Swift City", 1995, 160, 70, 260, 18_000, 11_500, 95, (11,)),
        ("tram_long", "Kestrel 18", 2005, 240, 70, 420, 25_000, 16_000, 128, (9, 9)),
        (
            "tram_multi", "Albatross 32", 2005, 420, 70, 720, 41_000, 27_000, 200,
            (7.2, 6.6, 4.4, 6.6, 7.2),
        ),
    ),
    *_models(
        "lorry", "ROAD",
        ("lorry_classic", "Mule 5", 1930, 16, 50, 60, 8_000, 3_000, 45, (9,)),
        ("lorry_modern", "Ox 12", 1985, 30, 65, 130, 11_000, 5_000, 60, (9,)),
    ),
    *_models(
        "car", "ROAD",
        ("car_classic", translatable("Saloon"), 1900, 1, 80, 35, 1_100, 1, 1, (4.2,)),
        ("car_square", translatable("Hatchback"), 1972, 1, 100, 50, 1_000, 1, 1, (4.2,)),
        ("car_modern", translatable("Estate"), 1996, 1, 110, 80, 1_300, 1, 1, (4.2,)),
    ),
    *_models(
        "electric car", "ROAD",
        ("car_electric", translatable("Runabout"), 1900, 1, 80, 45, 1_200, 1, 1, (4.2,)),
    ),
    *_models("taxi", "ROAD", ("taxi", translatable("Taxi"), 1900, 1, 80, 50, 1_400, 1, 1, (4.2,))),
)  # fmt: skip
