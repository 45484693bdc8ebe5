"""A file's texts (Action 4), each in the language that suits the reader best."""

from typing import NamedTuple

from ttdlike.language import ENGLISH, english, tr
from ttdlike.packs.grf.binary.actions import Feature
from ttdlike.packs.grf.binary.cursor import Cursor
from ttdlike.packs.grf.binary.text_codes import Blank, Pushed, decode_text

MAX_TEXT_SIZE = 8192

GENERAL_TEXTS = 0x80  # a bit of the language byte; without it, the texts name things
ANY_LANGUAGE = 0x7F
FIRST_OWN_TEXT = 0xD000  # lower ids are texts of the original game

_US_ENGLISH, _UK_ENGLISH = 0x00, 0x01
_PREFERENCE = {_UK_ENGLISH: 3, ANY_LANGUAGE: 2, _US_ENGLISH: 1}
_READERS_OWN = 4
_LANGUAGE_IDS = {"uk": 0x33}
_FIRST_VERSION_WITH_LANGUAGE_IDS = 7
_ALIAS_IDS = range(0xD400, 0xD800)


class _Text(NamedTuple):
    preference: int
    raw: bytes
    record: Cursor
    offset: int


class Texts:
    def __init__(self, grf_version: int, reader: str = ENGLISH) -> None:
        self._version, self.reader = grf_version, reader
        self._general: dict[int, _Text] = {}  # shared by all features
        self._names: dict[int, dict[int, _Text]] = {Feature.ROAD_VEHICLES: {}, Feature.BADGES: {}}

    def read(self, body: Cursor) -> None:
        feature, language, count = body.take(3)
        if language & GENERAL_TEXTS:
            texts, first_id = self._general, body.word()
        elif feature in self._names:
            texts, first_id = self._names[feature], body.extended_byte()
        else:
            return
        liking = preference(language & ~GENERAL_TEXTS, self._version, self.reader)
        _keep_best(texts, range(first_id, first_id + count), liking, body)

    def read_translation(self, language: int, body: Cursor) -> None:
        """The end of another file's Action 13."""
        count, first_id = body.byte(), body.word()
        if liking := preference(language, _FIRST_VERSION_WITH_LANGUAGE_IDS, self.reader):
            _keep_best(self._general, range(first_id, first_id + count), liking, body)

    def say(self, text: str, /, **values: object) -> str:
        """One of the game's own texts, for the same reader."""
        return text.format_map(values) if self.reader == ENGLISH else tr(text, **values)

    def find(self, text_id: int, values: bytes = b"") -> str | None:
        """A text, whose blanks take their values one after another."""
        text = self._lookup(text_id)
        return self._spell_out(text, values) if text else None

    def name(self, feature: Feature, local_id: int) -> str:
        text = self._names[feature].get(local_id)
        return self._spell_out(text, b"") if text else ""

    def _spell_out(self, text: _Text, values: bytes) -> str:
        shown: list[str] = []
        pending: list[str | int | Blank | Pushed | _Text | None] = [text]
        size = 0
        while pending:
            piece = pending.pop()
            if isinstance(piece, str):
                shown.append(piece)
            elif isinstance(piece, Blank):
                pending.append(piece.filled(values[: piece.size], self.say))
                values = values[piece.size :]
            elif isinstance(piece, Pushed):
                values = piece.raw + values
            elif isinstance(piece, int):
                pending.append(self._lookup(piece))
            elif piece:
                size += len(piece.raw)
                if size > MAX_TEXT_SIZE:
                    cause = english(f"a text is over {MAX_TEXT_SIZE} bytes or inserts itself")
                    raise text.record.error(cause, text.offset)
                pending += reversed(list(decode_text(piece.raw)))
        return "".join(shown)

    def _lookup(self, text_id: int) -> _Text | None:
        if text_id in _ALIAS_IDS:
            text_id -= len(_ALIAS_IDS)
        return self._general.get(text_id) if text_id >= FIRST_OWN_TEXT else None


def _keep_best(texts: dict[int, _Text], ids: range, liking: int, body: Cursor) -> None:
    for text_id in ids:
        offset, raw = body.offset, body.string()
        rival = texts.get(text_id)
        if rival is None or liking >= rival.preference:
            texts[text_id] = _Text(liking, raw, body, offset)
        if not body.remaining:
            break  # Some packs count more texts than they give.


def plain_text(raw: bytes) -> str:
    """Decode a text that stands alone, and so cannot insert other texts."""
    return "".join(piece for piece in decode_text(raw[:MAX_TEXT_SIZE]) if isinstance(piece, str))


def preference(language: int, grf_version: int, reader: str = ENGLISH) -> int:
    """How well a language suits a reader, who also reads English: 0 is foreign."""
    if grf_version < _FIRST_VERSION_WITH_LANGUAGE_IDS:
        # The byte is a set of languages, in which US and UK English are the two lowest bits.
        return language & 0b11
    return _READERS_OWN if language == _LANGUAGE_IDS.get(reader) else _PREFERENCE.get(language, 0)
