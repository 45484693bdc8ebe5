"""Adds to the towns' monthly tallies, and sums them."""

import numpy as np

from ttdlike.arrays import Ints
from ttdlike.world.caches import Edit, kept_until
from ttdlike.world.clock import month_number
from ttdlike.world.state.tallies import Tally
from ttdlike.world.state.tiles import MAX_COMPANY
from ttdlike.world.world import World


def count(world: World, town: int, company: int, first: Tally, *amounts: int) -> None:
    """Add to this month's tally `first`, and to those that follow it."""
    if town:
        row = _row_of(world, town, company)
        world.tallies.counts[row, first : first + len(amounts)] += amounts


def count_many(world: World, towns: Ints, companies: Ints | int, first: Tally, each: Ints) -> None:
    """`each` has a row for each of `towns`, and a column for each tally from `first` on."""
    keys = towns * (MAX_COMPANY + 1) + companies
    for key in sorted(set(keys.tolist())):
        town, company = divmod(key, MAX_COMPANY + 1)
        count(world, town, company, first, *each[keys == key].sum(0).tolist())


def totals(world: World, months: range, town: int = 0, company: int = 0) -> Ints:
    """Each `Tally` over these months. With no town or no company, all of them are added up."""
    tallies = world.tallies
    rows = np.arange(*tallies.month.searchsorted([months.start, months.stop]))
    if town:
        rows = rows[tallies.town[rows] == town]
    if company:
        rows = rows[np.isin(tallies.company[rows], (0, company))]
    sums: Ints = tallies.counts[rows].sum(0)
    return sums


def _row_of(world: World, town: int, company: int) -> int:
    tallies, month = world.tallies, month_number(world)
    rows = world.cached(_rows_by_month).get(month)
    if rows is None:
        ids = np.flatnonzero(tallies.month == month).tolist()
        rows = {(tallies.town.item(row), tallies.company.item(row)): row for row in ids}
        world.cached(_rows_by_month).clear()
        world.cached(_rows_by_month)[month] = rows
    if (town, company) not in rows:
        rows[town, company] = tallies.append(month=month, town=town, company=company)
    return rows[town, company]


@kept_until(Edit.EVERYTHING)
def _rows_by_month(_: World) -> dict[int, dict[tuple[int, int], int]]:
    """It holds only the present month."""
    return {}
