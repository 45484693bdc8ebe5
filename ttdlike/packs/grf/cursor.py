"""Bounds-checked reading of little-endian values, with errors that give the place."""

from dataclasses import dataclass

from ttdlike.errors import GameError


@dataclass(slots=True)
class Cursor:
    """A window on a file's bytes. Offsets count from the start of the file."""

    name: str
    data: bytes
    offset: int
    end: int

    @property
    def remaining(self) -> int:
        return self.end - self.offset

    def error(self, cause: str, at: int | None = None) -> GameError:
        return GameError(f"{self.name}: offset {self.offset if at is None else at}: {cause}")

    def skip(self, size: int) -> None:
        if size > self.remaining:
            raise self._overrun()
        self.offset += size

    def take(self, size: int) -> bytes:
        self.skip(size)
        return self.data[self.offset - size : self.offset]

    def unsigned(self, size: int) -> int:
        return int.from_bytes(self.take(size), "little")

    def byte(self) -> int:
        self.skip(1)
        return self.data[self.offset - 1]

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
        whole = "file" if self.end == len(self.data) else "record"
        return self.error(f"the {whole} ends too early")
