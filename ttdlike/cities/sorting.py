"""Tells a city's files apart, for a player who drops them on the window or mixes them up."""

import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from enum import Enum, auto
from pathlib import Path, PurePosixPath

from ttdlike.cities.land.srtm import sheets_in
from ttdlike.cities.site import Order
from ttdlike.cities.transit.gtfs.feed import DAMAGE, REQUIRED_TABLES, opened
from ttdlike.errors import GameError
from ttdlike.language import english

_MAP_ENDINGS = ".osm", ".pbf", ".osm.gz", ".osm.bz2"


class Sort(Enum):
    MAP = auto()
    TIMETABLE = auto()
    HEIGHTS = auto()


# What each is called, and how the command takes it. The window sorts the files itself.
_ON_THE_COMMAND_LINE = {
    Sort.MAP: (english("a map"), english("as the first argument")),
    Sort.TIMETABLE: (english("a timetable"), english("with --gtfs")),
    Sort.HEIGHTS: (english("a file of heights"), english("with --elevation")),
}


def sort_of(path: Path) -> Sort | None:
    """What a file is meant as, by its name or the names in it. It may still be damaged."""
    names = [path.name.lower(), *_names_in(path)]
    if names[0].endswith(_MAP_ENDINGS):
        return Sort.MAP
    if any(name.endswith((".hgt", ".hgt.zip")) for name in names):
        return Sort.HEIGHTS
    if any(name in REQUIRED_TABLES for name in names):
        return Sort.TIMETABLE
    return Sort.MAP if any(name.endswith(_MAP_ENDINGS) for name in names) else None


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


@contextmanager
def explaining_mix_ups(order: Order) -> Iterator[None]:
    """If the work fails and a file was given as the wrong sort, say that instead."""
    try:
        yield
    except GameError as error:
        given = [(order.osm, Sort.MAP), (order.gtfs, Sort.TIMETABLE)]
        for path, wanted in (*given, *((path, Sort.HEIGHTS) for path in order.elevation)):
            if path and path.exists() and (sort := sort_of(path)) and sort != wanted:
                (found, how), (needed, _) = _ON_THE_COMMAND_LINE[sort], _ON_THE_COMMAND_LINE[wanted]
                message = english("{}: this is {}, not {}. Give it {}")
                raise GameError(message.format(path, found, needed, how)) from error
        raise


def _names_in(path: Path) -> list[str]:
    if path.suffix.lower() != ".zip" or not path.is_file():
        return []
    try:
        with zipfile.ZipFile(path) as archive:
            return [PurePosixPath(name).name.lower() for name in archive.namelist()]
    except DAMAGE:
        return []
