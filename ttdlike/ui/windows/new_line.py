"""Drafting a line: click its stops, choose its vehicles, start it."""

from functools import partial

import pygame

from ttdlike.commands.command import Refusal
from ttdlike.commands.lines import MAX_VEHICLES_PER_LINE, CreateLine
from ttdlike.content.models import Kind, Model
from ttdlike.content.prices import money_text
from ttdlike.sim.journeys import commuters_served
from ttdlike.ui.kit import theme
from ttdlike.ui.kit.desktop import Window, is_enter
from ttdlike.ui.kit.widgets import Button, Column, Label, Row, Widget, labelled, stepper
from ttdlike.ui.session import Session
from ttdlike.ui.stop_picker import StopPicker
from ttdlike.ui.windows.line import WIDTH, LineWindow, stop_rows
from ttdlike.world.availability import models_on_sale

_KINDS: dict[Kind, str] = {
    "trolleybus": "Trolleybus",
    "bus": "Bus",
    "tram": "Tram",
    "lorry": "Lorry",
}
# About what it takes to cover a vehicle's running costs twice over.
_COMMUTERS_PER_VEHICLE = 80


class NewLineWindow(Window):
    home = (1.0, 0.0)
    title = "New line"

    def __init__(self, session: Session) -> None:
        self._session = session
        self._stops: list[int] = []
        self._kind: Kind = "trolleybus"
        self._vehicles = 3
        self._counted: tuple[list[int], int] = [], 0
        self._picker = session.tool = StopPicker(self._add)
        if covered := session.desktop.find(LineWindow):
            covered.close()

    @property
    def stops(self) -> list[int]:
        """Less any that have been demolished meanwhile."""
        return [stop for stop in self._stops if self._session.world.stops.owner[stop]]

    def content(self) -> Widget:
        session = self._session
        plan = session.plan(self._command())
        kinds: list[Widget] = [
            Button(
                title,
                name=kind,
                grow=True,
                active=kind == self._kind,
                action=partial(self._choose_kind, kind),
            )
            for kind, title in _KINDS.items()
        ]
        rows: list[Widget] = [Row(kinds)]
        if on_sale := models_on_sale(session.world, self._kind):
            home = session.world.road_types.named(session.world.models[on_sale[-1]].road_type)
            self.title = home.purchase_text or "New line"
            rows.append(
                Label(_summary(session.world.models[on_sale[-1]]), theme.QUIET, theme.SMALL)
            )
        less, more = partial(self._resize, -1), partial(self._resize, 1)
        rows.append(labelled("Vehicles", stepper("vehicles", str(self._vehicles), less, more)))
        rows += self.page(stop_rows(session, self.stops, self._remove), 8)
        if session.tool is not self._picker:
            resume = partial(setattr, session, "tool", self._picker)
            rows.append(Button("Add stops", name="add_stops", action=resume))
        if len(set(self.stops)) < 2:
            advice = (
                "Click along the streets to place stops. A line pays best if it crosses "
                "the town, with a stop every block or two."
            )
            rows.append(Label(advice, theme.ACTIVE, wrap=WIDTH))
        elif isinstance(plan, Refusal):
            rows.append(Label(plan.reason, theme.BAD, wrap=WIDTH))
        else:
            rows += [] if self._kind == "lorry" else [self._prospects()]
            text = f"Start the line for {money_text(plan.cost)} (Enter)"
            rows.append(Button(text, name="start_line", colour=theme.PRIMARY, action=self._start))
        return Column(rows, width=WIDTH)

    def on_key(self, event: pygame.Event) -> bool:
        if is_enter(event):
            self._start()
        return is_enter(event)

    def close(self) -> None:
        super().close()
        if self._session.tool is self._picker:
            self._session.tool = None

    def _choose_kind(self, kind: Kind) -> None:
        self._kind, self._picker.goods = kind, kind == "lorry"

    def _prospects(self) -> Widget:
        stops = self.stops
        if self._counted[0] != stops:
            self._counted = stops, commuters_served(self._session.world, stops)
        served = self._counted[1]
        if served < _COMMUTERS_PER_VEHICLE * self._vehicles:
            text = f"Only {served} commuters could use it. Make it longer."
            return Label(text, theme.ACTIVE, wrap=WIDTH, name="prospects")
        return Label(f"{served:,} commuters could use it.", theme.GOOD, name="prospects")

    def _command(self) -> CreateLine:
        return CreateLine(tuple(self.stops), self._kind, self._vehicles)

    def _start(self) -> None:
        if (plan := self._session.execute(self._command())) and plan.created:
            self.close()
            self._session.desktop.open(LineWindow(self._session, plan.created))

    def _add(self, stop: int) -> None:
        if self.stops[-1:] != [stop]:
            self._stops.append(stop)
            self.scroll = len(self._stops)

    def _remove(self, position: int) -> None:
        self._stops = self.stops
        del self._stops[position]

    def _resize(self, change: int) -> None:
        self._vehicles = min(max(self._vehicles + change, 1), MAX_VEHICLES_PER_LINE)


def _summary(model: Model) -> str:
    cargo = "crates" if model.kind == "lorry" else "people"
    return (
        f"{model.name}: {model.capacity} {cargo}, {model.speed_kmh} km/h\n"
        f"{money_text(model.price)} each, {money_text(model.monthly_cost)} a month to run"
    )
