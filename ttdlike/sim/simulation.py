"""The two ways in: time passes, or the player has edited something."""

from collections.abc import Collection

import numpy as np

from ttdlike.geometry.edges import Tile
from ttdlike.sim import calendar, depots, places, traffic, trains, trips, windows
from ttdlike.world.clock import MONTH_SECONDS, STEP_MILLIS
from ttdlike.world.tables import REAR, Activity
from ttdlike.world.tiles import Cover
from ttdlike.world.world import World


def simulate(world: World, millis: int) -> None:
    """Let time pass. How it is divided between calls makes no difference."""
    end = world.millis + millis
    while (next_step := (world.millis // STEP_MILLIS + 1) * STEP_MILLIS) <= end:
        world.millis = next_step
        trains.run(world)
        traffic.drive(world)
        if next_step % 1000 == 0:
            depots.send_out(world)
            trips.move_citizens_on(world)
            if world.second % MONTH_SECONDS == 0:
                calendar.begin_month(world)
    world.millis = end


def adjust_to_edit(world: World, edited: Collection[Tile], lines: Collection[int] = ()) -> None:
    """Bring vehicles and citizens into line with changed tiles, stops and lines."""
    world.drop_caches()
    vehicles, citizens = world.vehicles, world.citizens
    for sold in np.flatnonzero((vehicles.line == 0) & (vehicles.path[:, REAR] != 0)).tolist():
        depots.park(world, sold)
    for vehicle in windows.mend(world, edited):
        depots.tow(world, vehicle, "the road changed under it")
    for line in lines:
        windows.replan(world, line)

    waiting = citizens.activity == Activity.WAITING.value
    gone = world.stops.owner == 0
    let_down = np.flatnonzero(waiting & (gone[citizens.stop] | gone[citizens.alight]))
    if len(let_down):
        trips.wait_for_ride(world, let_down)
    unbuilt = [tile for tile in edited if world.tiles.cover.item(tile) != Cover.BUILDING]
    if unbuilt and world.population:
        places.rehouse(world, [x * world.size + y for x, y in unbuilt])
