"""A card for each vehicle that a pack adds or repaints."""

import math
from collections.abc import Iterator
from functools import cache, partial

from ttdlike.cli.contact_sheet.page import Card, Shot
from ttdlike.cli.contact_sheet.proving_ground import ProvingGround
from ttdlike.content.models import Model
from ttdlike.content.prices import money_text
from ttdlike.content.road_types import WIRED_ROAD
from ttdlike.packs.graphics.art import Art
from ttdlike.packs.graphics.headings import HEADINGS, VIEWS
from ttdlike.packs.library import Library
from ttdlike.packs.native.png_sheets import PngSheet
from ttdlike.packs.slots import Slot

_SLOPES = 8
_LONGEST_IN_A_SMALL_CELL_MM = 14_000
# Pixels at 1x.
_HEADROOM, _TALL_A_METRE = 18, 1.15


def vehicle_cards(library: Library, slot: Slot, art: Art) -> list[Card]:
    offers = [offer for offer in library.offers_of(slot) if offer.group == "vehicle"]
    keys = {name for offer in offers for name in offer.names}
    added = {model.key for model in library.models_of(slot)}
    # An OpenTTD pack has eight views. A native one may have a picture for every heading.
    smooth = {
        name
        for offer in offers
        for name in offer.names
        if any(isinstance(each, PngSheet) and each.entry.count > VIEWS for each in offer.sheets)
    }
    ground_of = cache(partial(ProvingGround, library, art))
    types = library.road_types()

    def card(number: int, model: Model) -> Card:
        headings = HEADINGS if model.key in smooth else VIEWS
        road = WIRED_ROAD if types.find(model.listed_under) is None else model.listed_under

        def shots(zoom: int, size: tuple[int, int]) -> Iterator[Shot]:
            ground = ground_of(road)
            for mark in ground.marks(headings):
                yield Shot(ground.portrait(number, mark, zoom, size), mark.caption)

        is_small = model.length_mm <= _LONGEST_IN_A_SMALL_CELL_MM and headings == VIEWS
        height = _HEADROOM + math.ceil(max(model.length_mm / 1000, 10) * _TALL_A_METRE)
        return Card(
            model.name, _facts(model), headings + _SLOPES, 16 if is_small else 8, height, shots
        )

    return [
        card(number, model)
        for number, model in sorted(enumerate(library.models()), key=lambda each: _order(each[1]))
        if model.key in added or keys.intersection(key for key, _ in model.bodies)
    ]


def _order(model: Model) -> tuple[int, int]:
    kinds = "trolleybus", "tram", "bus", "lorry"
    return kinds.index(model.kind) if model.kind in kinds else len(kinds), model.year


def _facts(model: Model) -> str:
    lengths = " + ".join(f"{length / 1000:.3g}" for _, length in model.bodies)
    facts = [model.key, f"{model.kind} on {model.road_type}", str(model.year), f"{lengths} m"]
    if model.price > 1:
        facts += [f"carries {model.capacity}", f"{model.speed_kmh} km/h", money_text(model.price)]
    return "  \N{MIDDLE DOT}  ".join(facts)
