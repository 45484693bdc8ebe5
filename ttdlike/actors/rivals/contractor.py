"""Carries out a rival's decisions: opens and mends its lines, and gets them through traffic."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import product

from msgspec.structs import replace

from ttdlike.actors.prospecting import Prospect
from ttdlike.commands.command import Command, Plan
from ttdlike.commands.roads.set_access import SetAccess
from ttdlike.commands.roads.set_junction import AXES, SetJunction
from ttdlike.commands.transit.build_stop import BuildStop
from ttdlike.commands.transit.depots_and_stations import BuildDepot
from ttdlike.commands.transit.lines import CloseLine, CreateLine, SetVehicles
from ttdlike.commands.transit.substations import middle_of, sizes_allowed, substation_near
from ttdlike.commands.transit.wiring import WireLine
from ttdlike.content.models import Kind
from ttdlike.geometry.edges import EDGES, Tile, neighbour
from ttdlike.queries.lost_time import Bottleneck
from ttdlike.sim.lines.circuits import Circuit, circuit_of, loop_of
from ttdlike.sim.lines.problems import Problem
from ttdlike.world.availability import models_on_sale, usual_model
from ttdlike.world.lookup import stops_by_tile
from ttdlike.world.state.regulations import Control, Major
from ttdlike.world.world import World

_SITES_TRIED = 20
_SUBSTATION_AMPS = 1_200


class Contractor:
    def __init__(self, world: World, company: int) -> None:
        self._world, self._company = world, company
        self.changed: set[Tile] = set()

    def do(self, command: Command, budget: int | None = None) -> Plan | None:
        plan = replace(command, company=self._company).plan(self._world)
        if not isinstance(plan, Plan) or (budget is not None and plan.cost > budget):
            return None
        return self._apply(plan)

    def open_line(self, prospect: Prospect, kind: Kind, fleet: int) -> int:
        """Returns the line, or 0 if it could not be made to run."""
        world = self._world
        for tile in prospect.stops:
            self.do(BuildStop(tile))
        stops = tuple(filter(None, map(world.cached(stops_by_tile).get, prospect.stops)))
        if not (plan := self.do(CreateLine(stops, kind, 0))) or not (line := plan.created):
            return 0
        if isinstance(found := circuit_of(world, line), Problem) and found.needs_depot:
            label = world.models[usual_model(world, models_on_sale(world, kind))].road_type
            self._build_beside(prospect.route, partial(BuildDepot, type=label, demolish=True))
        if self.mend(line) and self.do(SetVehicles(line, fleet)):
            return line
        self.do(CloseLine(line))
        return 0

    def mend(self, line: int) -> bool:
        self.do(WireLine(line))
        if isinstance(found := circuit_of(self._world, line), Problem) and found.needs_substation:
            route = [hop.lane.tile for hop in loop_of(self._world, line)]
            self.feed(route, middle_of(route))
        return isinstance(circuit_of(self._world, line), Circuit)

    def feed(self, route: Sequence[Tile], near: Tile) -> None:
        amps = min(_SUBSTATION_AMPS, sizes_allowed(self._world)[-1])
        if site := substation_near(Plan(self._world, self._company), route, near, amps):
            self.do(site)

    def relieve(self, place: Bottleneck, budget: int) -> bool:
        """Use the cheapest lever that is left. A junction that a company has set is left alone."""
        rules = self._world.tiles.regulation_at(place.tile)
        lever: Command = SetAccess(*place.stretch, "bus_lane", widen=True)
        if place.is_junction and rules.control == Control.TOWN_SIGNALS:
            lever = SetJunction(place.tile, "signals", transit_first=True, actuated=True)
        elif place.is_junction and rules.control == Control.AUTO and not rules.major:
            lever = SetJunction(place.tile, "auto", AXES[Major(1 + place.entry % 2)])
        elif any(self._world.tiles.regulation_at(end).access for end in place.stretch):
            return False
        return bool(self.do(lever, budget))

    def _build_beside(self, route: Sequence[Tile], build: Callable[[Tile], Command]) -> None:
        """Build on the cheapest site beside the first tiles of a route."""
        sites = (neighbour(*at) for at in product(route[:_SITES_TRIED], EDGES))
        plans = (replace(build(at), company=self._company).plan(self._world) for at in sites)
        if possible := [plan for plan in plans if isinstance(plan, Plan)]:
            self._apply(min(possible, key=lambda plan: plan.cost))

    def _apply(self, plan: Plan) -> Plan:
        plan.apply()
        self.changed.update(plan.tiles)
        return plan
