"""Colours, text and scale."""

import io
from bisect import bisect_right
from functools import lru_cache
from importlib.resources import files

import pygame

Colour = tuple[int, int, int]

PANEL = (30, 38, 52)
TITLE = (43, 55, 76)
EDGE = (12, 16, 24)
BUTTON = (58, 73, 99)
HOVER = (78, 97, 130)
ACTIVE = (222, 160, 48)
PRIMARY = (22, 126, 130)
TEXT = (238, 241, 246)
QUIET = (160, 172, 192)
# Blue against orange, which those who confuse red and green can tell apart.
GOOD = (130, 232, 226)
BAD = (255, 146, 96)
ALARM = (150, 36, 32)

SMALL, NORMAL, LARGE, HUGE = 18, 21, 27, 56
# The font is spaced unevenly at small sizes, so text is set large and shrunk.
_OVERSAMPLE = 4
LEAST_ROOM = 1024, 640
# These fonts are for names in writing systems that pygame's own font lacks.
_WIDE_FONTS = "notosanscjksc,microsoftyahei,arialunicodems,pingfangsc,unifont,dejavusans"
_POINTS_PER_PIXEL = 0.6875


class Theme:
    """Sizes in the interface are written for a scale of 1 and pass through `px`."""

    def __init__(self, screen_size: tuple[int, int], wanted_scale: float = 0) -> None:
        """A scale of 0 suits the screen. The scale is never so large that windows would not fit."""
        width, height = screen_size
        wanted_scale = wanted_scale or max(1.0, min(width // 800, height // 450) / 2)
        self.scale = max(0.5, min(wanted_scale, width / LEAST_ROOM[0], height / LEAST_ROOM[1]))

    def px(self, size: float) -> int:
        return round(size * self.scale)

    def text(
        self,
        text: str,
        colour: Colour = TEXT,
        size: int = NORMAL,
        wrap: int = 0,
        max_width: int = 0,
    ) -> pygame.Surface:
        """Render text. A long line is wrapped at `wrap` or, failing that, cut at `max_width`."""
        return _rendered(text, colour, self.px(size), self.px(wrap), self.px(max_width))

    def plate(
        self,
        screen: pygame.Surface,
        rect: pygame.Rect,
        colour: Colour,
        border: Colour | None = None,
    ) -> None:
        pygame.draw.rect(screen, colour, rect, border_radius=self.px(5))
        if border:
            pygame.draw.rect(screen, border, rect, self.px(1), self.px(5))

    def sign_round(self, text: pygame.Surface) -> pygame.Rect:
        return text.get_rect().inflate(self.px(12), self.px(7))

    def sign(
        self, screen: pygame.Surface, text: pygame.Surface, colour: Colour, centre: tuple[int, int]
    ) -> None:
        self.plate(screen, self.sign_round(text).move_to(center=centre), colour, EDGE)
        screen.blit(text, text.get_rect(center=centre).move(0, 1))


def forget_fonts() -> None:
    """A font does not outlive `pygame.quit`, and a program may play a second game."""
    _font.cache_clear()


@lru_cache(maxsize=16)
def _font(size: int, wide: bool = False) -> pygame.Font:
    if wide and (path := pygame.font.match_font(_WIDE_FONTS)):
        return pygame.Font(path, round(size * _POINTS_PER_PIXEL))
    # This font's kerning pushes pairs such as "tt" apart. Tables with unknown names are ignored.
    data = files("pygame").joinpath(pygame.font.get_default_font()).read_bytes()
    unkerned = data.replace(b"kern", b"kerm", 1).replace(b"GPOS", b"GPOR", 1)
    return pygame.Font(io.BytesIO(unkerned), round(size * _POINTS_PER_PIXEL))


@lru_cache(maxsize=1024)
def _rendered(text: str, colour: Colour, size: int, wrap: int, max_width: int) -> pygame.Surface:
    printable = "".join(
        letter if letter.isprintable() or letter == "\n" else "?" for letter in text
    )
    font, wrap = _font(size * _OVERSAMPLE), wrap * _OVERSAMPLE
    if not printable.isascii() and None in font.metrics(printable.replace("\n", "")):
        font = _font(size * _OVERSAMPLE, wide=True)
    if max_width and not wrap:
        lines = printable.split("\n")
        printable = "\n".join(_elided(line, font, max_width * _OVERSAMPLE) for line in lines)
    # Wrapped text fills its whole width, so only wrap what needs it.
    widest = max(font.size(line)[0] for line in printable.split("\n"))
    if not widest:
        return pygame.Surface((1, font.get_height() // _OVERSAMPLE), pygame.SRCALPHA)
    large = font.render(printable, True, colour, wraplength=wrap if widest > wrap else 0)
    return pygame.transform.smoothscale_by(large, 1 / _OVERSAMPLE)


def _elided(line: str, font: pygame.Font, width: int) -> str:
    """The line, or as much of it as fits in `width` pixels with an ellipsis after it."""
    if font.size(line)[0] <= width:
        return line

    def cut(letters: int) -> str:
        return line[:letters].rstrip() + "\N{HORIZONTAL ELLIPSIS}"

    return cut(bisect_right(range(1, len(line)), width, key=lambda n: font.size(cut(n))[0]))
