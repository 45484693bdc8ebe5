"""Tells a city's files apart, for a player who just drops them on the window."""

import zipfile
from enum import Enum, auto
from pathlib import Path, PurePosixPath

from ttdlike.cities.land.srtm import sheets_in
from ttdlike.cities.transit.gtfs.feed import DAMAGE, REQUIRED_TABLES, opened

_MAP_ENDINGS = ".osm", ".pbf", ".osm.gz", ".osm.bz2"


class Sort(Enum):
    MAP = auto()
    TIMETABLE = auto()
    HEIGHTS = auto()


def sort_of(path: Path) -> Sort | None:
    """What a file is meant as, by its name or the names in it. It may still be damaged."""
    names = [path.name.lower(), *_names_in(path)]
    if names[0].endswith(_MAP_ENDINGS):
        return Sort.MAP
    if any(name.endswith((".hgt", ".hgt.zip")) for name in names):
        return Sort.HEIGHTS
    return Sort.TIMETABLE if any(name in REQUIRED_TABLES for name in names) else None


def checked_sort(path: Path) -> Sort:
    """For a file that is known to be meant for a city. A map is checked when it is read."""
    # A map that is downloaded from openstreetmap.org may be called just `map`.
    sort = sort_of(path) or (Sort.TIMETABLE if path.suffix.lower() == ".zip" else Sort.MAP)
    if sort == Sort.TIMETABLE:
        with opened(path):
            pass
    elif sort == Sort.HEIGHTS:
        sheets_in([path])
    return sort


def _names_in(path: Path) -> list[str]:
    if path.suffix.lower() != ".zip" or not path.is_file():
        return []
    try:
        with zipfile.ZipFile(path) as archive:
            return [PurePosixPath(name).name.lower() for name in archive.namelist()]
    except DAMAGE:
        return []
