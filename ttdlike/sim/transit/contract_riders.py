"""Counts passengers towards the contracts of the company that sets them down."""

import numpy as np

from ttdlike.arrays import Ints
from ttdlike.content.contracts import Need, Stage
from ttdlike.world.clock import Period, period_of_day
from ttdlike.world.contract_sites import are_within
from ttdlike.world.world import World


def count(world: World, company: int, ids: Ints) -> None:
    """Call this before they get off. A journey counts once, at the end of its last ride."""
    contracts, citizens = world.contracts, world.citizens
    held = [c for c in contracts.at_stage(Stage.ACCEPTED) if contracts.company[c] == company]
    if not (held := [each for each in held if contracts.brief(each).measure == "riders"]):
        return
    ids = ids[np.count_nonzero(citizens.legs[ids], axis=1) == 2 * (citizens.rides_made[ids] + 1)]
    ends = np.stack([citizens.origin[ids], citizens.goal[ids]])
    for contract in held:
        if contracts.need[contract] == Need.NIGHT:
            wanted = citizens.town[ids] == contracts.town[contract]
            wanted &= period_of_day(world) == Period.NIGHT
        else:
            site = contracts.place.item(contract), contracts.brief(contract).radius
            wanted = are_within(world, ends, *site).any(0)
        contracts.reached[contract] += np.count_nonzero(wanted)
