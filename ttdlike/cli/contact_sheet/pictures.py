"""A card for each sheet that no scene shows: its pictures as they are, with their numbers."""

from collections.abc import Iterator
from functools import partial

import pygame

from ttdlike.cli.contact_sheet.exhibit import Exhibit, circumstance
from ttdlike.cli.contact_sheet.page import CARD_WIDTH, Card, Shot, facts_line
from ttdlike.cli.contact_sheet.roads import IN_THE_SCENE, TOWN_ZONE
from ttdlike.cli.contact_sheet.stage import YEAR
from ttdlike.cli.contact_sheet.vehicles import sheet_names
from ttdlike.packs.graphics.sheets import Offer, Sheet
from ttdlike.packs.graphics.sprite_names import SPRITE_NAMES
from ttdlike.packs.graphics.variables import TileFacts
from ttdlike.render.raster.colours import COLOURS
from ttdlike.render.raster.sprite import to_surface
from ttdlike.world.clock import new_years_day

_GRASS = (104, 140, 84)
_COLUMNS = 16, 12, 8, 4
_PADDING, _TALLEST = 4, 144  # pixels at 1x


def picture_cards(exhibit: Exhibit) -> list[Card]:
    library, slot = exhibit.library, exhibit.slot
    # A GRF's trailers are never on sale, and are seen behind the models that pull them.
    unsold = (each.model for report in library.reports(slot) for each in report.vehicles)
    driven = {
        name
        for model in (*library.models(), *unsold)
        for livery in ("", *(each.name for each in model.liveries))
        for name in sheet_names(model, livery)
    }
    staged = _staged_sheets(exhibit)
    unshown = {
        sheet: offer
        for offer in exhibit.offers
        if offer.group != "building" and not (offer.group == "vehicle" and driven & {*offer.names})
        for sheet in offer.sheets
        if sheet not in staged
    }
    return [_card(offer, sheet) for sheet, offer in unshown.items()]


def _staged_sheets(exhibit: Exhibit) -> set[Sheet | None]:
    """Those that the scenes of roads and shelters choose."""
    day, shelters = new_years_day(YEAR), {each.key for each in exhibit.library.shelters()}
    tiles = [
        TileFacts(zone, pieces, built_day=day, today=day)
        for zone in (0, TOWN_ZONE)
        for pieces in range(1, 16)
    ]
    return {
        offer.choose(tile)
        for offer in exhibit.usual_offers
        if offer.group in IN_THE_SCENE or (offer.group == "shelter" and shelters & {*offer.names})
        for tile in tiles
    }


def _card(offer: Offer, sheet: Sheet) -> Card:
    sizes = [sheet.picture(index, 1).image.size for index in sheet.painted]
    width, height = (max(sides) + 2 * _PADDING for sides in zip(*sizes, strict=True))
    columns = next((each for each in _COLUMNS if CARD_WIDTH // each >= width), _COLUMNS[-1])
    note = "for " + ", ".join(offer.names) if offer.names else ""
    cell_height = min(height + _PADDING, _TALLEST)
    return Card(
        facts_line(offer.group, circumstance(sheet)),
        note,
        len(sizes),
        columns,
        cell_height,
        partial(_shots, sheet),
    )


def _shots(sheet: Sheet, zoom: int, size: tuple[int, int]) -> Iterator[Shot]:
    names = dict(enumerate(SPRITE_NAMES.get(sheet.group, ())))
    for number, index in enumerate(sheet.painted):
        cell = pygame.Surface(size, depth=32)
        cell.fill(_GRASS)
        picture = to_surface(sheet.picture(index, zoom, COLOURS[0]).image)
        cell.blit(picture, picture.get_rect(center=cell.get_rect().center).move(0, -zoom))
        yield Shot(cell, f"{number} {names.get(number, '')}".strip())
