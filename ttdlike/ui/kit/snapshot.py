"""A window's pixels, kept for the frames in which it does not change."""

from functools import cache

import pygame

from ttdlike.ui.kit.theme import CORNER_RADIUS, Theme


class Snapshot:
    def __init__(self, screen: pygame.Surface, plate: pygame.Rect, theme: Theme) -> None:
        picture, (width, height) = screen.subsurface(plate).copy(), plate.size
        insets = _insets(theme.px(CORNER_RADIUS))
        # The map shows past the round corners, so the rows there are shorter.
        parts = [pygame.Rect(0, len(insets), width, height - 2 * len(insets))] + [
            pygame.Rect(inset, y, width - 2 * inset, 1)
            for row, inset in enumerate(insets)
            for y in (row, height - 1 - row)
        ]
        self._blits = [(picture, part.move(plate.topleft), part) for part in parts]

    def draw(self, screen: pygame.Surface) -> None:
        screen.blits(self._blits, doreturn=False)


@cache
def _insets(radius: int) -> list[int]:
    """How far in from the side a plate begins, in each row of its corner."""
    plate = pygame.Surface((4 * radius, 4 * radius), pygame.SRCALPHA)
    pygame.draw.rect(plate, "white", plate.get_rect(), border_radius=radius)
    rows = (plate.subsurface(0, y, plate.width, 1) for y in range(radius))
    return [row.get_bounding_rect().left for row in rows]
