"""Breaks text into lines, and each line into runs of one font, and draws them."""

import unicodedata
from bisect import bisect_right
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

import pygame

from ttdlike.render.lettering.fonts import OWN, font_for, has_letter, sized

# Letters are spaced unevenly at small sizes, so text is set at least this large, and shrunk.
_LEAST_EM = 44
_MOST_LETTERS = 2000
_ELLIPSIS = "\N{HORIZONTAL ELLIPSIS}"
_JOINERS = "\N{ZERO WIDTH JOINER}\N{ZERO WIDTH NON-JOINER}"
# The scripts whose letters join or change places, by their Unicode names and ISO 15924 codes.
_SHAPED = {
    "ARABIC": "arab", "BENGALI": "beng", "DEVANAGARI": "deva", "GUJARATI": "gujr",
    "GURMUKHI": "guru", "HEBREW": "hebr", "KANNADA": "knda", "KHMER": "khmr", "LAO": "laoo",
    "MALAYALAM": "mlym", "MYANMAR": "mymr", "ORIYA": "orya", "SINHALA": "sinh", "TAMIL": "taml",
    "TELUGU": "telu", "THAI": "thai", "TIBETAN": "tibt",
}  # fmt: skip


class Setting(NamedTuple):
    picture: pygame.Surface
    is_cut: bool  # short, with an ellipsis
    is_final: bool  # rather than blank where a font is still being sought


class _Run(NamedTuple):
    text: str
    path: str
    is_right_to_left: bool

    def font(self, em: int) -> pygame.Font:
        font = sized(self.path, em)
        if self.path != OWN:
            script = unicodedata.name(self.text[0], "?").split()[0]
            font.set_script(_SHAPED.get(script, "zyyy").capitalize())
            font.set_direction(
                pygame.DIRECTION_RTL if self.is_right_to_left else pygame.DIRECTION_LTR
            )
        return font


def set_text(
    text: str, colour: tuple[int, int, int], em: float, width: int = 0, most_lines: int = 0
) -> Setting:
    """Draw text whose em is so many pixels.

    With a `width`, each paragraph is wrapped, and ends in an ellipsis after `most_lines`.
    """
    enlarged = -int(-_LEAST_EM // em)
    large_em, printable = round(em * enlarged), _printable(text)
    # Ask for every letter, so that all the searches begin now.
    is_final = printable.isascii() or None not in {font_for(each) for each in printable}
    lines, is_cut = [], False
    for paragraph in printable.split("\n"):
        wrapped = list(_wrapped(paragraph, large_em, width * enlarged, most_lines))
        if 0 < most_lines == len(wrapped) and _width(wrapped[-1], large_em) > width * enlarged > 0:
            wrapped[-1], is_cut = _elided(wrapped[-1], large_em, width * enlarged), True
        lines += wrapped
    large = _drawn(lines, colour, large_em, enlarged)
    size = large.width // enlarged, large.height // enlarged
    return Setting(pygame.transform.smoothscale(large, size), is_cut, is_final)


def _printable(text: str) -> str:
    def shown(letter: str) -> str:
        if letter.isprintable() or letter in "\n" + _JOINERS:
            return letter
        return "\N{NO-BREAK SPACE}" if letter.isspace() else "?"

    text = unicodedata.normalize("NFC", text[:_MOST_LETTERS])
    return text if text.isprintable() else "".join(map(shown, text))


def _wrapped(paragraph: str, em: int, width: int, most_lines: int) -> Iterator[str]:
    """The last of `most_lines` has all that is left. A word too wide for a line is broken."""
    while width and most_lines != 1 and _width(paragraph, em) > width:
        fitting = max(_letters_that_fit(paragraph, em, width), 1)
        space = paragraph.rfind(" ", 1, fitting + 1)
        end = space if space > 0 else fitting
        yield paragraph[:end].rstrip(" ")
        paragraph, most_lines = paragraph[end:].lstrip(" "), most_lines - 1
        if not paragraph:
            return
    yield paragraph


def _elided(line: str, em: int, width: int) -> str:
    room = width - _width(_ELLIPSIS, em)
    return line[: _letters_that_fit(line, em, room)].rstrip() + _ELLIPSIS


def _letters_that_fit(line: str, em: int, width: int) -> int:
    # No letter is narrower than about a fifth of an em.
    counts = range(1, min(len(line), 6 * width // em + 1) + 1)
    return bisect_right(counts, width, key=lambda count: _width(line[:count], em))


def _width(line: str, em: int) -> int:
    return sum(run.font(em).size(run.text)[0] for run in _runs(line))


def _runs(line: str) -> list[_Run]:
    """From left to right."""
    if line.isascii():
        return [_Run(line, OWN, False)]
    runs: list[_Run] = []
    for letter in line:
        last, kind = runs[-1] if runs else None, unicodedata.bidirectional(letter)
        # Marks and joiners belong to the letter before them.
        is_attached = last and kind in ("NSM", "BN") and has_letter(last.path, letter)
        path = last.path if last and is_attached else font_for(letter)
        is_backwards = last.is_right_to_left if last and is_attached else kind in ("R", "AL")
        run = _Run(letter, path, is_backwards) if path else _Run("  ", OWN, False)
        if last and last[1:] == run[1:]:
            runs[-1] = last._replace(text=last.text + run.text)
        else:
            runs.append(run)
    return _in_reading_order(runs)


def _in_reading_order(runs: list[_Run]) -> list[_Run]:
    """Reverse each stretch of right-to-left words, with the spaces and numbers between them."""

    def is_in_a_stretch(index: int) -> bool:
        run, beside = runs[index], runs[index - 1 : index + 2 : 2] if index else []
        is_between = len(beside) == 2 and all(each.is_right_to_left for each in beside)
        return run.is_right_to_left or (is_between and not any(map(str.isalpha, run.text)))

    groups = groupby(range(len(runs)), is_in_a_stretch)
    return [runs[i] for backwards, group in groups for i in sorted(group, reverse=backwards)]


def _drawn(lines: list[str], colour: tuple[int, int, int], em: int, step: int) -> pygame.Surface:
    """The sides are multiples of `step`. Lines are as high in any script, and share a baseline."""
    own = sized(OWN, em)
    pitch = round(own.get_height() / step) * step
    baseline = round(own.get_ascent() / step) * step
    widest = max(_width(line, em) for line in lines)
    page = pygame.Surface((max(-(-widest // step), 1) * step, pitch * len(lines)), pygame.SRCALPHA)
    # Shrinking mixes in the colour of the clear pixels too.
    page.fill((*colour, 0))
    for number, line in enumerate(lines):
        left = 0
        for run in _runs(line):
            font = run.font(em)
            if width := font.size(run.text)[0]:
                top = number * pitch + baseline - _ascent(font, run.text)
                ink = font.render(run.text, True, colour)
                page.blit(ink, (left, top), special_flags=pygame.BLEND_RGBA_MAX)
                left += width
    return page


def _ascent(font: pygame.Font, text: str) -> int:
    """How far below the top of its picture the text stands. A tall letter pushes it down."""
    tops = () if text.isascii() else (each[3] for each in font.metrics(text) if each)
    return max([font.get_ascent(), *tops])
