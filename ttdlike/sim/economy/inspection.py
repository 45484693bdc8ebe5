"""A scenario's inspector, who scraps the player's worn-out vehicles on a set date."""

import numpy as np

from ttdlike.arrays import Ints
from ttdlike.language import tr_count
from ttdlike.sim.transit import fleet
from ttdlike.world.clock import month_number
from ttdlike.world.events import News
from ttdlike.world.state.accounts import Heading
from ttdlike.world.world import PLAYER, World

_WARNINGS = 6, 2  # months before


def months_to_inspection(world: World) -> int | None:
    """None if there is none to come."""
    if not (rules := world.scenario) or rules.outcome or not rules.scrap_after:
        return None
    months = rules.first_month + rules.scrap_after - month_number(world)
    return months if months >= 0 else None


def worn_out(world: World) -> Ints:
    ids = np.flatnonzero(world.lines.owner[world.vehicles.line] == PLAYER)
    worn: Ints = ids[fleet.wear(world, ids) >= 100]
    return worn


def inspect(world: World) -> bool:
    """Call this as a month begins. Returns whether any vehicle was scrapped."""
    months = months_to_inspection(world)
    if months not in (0, *_WARNINGS) or not len(ids := worn_out(world)):
        return False
    if months:
        text = tr_count(
            "In {count} month the inspector will scrap your worn-out vehicles.",
            "In {count} months the inspector will scrap your worn-out vehicles.",
            months,
        )
    else:
        text = tr_count(
            "The inspector has scrapped your {count} worn-out vehicle.",
            "The inspector has scrapped your {count} worn-out vehicles.",
            len(ids),
        )
        world.companies.book(PLAYER, Heading.VEHICLES, int(fleet.resale_value(world, ids).sum()))
        world.vehicles.line[ids] = 0
    world.report(News(text, PLAYER, urgent=True))
    return not months
