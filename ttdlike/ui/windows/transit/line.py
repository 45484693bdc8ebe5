"""One line's control room: how it is running, what is wrong with it, and the levers."""

from collections.abc import Callable, Iterable
from functools import partial

import pygame

from ttdlike.commands.command import Plan
from ttdlike.commands.transit.lines import CloseLine, SetStops
from ttdlike.commands.transit.set_line import SetLine
from ttdlike.commands.transit.wiring import RerouteLine
from ttdlike.language import tr, translatable
from ttdlike.persist.exports import export_calls
from ttdlike.queries.lines.drafts import runs_back_non_stop
from ttdlike.queries.lines.figures import figures_of
from ttdlike.queries.lines.health import forecast_of, problem_of
from ttdlike.queries.lines.performance import performance_of
from ttdlike.queries.lines.waypoints import out_and_back, route_of, without
from ttdlike.queries.lines.whereabouts import queues_of
from ttdlike.render.raster.colours import line_colour
from ttdlike.sim.lines.calls import lap_of
from ttdlike.ui.kit import theme
from ttdlike.ui.kit.charts import legend
from ttdlike.ui.kit.steady import SteadyRows
from ttdlike.ui.kit.widgets import Button, Column, Label, Row, Widget
from ttdlike.ui.kit.window import Window, is_enter
from ttdlike.ui.overlays.marks import draw_route
from ttdlike.ui.session import Session
from ttdlike.ui.tools.line_extender import LineExtender
from ttdlike.ui.tools.route_drag import RouteDrag, draw_waypoint, shown_loop
from ttdlike.ui.tools.tool import GroundPoint
from ttdlike.ui.windows.details import export_button
from ttdlike.ui.windows.dialogs import Question
from ttdlike.ui.windows.renaming import renamer
from ttdlike.ui.windows.transit.line_panels import fleet, stop_list, time_distance
from ttdlike.ui.windows.transit.line_panels.ailments import Ailments
from ttdlike.ui.windows.transit.line_panels.headlines import footnote, headlines
from ttdlike.ui.windows.transit.line_panels.levers import lever_rows
from ttdlike.ui.windows.transit.line_panels.remedies import WIDTH, Remedies, charge_along
from ttdlike.ui.windows.transit.line_panels.strip import Strip
from ttdlike.ui.windows.transit.line_panels.way_back import way_back_rows
from ttdlike.world.state.transport import RoutePoint
from ttdlike.world.world import World

_ROWS, _CHART_HEIGHT, _ROW_HEIGHT = 10, 260, 24
_TABS = {
    "stops": translatable("Stops"),
    "chart": translatable("Chart"),
    "vehicles": translatable("Vehicles"),
    "battery": translatable("Battery"),
    "service": translatable("Service"),
}
_DRAG_ADVICE = translatable("Drag the route on the map to take another street.")


class _Readings:
    """Figures too slow to work out in every frame. They are kept for a second, or until an edit."""

    def __init__(self, world: World, line: int) -> None:
        self.second, self.figures = world.second, figures_of(world, line)
        self.queues = queues_of(world, line)
        self.chart: time_distance.TimeDistanceChart | None = None


def _readings(_: World) -> dict[int, _Readings]:
    return {}


class LineWindow(Window):
    home = (1.0, 0.0)

    def __init__(self, session: Session, line: int) -> None:
        self._session, self._world, self.line = session, session.world, line
        self._tab = "stops"
        self._picker = LineExtender(session, line)
        self._remedies = Remedies(session, line)
        self._warnings = SteadyRows()
        self._ailments = Ailments(session, line, self.start_adding_stops, self._show_tab)

    def content(self) -> Widget:
        session, world, line = self._session, self._world, self.line
        if not (owner := world.lines.owner.item(line)):
            self.close()  # The opening of the line has been undone.
            return Widget()
        self.title, self.accent = world.lines.title(line), line_colour(world, line)
        self.rename = renamer(session, self.title, partial(SetLine, line)) if self._is_own else None
        readings, problem = self._read(), problem_of(world, line)
        latecomers: list[Widget] = []
        if self._is_own:
            is_held = session.desktop.is_pointing_at(self) and not problem
            ailments = {} if problem else self._ailments.rows()
            warnings, latecomers = self._warnings.split(ailments, is_held)
            rows = self._remedies.rows() + warnings
        else:
            text = tr("It belongs to {company}.", company=world.companies.title(owner))
            rows = [Label(text, theme.ACTIVE, wrap=WIDTH)]
        if readings.figures.calls and not problem:
            strip = Strip(session, line, readings.figures, readings.queues, name="strip")
            strip.tooltip = tr("Numbers are queues, and grey bands the mean load. Vehicles fill up")
            rows += [
                headlines(world, line, readings.figures),
                footnote(world, line),
                strip,
            ]
        rows.append(fleet.fleet_size(session, line, self._is_own))
        return Column(rows + self._tabs(readings) + latecomers, width=WIDTH, gap=5)

    def prepare(self) -> None:
        if self._is_own:
            self._read()
            performance_of(self._world, self.line)

    def mark(self, screen: pygame.Surface) -> None:
        session, world = self._session, self._world
        if not world.lines.owner[self.line]:
            return
        colour = line_colour(world, self.line)
        # The map itself draws the route of a line that can go round.
        if not lap_of(world, self.line).hops and (loop := shown_loop(world, self.line)):
            draw_route(screen, session, loop, colour)
        if self._is_own:
            self._remedies.mark(screen)
            self._ailments.mark(screen)
        for point in world.lines.route_points(self.line):
            if not isinstance(point, int):
                draw_waypoint(screen, session, point, colour)

    def start_adding_stops(self) -> None:
        self._session.tool = self._picker

    def drag_at(self, point: GroundPoint) -> RouteDrag | None:
        return RouteDrag.at(self._world, self.line, point) if self._is_own else None

    def on_key(self, event: pygame.Event) -> bool:
        finished = is_enter(event) and self._session.tool is self._picker
        if finished:
            self._session.tool = None
        return finished

    def close(self) -> None:
        super().close()
        self._session.put_down(self._picker)

    @property
    def _is_own(self) -> bool:
        return bool(self._world.lines.owner[self.line] == self._session.company)

    def _read(self) -> _Readings:
        world, known = self._world, self._world.cached(_readings)
        if self.line not in known or known[self.line].second != world.second:
            known[self.line] = _Readings(world, self.line)
        return known[self.line]

    def _tabs(self, readings: _Readings) -> list[Widget]:
        world, line = self._world, self.line
        panels: dict[str, Callable[[], list[Widget]]] = {
            "stops": partial(self._stops, readings),
            "chart": partial(self._chart, readings),
            "vehicles": self._vehicles,
        }
        if forecast := forecast_of(world, line):
            panels["battery"] = partial(charge_along, forecast)
        if self._is_own:
            panels["service"] = self._service
        shown = self._tab if self._tab in panels else "stops"
        buttons: list[Widget] = [
            Button(
                tr(_TABS[tab]),
                name=f"tab_{tab}",
                compact=True,
                grow=True,
                active=tab == shown,
                action=partial(self._show_tab, tab),
            )
            for tab in panels
        ]
        return [Row(buttons, gap=2), *panels[shown]()]

    def _show_tab(self, tab: str) -> None:
        self._tab, self.scroll, self.rows_given_up = tab, 0, 0

    def _stops(self, readings: _Readings) -> list[Widget]:
        session, route = self._session, route_of(self._world, self.line)

        def row(position: int) -> Widget:
            point, calls = route.points[position], readings.figures.calls
            here = [number for number, call in enumerate(calls) if call.stop == point]
            cells = []
            if here and point not in route.points[:position]:
                queue = sum(readings.queues[number] for number in here)
                cells = stop_list.stop_cells([calls[n] for n in here], queue, route.model.capacity)
            reorder = self._set_points if self._is_own else None
            remove = partial(self._remove, point) if self._is_own else None
            return stop_list.point_row(session, route.points, position, reorder, remove, cells)

        titles = stop_list.column_titles(len(route.points) > max(_ROWS - self.rows_given_up, 1))
        rows = [titles, *self.page_of(range(len(route.points)), row, _ROWS, gap=2)]
        if self._is_own:
            add = Button(
                tr("Add stops"), name="add_stops", compact=True, action=self._toggle_picker
            )
            add.active = session.tool is self._picker
            rows.append(Row([add, Label(tr(_DRAG_ADVICE), theme.QUIET, theme.SMALL)]))
            if runs_back_non_stop(route, lap_of(self._world, self.line)):
                rows += self._way_back(RerouteLine(self.line, out_and_back(route.points)))
        return rows

    def _way_back(self, mend: RerouteLine) -> list[Widget]:
        plan = self._session.plan(mend)
        cost = plan.cost if isinstance(plan, Plan) else 0
        return way_back_rows(WIDTH, partial(self._session.execute, mend), cost)

    def _chart(self, readings: _Readings) -> list[Widget]:
        if not readings.figures.calls:
            return [Label(tr("Nothing is running."), theme.QUIET)]
        readings.chart = readings.chart or time_distance.TimeDistanceChart(
            self._world, self.line, readings.figures, _CHART_HEIGHT, name="time_distance"
        )
        readings.chart.height = _CHART_HEIGHT - _ROW_HEIGHT * self.rows_given_up
        keys = legend(
            (tr("a vehicle"), tr("held up")), (time_distance.RUNNING, time_distance.DELAYED)
        )
        export = export_button(self._session, partial(export_calls, self._world, [self.line]))
        return [readings.chart, Row([keys, Widget(grow=True), export])]

    def _vehicles(self) -> list[Widget]:
        session, ids = self._session, self._world.vehicles.of_line(self.line).tolist()
        rows = self.page_of(ids, partial(fleet.vehicle_row, session), _ROWS - 2, gap=2)
        if self._is_own:
            rows += fleet.replacement(session, self.line) + self._remedies.tram_rows()
        return rows

    def _service(self) -> list[Widget]:
        close = Button(
            tr("Close the line"), name="close_line", compact=True, action=self._ask_to_close
        )
        return self.page([*lever_rows(self._session, self.line), close], _ROWS)

    def _toggle_picker(self) -> None:
        self._session.tool = None if self._session.tool is self._picker else self._picker

    def _set_points(self, points: Iterable[RoutePoint]) -> None:
        self._session.execute(SetStops(self.line, tuple(points)))

    def _remove(self, point: RoutePoint) -> None:
        self._set_points(without(self._world, route_of(self._world, self.line), point).points)

    def _ask_to_close(self) -> None:
        def close_line() -> None:
            self._session.execute(CloseLine(self.line))
            self.close()

        text = tr("Close {line} and sell its vehicles?", line=self.title)
        self._session.desktop.open(Question(text, tr("Close line"), close_line))
