"""Which way a line's vehicles go from any lane, and where they call."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from ttdlike.content.models import Model
from ttdlike.geometry.edges import Tile
from ttdlike.geometry.lanes import Shape
from ttdlike.language import tr
from ttdlike.sim.roads.network import Hop, Lane, Network
from ttdlike.sim.roads.routing import Answers, Goals, Router, router_for
from ttdlike.world.caches import Edit, kept_until
from ttdlike.world.lookup import depots_by_tile, model_of
from ttdlike.world.state.tiles import tile_text
from ttdlike.world.state.transport import HOMEWARD, PARKING, RoutePoint
from ttdlike.world.world import World


class Itinerary:
    """Vehicles visit the route points in order, and call at any of the stops that they pass."""

    def __init__(
        self, world: World, owner: int, points: Sequence[RoutePoint], model: Model, router: Router
    ) -> None:
        network = world.cached(Network)
        self._world, self.model, self.router = world, model, router
        self._relied_on: set[Answers] = set()
        # For `traffic.paths`: the segment and the aim that follow a segment and an aim.
        self.next_segment: dict[tuple[int, int], tuple[int, int]] = {}
        self.points = _on_roads(world, points)  # an aim is a position in these
        self.tiles = [tile_of_point(world, point) for point in self.points]
        self.stops = [point for point in self.points if isinstance(point, int)]
        self.has_two_stops = len(set(self.stops)) > 1
        self.depots = world.cached(_depot_lanes)[owner]
        kerbs = [network.lanes_into(tile) for tile in self.tiles]
        self._stop_at = {
            lane: point
            for point, lanes in zip(self.points, kerbs, strict=True)
            if isinstance(point, int)
            for lane in lanes
        }

        viable = self._with_a_way_on(kerbs) if self.has_two_stops else []
        self.goes_round = bool(viable) and all(viable)
        # A broken line still has goals, so that it can be followed to where it breaks.
        self.goals = viable if self.goes_round else kerbs

    def still_fits(self, world: World, line: int, model: Model, router: Router) -> bool:
        depots = world.cached(_depot_lanes)[world.lines.owner.item(line)]
        return (
            self.goes_round
            and (self.model, self.router, self.points)
            == (model, router, _on_roads(world, world.lines.route_points(line)))
            and (self.depots is depots or self.depots == depots)
            and not any(answers.outdated for answers in self._relied_on)
        )

    def hop(self, lane: Lane, aim: int) -> Hop | None:
        """The next hop of the line or, if the line is cut, of the way to a depot."""
        if aim == PARKING:
            return None
        if aim != HOMEWARD and self.goes_round and (hop := self._hop_in_service(lane, aim)):
            return hop
        shape = self._next_shape(lane, self.depots)
        if shape is None:
            return None
        aim = PARKING if lane in self.depots else HOMEWARD
        return Hop(lane, shape, aim)

    def aim_from(self, lane: Lane, aim: int) -> int:
        aim %= len(self.points)
        while lane in self.goals[aim]:
            aim = (aim + 1) % len(self.points)
        return aim

    def follow(self, lane: Lane, aim: int) -> Iterator[Hop]:
        """The hops in service from here, up to a dead end or including the first that repeats."""
        seen = set()
        while hop := self._hop_in_service(lane, aim):
            yield hop
            if hop in seen:
                return
            seen.add(hop)
            lane, aim = lane.after(hop.shape), hop.aim

    def stops_ahead(self, call: Hop) -> dict[int, int]:
        """The tiles to each stop that a vehicle reaches before it is back at this call's stop."""
        ahead: dict[int, int] = {}
        hops = self.follow(call.lane.after(call.shape), call.aim) if self.goes_round else ()
        for tiles, hop in enumerate(takewhile(lambda hop: hop.stop != call.stop, hops), 1):
            if hop.stop:
                ahead.setdefault(hop.stop, tiles)
        return ahead

    def _hop_in_service(self, lane: Lane, aim: int) -> Hop | None:
        aim = self.aim_from(lane, aim)
        shape = self._next_shape(lane, self.goals[aim])
        if shape is None:
            return None
        if stop := self._stop_at.get(lane, 0):
            shape = self._world.cached(Network).calling(lane, shape, self.router.profile.on_rails)
        return Hop(lane, shape, aim, stop)

    def _next_shape(self, lane: Lane, goals: Goals) -> Shape | None:
        self._relied_on.add(self.router.answers_for(goals))
        return self.router.next_shape(lane, goals)

    def _with_a_way_on(self, kerbs: list[Goals]) -> list[Goals]:
        """Drop each kerb from which the line could not go on, as where one-way streets trap it."""
        while True:
            kept = [
                frozenset(lane for lane in here if lane in onward or self._next_shape(lane, onward))
                for here, onward in zip(kerbs, kerbs[1:] + kerbs[:1], strict=True)
            ]
            if kept == kerbs or not all(kept):
                return kept
            kerbs = kept


def tile_of_point(world: World, point: RoutePoint) -> Tile:
    return world.stops.tile(point) if isinstance(point, int) else point


def title_of_point(world: World, point: RoutePoint) -> str:
    if isinstance(point, int):
        return world.stops.title(point)
    return tr("the waypoint at {tile}", tile=tile_text(point))


def owner_and_points(world: World, line: int) -> tuple[int, list[RoutePoint]]:
    return world.lines.owner.item(line), world.lines.route_points(line)


def _on_roads(world: World, points: Sequence[RoutePoint]) -> list[RoutePoint]:
    """A waypoint whose road has gone is passed over until the road is back."""
    return [point for point in points if isinstance(point, int) or world.tiles.road[point]]


@kept_until(Edit.ROADS)
def _depot_lanes(world: World) -> dict[int, Goals]:
    """The lanes that lead into each company's depots."""
    lanes: list[set[Lane]] = [set() for _ in range(len(world.companies))]
    for tile, depot in world.cached(depots_by_tile).items():
        lanes[world.depots.owner[depot]] |= world.cached(Network).lanes_into(tile)
    return dict(enumerate(map(frozenset, lanes)))


@kept_until(Edit.LINES)
def _checked(_: World) -> dict[int, Itinerary]:
    return {}


@kept_until(Edit.EVERYTHING)
def _unchecked(_: World) -> dict[int, Itinerary]:
    return {}


def itinerary_of(world: World, line: int) -> Itinerary:
    checked = world.cached(_checked)
    if line not in checked:
        earlier, model = world.cached(_unchecked), model_of(world, line)
        router = router_for(world, model)
        if not (line in earlier and earlier[line].still_fits(world, line, model, router)):
            earlier[line] = Itinerary(world, *owner_and_points(world, line), model, router)
        checked[line] = earlier[line]
    return checked[line]
