from typing import Annotated

import numpy as np
from msgspec import Meta, field

from ttdlike.commands.command import Command, Plan, Refusal
from ttdlike.geometry.edges import EDGES_OF, Tile, neighbour
from ttdlike.language import tr
from ttdlike.sim.roads import wayfinding
from ttdlike.world.state.traffic import MAX_FLOWS, MOST_CARS_AN_HOUR


class AddTraffic(Command, frozen=True, tag="add_traffic"):
    """Send cars at random intervals from one road tile to another, to try out a street."""

    start: Tile = field(name="from")
    goal: Tile = field(name="to")
    per_hour: Annotated[int, Meta(ge=1, le=MOST_CARS_AN_HOUR)]

    undoable = False

    def draft(self, plan: Plan) -> None:
        world = plan.world
        plan.require_sandbox(tr("You can add traffic only in the editor or a sandbox game."))
        if len(world.flows) > MAX_FLOWS:
            raise Refusal(tr("A map may have at most {most:,} flows of traffic.", most=MAX_FLOWS))
        ends = np.array([world.place_of(_kerb(plan, tile)) for tile in (self.start, self.goal)])
        start, goal = wayfinding.doorsteps(world, ends).tolist()
        for tile, place in ((self.start, start), (self.goal, goal)):
            if place == wayfinding.NOWHERE:
                raise Refusal(tr("Cars cannot use this road."), tile)
        if start == goal:
            raise Refusal(tr("The two ends are too near each other."), self.goal)
        if not wayfinding.routes(world, ends[:1], wayfinding.trips_to(ends[1:], ends[1:])).start:
            raise Refusal(tr("No road that is open to cars leads there."), self.goal)
        plan.create(world.flows, start=start, goal=goal, per_hour=self.per_hour)


def _kerb(plan: Plan, tile: Tile) -> Tile:
    """A turning loop would throttle the flow, so at a dead end it uses the next tile."""
    arms = EDGES_OF[plan.state(tile).road.pieces]
    if not arms:
        raise Refusal(tr("There is no road here."), tile)
    return neighbour(tile, arms[0]) if len(arms) == 1 else tile
