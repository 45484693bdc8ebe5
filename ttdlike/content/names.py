"""The one form in which the game keeps a name, whether a player or a pack gave it."""

import unicodedata

from ttdlike.language import english

# These are invisible, but Persian and the Indic scripts are spelt with them.
_JOINERS = "\N{ZERO WIDTH NON-JOINER}\N{ZERO WIDTH JOINER}"
# Unicode's categories of control characters and lone surrogates, and of invisible formatting.
_CONTROLS, _FORMATTING = (english("Cc"), english("Cs")), english("Cf")


def clean_name(text: str) -> str:
    """The text on one line, with single spaces and with its accents composed (NFC).

    Names that look the same then are the same, and a letter counts once however it was typed.
    """
    words = (word.strip(_JOINERS) for word in "".join(map(_visible, text)).split())
    return unicodedata.normalize("NFC", " ".join(filter(None, words)))


def _visible(letter: str) -> str:
    category = unicodedata.category(letter)
    if category in _CONTROLS:
        return " "
    return "" if category == _FORMATTING and letter not in _JOINERS else letter
