"""A card for each sheet of buildings: every design beside a street, by day and at night."""

from collections.abc import Iterator
from functools import cache, partial

from ttdlike.cli.contact_sheet.page import Card, Shot
from ttdlike.cli.contact_sheet.stage import Stage, above, site
from ttdlike.commands.roads.build_road import BuildRoad
from ttdlike.geometry.edges import neighbour
from ttdlike.geometry.projection import DOWN, UP
from ttdlike.geometry.scale import TILE
from ttdlike.packs.graphics.art import Art
from ttdlike.packs.graphics.sheets import Cell, Offer, Sheet
from ttdlike.packs.library import Library, base_art
from ttdlike.packs.slots import Slot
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
    def __init__(self, library: Library, second: int) -> None:
        super().__init__(library, library.art())
        self._offers = [
            *base_art(),
            *(o for slot in library.slots for o in library.offers_of(slot)),
        ]
        self.world.millis = second * 1000
        for plot, facing in zip(_PLOTS, IN_SHEET, strict=True):
            tile, front = site(*plot), neighbour(site(*plot), facing)
            start, end = (neighbour(front, (facing + turn) % 4) for turn in (1, 3))
            self.build(BuildRoad(start, end, "ROAD"))
            self.world.tiles.cover[tile] = Cover.BUILDING
            self.world.tiles.detail[tile] = building_detail(0, facing, date=1)

    def shots(self, design: _Design, zoom: int, size: tuple[int, int]) -> Iterator[Shot]:
        self.view.use_art(Art([*self._offers, Offer.always(design, _ANY_KIND)]))
        metres = (size[1] / zoom / 2 - TILE * DOWN - _BELOW) / UP
        for (x, y), facing in zip(_PLOTS, _FACINGS, strict=True):
            yield Shot(self.photograph(above(x + 0.5, y + 0.5, metres), zoom, size), facing)


def building_cards(library: Library, slot: Slot) -> list[Card]:
    streets_at = cache(partial(_Streets, library))

    def shots(sheet: Sheet, zoom: int, size: tuple[int, int]) -> Iterator[Shot]:
        for number in range(len(sheet) // len(_FACINGS)):
            for second in (0, NIGHT):
                yield from streets_at(second).shots(_Design(sheet, number), zoom, size)

    return [
        Card(
            ", ".join(offer.names) or "any building",
            f"designs: {len(sheet) // len(_FACINGS)}  \N{MIDDLE DOT}  by day, and at night",
            cells=2 * len(sheet),
            columns=2 * len(_FACINGS),
            cell_height=_height(sheet),
            shots=partial(shots, sheet),
        )
        for offer in library.offers_of(slot)
        if offer.group == "building"
        for sheet in offer.sheets
    ]


def _height(sheet: Sheet) -> int:
    tallest = max(-sheet.picture(index, 1).top for index in range(len(sheet)))
    return max(tallest, 0) + round(2 * TILE * DOWN) + _ABOVE + _BELOW
