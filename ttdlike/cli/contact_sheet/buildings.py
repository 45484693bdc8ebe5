"""A card for each sheet of buildings: every design beside a street, by day and at night."""

from collections.abc import Iterator
from functools import cache, partial

from ttdlike.cli.contact_sheet.exhibit import Exhibit, art_of, circumstance
from ttdlike.cli.contact_sheet.page import Card, Shot, facts_line, years_text
from ttdlike.cli.contact_sheet.stage import Stage, above, site
from ttdlike.commands.roads.build_road import BuildRoad
from ttdlike.content.buildings import BuildingDesign
from ttdlike.geometry.edges import neighbour
from ttdlike.geometry.projection import DOWN, UP
from ttdlike.geometry.scale import TILE
from ttdlike.packs.graphics.sheets import Cell, Offer, Sheet
from ttdlike.render.scene.parts import IN_SHEET
from ttdlike.world.clock import NIGHT
from ttdlike.world.state.tiles import Cover, building_detail

_FACINGS = "NE", "SE", "SW", "NW"
_PLOTS = [(-2 * number, 2 * number) for number in range(4)]  # side by side on screen
_ANY_KIND = "cottage"
_BELOW, _ABOVE = 10, 6  # pixels at 1x


class _Design(Sheet):
    """One design of a sheet, so that every tile shows that one."""

    def __init__(self, sheet: Sheet, number: int) -> None:
        super().__init__(sheet.group, len(_FACINGS))
        self._sheet, self._first = sheet, number * len(_FACINGS)

    def cell(self, index: int) -> Cell:
        return self._sheet.cell(self._first + index)


class _Streets(Stage):
    def __init__(self, exhibit: Exhibit, second: int) -> None:
        super().__init__(exhibit.library, exhibit.art)
        self._offers = exhibit.usual_offers
        self.world.millis = second * 1000
        for plot, facing in zip(_PLOTS, IN_SHEET, strict=True):
            tile, front = site(*plot), neighbour(site(*plot), facing)
            start, end = (neighbour(front, (facing + turn) % 4) for turn in (1, 3))
            self.build(BuildRoad(start, end, "ROAD"))
            self.world.tiles.cover[tile] = Cover.BUILDING
            self.world.tiles.detail[tile] = building_detail(0, facing, date=1)

    def shots(self, design: _Design, zoom: int, size: tuple[int, int]) -> Iterator[Shot]:
        self.use_art(art_of([*self._offers, Offer.always(design, _ANY_KIND)]))
        metres = (size[1] / zoom / 2 - TILE * DOWN - _BELOW) / UP
        for (x, y), facing in zip(_PLOTS, _FACINGS, strict=True):
            yield Shot(self.photograph(above(x + 0.5, y + 0.5, metres), zoom, size), facing)


def building_cards(exhibit: Exhibit) -> list[Card]:
    streets_at = cache(partial(_Streets, exhibit))
    added = {design.key: design for design in exhibit.library.building_designs()}

    def card(names: tuple[str, ...], sheet: Sheet) -> Card:
        def shots(zoom: int, size: tuple[int, int]) -> Iterator[Shot]:
            for number in range(len(sheet) // len(_FACINGS)):
                for second in (0, NIGHT):
                    yield from streets_at(second).shots(_Design(sheet, number), zoom, size)

        titles = (added[name].name if name in added else name for name in names)
        title = facts_line(", ".join(titles) or "any building", circumstance(sheet))
        facts = (_facts(added[name]) for name in names if name in added)
        note = facts_line(*facts, "by day, and at night")
        return Card(title, note, 2 * len(sheet), 2 * len(_FACINGS), _height(sheet), shots)

    offers = [offer for offer in exhibit.offers if offer.group == "building"]
    cards = [card(offer.names, sheet) for offer in offers for sheet in offer.sheets]
    painted = {name for offer in offers for name in offer.names}
    for design in (design for design in added.values() if design.key not in painted):
        if borrowed := exhibit.art.sheet("building", design.like):
            cards.append(card((design.key,), _Design(borrowed, 0)))
    return cards


def _facts(design: BuildingDesign) -> str:
    room = (f"{purpose.name.lower()} {count}" for purpose, count in design.building.room.items())
    years = years_text(design.year, design.last_year)
    return facts_line(design.key, f"like {design.like}", years, "room: " + ", ".join(room))


def _height(sheet: Sheet) -> int:
    tallest = max(-sheet.picture(index, 1).top for index in range(len(sheet)))
    return max(tallest, 0) + round(2 * TILE * DOWN) + _ABOVE + _BELOW
