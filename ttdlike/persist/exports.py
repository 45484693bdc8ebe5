"""Figures as CSV, for a spreadsheet. They hold no text that a player or a pack has written."""

import csv
from pathlib import Path

import numpy as np

from ttdlike.content.travel import Age, Way
from ttdlike.errors import GameError
from ttdlike.persist.folder import unused_path
from ttdlike.world.clock import today
from ttdlike.world.lookup import trips_by_month
from ttdlike.world.people import Failure
from ttdlike.world.world import World


def export_travel(world: World, folder: Path, title: str) -> Path:
    """A row for each age group in each month, the one under way included, in a new file.

    Reasons for giving up are not kept by age, so each month begins with a row for all ages.
    """
    so_far = world.ages.ended[1:] - world.months.ended[-1].reshape(len(Age), len(Way))
    months = [*trips_by_month(world).tolist(), so_far.tolist()]
    totals = np.vstack([world.months.gave_up, world.ages.gave_up.sum(0)])
    gave_up, reasons = np.diff(totals, axis=0)[:, 1:].tolist(), list(Failure)[1:]
    path = unused_path(folder, f"{title} travel", ".csv")
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with path.open("w", newline="", encoding="utf-8") as file:
            writer = csv.writer(file)
            writer.writerow(["month", "age", *(each.name.lower() for each in (*Way, *reasons))])
            for number, by_age in enumerate(months, 1):
                month = today(world, len(months) - number).isoformat()[:7]
                writer.writerow([month, "all", *np.sum(by_age, 0), *gave_up[number - 1]])
                for age in Age:
                    writer.writerow(
                        [month, age.name.lower(), *by_age[age - 1], *[""] * len(reasons)]
                    )
    except OSError as error:
        raise GameError(f"{path}: cannot write: {error.strerror}") from error
    return path
