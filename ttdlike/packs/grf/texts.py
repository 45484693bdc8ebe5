"""A file's general texts (Action 4), each in the language that suits an English game best."""

from typing import NamedTuple

from ttdlike.packs.grf.cursor import Cursor
from ttdlike.packs.grf.text_codes import decode_text

MAX_TEXT_SIZE = 8192

GENERAL_TEXTS = 0x80  # a bit of the language byte; without it, the texts name vehicles
ANY_LANGUAGE = 0x7F
FIRST_OWN_TEXT = 0xD000  # lower ids are texts of the original game

_US_ENGLISH, _UK_ENGLISH = 0x00, 0x01
_PREFERENCE = {_UK_ENGLISH: 3, ANY_LANGUAGE: 2, _US_ENGLISH: 1}
_FIRST_VERSION_WITH_LANGUAGE_IDS = 7
_ALIAS_IDS = range(0xD400, 0xD800)


class _Text(NamedTuple):
    preference: int
    raw: bytes
    record: Cursor
    offset: int


class Texts:
    def __init__(self) -> None:
        self._texts: dict[int, _Text] = {}

    def read(self, body: Cursor, grf_version: int) -> None:
        body.skip(1)  # General texts are shared by all features.
        language = body.byte()
        if not language & GENERAL_TEXTS:
            return
        preference = _preference(language & ~GENERAL_TEXTS, grf_version)
        count, first_id = body.byte(), body.word()
        for text_id in range(first_id, first_id + count):
            offset, raw = body.offset, body.string()
            rival = self._texts.get(text_id)
            if rival is None or preference >= rival.preference:
                self._texts[text_id] = _Text(preference, raw, body, offset)

    def find(self, text_id: int) -> str | None:
        text = self._lookup(text_id)
        if text is None:
            return None
        shown: list[str] = []
        pending: list[str | int] = [text_id]
        size = 0
        while pending:
            piece = pending.pop()
            if isinstance(piece, str):
                shown.append(piece)
            elif inserted := self._lookup(piece):
                size += len(inserted.raw)
                if size > MAX_TEXT_SIZE:
                    cause = f"text {text_id:04X} is over {MAX_TEXT_SIZE} bytes or inserts itself"
                    raise text.record.error(cause, text.offset)
                pending += reversed(list(decode_text(inserted.raw)))
        return "".join(shown)

    def _lookup(self, text_id: int) -> _Text | None:
        if text_id in _ALIAS_IDS:
            text_id -= len(_ALIAS_IDS)
        return self._texts.get(text_id) if text_id >= FIRST_OWN_TEXT else None


def _preference(language: int, grf_version: int) -> int:
    if grf_version < _FIRST_VERSION_WITH_LANGUAGE_IDS:
        # The byte is a set of languages, in which US and UK English are the two lowest bits.
        return language & 0b11
    return _PREFERENCE.get(language, 0)
