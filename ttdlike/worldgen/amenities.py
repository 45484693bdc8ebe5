"""Gives a new town the halls, schools and work that its homes call for."""

from ttdlike.content.buildings import BUILDING_INDEX, BUILDINGS, Purpose
from ttdlike.content.travel import HOUSEHOLDS
from ttdlike.sim.citizens.destinations import OCCUPATIONS

_HALL_PLOTS = (0, 60)
# Stepping by the golden section spreads the amenities evenly from the centre to the edge.
_FIRST_PLOT, _STRIDE_PERCENT = 25, 38
# The shortage of room that a town puts up with. A village's few teens go to the next town.
_FEWEST = {Purpose.SCHOOL: 0, Purpose.COLLEGE: 25, Purpose.WORK: 0}
_RESIDENTS = sum(len(ages) * share for ages, share in HOUSEHOLDS.items())


def with_amenities(kinds: list[str | None], zones: list[int]) -> list[str | None]:
    """Replace some homes and empty plots with amenities. Plots are listed from the centre out."""
    kinds = ["hall" if rank in _HALL_PLOTS else kind for rank, kind in enumerate(kinds)]
    return with_room_for_all(kinds, zones, 100)


def with_room_for_all(kinds: list[str | None], zones: list[int], percent: int) -> list[str | None]:
    """Add schools and work, until there is enough for homes that are this full."""
    kinds = list(kinds)
    room = {purpose: sum(_room(kind, purpose) for kind in kinds) for purpose in Purpose}
    ranks = (
        (_FIRST_PLOT + step * len(kinds) * _STRIDE_PERCENT // 100 + step // 8) % len(kinds)
        for step in range(len(kinds))
    )
    for purpose, ages in OCCUPATIONS.items():
        share = sum(n * sum(age in ages for age in members) for members, n in HOUSEHOLDS.items())
        share = share * percent // 100
        while room[Purpose.HOME] * share // _RESIDENTS > room[purpose] + _FEWEST[purpose]:
            if (rank := next(ranks, None)) is None:
                return kinds
            if (old := kinds[rank]) is None or _room(old, Purpose.HOME):
                workplace = "office" if zones[rank] > 2 else "works"
                kinds[rank] = workplace if purpose == Purpose.WORK else purpose.name.lower()
                for each in Purpose:
                    room[each] += _room(kinds[rank], each) - _room(old, each)
    return kinds


def _room(kind: str | None, purpose: Purpose) -> int:
    return BUILDINGS[BUILDING_INDEX[kind]].room.get(purpose, 0) if kind else 0
