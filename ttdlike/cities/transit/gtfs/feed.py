"""Opens a GTFS zip and reads its tables. Whatever is wrong with it becomes one message."""

import csv
import io
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from operator import itemgetter
from pathlib import Path, PurePosixPath

from ttdlike.cities.progress import Progress, unwatched
from ttdlike.errors import GameError
from ttdlike.language import tr

MAX_GIBIBYTES = 4  # of the tables that are read, once unpacked
MAX_ROWS = {"stop_times.txt": 60_000_000, "shapes.txt": 60_000_000}
MAX_OTHER_ROWS = 3_000_000  # these tables are kept in memory

REQUIRED_TABLES = "stops.txt", "routes.txt", "trips.txt", "stop_times.txt"
_CALENDARS = "calendar.txt", "calendar_dates.txt"
_TABLES = *REQUIRED_TABLES, *_CALENDARS, "frequencies.txt", "shapes.txt"
_LONGEST_LINE, _MOST_LINES_A_ROW = 100_000, 10
_ROWS_BETWEEN_REPORTS = 8192
# What zipfile raises for bytes that are not what they claim to be.
DAMAGE = zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError


class Feed:
    def __init__(self, path: Path, archive: zipfile.ZipFile, progress: Progress) -> None:
        self.path, self._archive, self._progress = path, archive, progress
        self._tables = _tables_in(path, archive)
        self._bytes, self._bytes_read = sum(each.file_size for each in self._tables.values()), 0
        self._where = ""
        if missing := [name for name in REQUIRED_TABLES if name not in self._tables]:
            raise GameError(
                tr("{path}: not a GTFS timetable: it has no {table}", path=path, table=missing[0])
            )
        if self._tables.keys().isdisjoint(_CALENDARS):
            raise GameError(
                tr("{path}: it has neither calendar.txt nor calendar_dates.txt", path=path)
            )
        if self._bytes > MAX_GIBIBYTES << 30:
            raise GameError(
                tr(
                    "{path}: too large: the limit is {most} GiB once unpacked",
                    path=path,
                    most=MAX_GIBIBYTES,
                )
            )

    def rows(
        self, table: str, required: Sequence[str], optional: Sequence[str] = ()
    ) -> Iterator[tuple[str, ...]]:
        """The named fields of each row, with "" for any that it lacks. A table may be absent."""
        if table not in self._tables:
            return
        self._where = table
        with self._archive.open(self._tables[table]) as file:
            text = io.TextIOWrapper(file, "utf-8-sig", newline="")
            lines = iter(lambda: text.readline(_LONGEST_LINE), "")
            self._reader = reader = csv.reader(lines, skipinitialspace=True)
            if not (header := [name.strip() for name in next(filter(any, reader), [])]):
                return
            if missing := [name for name in required if name not in header]:
                raise self.fault(
                    tr(
                        "no column is headed {column}; the first line must name them, in lower "
                        "case, with commas between",
                        column=missing[0],
                    )
                )
            width, most = len(header), MAX_ROWS.get(table, MAX_OTHER_ROWS)
            blanks, names = [""] * width, (*required, *optional)
            fields = itemgetter(*(header.index(name) if name in header else -1 for name in names))
            line = reader.line_num
            for number, row in enumerate(reader):
                if reader.line_num - line > _MOST_LINES_A_ROW:
                    raise self.fault(
                        tr("a quotation mark on line {line} is not closed", line=line + 1)
                    )
                line = reader.line_num
                if number % _ROWS_BETWEEN_REPORTS == 0:
                    share = (self._bytes_read + file.tell()) / self._bytes
                    self._progress(min(share, 1), tr("Reading the timetable"))
                if number >= most:
                    raise GameError(
                        tr(
                            "{path}: {table} has more than {most:,} rows",
                            path=self.path,
                            table=table,
                            most=most,
                        )
                    )
                if any(row):
                    yield tuple(map(str.strip, fields(row + blanks)))
        self._bytes_read += self._tables[table].file_size

    def fault(self, cause: str) -> GameError:
        """An error in the row that was read last."""
        return GameError(
            tr(
                "{path}: {table}, line {line}: {cause}",
                path=self.path,
                table=self._where,
                line=self._reader.line_num,
                cause=cause,
            )
        )

    def number(self, text: str, field: str, largest: float = 1e12) -> float:
        try:
            if abs(value := float(text)) <= largest:
                return value
        except ValueError:
            pass
        raise self.fault(tr("{text!r} is not a valid {field}", text=text[:20], field=field))

    def seconds(self, text: str) -> int:
        """A time of the service day, which may run on past 24:00."""
        parts = text.split(":")
        if len(parts) not in (2, 3) or not all(p.isdecimal() and len(p) < 4 for p in parts):
            raise self.fault(tr("{text!r} is not a time such as 08:30:00", text=text[:20]))
        return sum(int(part) * unit for part, unit in zip(parts, (3600, 60, 1), strict=False))


@contextmanager
def opened(path: Path, progress: Progress = unwatched) -> Iterator[Feed]:
    feed = None
    try:
        if not path.stat().st_size or not path.is_file():
            cause = (
                tr("the file is empty") if path.is_file() else tr("give the timetable's zip file")
            )
            raise GameError(f"{path}: {cause}")
        with zipfile.ZipFile(path) as archive:
            yield (feed := Feed(path, archive, progress))
    except UnicodeDecodeError as error:
        raise GameError(tr("{path}: its text is not UTF-8, as GTFS requires", path=path)) from error
    except csv.Error as error:
        assert feed
        raise feed.fault(str(error)) from error
    except DAMAGE as error:
        cause = getattr(error, "strerror", None) or tr("damaged, or not a GTFS zip")
        raise GameError(tr("{path}: cannot read: {cause}", path=path, cause=cause)) from error


def _tables_in(path: Path, archive: zipfile.ZipFile) -> dict[str, zipfile.ZipInfo]:
    """They should lie at the top, but are often in a folder."""
    members = {PurePosixPath(each.filename): each for each in archive.infolist()}
    folders = {
        name.parent
        for name in members
        if name.name in REQUIRED_TABLES and "__MACOSX" not in name.parts
    }
    if len(folders) > 1:
        raise GameError(
            tr(
                "{path}: holds {timetables} timetables; zip the one to use by itself",
                path=path,
                timetables=len(folders),
            )
        )
    tables = {n.name: m for n, m in members.items() if n.parent in folders and n.name in _TABLES}
    for member in tables.values():
        # zipfile can bound the work of unpacking only for these two methods.
        is_plain = member.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
        if not is_plain or member.flag_bits & 1:
            raise GameError(
                tr("{path}: its files must be stored or deflated, with no password", path=path)
            )
    return tables
