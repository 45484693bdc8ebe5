"""Drafting a line: click its stops, choose its vehicles, start it."""

from collections.abc import Sequence
from functools import partial

import pygame

from ttdlike.commands.command import Plan, Refusal
from ttdlike.commands.transit.lines import MAX_VEHICLES_PER_LINE, CreateLine
from ttdlike.commands.transit.quotes import Quote
from ttdlike.content.models import Kind, Model, kind_name
from ttdlike.content.prices import money_text
from ttdlike.geometry.edges import Tile
from ttdlike.language import tr, tr_as, translatable
from ttdlike.queries.lines.riders import Riders
from ttdlike.queries.lines.waypoints import Route
from ttdlike.ui.kit import theme
from ttdlike.ui.kit.rows import labelled, stepper
from ttdlike.ui.kit.widgets import Button, Column, Label, Row, Widget
from ttdlike.ui.kit.window import Window, is_enter
from ttdlike.ui.overlays.ghost import draw_plan
from ttdlike.ui.overlays.marks import draw_route, outline_area
from ttdlike.ui.session import Session
from ttdlike.ui.tools.route_drag import draw_waypoint
from ttdlike.ui.tools.stop_picker import StopPicker
from ttdlike.ui.windows.transit.line import LineWindow
from ttdlike.ui.windows.transit.line_panels.cells import figure, minutes_text
from ttdlike.ui.windows.transit.line_panels.proposal import Proposal, Wish, equip, proposal_for
from ttdlike.ui.windows.transit.line_panels.prospects import prospects_label
from ttdlike.ui.windows.transit.line_panels.stop_list import point_row
from ttdlike.ui.windows.transit.line_panels.way_back import way_back_rows
from ttdlike.ui.windows.transit.models import ModelDialog, summary
from ttdlike.ui.wording import demolition_warning
from ttdlike.world.availability import models_on_sale, usual_model
from ttdlike.world.state.transport import RoutePoint

_KINDS: dict[Kind, str] = {
    "trolleybus": translatable("Trolleybus"),
    "bus": translatable("Bus"),
    "tram": translatable("Tram"),
    "lorry": translatable("Lorry"),
}
_WIDTH, _ROWS = 300, 8


class NewLineWindow(Window):
    home = (1.0, 0.0)
    title = translatable("New line")

    def __init__(self, session: Session, stops: Sequence[int] = ()) -> None:
        self._session = session
        self._stops = list(stops)
        self._model: Model | None = None
        self._vehicles = 3
        self._via: list[Tile] = []
        self._riders: Riders | None = None
        self._picker = session.tool = StopPicker(self._add, self._add_waypoint)
        self._choose_kind(next(filter(self._is_allowed, _KINDS)))
        if (covered := session.desktop.find(LineWindow)) and not covered.pinned:
            covered.close()

    @property
    def stops(self) -> list[int]:
        """The stops that were picked, less any that have been demolished meanwhile."""
        return [stop for stop in self._stops if self._session.world.stops.owner[stop]]

    def content(self) -> Widget:
        session = self._session
        rows: list[Widget] = [Row(list(map(self._kind_button, _KINDS)))]
        if model := self._chosen_model():
            road_type = session.world.road_types.named(model.listed_under)
            self.title = tr(road_type.purchase_text) or tr("New line")
            dialog = partial(ModelDialog, session, self._kind, partial(setattr, self, "_model"))
            text = tr("{model}   (change\N{HORIZONTAL ELLIPSIS})", model=tr(model.name))
            rows.append(
                Button(text, name="model", left=True, action=lambda: session.desktop.open(dialog()))
            )
            rows.append(Label(summary(self._session.world, model), theme.QUIET, theme.SMALL))
        less, more = partial(self._resize, -1), partial(self._resize, 1)
        rows.append(labelled(tr("Vehicles"), stepper("vehicles", str(self._vehicles), less, more)))
        rows += self.page_of(range(len(self.stops) + len(self._via)), self._point_row, _ROWS, gap=2)
        if session.tool is not self._picker:
            resume = partial(setattr, session, "tool", self._picker)
            rows.append(Button(tr("Add stops"), name="add_stops", action=resume))
        if len(set(self.stops)) < 2:
            advice = tr(
                "Click along the streets to place stops. A line pays best if it crosses the town, "
                "with a stop every block or two."
            )
            return Column([*rows, Label(advice, theme.ACTIVE, wrap=_WIDTH)], width=_WIDTH)
        proposal, plan = self._proposal(), session.plan(self._command())
        if proposal and proposal.draft.loop:
            rows += self._prospects(proposal)
            if proposal.is_one_way:
                rows += way_back_rows(_WIDTH, lambda: self._stops.extend(self.stops[-2:0:-1]))
        if isinstance(plan, Refusal):
            rows.append(Label(plan.reason, theme.BAD, wrap=_WIDTH))
        else:
            whole_price = self._whole_price(proposal.quote) if proposal else []
            # A line that lacks wire or a depot would not start, so the button must not say so.
            price = money_text(plan.cost)
            text = (
                tr("Only the vehicles for {price}", price=price)
                if whole_price
                else tr("Start the line for {price} (Enter)", price=price)
            )
            start = Button(text, name="start_line")
            start.colour, start.action = theme.BUTTON if whole_price else theme.PRIMARY, self._start
            rows += [*whole_price, start]
        return Column(rows, width=_WIDTH, gap=5)

    @property
    def is_busy(self) -> bool:
        proposal = self._proposal()
        return proposal is not None and (proposal.is_counting or proposal.riders != self._riders)

    def mark(self, screen: pygame.Surface) -> None:
        session = self._session
        if proposal := self._proposal():
            proposal.count_on()
            if proposal.draft.loop:
                draw_route(screen, session, proposal.draft.loop, theme.TEXT)
            if isinstance(quote := proposal.quote, Quote) and session.desktop.is_hovered(
                "build_all"
            ):
                if quote.build_depot and isinstance(plan := session.plan(quote.build_depot), Plan):
                    draw_plan(screen, session, plan)
                if substation := quote.build_substation:
                    outline_area(screen, session, substation.at, substation.at, theme.GOOD)
        for tile in map(session.world.stops.tile, self.stops):
            outline_area(screen, session, tile, tile, theme.ACTIVE)
        for tile in self._via:
            draw_waypoint(screen, session, tile, theme.ACTIVE)

    def on_key(self, event: pygame.Event) -> bool:
        if is_enter(event):
            self._do_the_highlighted()
        return is_enter(event)

    def _do_the_highlighted(self) -> None:
        quote = proposal.quote if (proposal := self._proposal()) else None
        if isinstance(quote, Refusal):
            self._session.messages.notify(quote.reason, theme.ALARM)
        elif not quote or not quote.extras:
            self._start()
        elif self._can_afford(quote):
            self._start(quote)
        else:
            self._session.messages.notify(tr("You cannot afford it all yet."), theme.ALARM)

    def _can_afford(self, quote: Quote) -> bool:
        world = self._session.world
        money: int = world.companies.money.item(self._session.company)
        return world.setup.sandbox or quote.vehicles + quote.extras <= money

    def close(self) -> None:
        super().close()
        self._session.put_down(self._picker)

    def _kind_button(self, kind: Kind) -> Widget:
        button = Button(tr(_KINDS[kind]), name=kind, grow=True, active=kind == self._kind)
        if self._is_allowed(kind):
            button.action = partial(self._choose_kind, kind)
        else:
            button.tooltip = tr("This town wants no {kind} lines.", kind=kind_name(kind))
        return button

    def _is_allowed(self, kind: Kind) -> bool:
        return not (scenario := self._session.world.scenario) or scenario.allows(kind)

    def _choose_kind(self, kind: Kind) -> None:
        self._kind, self._model, self._picker.goods = kind, None, kind == "lorry"

    def _chosen_model(self) -> Model | None:
        world = self._session.world
        on_sale = models_on_sale(world, self._kind)
        return self._model or (world.models[usual_model(world, on_sale)] if on_sale else None)

    def _proposal(self) -> Proposal | None:
        session, model, stops = self._session, self._chosen_model(), tuple(self.stops)
        if not model or len(set(stops)) < 2:
            return None
        wish = Wish(Route(session.company, model, stops), tuple(self._via), self._vehicles)
        return proposal_for(session.world, wish)

    def _point_row(self, position: int) -> Widget:
        """The waypoints come last, since each finds its own place among the stops."""
        points: list[RoutePoint] = [*self.stops, *self._via]
        remove = partial(self._keep, points[:position] + points[position + 1 :])
        reorder = self._keep if position < len(self.stops) else None
        return point_row(self._session, points, position, reorder, remove)

    def _keep(self, points: list[RoutePoint]) -> None:
        self._stops = [point for point in points if isinstance(point, int)]
        self._via = [point for point in points if not isinstance(point, int)]

    def _prospects(self, proposal: Proposal) -> list[Widget]:
        lap, hint = proposal.lap_seconds, tr("On empty roads, with its stops")
        figures = [
            figure("lap", minutes_text(lap), tr("lap"), hint, theme.TEXT),
            figure(
                "gap",
                minutes_text(lap / self._vehicles),
                tr_as("between vehicles", "gap"),
                hint,
                theme.TEXT,
            ),
        ]
        # The last count stays up while the next is made, so that the window keeps still.
        self._riders = self._riders if proposal.is_counting else proposal.riders
        if self._kind == "lorry":
            return [Row(figures, gap=4)]
        return [Row(figures, gap=4), prospects_label(self._riders, self._vehicles, _WIDTH)]

    def _whole_price(self, quote: Quote | Refusal) -> list[Widget]:
        if isinstance(quote, Refusal):
            return [Label(quote.reason, theme.BAD, wrap=_WIDTH, name="obstacle")]
        if not quote.extras:
            return []
        total = money_text(quote.vehicles + quote.extras)
        way = translatable("track {cost}") if self._kind == "tram" else translatable("wire {cost}")
        parts = {
            translatable("Vehicles {cost}"): quote.vehicles,
            way: quote.wire,
            translatable("depot {cost}"): quote.depot,
            translatable("substation {cost}"): quote.substation,
        }
        text = ", ".join(tr(part, cost=money_text(cost)) for part, cost in parts.items() if cost)
        button = Button(tr("Build it all for about {price}", price=total), name="build_all")
        button.colour, button.tooltip = theme.PRIMARY, tr("You cannot afford it all yet.")
        if self._can_afford(quote):
            button.text = tr("Build it all for about {price} (Enter)", price=total)
            button.action = partial(self._start, quote)
            button.tooltip = tr("Start the line, and build the rest on sites chosen for you")
        rows: list[Widget] = [Label(text, theme.QUIET, theme.SMALL, _WIDTH, name="whole_price")]
        if warning := demolition_warning(quote.demolished):
            rows.append(Label(warning, theme.ACTIVE, theme.SMALL, _WIDTH, name="catch"))
        return [*rows, button]

    def _command(self) -> CreateLine:
        points = proposal.route.points if (proposal := self._proposal()) else tuple(self.stops)
        return CreateLine(
            points, self._kind, self._vehicles, self._model.key if self._model else None
        )

    def _start(self, with_extras: Quote | None = None) -> None:
        if (plan := self._session.execute(self._command())) and plan.created:
            if with_extras:
                equip(self._session, plan.created, with_extras)
            self.close()
            self._session.desktop.open(LineWindow(self._session, plan.created))

    def _add_waypoint(self, tile: Tile) -> None:
        if tile not in self._via:
            self._via.append(tile)
            self.scroll = len(self._stops) + len(self._via)

    def _add(self, stop: int) -> None:
        if self.stops[-1:] != [stop]:
            self._stops.append(stop)
            self.scroll = len(self._stops)

    def _resize(self, change: int) -> None:
        self._vehicles = min(max(self._vehicles + change, 1), MAX_VEHICLES_PER_LINE)
