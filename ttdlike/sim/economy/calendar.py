"""The start of a month: accounts close, news is reported and recent statistics fade."""

from ttdlike.sim.economy import contracts, finances, news
from ttdlike.sim.transit import fleet
from ttdlike.world.clock import month_number
from ttdlike.world.world import World


def begin_month(world: World) -> None:
    contracts.settle(world)
    finances.close_books(world)
    for each in news.of_the_month(world):
        world.report(each)
    fleet.retire_the_worn(world)
    world.lines.profits[:, month_number(world) % 12] = 0
    world.months.append(ended=world.ages.ended[1:].ravel(), gave_up=world.ages.gave_up.sum(0))
    for recent in (world.segments.nuisance, world.segments.delay, world.nodes.hold_ups):
        recent += -recent // 8
    for recent in (world.towns.carried, world.towns.let_down):
        recent[:] = recent * 15 // 16
