"""A card for each sheet that no scene shows: its pictures as they are, with their numbers."""

from collections.abc import Iterator
from functools import partial

import pygame

from ttdlike.cli.contact_sheet.page import CARD_WIDTH, Card, Shot
from ttdlike.cli.contact_sheet.roads import IN_THE_SCENE, TOWN_ZONE
from ttdlike.cli.contact_sheet.stage import YEAR
from ttdlike.packs.graphics.sheets import Offer, Sheet
from ttdlike.packs.graphics.sprite_names import SPRITE_NAMES
from ttdlike.packs.graphics.variables import TileFacts
from ttdlike.packs.library import Library
from ttdlike.packs.slots import Slot
from ttdlike.render.raster.colours import COLOURS
from ttdlike.render.raster.sprite import to_surface
from ttdlike.world.clock import new_years_day

_GRASS = (104, 140, 84)
_COLUMNS = 16, 12, 8, 4
_PADDING, _TALLEST = 4, 144  # pixels at 1x


def picture_cards(library: Library, slot: Slot) -> list[Card]:
    bodies = {key for model in library.models() for key, _ in model.bodies}
    bodies |= {
        key for each in library.reports(slot) for v in each.vehicles for key, _ in v.model.bodies
    }
    unshown: dict[Sheet, Offer] = {}
    for offer in library.offers_of(slot):
        if offer.group != "building" and not bodies.intersection(offer.names):
            shown = _in_the_road_scene(offer)
            unshown |= {sheet: offer for sheet in offer.sheets if sheet not in shown}
    return [_card(offer, sheet) for sheet, offer in unshown.items()]


def _in_the_road_scene(offer: Offer) -> set[Sheet | None]:
    day = new_years_day(YEAR)
    tiles = (
        TileFacts(zone, pieces, built_day=day, today=day)
        for zone in (0, TOWN_ZONE)
        for pieces in range(1, 16)
    )
    return set(map(offer.choose, tiles)) if offer.group in IN_THE_SCENE else set()


def _card(offer: Offer, sheet: Sheet) -> Card:
    sizes = [sheet.picture(index, 1).image.size for index in sheet.painted]
    width, height = (max(sides) + 2 * _PADDING for sides in zip(*sizes, strict=True))
    columns = next((each for each in _COLUMNS if CARD_WIDTH // each >= width), _COLUMNS[-1])
    note = "for " + ", ".join(offer.names) if offer.names else ""
    cell_height = min(height + _PADDING, _TALLEST)
    return Card(offer.group, note, len(sizes), columns, cell_height, partial(_shots, sheet))


def _shots(sheet: Sheet, zoom: int, size: tuple[int, int]) -> Iterator[Shot]:
    names = dict(enumerate(SPRITE_NAMES.get(sheet.group, ())))
    for number, index in enumerate(sheet.painted):
        cell = pygame.Surface(size, depth=32)
        cell.fill(_GRASS)
        picture = to_surface(sheet.picture(index, zoom, COLOURS[0]).image)
        cell.blit(picture, picture.get_rect(center=cell.get_rect().center).move(0, -zoom))
        yield Shot(cell, f"{number} {names.get(number, '')}".strip())
