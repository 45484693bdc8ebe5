"""Bounds-checked reading of little-endian values, with errors that give the offset."""

from dataclasses import dataclass
from struct import Struct

from ttdlike.errors import GameError
from ttdlike.language import tr


@dataclass(slots=True)
class Cursor:
    """A position in a range of a file's bytes. Offsets count from the start of the file."""

    name: str
    data: bytes
    offset: int
    end: int
    origin: int = 0  # where in the file `data` begins, if it is a patched copy of one record

    @property
    def remaining(self) -> int:
        return self.end - self.offset

    def error(self, cause: str, at: int | None = None) -> GameError:
        offset = self.origin + (self.offset if at is None else at)
        return fault_at(self.name, offset, cause)

    def skip(self, size: int) -> None:
        if self.offset + size > self.end:
            raise self._overrun()
        self.offset += size

    def take(self, size: int) -> bytes:
        self.skip(size)
        return self.data[self.offset - size : self.offset]

    def unsigned(self, size: int) -> int:
        return int.from_bytes(self.take(size), "little")

    def byte(self) -> int:
        if self.offset >= self.end:
            raise self._overrun()
        self.offset += 1
        return self.data[self.offset - 1]

    def fields(self, layout: Struct) -> tuple[int, ...]:
        self.skip(layout.size)
        return layout.unpack_from(self.data, self.offset - layout.size)

    def word(self) -> int:
        return self.unsigned(2)

    def dword(self) -> int:
        return self.unsigned(4)

    def extended_byte(self) -> int:
        value = self.byte()
        return self.word() if value == 0xFF else value

    def label(self) -> str:
        # Latin-1 maps any four bytes to four characters.
        return self.take(4).decode("latin-1")

    def string(self) -> bytes:
        terminator = self.data.find(0, self.offset, self.end)
        if terminator < 0:
            raise self._overrun()
        return self.take(terminator + 1 - self.offset)[:-1]

    def _overrun(self) -> GameError:
        if self.end == len(self.data) and not self.origin:
            return self.error(tr("the file ends too early"))
        return self.error(tr("the record ends too early"))


def fault_at(file: str, offset: int, cause: str) -> GameError:
    # Translators: say that the file is damaged, since the cause may be technical, and in English.
    return GameError(tr("{file}: offset {offset}: {cause}", file=file, offset=offset, cause=cause))
