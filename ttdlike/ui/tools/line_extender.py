"""Adding stops to a line that exists, with the wire or track that keeps it running."""

from typing import NamedTuple

import pygame

from ttdlike.commands.command import Plan, Refusal
from ttdlike.commands.transit.build_stop import BuildStop
from ttdlike.commands.transit.lines import SetStops
from ttdlike.commands.transit.wiring import RerouteLine
from ttdlike.content.prices import money_text
from ttdlike.geometry.edges import Tile
from ttdlike.language import tr
from ttdlike.queries.lines.health import problem_of
from ttdlike.queries.lines.waypoints import Route, nearest_on, route_of, with_detour, with_stop
from ttdlike.sim.lines.circuits import loop_without_depot
from ttdlike.sim.roads.network import Hop
from ttdlike.ui.kit import theme
from ttdlike.ui.overlays.marks import draw_route
from ttdlike.ui.session import Session
from ttdlike.ui.tools.route_drag import change_text, shown_loop
from ttdlike.ui.tools.stop_picker import StopPicker, means_a_waypoint, stop_at
from ttdlike.ui.tools.tool import GroundPoint
from ttdlike.world.caches import Edit, kept_until
from ttdlike.world.lookup import model_of
from ttdlike.world.state.transport import RoutePoint
from ttdlike.world.world import World


class _Extension(NamedTuple):
    route: Route
    loop: list[Hop]
    wiring: Plan | Refusal
    stop_price: int  # 0 if the stop is there already


@kept_until(Edit.LINES)
def _latest(_: World) -> dict[tuple[int, RoutePoint], tuple[Route, list[Hop]]]:
    return {}


class LineExtender(StopPicker):
    """Adds stops to a line. A line that is not running takes any stop, and gets no wire."""

    def __init__(self, session: Session, line: int) -> None:
        self._session, self._world, self._line = session, session.world, line
        goods = model_of(self._world, line).kind == "lorry"
        super().__init__(self._add_stop, self._add_waypoint, goods)

    def use(self, session: Session, start: GroundPoint, end: GroundPoint) -> None:
        if (extension := self._extension(end)) and (obstacle := self._obstacle(extension)):
            session.messages.notify(obstacle, theme.ALARM)
            session.messages.cues.append("refusal")
        else:
            super().use(session, start, end)

    def mark(self, screen: pygame.Surface, session: Session, at: GroundPoint) -> None:
        if (extension := self._extension(at)) and extension.loop:
            draw_route(screen, session, extension.loop, theme.TEXT)

    def caption(self, session: Session, at: GroundPoint) -> str:
        world, stop = self._world, stop_at(session, at)
        if not means_a_waypoint() and stop in world.lines.stop_list(self._line):
            return tr("It calls at {stop}", stop=world.stops.title(stop))
        if not (extension := self._extension(at)):
            return super().caption(session, at)
        route, loop, wiring, stop_price = extension
        if (obstacle := self._obstacle(extension)) or isinstance(wiring, Refusal):
            return obstacle
        first = super().caption(session, at) or tr("Stop: {price}", price=money_text(stop_price))
        return f"{first}\n{change_text(world, self._line, route, loop, wiring.cost)}"

    def _extension(self, at: GroundPoint) -> _Extension | None:
        """What a click would do to a running line. A waypoint stands in for an unbuilt stop."""
        session, world, line = self._session, self._world, self._line
        if means_a_waypoint() or problem_of(world, line):
            return None
        point: RoutePoint = stop_at(session, at)
        price, building = 0, self.command(session, at, at)
        if isinstance(building, BuildStop):
            if isinstance(plan := session.plan(building), Refusal):
                return None
            point, price = building.at, plan.cost
        if (line, point) not in (known := world.cached(_latest)):
            route = with_stop(world, route_of(world, line), point)
            known.clear()
            known[line, point] = route, loop_without_depot(route.if_wired(world))
        route, loop = known[line, point]
        if route == route_of(world, line):
            return None
        return _Extension(route, loop, session.plan(RerouteLine(line, route.points)), price)

    def _obstacle(self, extension: _Extension) -> str:
        if isinstance(extension.wiring, Refusal):
            return extension.wiring.reason
        world, price = self._world, extension.stop_price + extension.wiring.cost
        money = world.companies.money[extension.route.owner]
        if price > max(money, 0) and not world.setup.sandbox:
            return tr(
                "You cannot afford the {price} that it costs in all.", price=money_text(price)
            )
        return ""

    def _add_stop(self, stop: int) -> None:
        if stop not in (route := route_of(self._world, self._line)).points:
            self._take(with_stop(self._world, route, stop), self._world.stops.tile(stop))

    def _add_waypoint(self, tile: Tile) -> None:
        world, loop = self._world, shown_loop(self._world, self._line)
        if grabbed := nearest_on(loop, tile):
            self._take(with_detour(world, route_of(world, self._line), loop, grabbed, tile), tile)

    def _take(self, route: Route, at: Tile) -> None:
        command = SetStops if problem_of(self._world, self._line) else RerouteLine
        self._session.execute(command(self._line, route.points), at)
