"""Divides the plan into blocks, from junction to junction. Each is one kind of road throughout."""

from collections import Counter
from dataclasses import dataclass

from ttdlike.cities.streets.lattice import Lattice, Step, Use
from ttdlike.cities.streets.street import MAIN_RANK, Surface
from ttdlike.geometry.edges import EDGES_OF
from ttdlike.world.state.regulations import Access

_SHORTEST_AVENUE = 3  # steps


@dataclass
class Block:
    steps: list[Step]  # the way that its traffic runs, if it is one-way
    rank: int
    surface: Surface
    is_wide: bool
    has_wires: bool
    has_rails: bool
    # What the map says, until `restrictions` has kept only what strands nobody.
    one_way: bool
    access: Access


def blocks_of(lattice: Lattice) -> list[Block]:
    nodes = lattice.nodes()
    ends = {n for n in nodes if lattice.is_junction(n) or lattice.pieces[n].bit_count() == 1}
    ends = ends or set(nodes[:1])  # a lone ring
    blocks, seen = [], set[Step]()
    for first in ((n, edge) for n in sorted(ends) for edge in EDGES_OF[lattice.pieces[n]]):
        if first not in seen:
            steps = [first]
            while (last := lattice.back(*steps[-1]))[0] not in ends:
                steps += lattice.onward(*steps[-1])
            seen.add(last)
            blocks.append(_block(lattice, steps))
    _even_out_widths(lattice, blocks)
    return blocks


def _block(lattice: Lattice, steps: list[Step]) -> Block:
    uses = [lattice.uses(*step) for step in steps]
    streets = [use.street for each in uses for use in each]
    has_rails = any(street.has_rails for street in streets)
    ways = [_way(each, edge) for each, (_, edge) in zip(uses, steps, strict=True)]
    # One step that only joins two streets up says nothing against the rest.
    one_way = abs(sum(ways)) > len(steps) / 2 and min(ways) * max(ways) >= 0 and not has_rails
    if one_way and sum(ways) < 0:
        steps = [lattice.back(*step) for step in reversed(steps)]

    def mostly(counted: list[bool]) -> bool:
        return 2 * sum(counted) >= len(steps)

    access = Access.ALL
    if mostly([all(use.street.bars_cars for use in each) for each in uses]):
        access = Access.TRANSIT_ONLY
    elif mostly([any(use.street.has_bus_lane for use in each) for each in uses]):
        access = Access.BUS_LANE
    return Block(
        steps,
        max(street.rank for street in streets),
        Counter(each[0].street.surface for each in uses).most_common(1)[0][0],
        is_wide=mostly([_is_wide(each) for each in uses]),
        has_wires=any(street.has_wires for street in streets),
        has_rails=has_rails,
        one_way=one_way,
        access=access,
    )


def _way(uses: list[Use], edge: int) -> int:
    """1 if all traffic runs towards this edge, -1 if it all runs away, and otherwise 0."""
    ways = {use.street.one_way and (1 if use.edge == edge else -1) for use in uses}
    return int(ways.pop()) if len(ways) == 1 else 0


def _is_wide(uses: list[Use]) -> bool:
    carriageways = {edge for street, edge in uses if street.one_way and street.rank >= MAIN_RANK}
    return len(carriageways) == 2 or any(street.is_wide for street, _ in uses)


def _even_out_widths(lattice: Lattice, blocks: list[Block]) -> None:
    """A short gap in an avenue is widened, and a scrap of one round a traffic island narrowed."""
    at: dict[int, list[Block]] = {}
    for block in blocks:
        for node in ends_of(lattice, block):
            at.setdefault(node, []).append(block)
    for widen in (True, False):
        for block in blocks:
            if len(block.steps) < _SHORTEST_AVENUE and block.is_wide != widen:
                wide_ends = sum(
                    any(other.is_wide and other is not block for other in at[node])
                    for node in ends_of(lattice, block)
                )
                if widen:
                    block.is_wide = wide_ends == 2 and block.rank >= MAIN_RANK
                else:
                    block.is_wide = wide_ends > 0 or block.access == Access.BUS_LANE


def ends_of(lattice: Lattice, block: Block) -> tuple[int, int]:
    return block.steps[0][0], lattice.back(*block.steps[-1])[0]
