"""Finding room on the screen, for windows and for signs."""

from itertools import product

import pygame

from ttdlike.ui.kit.theme import Colour, Theme

_GAP_BETWEEN_SIGNS = 2
_FURTHEST_MOVE = 70


def nearest_room(
    rect: pygame.Rect, others: list[pygame.Rect], bounds: pygame.Rect, gap: int
) -> pygame.Rect | None:
    """Move a rectangle as little as will put it within bounds and clear of the others."""
    rect = rect.clamp(bounds)
    if rect.collidelist(others) < 0:
        return rect
    # On each axis, the best position either touches an obstacle or has not moved.
    near = [each.inflate(2 * gap, 2 * gap) for each in bounds.collideobjectsall(others)]
    across = {0, *(d for e in near for d in (e.right - rect.left, e.left - rect.right))}
    down = {0, *(d for e in near for d in (e.bottom - rect.top, e.top - rect.bottom))}
    moves = sorted(product(across, down), key=lambda move: (move[0] ** 2 + move[1] ** 2, move))
    moved = map(rect.move, moves)
    return next((at for at in moved if bounds.contains(at) and at.collidelist(others) < 0), None)


class Signboard:
    """One frame's signs. Each is whole, and clear of the windows and of those put up before it."""

    def __init__(self, screen: pygame.Rect, theme: Theme, windows: list[pygame.Rect]) -> None:
        self._screen, self._theme = screen, theme
        self._windows = [each.inflate(4, 4) for each in windows]
        self.signs: list[pygame.Rect] = []
        self.faces: list[tuple[pygame.Surface, Colour]] = []

    def put(
        self,
        text: pygame.Surface,
        colour: Colour,
        *,
        essential: bool = False,
        **where: tuple[float, float],
    ) -> pygame.Rect | None:
        """Put up a sign, placed by a `Rect` attribute such as `midbottom`.

        The sign is left out if it would have to move far from there. An essential sign is left out
        only if the screen is full.
        """
        wanted, bounds = self._theme.sign_round(text).move_to(**where), self._screen
        taken, reach = self._windows + self.signs, 2 * self._theme.px(_FURTHEST_MOVE)
        close_by = wanted.inflate(reach, reach).clip(bounds)
        fits = close_by.width >= wanted.width and close_by.height >= wanted.height
        rect = nearest_room(wanted, taken, close_by, _GAP_BETWEEN_SIGNS) if fits else None
        if essential and not rect:
            rect = nearest_room(wanted, taken, bounds, _GAP_BETWEEN_SIGNS)
        return self.put_on_top(text, colour, center=rect.center) if rect else None

    def put_on_top(
        self, text: pygame.Surface, colour: Colour, **where: tuple[float, float]
    ) -> pygame.Rect:
        """Put up a sign exactly where asked, whatever it covers."""
        self.signs.append(rect := self._theme.sign_round(text).move_to(**where))
        self.faces.append((text, colour))
        return rect

    def draw(self, screen: pygame.Surface) -> None:
        for rect, (text, colour) in zip(self.signs, self.faces, strict=True):
            self._theme.sign(screen, text, colour, rect.center)
