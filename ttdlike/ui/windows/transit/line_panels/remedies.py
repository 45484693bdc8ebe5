"""The part of a line's window that tells what is wrong, and offers to put it right."""

from functools import partial
from typing import NamedTuple

import pygame

from ttdlike.commands.command import Command, Plan, Refusal
from ttdlike.commands.transit.wiring import ElectrifyLine, ReplaceTrams, WireLine
from ttdlike.content.prices import money_text
from ttdlike.language import english, tr, tr_as, translatable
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


class _Offer(NamedTuple):
    plain: str
    with_substation: str
    refused: str


_CONVERSION = _Offer(
    translatable("Make it a trolleybus line: {price}"),
    translatable("Make it a trolleybus line with a substation: {price}"),
    translatable("Make it a trolleybus line? {reason}"),
)
_MISSING = {
    "wire": _Offer(
        translatable("Add the missing wire for {price}"),
        translatable("Add the missing wire with a substation for {price}"),
        translatable("Add the missing wire? {reason}"),
    ),
    "track": _Offer(
        translatable("Add the missing track for {price}"),
        translatable("Add the missing track with a substation for {price}"),
        translatable("Add the missing track? {reason}"),
    ),
    english("usable road"): _Offer(
        translatable("Add the missing usable road for {price}"),
        translatable("Add the missing usable road with a substation for {price}"),
        translatable("Add the missing usable road? {reason}"),
    ),
}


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
            rows.append(self._offer(self._electrify, "electrify", _CONVERSION))
        return rows

    def tram_rows(self) -> list[Widget]:
        """Giving up trams is a choice of fleet and no remedy, so it is offered with the fleet."""
        if model_of(self._world, self._line).kind != "tram":
            return []
        return [self._offer(self._replace_trams, "replace_trams", _CONVERSION)]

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
            rows.append(Button(tr("Show me where"), name="show_gap", compact=True, action=show))
        for needed, tool, text in (
            (problem.needs_depot, "depot", tr("Build a depot")),
            (problem.needs_substation, "substation", tr("Build a substation")),
        ):
            if needed:
                build = partial(self._take_tool, tool)
                rows.append(Button(text, name=f"build_{tool}", colour=theme.PRIMARY, action=build))
        if problem.lack:
            rows.append(self._offer(self._wiring(), "wire_line", _MISSING[problem.lack]))
        return rows

    def _wiring(self) -> WireLine:
        """With its substation, unless only the wire can be built or afforded."""
        whole = WireLine(self._line, substation=True)
        return whole if isinstance(self._planned(whole), Plan) else WireLine(self._line)

    def _offer(self, command: Command, name: str, words: _Offer) -> Widget:
        if isinstance(plan := self._planned(command), Refusal):
            return Label(tr(words.refused, reason=plan.reason), theme.QUIET, theme.SMALL, WIDTH)
        act = partial(self._session.execute, command, next(iter(plan.tiles), None))
        feeds = any(edit.table is self._world.substations for edit in plan.rows)
        text = tr(words.with_substation if feeds else words.plain, price=money_text(plan.cost))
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
    return [
        tr(
            "{building} for building, and {fleet} to exchange the vehicles",
            building=money_text(building),
            fleet=fleet,
        )
    ]


def charge_along(forecast: Forecast) -> list[Widget]:
    lowest = min(forecast.percent)
    colours = [
        theme.ALARM if not percent else _CHARGING if charging else _DRAINING
        for percent, charging in zip(forecast.percent, forecast.charging, strict=True)
    ]
    tight = lowest < RESERVE_PERCENT
    text = (
        tr("The battery falls to {percent}%. That is tight", percent=lowest)
        if tight
        else tr("The battery falls to {percent}%", percent=lowest)
    )
    text = {0: tr("The battery runs flat"), 100: tr("The battery stays full")}.get(lowest, text)
    calls = [bool(hop.stop) for hop in forecast.hops]
    return [
        Label(text, theme.ACTIVE if tight else theme.QUIET, theme.SMALL, name="lowest_charge"),
        LevelChart(
            forecast.percent, colours, calls, name="charge", tooltip=tr("The ticks are stops")
        ),
        legend(
            (tr("charging"), tr("on battery"), tr_as("battery", "flat")),
            (_CHARGING, _DRAINING, theme.ALARM),
        ),
    ]
