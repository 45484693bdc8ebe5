"""Reads heights from SRTM .hgt files, zipped or not.

A file covers one degree each way, and is named after its south-west corner. It holds big-endian
16-bit metres, in rows from the north, and shares its outermost rows with its neighbours.
"""

import math
import re
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path, PurePosixPath
from typing import NamedTuple

import numpy as np

from ttdlike.arrays import Floats
from ttdlike.errors import GameError
from ttdlike.geometry.frame import Frame
from ttdlike.language import tr

MAX_ZIP_MEMBERS = 10_000
_SIDES = {2 * side * side: side for side in (1201, 3601)}  # by the file's size
_NAME = re.compile(r"([NS])(\d\d)([EW])(\d\d\d)", re.IGNORECASE)
_LOWEST, _HIGHEST = -500, 9_000  # a void is -32768


class Sheet(NamedTuple):
    path: Path
    member: str | None  # if the path is a zip
    south: int
    west: int
    side: int


def sheets_in(paths: Sequence[Path]) -> list[Sheet]:
    """Check the files, without reading their heights."""
    return [sheet for path in paths for sheet in _sheets_in(path)]


def require_cover(sheets: Sequence[Sheet], lat: float, lon: float) -> None:
    """Refuse files that are all for somewhere else."""
    near = (abs(s.south + 0.5 - lat) < 0.7 > abs(_east_of(s.west + 0.5, lon)) for s in sheets)
    if sheets and not any(near):
        raise _elsewhere(sheets, lat, lon)


def metres_at_corners(sheets: Sequence[Sheet], frame: Frame) -> Floats:
    """NaN in a void, and where no sheet reaches."""
    x, y = np.indices((frame.size + 1,) * 2, float)
    lat, lon = frame.to_degrees(x, y)
    metres, reached = np.full(lat.shape, np.nan), False
    for sheet in sorted(sheets, key=lambda sheet: -sheet.side):
        down, across = sheet.south + 1 - lat, _east_of(sheet.west, lon)
        wanted = (abs(down - 0.5) <= 0.5) & (abs(across - 0.5) <= 0.5) & np.isnan(metres)
        if wanted.any():
            metres[wanted], reached = _interpolated(sheet, down[wanted], across[wanted]), True
    if not reached:
        raise _elsewhere(sheets, frame.lat, frame.lon)
    if np.isnan(metres).all():
        raise GameError(
            tr("{path}: its heights are all void around this place", path=sheets[0].path)
        )
    return metres


def sheet_name(lat: float, lon: float) -> str:
    south, west = math.floor(lat), math.floor(lon)
    return f"{'NS'[south < 0]}{abs(south):02}{'EW'[west < 0]}{abs(west):03}.hgt"


def _elsewhere(sheets: Sequence[Sheet], lat: float, lon: float) -> GameError:
    wanted = sheet_name(lat, lon)
    return GameError(
        tr(
            "{path}: its heights are for another place. This needs {wanted}",
            path=sheets[0].path,
            wanted=wanted,
        )
    )


def _east_of(west: float, lon: Floats | float) -> Floats:
    return np.asarray((lon - west + 180) % 360 - 180)


def _interpolated(sheet: Sheet, down: Floats, across: Floats) -> Floats:
    with _reading(sheet.path):
        if sheet.member is None:
            data = sheet.path.read_bytes()
        else:
            with zipfile.ZipFile(sheet.path) as archive, archive.open(sheet.member) as file:
                data = file.read(max(_SIDES))
        samples = np.frombuffer(data, ">i2").reshape(sheet.side, sheet.side)
    rows, columns = (each * (sheet.side - 1) for each in (down, across))
    row, column = (each.astype(int).clip(max=sheet.side - 2) for each in (rows, columns))
    metres = np.zeros(len(row))
    for r, c in np.ndindex(2, 2):
        sample = samples[row + r, column + c]
        weight = (1 - abs(rows - row - r)) * (1 - abs(columns - column - c))
        metres += weight * np.where((sample < _LOWEST) | (sample > _HIGHEST), np.nan, sample)
    return metres


def _sheets_in(path: Path) -> list[Sheet]:
    with _reading(path):
        size = path.stat().st_size
        if not path.is_file():
            raise GameError(tr("{path}: cannot open: it is not a file", path=path))
        if path.suffix.lower() != ".zip":
            return [_sheet(path, None, size)]
        with zipfile.ZipFile(path) as archive:
            members = archive.infolist()
    if len(members) > MAX_ZIP_MEMBERS:
        raise GameError(
            tr("{path}: holds more than {most:,} files", path=path, most=MAX_ZIP_MEMBERS)
        )
    # macOS adds a hidden twin of each file.
    shown = (each for each in members if not PurePosixPath(each.filename).name.startswith("."))
    if not (found := [each for each in shown if each.filename.lower().endswith(".hgt")]):
        raise GameError(tr("{path}: holds no SRTM .hgt file", path=path))
    return [_sheet(path, each.filename, each.file_size) for each in found]


def _sheet(path: Path, member: str | None, size: int) -> Sheet:
    if size not in _SIDES:
        one, other = _SIDES
        raise GameError(
            tr(
                "{path}: not a whole SRTM .hgt file, which has {one:,} or {other:,} bytes",
                path=path,
                one=one,
                other=other,
            )
        )
    if not (name := _NAME.search(PurePosixPath(member).name if member else path.name)):
        raise GameError(
            tr("{path}: an .hgt file must keep its name, such as N43E007, to be placed", path=path)
        )
    south = int(name[2]) * (-1 if name[1].upper() == "S" else 1)
    west = int(name[4]) * (-1 if name[3].upper() == "W" else 1)
    return Sheet(path, member, south, west, _SIDES[size])


@contextmanager
def _reading(path: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError) as error:
        cause = getattr(error, "strerror", None) or tr("damaged, or locked with a password")
        raise GameError(tr("{path}: cannot read: {cause}", path=path, cause=cause)) from error
