"""Traffic signals. Each axis has half of the cycle: a green, and then an amber.

A junction's place in its cycle is the clock plus its `shift`. So fixed signals need no state, and
those with equal cycles change together. To hold a green is to lower the shift step by step, and to
cut one short is to raise it.
"""

from ttdlike.arrays import Ints, Records
from ttdlike.kernels import hot_kernel
from ttdlike.world.clock import STEPS_PER_SECOND
from ttdlike.world.state.traffic import Junction

AMBER_STEPS = 3 * STEPS_PER_SECOND
_REACTION_STEPS = STEPS_PER_SECOND  # before drivers act on a green
_SHORTEST_GREEN_STEPS = 6 * STEPS_PER_SECOND
_LONGEST_HOLD_STEPS = 15 * STEPS_PER_SECOND
_BOTH_AXES = 3


@hot_kernel
def show(junctions: Records, shift: Ints, step: int) -> None:
    for index in range(1, len(junctions)):
        junction = junctions[index]
        junction.wanted_by_any = junction.wanted_by_transit = 0
        if junction.kind == Junction.SIGNALS:
            half = junction.cycle // 2
            phase, into = divmod(step + shift[junction.node], half)
            junction.green = 1 + phase % 2 if _REACTION_STEPS <= into < half - AMBER_STEPS else 0


@hot_kernel
def respond(junctions: Records, shift: Ints, held: Ints, step: int) -> None:
    """Hold or end greens for the traffic that was detected in this step."""
    for index in range(1, len(junctions)):
        junction = junctions[index]
        if junction.kind != Junction.SIGNALS or not (junction.actuated or junction.transit_first):
            continue
        node, half = junction.node, junction.cycle // 2
        if not junction.green:
            held[node] = 0
            continue
        green, red = junction.green, _BOTH_AXES - junction.green
        transit = junction.wanted_by_transit * junction.transit_first
        anyone = junction.wanted_by_any | transit if junction.actuated else _BOTH_AXES
        into = (step + shift[node]) % half
        left = half - AMBER_STEPS - 1 - into
        change = 0
        if left:
            if into >= _SHORTEST_GREEN_STEPS and (transit == red or anyone == red):
                change = left
        elif not anyone & red:
            change = -1
        elif transit & green and held[node] < _LONGEST_HOLD_STEPS:
            change = -1
            held[node] += 1
        shift[node] = (shift[node] + change) % (2 * half)
