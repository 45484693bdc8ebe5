"""A few of a pack's pictures, side by side."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from itertools import chain, islice, zip_longest

import pygame

from ttdlike.errors import GameError
from ttdlike.packs.graphics.headings import LEVEL_FRAME
from ttdlike.packs.graphics.sheets import Offer, Sheet
from ttdlike.packs.graphics.variables import TileFacts
from ttdlike.render.raster.colours import COLOURS
from ttdlike.render.raster.reshape import squared
from ttdlike.render.raster.sprite import to_surface

_COLUMNS, _ROWS = 5, 2
_BACKGROUND = (104, 140, 84)
# The picture that shows a group best.
_SHOWN = {
    "road": 2, "vehicle": LEVEL_FRAME, "building": 1, "trees": 2, "depot": 1,
    "overlay": 2, "masts": 2, "ground": 0, "shelter": 2,
}  # fmt: skip


def preview(offers: Sequence[Offer], size: tuple[int, int]) -> pygame.Surface:
    surface, side = pygame.Surface(size), min(size[0] // _COLUMNS, size[1] // _ROWS)
    surface.fill(_BACKGROUND)
    for ordinal, sheet in enumerate(_samples(offers)):
        with suppress(GameError):  # The map reports a corrupt picture.
            picture = sheet.picture(_SHOWN.get(sheet.group, 0) % len(sheet), 4, COLOURS[0])
            row, column = divmod(ordinal, _COLUMNS)
            surface.blit(
                to_surface(squared(picture, side - 6)), (column * side + 6, row * side + 3)
            )
    return surface


def _samples(offers: Sequence[Offer]) -> list[Sheet]:
    """Choose sheets to show, taking from each group in turn and sampling each evenly."""
    most, by_group = _COLUMNS * _ROWS, defaultdict(list)
    for offer in [each for each in offers if each.group in _SHOWN] or offers:
        by_group[offer.group].append(offer)
    spread = (found[:: max(1, len(found) // most)] for found in by_group.values())
    turns = filter(None, chain.from_iterable(zip_longest(*spread)))
    sheets = (offer.choose(TileFacts(zone=2)) for offer in turns)
    return list(islice(filter(None, sheets), most))
