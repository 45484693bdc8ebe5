"""Reads the files of a folder or zip, ignoring letter case as Windows does, and none outside it."""

import io
import os
import posixpath
import struct
import unicodedata
import zipfile
import zlib
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path, PureWindowsPath

from ttdlike.language import tr
from ttdlike.packs.native.png import BundledPng, Png, read_png
from ttdlike.packs.reading.problems import Mistake, either
from ttdlike.packs.reading.stamps import Stamps

MAX_FILE_MEBIBYTES = 256
MAX_PACK_MEBIBYTES = 512
MAX_ZIP_MEMBERS = 20_000
MAX_FOLDER_DEPTH = 16

_ZIP_ENTRY = b"PK\x01\x02"
_ENCRYPTED, _UTF8_NAME = 0x1, 0x800
# What zipfile raises for bytes that are not what they claim to be.
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, OverflowError, RuntimeError)


class PackFiles(ABC):
    """A pack's files. Methods raise `Mistake`, and record each path they look at in `stamps`."""

    def __init__(self, path: Path, stamps: Stamps) -> None:
        self.path = path
        self.contents: dict[str, bytes] = {}  # all that has been read
        self._stamps = stamps
        self._root: tuple[str, ...] = ()

    def location(self, name: str) -> str:
        """A file's name for messages."""
        return f"{self.path.joinpath(*self._root)}{os.sep}{name}"

    def names(self) -> list[str]:
        return sorted(name for name in self._names(self._root) if not _is_clutter(name))

    def unwrap(self) -> bool:
        """If the top has exactly one folder, make that the top. Returns whether it did."""
        folders = [name for name in self.names() if self._is_folder((*self._root, name))]
        if len(folders) == 1:
            self._root += (folders[0],)
        return len(folders) == 1

    def read(self, name: str, max_mebibytes: int = MAX_FILE_MEBIBYTES) -> bytes:
        found = self._root
        for part in _parts(name):
            found += (_match(part, self._names(found)),)
        key = "/".join(found[len(self._root) :])
        if key not in self.contents:
            size = self._size(found)
            _check_size(size, max_mebibytes)
            if size + sum(map(len, self.contents.values())) > MAX_PACK_MEBIBYTES << 20:
                raise Mistake(
                    tr("the pack is larger than the limit of {most} MiB", most=MAX_PACK_MEBIBYTES)
                )
            self.contents[key] = self._bytes(found, size)
        return self.contents[key]

    def png(self, name: str) -> Png:
        return read_png(self.read(name))

    @abstractmethod
    def _names(self, folder: tuple[str, ...]) -> Collection[str]: ...
    @abstractmethod
    def _is_folder(self, parts: tuple[str, ...]) -> bool: ...
    @abstractmethod
    def _size(self, file: tuple[str, ...]) -> int: ...
    @abstractmethod
    def _bytes(self, file: tuple[str, ...], size: int) -> bytes: ...


class FolderFiles(PackFiles):
    def __init__(self, path: Path, stamps: Stamps) -> None:
        super().__init__(path, stamps)
        self._listings: dict[tuple[str, ...], set[str]] = {}
        self._real_path = Path(os.path.realpath(path))

    def _names(self, folder: tuple[str, ...]) -> Collection[str]:
        try:
            if folder not in self._listings:
                self._listings[folder] = {path.name for path in self._inside(folder).iterdir()}
        except OSError as error:
            raise Mistake(error.strerror) from error
        return self._listings[folder]

    def _is_folder(self, parts: tuple[str, ...]) -> bool:
        return self.path.joinpath(*parts).is_dir()

    def _size(self, file: tuple[str, ...]) -> int:
        path = self._inside(file)
        try:
            if not path.is_file():  # Reading a pipe or a device might never end.
                raise Mistake(tr("not an ordinary file"))
            return path.stat().st_size
        except OSError as error:
            raise Mistake(error.strerror) from error

    def _bytes(self, file: tuple[str, ...], size: int) -> bytes:
        return _read(self._inside(file), size)

    def _inside(self, parts: tuple[str, ...]) -> Path:
        path = self.path.joinpath(*parts)
        real = Path(os.path.realpath(path))
        if not real.is_relative_to(self._real_path):
            raise Mistake(tr("a link leads out, and a pack may only use files in its own folder"))
        self._stamps.note(path)
        return real


class BundledFiles(FolderFiles):
    """The game's own pack. Its sheets are 40 MB, and a game draws only some of them."""

    def __init__(self, path: Path, stamps: Stamps) -> None:
        super().__init__(path, stamps)
        self._pngs: dict[str, Png] = {}

    def png(self, name: str) -> Png:
        try:
            return self._pngs.get(name) or self._pngs.setdefault(name, BundledPng(self.path / name))
        except (OSError, struct.error):
            return super().png(name)  # which names the fault


class ZipFiles(PackFiles):
    """A zip, read in memory. Nothing goes to disk, so a member's name or link cannot escape."""

    def __init__(self, path: Path, stamps: Stamps) -> None:
        super().__init__(path, stamps)
        size = path.stat().st_size
        _check_size(size, MAX_FILE_MEBIBYTES)
        data = _read(path, size)
        if data.count(_ZIP_ENTRY) > MAX_ZIP_MEMBERS:
            raise Mistake(tr("a zip may hold at most {most:,} files", most=MAX_ZIP_MEMBERS))
        try:
            self._archive = zipfile.ZipFile(io.BytesIO(data))
        except _DAMAGE as error:
            raise Mistake(
                tr(
                    "offset {offset}: not a zip file, or one cut short ({cause})",
                    offset=size,
                    cause=error,
                )
            ) from error
        self._members: dict[tuple[str, ...], zipfile.ZipInfo] = {}
        self._folders: dict[tuple[str, ...], set[str]] = defaultdict(set)
        for member in self._archive.infolist():
            self._index(member)

    def _index(self, member: zipfile.ZipInfo) -> None:
        name = member.filename
        if not member.flag_bits & _UTF8_NAME:
            with suppress(UnicodeError):  # macOS writes UTF-8 without saying so.
                name = name.encode("cp437").decode()
        parts = tuple(_split(name))
        self._members[parts] = member
        for depth, part in enumerate(parts):
            self._folders[parts[:depth]].add(part)

    def _names(self, folder: tuple[str, ...]) -> Collection[str]:
        return self._folders.get(folder, ())

    def _is_folder(self, parts: tuple[str, ...]) -> bool:
        return parts in self._folders

    def _size(self, file: tuple[str, ...]) -> int:
        if file not in self._members:
            raise Mistake(tr("not an ordinary file"))
        return self._members[file].file_size

    def _bytes(self, file: tuple[str, ...], size: int) -> bytes:
        member = self._members[file]
        if member.flag_bits & _ENCRYPTED:
            raise Mistake(tr("it has a password; zip the pack without one"))
        # zipfile ignores the size limit when it unpacks other compression methods.
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise Mistake(tr("it is compressed in an unusual way; zip the pack with Deflate"))
        try:
            with self._archive.open(member) as stream:
                return stream.read(size + 1)
        except _DAMAGE as error:
            raise Mistake(
                tr(
                    "the zip is damaged at offset {offset}: {cause}",
                    offset=member.header_offset,
                    cause=error,
                )
            ) from error


def _read(path: Path, size: int) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(size)
    except OSError as error:
        raise Mistake(error.strerror) from error


def _split(name: str) -> list[str]:
    return posixpath.normpath(name.replace("\\", "/")).split("/", MAX_FOLDER_DEPTH)


def _parts(name: str) -> list[str]:
    parts = _split(name)
    if PureWindowsPath(name).anchor or parts[0] == "..":
        raise Mistake(tr("a pack may only use files in its own folder"))
    return parts


def _match(wanted: str, names: Collection[str]) -> str:
    if wanted in names:
        return wanted
    alike = sorted(name for name in names if _folded(name) == _folded(wanted))
    if len(alike) > 1:
        raise Mistake(
            tr("it could mean {names}, which differ only in letter case", names=either(alike))
        )
    if not alike:
        raise Mistake(tr("No such file in the pack"))
    return alike[0]


def _folded(name: str) -> str:
    """Fold letter case, and rejoin the accents that macOS stores apart from their letters."""
    return unicodedata.normalize("NFC", name).casefold()


def _is_clutter(name: str) -> bool:
    return name.startswith(".") or name == "__MACOSX"


def _check_size(size: int, max_mebibytes: int) -> None:
    if size > max_mebibytes << 20:
        raise Mistake(tr("it is larger than the limit of {most} MiB", most=max_mebibytes))
