"""One line: how it is doing, what stops it from running, and the remedy."""

from collections.abc import Callable
from functools import partial
from itertools import pairwise, starmap

import pygame

from ttdlike.arrays import Ints
from ttdlike.commands.command import Refusal
from ttdlike.commands.transit.lines import (
    CloseLine,
    ReplaceVehicles,
    SetAutoreplace,
    SetStops,
    SetVehicles,
)
from ttdlike.content.models import Model
from ttdlike.content.prices import money_text
from ttdlike.geometry.edges import tiles_apart
from ttdlike.render.raster.colours import colour_of
from ttdlike.sim.lines.circuits import Circuit, circuit_of
from ttdlike.sim.lines.service import room_on
from ttdlike.sim.transit.stops import waiting_at_stops
from ttdlike.ui.kit import theme
from ttdlike.ui.kit.charts import meter
from ttdlike.ui.kit.widgets import (
    Button,
    Column,
    Label,
    Row,
    Widget,
    labelled,
    link,
    shortened,
    stepper,
    switch,
)
from ttdlike.ui.kit.window import Window, is_enter
from ttdlike.ui.session import Session
from ttdlike.ui.subjects import Subject
from ttdlike.ui.tools.stop_picker import StopPicker
from ttdlike.ui.windows.details import fact, money_label
from ttdlike.ui.windows.dialogs import Question
from ttdlike.ui.windows.transit.line_remedies import WIDTH, Remedies
from ttdlike.ui.windows.transit.models import ModelDialog
from ttdlike.world.lookup import model_of
from ttdlike.world.transport import REAR


class LineWindow(Window):
    home = (1.0, 0.0)

    def __init__(self, session: Session, line: int) -> None:
        self._session, self.line = session, line
        self._picker = StopPicker(self._add_stop, goods=self._model.kind == "lorry")
        self._remedies = Remedies(session, line)
        self.accent = colour_of(line)

    def content(self) -> Widget:
        session, world, line = self._session, self._session.world, self.line
        if not world.lines.owner[line]:
            self.close()  # The opening of the line has been undone.
            return Widget()
        self.title = f"Line {line}: {shortened(self._model.name, 20)}"
        fleet = world.vehicles.of_line(line)
        running = int((world.vehicles.path[fleet, REAR] != 0).sum())
        figures = [
            fact("On the road", running),
            *self._loads(fleet),
            labelled("Profit in the last year", money_label(int(world.lines.profits[line].sum()))),
        ]
        if (owner := world.lines.owner.item(line)) != session.company:
            whose = f"It belongs to company {owner}." if owner else "It has closed."
            return Column([Label(whose, theme.ACTIVE), *figures], width=WIDTH)
        less = partial(session.execute, SetVehicles(line, len(fleet) - 1)) if len(fleet) else None
        more = partial(session.execute, SetVehicles(line, len(fleet) + 1))
        price = f"Buy one for {money_text(self._model.price)}"

        found = circuit_of(world, line)
        rows = self._remedies.rows()
        if isinstance(found, Circuit) and (room := room_on(world, found, line)) < len(fleet):
            text = f"The route has room for {room} vehicles. The rest stay in the depot."
            rows.append(Label(text, theme.ACTIVE, wrap=WIDTH))
        picking = session.tool is self._picker
        pick = partial(setattr, session, "tool", None if picking else self._picker)
        return Column(
            [
                *rows,
                labelled("Vehicles", stepper("vehicles", str(len(fleet)), less, more, price)),
                *figures,
                *self._replacement(),
                *self.page(stop_rows(session, self._stops, self._set_stops), 6),
                Row(
                    [
                        Button(
                            "Add stops", name="add_stops", active=picking, action=pick, grow=True
                        ),
                        Button("Close line", name="close_line", action=self._ask_to_close),
                    ]
                ),
            ],
            width=WIDTH,
        )

    def mark(self, screen: pygame.Surface) -> None:
        session = self._session
        if session.world.lines.owner[self.line] == session.company:
            self._remedies.mark(screen)

    def start_adding_stops(self) -> None:
        self._session.tool = self._picker

    def on_key(self, event: pygame.Event) -> bool:
        finished = is_enter(event) and self._session.tool is self._picker
        if finished:
            self._session.tool = None
        return finished

    def close(self) -> None:
        super().close()
        self._session.put_down(self._picker)

    @property
    def _model(self) -> Model:
        return model_of(self._session.world, self.line)

    @property
    def _stops(self) -> list[int]:
        return self._session.world.lines.stop_list(self.line)

    def _loads(self, fleet: Ints) -> list[Widget]:
        vehicles, lines = self._session.world.vehicles, self._session.world.lines
        cargo, aboard, carried = "People", vehicles.load, lines.passengers
        if self._model.kind == "lorry":
            cargo, aboard, carried = "Crates", vehicles.crates, lines.crates
        load, room = int(aboard[fleet].sum()), len(fleet) * self._model.capacity
        return [
            labelled(f"{load:,} {cargo.lower()} aboard", meter(load, room)),
            fact(f"{cargo} carried", carried.item(self.line)),
        ]

    def _replacement(self) -> list[Widget]:
        session, world = self._session, self._session.world
        on = bool(world.lines.autoreplace[self.line])
        fleet = world.road_types.named(self._model.listed_under).replace_text or "Vehicles"
        hint = "One by one, each goes to the depot and is exchanged for the newest of its sort"
        toggle = partial(session.execute, SetAutoreplace(self.line, not on))
        dialog = partial(ModelDialog, session, self._model.kind, self._ask_to_replace)
        text = "Change model\N{HORIZONTAL ELLIPSIS}"
        return [
            switch(f"{fleet}: renew when worn", "autoreplace", on, toggle, hint),
            Button(
                text,
                name="replace_vehicles",
                compact=True,
                action=lambda: session.desktop.open(dialog()),
            ),
        ]

    def _ask_to_replace(self, model: Model) -> None:
        session, command = self._session, ReplaceVehicles(self.line, model.key)
        if isinstance(plan := session.plan(command), Refusal):
            session.messages.notify(plan.reason, theme.ALARM)
            return
        text = f"Exchange them all for the {model.name} now, for {money_text(plan.cost)}?"
        session.desktop.open(Question(text, "Exchange", partial(session.execute, command)))

    def _set_stops(self, stops: list[int]) -> None:
        self._session.execute(SetStops(self.line, tuple(stops)))

    def _add_stop(self, stop: int) -> None:
        """Put it wherever in the order it adds least distance."""
        stops, tile = self._stops, self._session.world.stops.tile
        orders = [[*stops[:at], stop, *stops[at:]] for at in range(len(stops), -1, -1)]
        if stop not in stops:
            self._set_stops(
                min(orders, key=lambda o: sum(starmap(tiles_apart, pairwise(map(tile, o)))))
            )

    def _ask_to_close(self) -> None:
        def close_line() -> None:
            self._session.execute(CloseLine(self.line))
            self.close()

        text = f"Close line {self.line} and sell its vehicles?"
        self._session.desktop.open(Question(text, "Close line", close_line))


def stop_rows(
    session: Session, stops: list[int], change: Callable[[list[int]], None]
) -> list[Widget]:
    waiting, rows = waiting_at_stops(session.world), list[Widget]()
    for position, stop in enumerate(stops):
        others, title = (
            stops[:position] + stops[position + 1 :],
            shortened(session.world.stops.title(stop), 20),
        )
        sooner = (
            partial(change, [*others[: position - 1], stop, *others[position - 1 :]])
            if position
            else None
        )
        earlier = Button("Up", name=f"earlier_stop_{position}", compact=True, action=sooner)
        remove = Button("\N{MULTIPLICATION SIGN}", name=f"remove_stop_{position}", compact=True)
        remove.action, remove.tooltip = partial(change, others), "Take this stop off the line"
        queue = Label(str(waiting[stop]), theme.QUIET, theme.SMALL, width=24, tooltip="Waiting")
        name = link(f"{position + 1}. {title}", partial(_go_to, session, stop))
        rows.append(Row([name, queue, earlier, remove], gap=3))
    return rows


def _go_to(session: Session, stop: int) -> None:
    session.look_at(session.world.stops.tile(stop))
    session.asked_for = Subject("stop", stop)
