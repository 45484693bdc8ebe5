"""The player's language. Only the window chooses one, so the command line stays in English.

A text is a whole sentence or label, with named blanks: `tr("{line} needs a depot.", line=name)`.
Nothing that is translated may reach the game's state, which must not depend on the language.
"""

import gettext
from collections.abc import Mapping
from pathlib import Path
from string import Formatter
from typing import Any, NamedTuple, TypeVar

DOMAIN, CATALOGUES = "ttdlike", Path(__file__).with_name("locale")
ENGLISH = "en"
_Words = TypeVar("_Words", bound=str)


class Language(NamedTuple):
    name: str  # in itself
    thousands: str
    decimal: str


LANGUAGES = {
    ENGLISH: Language("English", ",", "."),
    "uk": Language("Українська", "\N{NO-BREAK SPACE}", ","),
}


class _Lent(gettext.NullTranslations):
    """The packs' translations, for texts that the catalogue lacks."""

    def __init__(self) -> None:
        super().__init__()
        self.pairs: Mapping[str, str] = {}

    def gettext(self, message: str) -> str:
        return self.pairs.get(message, message)


class _Speech(Formatter):
    def __init__(self, code: str) -> None:
        self.code, language = code, LANGUAGES[code]
        self.catalogue = gettext.translation(DOMAIN, CATALOGUES, [code], fallback=code == ENGLISH)
        self.lent = _Lent()
        self.catalogue.add_fallback(self.lent)
        self._separators = str.maketrans({",": language.thousands, ".": language.decimal})

    def format_field(self, value: Any, format_spec: str) -> str:
        text = format(value, format_spec)
        return (
            text if isinstance(value, str) or not format_spec else text.translate(self._separators)
        )

    def fill(self, text: str, values: dict[str, object]) -> str:
        if not values:
            return text
        return text.format_map(values) if self.code == ENGLISH else self.vformat(text, (), values)


_speech = _Speech(ENGLISH)


def speak(code: str) -> None:
    global _speech
    _speech = _Speech(code)


def spoken() -> str:
    return _speech.code


def lend(translations: Mapping[str, str]) -> None:
    """Let `tr` find the names of packs' things, until the packs or the language change."""
    _speech.lent.pairs = translations


def tr(text: str, /, **values: object) -> str:
    """Translate a text. A number whose blank has a format, such as `{n:,}`, is written locally."""
    # gettext answers an empty text with the catalogue's header.
    return _speech.fill(text and _speech.catalogue.gettext(text), values)


def tr_count(one: str, several: str, count: int, /, **values: object) -> str:
    """Translate a text in the form that its `{count}` calls for."""
    return _speech.fill(
        _speech.catalogue.ngettext(one, several, int(count)), values | {"count": count}
    )


def tr_as(meaning: str, text: str, /, **values: object) -> str:
    """Translate a text that has several meanings, as "Stop" has."""
    return _speech.fill(_speech.catalogue.pgettext(meaning, text), values)


def translatable(text: str) -> str:
    """Put a constant in the catalogue. It is still English: whoever shows it passes it to `tr`."""
    return text


def english(text: _Words) -> _Words:
    """Mark words that are never translated: a key, a proper name, or a note for programmers."""
    return text


def mid_sentence(name: str) -> str:
    """A translated name of a kind of thing, for a blank. Only English drops its capital."""
    return name.lower() if spoken() == ENGLISH else name


def number(value: float, format_spec: str = ",") -> str:
    return _speech.format_field(value, format_spec)
