"""A file's texts twice over: in English for the game to keep, and as the player is shown them."""

from collections.abc import Callable
from contextlib import suppress
from copy import copy

from ttdlike.errors import GameError
from ttdlike.language import spoken
from ttdlike.packs.grf.binary.cursor import Cursor
from ttdlike.packs.grf.binary.texts import Texts


class Phrasebook:
    def __init__(self, grf_version: int) -> None:
        self.english, self.local = Texts(grf_version), Texts(grf_version, spoken())
        self.translations: dict[str, str] = {}  # of all that has been worded

    def read(self, body: Cursor) -> None:
        self.english.read(copy(body))
        self.local.read(body)

    def word(self, compose: Callable[[Texts], str]) -> str:
        """Compose a name or note in English, and remember what the player would call it."""
        kept = compose(self.english)
        # Whether a pack loads must not depend on the language, so a bad translation is passed over.
        with suppress(GameError):
            if kept and (shown := compose(self.local)) and shown != kept:
                self.translations[kept] = shown
        return kept
