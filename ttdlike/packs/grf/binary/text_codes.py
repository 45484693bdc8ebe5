"""Converts between the bytes of a GRF text, with their control codes, and plain strings."""

import re
from collections.abc import Callable, Iterator
from io import BytesIO
from typing import NamedTuple

from ttdlike.language import english, translatable

_UTF8_MARK = "Þ".encode()
# A UTF-8 text spells a control code as this code point plus the code.
_PRIVATE_CODES = 0xE000

_INSERT_TEXT = 0x81
_EXTENDED, _PUSH = 0x9A, 0x03
_ARGUMENT_SIZES = {0x01: 1, 0x1F: 2, _INSERT_TEXT: 2, _EXTENDED: 1}
_EXTENDED_ARGUMENT_SIZES = {_PUSH: 2} | dict.fromkeys((0x04, 0x0E, 0x0F, 0x10, 0x13, 0x15), 1)
_CHOICE_HIDES = (0x10, 0x13, 0x14, 0x15)  # a case, or the start of a list of them
_CHOICE_SHOWS = (0x11, 0x12)  # the default case, or the end of the list

_ICONS = {0xA0, 0xAA, 0xAC, 0xAD, 0xAF, *range(0xB4, 0xBA), 0xBC, 0xBD}
_SHOWN_AS = {
    code: chr(code) for code in (*range(0x20, 0x7B), *range(0xA0, 0x100)) if code not in _ICONS
} | {0x01: " ", 0x0D: "\n", 0x1F: " ", 0x9E: "€", 0x9F: "Ÿ"}


class Blank(NamedTuple):
    """A place in a text for a value that a callback supplies."""

    size: int  # in bytes
    form: str | None = ""  # None if the value is the id of a text
    signed: bool = False

    def filled(self, raw: bytes, say: Callable[..., str]) -> str | int:
        if len(raw) < self.size:
            return ""
        value = int.from_bytes(raw, "little", signed=self.signed)
        return value if self.form is None else say(self.form, value=value)


class Pushed(NamedTuple):
    """A value that a text gives to the next of its blanks."""

    raw: bytes


# Those with no form are OpenTTD's money, dates, stations and cargos, which would mislead here.
_BLANKS = {
    0x7B: Blank(4, "{value:,}", signed=True),
    0x7C: Blank(2, "{value:,}", signed=True),
    0x7D: Blank(1, "{value}", signed=True),
    0x7E: Blank(2, "{value:,}"),
    0x7F: Blank(4),
    0x80: Blank(2, None),
    **dict.fromkeys((0x82, 0x83, 0x85), Blank(2)),
    0x84: Blank(2, translatable("{value} km/h")),
    0x87: Blank(2, translatable("{value:,},000 litres")),
}
_EXTENDED_BLANKS = {
    **{
        code: Blank(size, "{value:X}")
        for code, size in ((0x06, 1), (0x07, 2), (0x08, 4), (0x0B, 8))
    },
    **dict.fromkeys((0x0D, 0x1A), Blank(2, translatable("{value:,} t"))),
    0x18: Blank(2, translatable("{value:,} hp")),
    0x19: _BLANKS[0x87],
    0x01: Blank(8),
    **dict.fromkeys((0x0C, 0x1E), Blank(2)),
    **dict.fromkeys((0x16, 0x17, 0x1B, 0x1C, 0x1D, 0x21), Blank(4)),
}

_UNWRITABLE = re.compile("[\x00-\x09\x0b-\x1f\ue000-\ue0ff]")


def encode_text(text: str) -> bytes:
    if found := _UNWRITABLE.search(text):
        raise ValueError(english(f"U+{ord(found[0]):04X} would be read as a control code"))
    return _UTF8_MARK + text.replace("\n", "\r").encode()


def decode_text(raw: bytes) -> Iterator[str | int | Blank | Pushed]:
    """The characters and blanks, with a text id wherever another text is to be inserted."""
    is_utf8 = raw.startswith(_UTF8_MARK)
    stream = BytesIO(raw.removeprefix(_UTF8_MARK))
    hidden = False
    while first := stream.read(1):
        symbol = _utf8_symbol(first, stream) if is_utf8 else first[0]
        if isinstance(symbol, str):
            if not hidden:
                yield symbol
            continue
        # Arguments are raw bytes in either encoding, which rules out decoding the text whole.
        argument = int.from_bytes(stream.read(_ARGUMENT_SIZES.get(symbol, 0)), "little")
        if symbol == _EXTENDED:
            raw = stream.read(_EXTENDED_ARGUMENT_SIZES.get(argument, 0))
            hidden = argument in _CHOICE_HIDES or (hidden and argument not in _CHOICE_SHOWS)
            if not hidden and argument in _EXTENDED_BLANKS:
                yield _EXTENDED_BLANKS[argument]
            elif not hidden and argument == _PUSH:
                yield Pushed(raw)
        elif symbol in _BLANKS and not hidden:
            yield _BLANKS[symbol]
        elif not hidden:
            yield argument if symbol == _INSERT_TEXT else _SHOWN_AS.get(symbol, "")


def _utf8_symbol(first: bytes, stream: BytesIO) -> str | int:
    """A character that stands for itself, or else a code with its Latin-1 meaning."""
    start = stream.tell() - 1
    character = (first + stream.read(3)).decode(errors="surrogateescape")[0]
    encoded = character.encode(errors="surrogateescape")
    stream.seek(start + len(encoded))
    if len(encoded) == 1 and not 0x20 <= first[0] < 0x80:
        return first[0]
    code = ord(character) - _PRIVATE_CODES
    return code if 0 <= code <= 0xFF else character
