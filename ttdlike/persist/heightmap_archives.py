"""Finds the picture in a heightmap that was downloaded as a .tar or .zip. Nothing is extracted."""

import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import islice
from pathlib import Path, PurePosixPath

from ttdlike.content.names import clean_name
from ttdlike.errors import GameError
from ttdlike.language import tr

ARCHIVE_SUFFIXES = (".tar", ".zip")
LOSSLESS_SUFFIXES, JPEG_SUFFIXES = (".png", ".bmp"), (".jpg", ".jpeg")
MAX_MEBIBYTES = 256  # of the archive, and of the picture once it is unpacked
MAX_FILES = 10_000

# What tarfile and zipfile raise for bytes that are not what they claim to be.
_DAMAGE = (
    tarfile.TarError, zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError,
    OverflowError,
)  # fmt: skip
_NAMES_LISTED = 4

# The size of each file, and a function that reads it.
_Files = dict[PurePosixPath, tuple[int, Callable[[], bytes]]]


def picture_in(path: Path) -> bytes:
    """The archive's one picture. A JPEG beside a PNG or BMP is taken to be a preview."""
    with _opened(path) as files:
        found = _named(files, LOSSLESS_SUFFIXES) or _named(files, JPEG_SUFFIXES)
        if not found:
            raise GameError(tr("{path}: holds no PNG, BMP or JPEG image", path=path))
        if len(found) > 1:
            names = ", ".join(clean_name(name.name) for name in found[:_NAMES_LISTED])
            raise GameError(
                tr(
                    "{path}: holds {count} images ({names}); unpack the one to use",
                    path=path,
                    count=len(found),
                    names=names,
                )
            )
        size, read = files[found[0]]
        if size > MAX_MEBIBYTES << 20:
            raise GameError(
                tr(
                    "{path}: its image is larger than the limit of {most} MiB",
                    path=path,
                    most=MAX_MEBIBYTES,
                )
            )
        return read()


def is_heightmap_archive(path: Path) -> bool:
    """Packs come in the same kinds of archive, and are known by a manifest or a GRF file."""
    if path.suffix.lower() not in ARCHIVE_SUFFIXES:
        return False
    try:
        with _opened(path) as files:
            has_picture = _named(files, LOSSLESS_SUFFIXES + JPEG_SUFFIXES)
            return bool(has_picture) and not _named(files, (".toml", ".grf", ".tar"))
    except GameError:
        return False


def _named(files: _Files, suffixes: tuple[str, ...]) -> list[PurePosixPath]:
    # macOS adds a hidden twin of each file.
    shown = (name for name in files if not name.name.startswith("."))
    return [name for name in shown if name.suffix.lower() in suffixes]


@contextmanager
def _opened(path: Path) -> Iterator[_Files]:
    try:
        if path.stat().st_size > MAX_MEBIBYTES << 20:
            raise GameError(
                tr("{path}: is larger than the limit of {most} MiB", path=path, most=MAX_MEBIBYTES)
            )
        if not path.is_file():
            raise GameError(tr("{path}: cannot read: not an ordinary file", path=path))
        with (_zip_files if path.suffix.lower() == ".zip" else _tar_files)(path) as files:
            yield files
    except _DAMAGE as error:
        cause = getattr(error, "strerror", None) or tr(
            "not a whole {suffix} archive", suffix=path.suffix.lower()
        )
        raise GameError(tr("{path}: cannot read: {cause}", path=path, cause=cause)) from error


@contextmanager
def _tar_files(path: Path) -> Iterator[_Files]:
    def read(member: tarfile.TarInfo) -> bytes:
        file = archive.extractfile(member)
        assert file is not None
        return file.read()

    with tarfile.open(path, "r:") as archive:
        members = list(islice(archive, MAX_FILES + 1))
        _check_count(path, len(members))
        yield {PurePosixPath(m.name): (m.size, partial(read, m)) for m in members if m.isreg()}


@contextmanager
def _zip_files(path: Path) -> Iterator[_Files]:
    def read(member: zipfile.ZipInfo) -> bytes:
        # zipfile can bound the work of unpacking only for these two methods.
        is_plain = member.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
        if not is_plain or member.flag_bits & 1:
            raise GameError(
                tr("{path}: its image must be stored or deflated, with no password", path=path)
            )
        with archive.open(member) as file:
            return file.read(member.file_size + 1)

    with zipfile.ZipFile(path) as archive:
        _check_count(path, len(members := archive.infolist()))
        yield {PurePosixPath(m.filename): (m.file_size, partial(read, m)) for m in members}


def _check_count(path: Path, count: int) -> None:
    if count > MAX_FILES:
        raise GameError(tr("{path}: holds more than {most:,} files", path=path, most=MAX_FILES))
