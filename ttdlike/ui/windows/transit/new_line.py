"""Drafting a line: click its stops, choose its vehicles, start it."""

from collections.abc import Sequence
from functools import partial

import pygame

from ttdlike.commands.command import Refusal
from ttdlike.commands.transit.lines import MAX_VEHICLES_PER_LINE, CreateLine
from ttdlike.content.models import Kind, Model
from ttdlike.content.prices import money_text
from ttdlike.queries.demand import commutes, trips_served
from ttdlike.ui.kit import theme
from ttdlike.ui.kit.widgets import Button, Column, Label, Row, Widget, labelled, stepper
from ttdlike.ui.kit.window import Window, is_enter
from ttdlike.ui.overlays.marks import outline_area
from ttdlike.ui.session import Session
from ttdlike.ui.tools.stop_picker import StopPicker
from ttdlike.ui.windows.transit.line import LineWindow, stop_rows
from ttdlike.ui.windows.transit.line_remedies import WIDTH
from ttdlike.ui.windows.transit.models import ModelDialog, summary
from ttdlike.world.availability import models_on_sale, usual_model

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

    def __init__(self, session: Session, stops: Sequence[int] = ()) -> None:
        self._session = session
        self._stops = list(stops)
        self._kind: Kind = "trolleybus"
        self._model: Model | None = None
        self._vehicles = 3
        self._counted: tuple[list[int], int] = [], 0
        self._picker = session.tool = StopPicker(self._add)
        if (covered := session.desktop.find(LineWindow)) and not covered.pinned:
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
        if model := self._chosen_model():
            road_type = session.world.road_types.named(model.listed_under)
            self.title = road_type.purchase_text or "New line"
            dialog = partial(ModelDialog, session, self._kind, partial(setattr, self, "_model"))
            text = f"{model.name}   (change\N{HORIZONTAL ELLIPSIS})"
            rows.append(
                Button(text, name="model", left=True, action=lambda: session.desktop.open(dialog()))
            )
            rows.append(Label(summary(model), theme.QUIET, theme.SMALL))
        less, more = partial(self._resize, -1), partial(self._resize, 1)
        rows.append(labelled("Vehicles", stepper("vehicles", str(self._vehicles), less, more)))
        rows += self.page(stop_rows(session, self.stops, partial(setattr, self, "_stops")), 8)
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

    def mark(self, screen: pygame.Surface) -> None:
        for tile in map(self._session.world.stops.tile, self.stops):
            outline_area(screen, self._session, tile, tile, theme.ACTIVE)

    def on_key(self, event: pygame.Event) -> bool:
        if is_enter(event):
            self._start()
        return is_enter(event)

    def close(self) -> None:
        super().close()
        self._session.put_down(self._picker)

    def _choose_kind(self, kind: Kind) -> None:
        self._kind, self._model, self._picker.goods = kind, None, kind == "lorry"

    def _chosen_model(self) -> Model | None:
        world = self._session.world
        on_sale = models_on_sale(world, self._kind)
        return self._model or (world.models[usual_model(world, on_sale)] if on_sale else None)

    def _prospects(self) -> Widget:
        stops = self.stops
        if self._counted[0] != stops:
            world = self._session.world
            self._counted = (
                stops,
                trips_served(world, commutes(world), list(map(world.stops.tile, stops))),
            )
        served = self._counted[1]
        if served < _COMMUTERS_PER_VEHICLE * self._vehicles:
            text = f"Only {served} commuters could use it. Make it longer."
            return Label(text, theme.ACTIVE, wrap=WIDTH, name="prospects")
        return Label(f"{served:,} commuters could use it.", theme.GOOD, name="prospects")

    def _command(self) -> CreateLine:
        return CreateLine(
            tuple(self.stops), self._kind, self._vehicles, self._model.key if self._model else None
        )

    def _start(self) -> None:
        if (plan := self._session.execute(self._command())) and plan.created:
            self.close()
            self._session.desktop.open(LineWindow(self._session, plan.created))

    def _add(self, stop: int) -> None:
        if self.stops[-1:] != [stop]:
            self._stops.append(stop)
            self.scroll = len(self._stops)

    def _resize(self, change: int) -> None:
        self._vehicles = min(max(self._vehicles + change, 1), MAX_VEHICLES_PER_LINE)
