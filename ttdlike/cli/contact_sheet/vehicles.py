"""A card for each vehicle that a pack adds or repaints, in each of its liveries and periods."""

import math
from collections.abc import Iterator
from functools import cache, partial

from ttdlike.cli.contact_sheet.exhibit import Exhibit, art_of, circumstance
from ttdlike.cli.contact_sheet.page import Card, Shot, facts_line, years_text
from ttdlike.cli.contact_sheet.proving_ground import ProvingGround
from ttdlike.content.models import LIFE, Model, livery_key
from ttdlike.content.prices import money_text
from ttdlike.content.road_types import WIRED_ROAD
from ttdlike.packs.graphics.art import Art
from ttdlike.packs.graphics.headings import HEADINGS, VIEWS
from ttdlike.packs.graphics.sheets import Offer, Sheet
from ttdlike.packs.native.png_sheets import PngSheet

_KINDS = "trolleybus", "tram", "bus", "lorry"
_SLOPES = 8
_LONGEST_IN_A_SMALL_CELL_MM = 14_000
# Pixels at 1x.
_HEADROOM, _TALL_A_METRE = 18, 1.15


def vehicle_cards(exhibit: Exhibit) -> list[Card]:
    return list(_Showroom(exhibit).cards())


def sheet_names(model: Model, livery: str = "") -> list[str]:
    return [livery_key(key, livery) if livery else key for key, _ in model.bodies]


class _Showroom:
    def __init__(self, exhibit: Exhibit) -> None:
        self._exhibit, self._types = exhibit, exhibit.library.road_types()
        self._ground = cache(partial(ProvingGround, exhibit.library, exhibit.art))
        self._art = cache(self._art_in)
        self._sheets: dict[str, list[Sheet]] = {}
        for offer in (offer for offer in exhibit.offers if offer.group == "vehicle"):
            for name in offer.names:
                self._sheets.setdefault(name, []).extend(offer.sheets)

    def cards(self) -> Iterator[Card]:
        library = self._exhibit.library
        added = {model.key for model in library.models_of(self._exhibit.slot)}
        for number, model in sorted(enumerate(library.models()), key=lambda each: _order(each[1])):
            plain = self._sheets_of(model, "")
            if plain or model.key in added:
                for livery in [each.name for each in model.liveries] or [""]:
                    own = self._sheets_of(model, livery)
                    # A livery's own sheet hides the plain ones, whatever their conditions.
                    sheets = own if "" in map(circumstance, own) else plain + own
                    for when in dict.fromkeys(["", *map(circumstance, sheets)]):
                        yield self._card(number, model, livery, when, sheets)

    def _sheets_of(self, model: Model, livery: str) -> list[Sheet]:
        return [each for name in sheet_names(model, livery) for each in self._sheets.get(name, ())]

    def _card(self, number: int, model: Model, livery: str, when: str, sheets: list[Sheet]) -> Card:
        smooth = any(isinstance(each, PngSheet) and each.entry.count > VIEWS for each in sheets)
        headings = HEADINGS if smooth else VIEWS
        road = WIRED_ROAD if self._types.find(model.listed_under) is None else model.listed_under

        def shots(zoom: int, size: tuple[int, int]) -> Iterator[Shot]:
            ground = self._ground(road)
            ground.use_art(self._art(when))
            ground.use_livery(livery)
            for mark in ground.marks(headings):
                yield Shot(ground.portrait(number, mark, zoom, size), mark.caption)

        columns = 8 if smooth or model.length_mm > _LONGEST_IN_A_SMALL_CELL_MM else 16
        height = _HEADROOM + math.ceil(max(model.length_mm / 1000, 10) * _TALL_A_METRE)
        title = facts_line(model.name, livery, when)
        return Card(title, _facts(model), headings + _SLOPES, columns, height, shots)

    def _art_in(self, when: str) -> Art:
        """The vehicles' sheets for this circumstance are always used, and other ones never."""
        plain = [
            offer
            for offer in self._exhibit.usual_offers
            if offer.group != "vehicle" or not any(map(circumstance, offer.sheets))
        ]
        forced = [
            Offer.always(sheet, name)
            for name, sheets in self._sheets.items()
            for sheet in sheets
            if when and circumstance(sheet) == when
        ]
        return art_of(plain + forced)


def _order(model: Model) -> tuple[int, int]:
    return _KINDS.index(model.kind) if model.kind in _KINDS else len(_KINDS), model.year


def _facts(model: Model) -> str:
    lengths = " + ".join(f"{length / 1000:.3g}" for _, length in model.bodies)
    years, road = years_text(model.year, model.last_year), f"{model.kind} on {model.road_type}"
    figures = f"carries {model.capacity}", f"{model.speed_kmh} km/h", money_text(model.price)
    return facts_line(model.key, road, years, f"{lengths} m", *figures * (model.kind in LIFE))
