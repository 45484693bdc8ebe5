"""Dragging a line's route, or one of its waypoints, onto another street."""

import math

import pygame

from ttdlike.commands.command import Command, Plan
from ttdlike.commands.transit.lines import SetStops
from ttdlike.commands.transit.wiring import RerouteLine
from ttdlike.content.prices import money_text
from ttdlike.geometry.edges import Tile
from ttdlike.language import tr, translatable
from ttdlike.queries.lines.drafts import lap_for, lap_seconds
from ttdlike.queries.lines.waypoints import (
    Route,
    nearest_on,
    route_of,
    with_detour,
    with_waypoint_moved,
    without,
)
from ttdlike.sim.lines.circuits import loop_of, loop_without_depot
from ttdlike.sim.roads.network import Hop
from ttdlike.ui.kit import theme
from ttdlike.ui.overlays.marks import draw_route
from ttdlike.ui.session import Session
from ttdlike.ui.tools.tool import GroundPoint, Tool, nearest_road, tile_of
from ttdlike.world.caches import Edit, kept_until
from ttdlike.world.world import World

_REACH = 0.9  # tiles from the middle of one on the route


@kept_until(Edit.LINES)
def _loops(_: World) -> dict[int, list[Hop]]:
    return {}


def shown_loop(world: World, line: int) -> list[Hop]:
    """The way that a line goes or, if it lacks wire, would go. Empty if no road leads round."""
    if line not in (known := world.cached(_loops)):
        known[line] = loop_of(world, line) or loop_without_depot(
            route_of(world, line).if_wired(world)
        )
    return known[line]


@kept_until(Edit.LINES)
def _detours(_: World) -> dict[tuple[int, Tile, Tile], tuple[Route, list[Hop]]]:
    return {}


class RouteDrag(Tool):
    """Drags a line's route. The tool is in hand only while the button is down."""

    name = "drag_route"
    hint = translatable("Let go on the street that the line should take.")

    def __init__(self, line: int, grabbed: Tile) -> None:
        self._line, self.grabbed = line, grabbed

    @classmethod
    def at(cls, world: World, line: int, point: GroundPoint) -> "RouteDrag | None":
        """Start a drag of the waypoint, or else the route's tile, that is under the pointer."""
        loop, tile = shown_loop(world, line), tile_of(point)
        waypoints = [each for each in world.lines.route_points(line) if not isinstance(each, int)]
        for near in (waypoints, [hop.lane.tile for hop in loop]):
            for x, y in near:
                if math.dist((x + 0.5, y + 0.5), point) <= _REACH:
                    grabbed = (x, y) if near is waypoints else nearest_on(loop, tile)
                    return cls(line, grabbed) if grabbed else None
        return None

    def command(self, session: Session, start: GroundPoint, end: GroundPoint) -> Command | None:
        found = self._detour(session.world, end)
        return RerouteLine(self._line, found[0].points) if found else None

    def mark(self, screen: pygame.Surface, session: Session, at: GroundPoint) -> None:
        if (found := self._detour(session.world, at)) and found[1]:
            draw_route(screen, session, found[1], theme.TEXT)

    def caption(self, session: Session, at: GroundPoint) -> str:
        world = session.world
        if not (found := self._detour(world, at)):
            return tr("Drag it onto another street.")
        route, loop = found
        if not isinstance(plan := session.plan(RerouteLine(self._line, route.points)), Plan):
            return ""
        return change_text(world, self._line, route, loop, plan.cost)

    def remove_waypoint(self, session: Session) -> None:
        """Remove the grabbed point from the line, if it is a waypoint."""
        if self.grabbed in (route := route_of(session.world, self._line)).points:
            session.execute(
                SetStops(self._line, without(session.world, route, self.grabbed).points)
            )

    def _detour(self, world: World, point: GroundPoint) -> tuple[Route, list[Hop]] | None:
        """The route and loop that letting go would give; None off the road or with no change."""
        route, old = route_of(world, self._line), shown_loop(world, self._line)
        to, is_waypoint = nearest_road(world, point), self.grabbed in route.points
        if to is None or to == self.grabbed:
            return None
        if not is_waypoint and any(hop.lane.tile == to for hop in old):
            return None
        if (key := (self._line, self.grabbed, to)) not in (known := world.cached(_detours)):
            route = (
                with_waypoint_moved(route, self.grabbed, to)
                if is_waypoint
                else with_detour(world, route, old, self.grabbed, to)
            )
            known.clear()
            known[key] = route, loop_without_depot(route.if_wired(world))
        return known[key]


def change_text(world: World, line: int, route: Route, loop: list[Hop], price: int) -> str:
    """What another way round does to a line's lap, and what its wire or track costs."""
    new, old = (lap_seconds(lap_for(world, route, way)) for way in (loop, shown_loop(world, line)))
    if new < old:
        lap = tr("A lap takes {seconds} s less", seconds=old - new)
    elif new > old:
        lap = tr("A lap takes {seconds} s more", seconds=new - old)
    else:
        lap = tr("A lap takes as long as now")
    cost = money_text(price)
    laid = (
        tr("Track: {price}", price=cost)
        if route.model.kind == "tram"
        else tr("Wire: {price}", price=cost)
    )
    return f"{lap}\n{laid}" if price else lap


def draw_waypoint(screen: pygame.Surface, session: Session, tile: Tile, fill: theme.Colour) -> None:
    x, y = session.view.camera.tile_centre(session.world.tiles, tile)
    for size, colour in ((11, theme.EDGE), (9, theme.TEXT), (5, fill)):
        reach = session.desktop.theme.px(size)
        corners = [(x - reach, y), (x, y - reach), (x + reach, y), (x, y + reach)]
        pygame.draw.polygon(screen, colour, corners)
