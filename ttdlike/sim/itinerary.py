"""Which way a line's vehicles go from any lane, and where they call."""

from collections.abc import Iterator
from typing import NamedTuple

from ttdlike.geometry.edges import Tile
from ttdlike.geometry.lanes import Halt, Shape
from ttdlike.sim.network import Lane, Network
from ttdlike.sim.routing import Router, router_for
from ttdlike.world.lookup import depots_by_tile
from ttdlike.world.tables import HOMEWARD, PARKING
from ttdlike.world.world import World


class Hop(NamedTuple):
    lane: Lane
    shape: Shape
    aim: int  # once this hop is made
    stop: int = 0  # where it calls on the way


class Itinerary:
    """Vehicles visit the stops in order, and also call at any of them that they pass."""

    def __init__(self, world: World, line: int, router: Router) -> None:
        self.router = router
        self._ground_tile = world.cached(Network).ground_tile
        self._halt = Halt.IN_LANE if router.profile.on_rails else Halt.AT_KERB
        self.stops = world.lines.stop_list(line)
        self._stop_at: dict[Tile | None, int] = {
            world.stops.tile(stop): stop for stop in self.stops
        }
        self._goals = [frozenset([world.stops.tile(stop)]) for stop in self.stops]
        owner = world.lines.owner[line]
        self.depots = frozenset(
            tile
            for tile, depot in world.cached(depots_by_tile).items()
            if world.depots.owner[depot] == owner
        )
        self._served_after: dict[Hop, list[int]] = {}

    @property
    def has_two_stops(self) -> bool:
        return len(self._stop_at) > 1

    def hop(self, lane: Lane, aim: int) -> Hop | None:
        """The next hop of the line or, if the line is cut, of the way to a depot."""
        if aim == PARKING:
            return None
        if aim != HOMEWARD and (hop := self.hop_in_service(lane, aim)):
            return hop
        shape = self.router.next_shape(lane, self.depots)
        if shape is None:
            return None
        return Hop(lane, shape, PARKING if self._ground_tile(lane) in self.depots else HOMEWARD)

    def hop_in_service(self, lane: Lane, aim: int) -> Hop | None:
        if not self.has_two_stops:
            return None
        aim = self.aim_from(lane, aim)
        shape = self.router.next_shape(lane, self._goals[aim])
        if shape is None:
            return None
        stop = self._stop_at.get(self._ground_tile(lane), 0)
        return Hop(lane, shape._replace(halt=self._halt) if stop else shape, aim, stop)

    def aim_from(self, lane: Lane, aim: int) -> int:
        aim %= len(self.stops)
        while self._ground_tile(lane) in self._goals[aim]:
            aim = (aim + 1) % len(self.stops)
        return aim

    def follow(self, lane: Lane, aim: int) -> Iterator[Hop]:
        """Hops in service from here, up to a dead end or up to and with the first that repeats."""
        seen = set()
        while hop := self.hop_in_service(lane, aim):
            yield hop
            if hop in seen:
                return
            seen.add(hop)
            lane, aim = lane.after(hop.shape), hop.aim

    def served_after(self, call: Hop) -> list[int]:
        """The stops that a vehicle reaches from this call before it is back at the same stop."""
        if call not in self._served_after:
            served = []
            for hop in self.follow(call.lane.after(call.shape), call.aim):
                if hop.stop == call.stop:
                    break
                if hop.stop:
                    served.append(hop.stop)
            self._served_after[call] = served
        return self._served_after[call]


def _itineraries(_: World) -> dict[int, Itinerary]:
    return {}


def itinerary_of(world: World, line: int) -> Itinerary:
    itineraries = world.cached(_itineraries)
    if line not in itineraries:
        router = router_for(world, world.models[world.lines.model.item(line)])
        itineraries[line] = Itinerary(world, line, router)
    return itineraries[line]
