"""Warnings that a line is jammed, overfull, empty, bunched or short of power, with remedies."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import pygame

from ttdlike.commands.command import Plan, Refusal
from ttdlike.commands.transit.lines import SetVehicles
from ttdlike.commands.transit.quotes import permitted_substation
from ttdlike.commands.transit.set_line import SetLine
from ttdlike.commands.transit.substations import BuildSubstation, amps_for
from ttdlike.content.prices import money_text
from ttdlike.geometry.edges import Tile
from ttdlike.language import tr
from ttdlike.queries.lines.performance import RECENT_MINUTES, Ailment, performance_of, worst_delay
from ttdlike.queries.lines.voltage import shortage_of
from ttdlike.queries.lines.whereabouts import in_depot
from ttdlike.sim.lines.calls import lap_of
from ttdlike.sim.lines.service import vehicles_wanted
from ttdlike.ui.kit import theme
from ttdlike.ui.kit.widgets import Action, Button, Column, Label, Row, Widget
from ttdlike.ui.overlays.ghost import draw_plan
from ttdlike.ui.overlays.map_views import LOST_TIME, VOLTAGE, MapLayer
from ttdlike.ui.session import Session
from ttdlike.ui.windows.map.road_toolbar import pick_up_named
from ttdlike.ui.windows.map.views import ViewsWindow
from ttdlike.ui.windows.transit.line_panels.delay_mark import DelayMark
from ttdlike.ui.windows.transit.line_panels.fresh_power import (
    ailments_shown,
    note_built,
    unmeasured_substation,
)
from ttdlike.ui.windows.transit.line_panels.levers import SERVICE_PERCENTS, service_level
from ttdlike.ui.windows.transit.line_panels.remedies import WIDTH
from ttdlike.ui.wording import demolition_warning, location_title
from ttdlike.world.clock import period_of_day
from ttdlike.world.lookup import model_of
from ttdlike.world.world import World

_WIDEST_TEXT = 240


class _Remedy(NamedTuple):
    text: str
    hint: str
    action: Action


def _sites(_: World) -> dict[tuple[int, Tile], BuildSubstation | None]:
    return {}


class Ailments:
    def __init__(
        self, session: Session, line: int, add_stops: Action, show_tab: Callable[[str], object]
    ) -> None:
        self._session, self._world, self._line = session, session.world, line
        self._add_stops, self._show_tab = add_stops, show_tab
        self._delay = DelayMark(session)

    def rows(self) -> dict[str, Widget]:
        """By what each is about."""
        rows = {each.value: self._row(each) for each in ailments_shown(self._world, self._line)}
        if built := unmeasured_substation(self._world, self._line):
            amps = self._world.substations.limit[built]
            text = tr(
                "Built a substation of {amps:,} A. Measuring\N{HORIZONTAL ELLIPSIS}", amps=amps
            )
            rows[Ailment.UNDERPOWERED.value] = Label(text, theme.GOOD, name="substation_built")
        return rows

    def mark(self, screen: pygame.Surface) -> None:
        """Draw a ghost of the substation that is on offer, and the delay that was asked for."""
        session = self._session
        self._delay.draw(screen)
        command = self._substation() if session.desktop.is_hovered("mend_underpowered") else None
        if command and isinstance(plan := session.plan(command), Plan):
            draw_plan(screen, session, plan)

    def _row(self, ailment: Ailment) -> Widget:
        name, done = ailment.name.lower(), performance_of(self._world, self._line)
        describe, remedy = {
            Ailment.JAMMED: (self._delay_text, self._show_the_delay),
            Ailment.OVERFULL: (
                lambda: tr(
                    "Overfull: {people:,} left behind in {minutes} min",
                    people=done.left_behind,
                    minutes=RECENT_MINUTES,
                ),
                self._more_room,
            ),
            Ailment.EMPTY: (
                lambda: tr("Empty: {percent}% full at most", percent=done.peak_load_percent),
                self._less_room,
            ),
            Ailment.BUNCHED: (
                lambda: tr("Bunched: gaps vary by {seconds} s", seconds=done.gap_spread_seconds),
                self._even_out,
            ),
            Ailment.UNDERPOWERED: (self._shortage_text, self._more_power),
        }[ailment]
        text, hint, action = remedy()
        warning = describe()
        label = Label(warning, theme.BAD, name=name, grow=True, max_width=_WIDEST_TEXT)
        button = Button(text, name=f"mend_{name}", compact=True, colour=theme.PRIMARY)
        label.tooltip, button.tooltip, button.action = warning, hint, action
        if ailment is Ailment.JAMMED:
            view = self._view_button(
                LOST_TIME, tr("Map where your vehicles are held up, with remedies")
            )
        elif ailment is Ailment.UNDERPOWERED:
            view = self._view_button(VOLTAGE, tr("Map where the voltage has been lowest"))
        else:
            return Row([label, button])
        # Beside two buttons, there would be no room for the stop's name.
        label.max_width, button.grow = WIDTH, True
        rows: list[Widget] = [label, Row([button, view])]
        if ailment is Ailment.UNDERPOWERED and (catch := self._substation_catch()):
            rows.append(Label(catch, theme.ACTIVE, theme.SMALL, WIDTH, name="catch"))
        return Column(rows, gap=2)

    def _substation_catch(self) -> str:
        """What the substation on offer would demolish, or why it cannot be built."""
        if not (command := self._substation()):
            return ""
        plan = self._session.plan(command)
        return plan.reason if isinstance(plan, Refusal) else demolition_warning(plan.demolished)

    def _view_button(self, layer: MapLayer, hint: str) -> Button:
        def show() -> None:
            self._session.desktop.open(ViewsWindow(self._session))
            self._session.layer = layer
            self._delay.keep_in_sight()

        name = f"show_{layer.name}"
        return Button(
            tr(layer.title), name=name, compact=True, grow=True, action=show, tooltip=hint
        )

    def _shortage_text(self) -> str:
        if not (shortage := shortage_of(self._world, self._line)):
            return tr("Short of power: it is recovering")
        if shortage.has_tripped:
            return tr("Short of power: a substation has tripped")
        return tr(
            "Short of power: {volts} V. {place}",
            volts=shortage.volts,
            place=location_title(self._world, shortage.tile),
        )

    def _substation(self) -> BuildSubstation | None:
        world, line = self._world, self._line
        if not (shortage := shortage_of(world, line)):
            return None
        if (key := (line, shortage.tile)) not in (known := world.cached(_sites)):
            route = [hop.lane.tile for hop in lap_of(world, line).hops]
            amps = amps_for(world, model_of(world, line), len(world.vehicles.of_line(line)) // 2)
            known[key] = permitted_substation(
                Plan(world, self._session.company), route, key[1], amps
            )
        return known[key]

    def _more_power(self) -> _Remedy:
        session, command = self._session, self._substation()
        if not command or not isinstance(plan := session.plan(command), Plan):
            take_tool = partial(pick_up_named, session, "substation")
            return _Remedy(
                tr("Build a substation"), tr("Put it where the voltage is lowest"), take_tool
            )

        def build() -> None:
            session.look_at(command.at)
            if (built := session.execute(command, command.at)) and built.created:
                note_built(self._world, built.created)

        hint = ". ".join(
            [
                tr("Of {amps:,} A, by the line's weakest place", amps=command.amps),
                *plan.side_effects,
            ]
        )
        return _Remedy(tr("Build a substation: {price}", price=money_text(plan.cost)), hint, build)

    def _delay_text(self) -> str:
        if not (delay := worst_delay(self._world, self._line)):
            return tr("Jammed: it is clearing")
        if not delay.stop:
            return tr("Jammed: one has stood for {seconds} s", seconds=delay.seconds)
        return tr(
            "Jammed: {seconds} s lost before {stop}",
            seconds=delay.seconds,
            stop=self._world.stops.title(delay.stop),
        )

    def _show_the_delay(self) -> _Remedy:
        def show() -> None:
            self._show_tab("chart")
            if delay := worst_delay(self._world, self._line):
                self._delay.show(delay)

        return _Remedy(tr("Show the delay"), tr("Go to where the line loses most time"), show)

    def _more_room(self) -> _Remedy:
        world, line, execute = self._world, self._line, self._session.execute
        parked, size = in_depot(world, line), len(world.vehicles.of_line(line))
        if parked.resting:
            run_all = partial(execute, service_level(line, period_of_day(world), 100))
            return _Remedy(
                tr("Run them all"), tr("Send out the resting vehicles at this hour"), run_all
            )
        if parked.without_room:
            hint = tr("The route has no room for more vehicles, so try larger ones")
            return _Remedy(tr("See the vehicles"), hint, partial(self._show_tab, "vehicles"))
        text = tr("Buy one: {price}", price=money_text(model_of(world, line).price))
        hint = tr("It takes a few minutes to show in the figures")
        return _Remedy(text, hint, partial(execute, SetVehicles(line, size + 1)))

    def _less_room(self) -> _Remedy:
        world, line, period = self._world, self._line, period_of_day(self._world)
        size, running = len(world.vehicles.of_line(line)), vehicles_wanted(world).item(line)
        # Nobody waits for a line that is left with a single vehicle.
        fewer = [each for each in SERVICE_PERCENTS if 2 <= -(-size * each // 100) < running]
        if not fewer:
            return _Remedy(
                tr("Add stops"), tr("Take the line to where people are"), self._add_stops
            )
        lower = partial(self._session.execute, service_level(line, period, fewer[-1]))
        return _Remedy(
            tr("Run fewer"),
            tr("Run {percent}% of the vehicles at this hour", percent=fewer[-1]),
            lower,
        )

    def _even_out(self) -> _Remedy:
        if self._world.lines.even_spacing[self._line]:
            return self._show_the_delay()
        hold = partial(self._session.execute, SetLine(self._line, even_spacing=True))
        return _Remedy(tr("Space them evenly"), tr("Hold early vehicles at their stops"), hold)
