"""The part of a line's window that tells what is wrong, and offers to put it right."""

from functools import partial

import pygame

from ttdlike.commands.command import Command, Plan, Refusal
from ttdlike.commands.transit.wiring import ElectrifyLine, ReplaceTrams, WireLine
from ttdlike.content.prices import money_text
from ttdlike.queries.lines.health import RESERVE_PERCENT, forecast_of, problem_of
from ttdlike.sim.electric.batteries import Forecast
from ttdlike.sim.lines.problems import Problem
from ttdlike.ui.kit import theme
from ttdlike.ui.kit.charts import LevelChart, legend
from ttdlike.ui.kit.widgets import Button, Column, Label, Widget
from ttdlike.ui.overlays.ghost import draw_plan
from ttdlike.ui.session import Session
from ttdlike.ui.windows.map.road_toolbar import pick_up_named
from ttdlike.ui.wording import demolition_warning
from ttdlike.world.clock import month_number
from ttdlike.world.lookup import model_of
from ttdlike.world.world import World

WIDTH = 400
_CHARGING, _DRAINING = (120, 200, 255), theme.ACTIVE


def _plans(_: World) -> dict[tuple[Command, int], Plan]:
    return {}


class Remedies:
    def __init__(self, session: Session, line: int) -> None:
        self._session, self._world, self._line = session, session.world, line
        self._electrify = ElectrifyLine(line, substation=True)
        self._replace_trams = ReplaceTrams(line, substation=True)

    def rows(self) -> list[Widget]:
        world, line = self._world, self._line
        rows = self._for_problem(problem) if (problem := problem_of(world, line)) else []
        if problem and (forecast := forecast_of(world, line)):
            rows += charge_along(forecast)
        if model_of(world, line).kind == "bus" and not problem:
            rows.append(self._offer(self._electrify, "electrify", "Make it a trolleybus line{}:"))
        return rows

    def tram_rows(self) -> list[Widget]:
        """Giving up trams is a choice of fleet and no remedy, so it is offered with the fleet."""
        if model_of(self._world, self._line).kind != "tram":
            return []
        return [self._offer(self._replace_trams, "replace_trams", "Make it a trolleybus line{}:")]

    def mark(self, screen: pygame.Surface) -> None:
        """Draw a ghost of the wire that is on offer."""
        session, problem = self._session, problem_of(self._world, self._line)
        command: Command | None = self._wiring() if problem and problem.lack else None
        if session.desktop.is_hovered("electrify"):
            command = self._electrify
        elif session.desktop.is_hovered("replace_trams"):
            command = self._replace_trams
        if command and isinstance(plan := self._planned(command), Plan):
            draw_plan(screen, session, plan)

    def _for_problem(self, problem: Problem) -> list[Widget]:
        session = self._session
        show = partial(session.look_at, problem.tiles[0]) if problem.tiles else None
        rows: list[Widget] = [
            Label(problem.shown, theme.BAD, wrap=WIDTH, name="problem", action=show)
        ]
        if show:
            rows.append(Button("Show me where", name="show_gap", compact=True, action=show))
        for needed, tool in (
            (problem.needs_depot, "depot"),
            (problem.needs_substation, "substation"),
        ):
            if needed:
                build = partial(self._take_tool, tool)
                rows.append(
                    Button(
                        f"Build a {tool}", name=f"build_{tool}", colour=theme.PRIMARY, action=build
                    )
                )
        if problem.lack:
            text = f"Add the missing {problem.lack}{{}} for"
            rows.append(self._offer(self._wiring(), "wire_line", text))
        return rows

    def _wiring(self) -> WireLine:
        """With its substation, unless only the wire can be built or afforded."""
        whole = WireLine(self._line, substation=True)
        return whole if isinstance(self._planned(whole), Plan) else WireLine(self._line)

    def _offer(self, command: Command, name: str, text: str) -> Widget:
        """`text` has a place for the mention of a substation."""
        if isinstance(plan := self._planned(command), Refusal):
            refused = text.partition("{}")[0]
            return Label(f"{refused}? {plan.reason}", theme.QUIET, theme.SMALL, WIDTH)
        act = partial(self._session.execute, command, next(iter(plan.tiles), None))
        feeds = any(edit.table is self._world.substations for edit in plan.rows)
        text = f"{text.format(' with a substation' * feeds)} {money_text(plan.cost)}"
        button = Button(text, name=name, colour=theme.PRIMARY, action=act)
        button.tooltip = ". ".join([*_shares(plan), *plan.side_effects])
        if warning := demolition_warning(plan.demolished):
            return Column([button, Label(warning, theme.ACTIVE, theme.SMALL, WIDTH, name="catch")])
        return button

    def _planned(self, command: Command) -> Plan | Refusal:
        """Wiring a long line is slow to plan, so its price is kept until an edit or a new month."""
        known, key = self._world.cached(_plans), (command, month_number(self._world))
        if key not in known:
            if isinstance(plan := self._session.plan(command), Refusal):
                return plan
            known[key] = plan
        return known[key].unaffordable() or known[key]

    def _take_tool(self, name: str) -> None:
        own_type = self._world.road_types.find(model_of(self._world, self._line).road_type)
        self._session.road_type = self._session.road_type if own_type is None else own_type
        pick_up_named(self._session, name)


def _shares(plan: Plan) -> list[str]:
    if not (building := plan.spent_on_building):
        return []
    fleet = money_text(plan.cost - building)
    return [f"{money_text(building)} for building, and {fleet} to exchange the vehicles"]


def charge_along(forecast: Forecast) -> list[Widget]:
    lowest = min(forecast.percent)
    colours = [
        theme.ALARM if not percent else _CHARGING if charging else _DRAINING
        for percent, charging in zip(forecast.percent, forecast.charging, strict=True)
    ]
    tight = lowest < RESERVE_PERCENT
    text = (
        f"The battery falls to {lowest}%" + ". That is tight" * tight
        if lowest
        else "The battery runs flat"
    )
    calls = [bool(hop.stop) for hop in forecast.hops]
    return [
        Label(text, theme.ACTIVE if tight else theme.QUIET, theme.SMALL, name="lowest_charge"),
        LevelChart(forecast.percent, colours, calls, name="charge", tooltip="The ticks are stops"),
        legend(("charging", "on battery", "flat"), (_CHARGING, _DRAINING, theme.ALARM)),
    ]
