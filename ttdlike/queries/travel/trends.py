"""How trips have ended lately, beside how they ended before."""

from typing import NamedTuple

from ttdlike.content.travel import Way
from ttdlike.world.world import World

# A month of the calendar lasts a minute.
RECENT_MONTHS = 3


class Tally(NamedTuple):
    """The trips that ended in some period."""

    by_way: list[int]
    by_failure: list[int]

    def share(self, way: Way) -> tuple[int, int]:
        """The number of trips made in this way, and the number of all trips."""
        return self.by_way[way], sum(self.by_way)


def latest_and_previous(world: World, months: int) -> tuple[Tally, Tally]:
    """Tallies of the last `months` whole months, and of as many before. A young game has fewer."""
    now = len(world.months) - 1
    if not now:
        ages = world.ages
        return Tally(ages.ended.sum(0).tolist(), ages.gave_up.sum(0).tolist()), _tally(world, 0, 0)
    middle, start = max(now - months, 0), max(now - 2 * months, 0)
    return _tally(world, middle, now), _tally(world, start, middle)


def _tally(world: World, start: int, end: int) -> Tally:
    ended, gave_up = world.months.ended, world.months.gave_up
    by_way = (ended[end] - ended[start]).reshape(-1, len(Way)).sum(0)
    return Tally(by_way.tolist(), (gave_up[end] - gave_up[start]).tolist())
