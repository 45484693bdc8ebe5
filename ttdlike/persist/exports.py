"""Figures as CSV, for a spreadsheet. Names that a player or a pack has written stay text there."""

import csv
from collections.abc import Iterable, Sequence
from pathlib import Path
from statistics import fmean, pstdev

import numpy as np

from ttdlike.content.travel import Age, Way
from ttdlike.errors import GameError
from ttdlike.language import english, tr
from ttdlike.persist.folder import unused_path
from ttdlike.queries.lines.figures import figures_of
from ttdlike.queries.lines.performance import RECENT_MINUTES, performance_of
from ttdlike.world.clock import today
from ttdlike.world.lookup import model_of, trips_by_month
from ttdlike.world.state.people import Failure
from ttdlike.world.world import World

# A spreadsheet reads a cell that begins with one of these as a formula.
_FORMULA_SIGNS = ("=", "+", "-", "@", "\t", "\r")


def export_travel(world: World, folder: Path, title: str) -> Path:
    """A row for each age group in each month, the one under way included, in a new file.

    Reasons for giving up are not kept by age, so each month begins with a row for all ages.
    """
    so_far = world.ages.ended[1:] - world.months.ended[-1].reshape(len(Age), len(Way))
    months = [*trips_by_month(world).tolist(), so_far.tolist()]
    totals = np.vstack([world.months.gave_up, world.ages.gave_up.sum(0)])
    gave_up, reasons = np.diff(totals, axis=0)[:, 1:].tolist(), list(Failure)[1:]
    rows = []
    for number, by_age in enumerate(months, 1):
        month = today(world, len(months) - number).isoformat()[:7]
        rows.append([month, "all", *np.sum(by_age, 0), *gave_up[number - 1]])
        rows += [[month, age.name.lower(), *by_age[age - 1], *[""] * len(reasons)] for age in Age]
    titles = ["month", "age", *(each.name.lower() for each in (*Way, *reasons))]
    return _write(folder, english(f"{title} travel"), titles, rows)


def export_lines(world: World, lines: Sequence[int], folder: Path, title: str) -> Path:
    """A row for each line."""
    lately = (
        "riders_a_minute", "load_percent", "peak_load_percent", "left_behind", "gap_seconds",
        "gap_spread_seconds",
    )  # fmt: skip

    def row(line: int) -> list[object]:
        figures, done = figures_of(world, line), performance_of(world, line)
        return [
            *(line, world.lines.title(line), model_of(world, line).name),
            *(len(world.vehicles.of_line(line)), figures.lap_seconds, figures.speed_kmh),
            *(getattr(done, name) for name in lately),
            *(done.profit, " ".join(ailment.name.lower() for ailment in done.ailments)),
        ]

    titles = ["line", "name", "model", "vehicles", "lap_seconds", "speed_kmh"]
    titles += [f"{name}_last_{RECENT_MINUTES}_minutes" for name in lately]
    titles += ["profit_last_12_months", "warnings"]
    return _write(folder, english(f"{title} lines"), titles, map(row, lines))


def export_calls(world: World, lines: Sequence[int], folder: Path, title: str) -> Path:
    """A row for each call of each line, in the order of its lap."""
    titles = (
        "line", "name", "call", "stop", "stop_name", "boarded_so_far", "alighted_so_far",
        "left_behind_so_far", "mean_load_lately", "mean_wait_seconds_lately", "gap_seconds_lately",
        "gap_spread_seconds_lately",
    )  # fmt: skip
    rows = (
        [
            *(line, world.lines.title(line), number, call.stop, world.stops.title(call.stop)),
            *(call.boarded, call.alighted, call.left_behind),
            *(call.mean_load, call.mean_wait_seconds),
            *(round(of(call.headways), 1) if call.headways else "" for of in (fmean, pstdev)),
        ]
        for line in lines
        for number, call in enumerate(figures_of(world, line).calls, 1)
    )
    return _write(folder, english(f"{title} calls"), titles, rows)


def _write(
    folder: Path, name: str, titles: Sequence[str], rows: Iterable[Iterable[object]]
) -> Path:
    cells = [list(map(_defused, row)) for row in rows]
    # Excel reads UTF-8 only after a byte order mark, which plain ASCII does not need.
    is_ascii = all(str(cell).isascii() for row in cells for cell in row)
    path = unused_path(folder, name, ".csv")
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with path.open("w", newline="", encoding="utf-8" if is_ascii else "utf-8-sig") as file:
            csv.writer(file).writerows([titles, *cells])
    except OSError as error:
        raise GameError(
            tr("{path}: cannot write: {cause}", path=path, cause=error.strerror)
        ) from error
    return path


def _defused(cell: object) -> object:
    """Put an apostrophe before a would-be formula, so that a spreadsheet takes it as text."""
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(_FORMULA_SIGNS) else cell
