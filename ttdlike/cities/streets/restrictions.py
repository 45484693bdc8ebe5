"""Keeps a one-way street, or a ban on cars, only where there is a short way round it.

Much that real drivers use is off the map, or too small for it. Vehicles turn only at dead ends, so
this searches over steps rather than nodes.
"""

from ttdlike.cities.streets.blocks import Block
from ttdlike.cities.streets.lattice import Lattice, Step
from ttdlike.world.state.regulations import Access

_LONGEST_DETOUR = 16  # steps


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
    entries = [lattice.back(*step) for step in lattice.onward(*lattice.back(*steps[0]))]
    exits = set(lattice.onward(*steps[-1])) - closed
    closed.update(steps)
    exits -= closed
    longest = len(steps) + _LONGEST_DETOUR
    if all(
        _reaches(lattice, closed, each, exits, longest) for each in entries if each not in closed
    ):
        return True
    closed.difference_update(steps)
    return False


def _reaches(lattice: Lattice, closed: set[Step], start: Step, goals: set[Step], most: int) -> bool:
    seen, latest = {start}, {start}
    for _ in range(most + 1):
        latest = {after for step in latest for after in lattice.onward(*step)} - closed - seen
        seen |= latest
        if goals <= seen:
            return True
    return False
