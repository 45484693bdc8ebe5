"""Chooses a font for each letter: the game's own, or else one of the system's that has it."""

import re
import warnings
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache, lru_cache

import pygame
import pygame.freetype

from ttdlike.folders import bundled_font

OWN = str(bundled_font())
# Any font may serve. These are the plain faces of Linux, Windows and macOS, and are tried first.
_PLAIN = re.compile(
    "notosans(?!mono)|segoeui|microsoftyahei|malgungothic|nirmalaui|leelawadeeui"
    "|pingfang|hiraginosans|applesdgothic|arialunicode"
)
# These claim every letter, and draw a box or nothing for it.
_STAND_INS = re.compile("lastresort|adobeblank")

_searcher = ThreadPoolExecutor(1, "fonts")
_searches: dict[str, Future[str]] = {}
_used: list[str] = []
_on_found: Callable[[], object] | None = None


def search_in_the_background(on_found: Callable[[], object] | None) -> None:
    """Have `font_for` never wait. `on_found` is called, on another thread, when a search ends."""
    global _on_found
    _on_found = on_found


def font_for(letter: str) -> str | None:
    """A font's path, or None while it is being sought. If no font has the letter, the game's."""
    if has_letter(OWN, letter):
        return OWN
    if letter not in _searches:
        # A name's other letters are most likely in the font that its first was found in.
        if path := next((path for path in _used.copy() if has_letter(path, letter)), None):
            return path
        _searches[letter] = _searcher.submit(_search, letter)
        _searches[letter].add_done_callback(lambda _: _on_found and _on_found())
    search = _searches[letter]
    return search.result() if search.done() or not _on_found else None


@lru_cache(maxsize=8192)
def has_letter(path: str, letter: str) -> bool:
    # `pygame.Font` cannot say: it gives the box's metrics for a letter that it lacks.
    face = _face(path)
    return bool(face and face.get_metrics(letter)[0])


@lru_cache(maxsize=64)
def sized(path: str, em: int) -> pygame.Font:
    pygame.font.init()
    return pygame.Font(path, em)


def forget_fonts() -> None:
    """A font does not outlive `pygame.quit`, and a program may play a second game."""
    for search in _searches.values():
        search.exception()
    sized.cache_clear()
    _face.cache_clear()


def _search(letter: str) -> str:
    path = next((path for path in [*_used, *_system_fonts()] if has_letter(path, letter)), OWN)
    if path not in _used:
        _used.append(path)
    return path


@cache
def _system_fonts() -> list[str]:
    # pygame warns if the system cannot list its fonts, which leaves the game's own.
    with warnings.catch_warnings(action="ignore"):
        names = [name for name in pygame.font.get_fonts() if name and not _STAND_INS.search(name)]
    names.sort(key=lambda name: (not _PLAIN.match(name), "serif" in name, "mono" in name, name))
    # Bold is the nearest to the game's weight. A family with no bold gives its regular face.
    paths = (pygame.font.match_font(name, bold=True) for name in names)
    return list(dict.fromkeys(filter(None, paths)))


@lru_cache(maxsize=16)
def _face(path: str) -> pygame.freetype.Font | None:
    pygame.freetype.init()
    try:
        face = pygame.freetype.Font(path, 16)
    except (OSError, pygame.error):
        return None
    return face if face.scalable else None
