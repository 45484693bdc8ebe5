"""Keeps a one-way street, or a ban on cars, only where there is a short way round it.

Much that real drivers use is off the map, or too small for it. Vehicles turn only at dead ends, so
this searches over steps rather than nodes.
"""

from ttdlike.cities.streets.blocks import Block
from ttdlike.cities.streets.lattice import Lattice, Step
from ttdlike.world.state.regulations import Access

# In further steps: to reach the far junction at all, and to be able to leave it every way.
_LONGEST_DETOUR, _LONGEST_SEARCH = 10, 100


def restrict(lattice: Lattice, blocks: list[Block]) -> tuple[int, int]:
    """Returns how many blocks were made two-way, and how many opened to cars."""
    closed: set[Step] = set()  # to cars
    two_way = opened = 0
    for block in sorted(blocks, key=lambda block: -block.rank):
        against = [lattice.back(*step) for step in reversed(block.steps)]
        if block.one_way and not _close(lattice, closed, against):
            block.one_way = False
            two_way += 1
    for block in blocks:
        if block.access == Access.TRANSIT_ONLY and not _bar_cars(lattice, closed, block):
            block.access = Access.ALL
            opened += 1
    return two_way, opened


def _bar_cars(lattice: Lattice, closed: set[Step], block: Block) -> bool:
    """Cars may still enter to reach the street's own doors, so only passing through matters."""
    against = [lattice.back(*step) for step in reversed(block.steps)]
    if any(lattice.pieces[steps[0][0]].bit_count() == 1 for steps in (block.steps, against)):
        return True
    if not _close(lattice, closed, block.steps):
        return False
    if block.one_way or _close(lattice, closed, against):
        return True
    closed.difference_update(block.steps)
    return False


def _close(lattice: Lattice, closed: set[Step], steps: list[Step]) -> bool:
    """Close a run of steps, if whoever could enter it can still get wherever it led."""
    closed.update(steps)
    entries = {lattice.back(*step) for step in lattice.onward(*lattice.back(*steps[0]))} - closed
    exits = set(lattice.onward(*steps[-1])) - closed

    def reaches(starts: set[Step], wanted: int, most: int) -> bool:
        seen, latest = set(starts), starts
        for _ in range(len(steps) + most + 1):
            latest = {after for step in latest for after in lattice.onward(*step)} - closed - seen
            seen |= latest
            if len(exits & seen) >= wanted:
                return True
        return False

    if reaches(entries, 1, _LONGEST_DETOUR) and all(
        reaches({entry}, len(exits), _LONGEST_SEARCH) for entry in entries
    ):
        return True
    closed.difference_update(steps)
    return False
