"""The places where the company's vehicles lose most time, and the levers for each."""

from functools import partial

import pygame
from msgspec.structs import replace

from ttdlike.commands.command import Command, Plan, Refusal
from ttdlike.commands.roads.set_access import SetAccess
from ttdlike.commands.roads.set_junction import AXES, SetJunction
from ttdlike.content.prices import money_text
from ttdlike.geometry.edges import Tile, tiles_apart
from ttdlike.language import tr, translatable
from ttdlike.queries.lost_time import Bottleneck, bottlenecks, millis_by_node
from ttdlike.sim.roads.network import major_road
from ttdlike.ui import wording
from ttdlike.ui.kit import theme
from ttdlike.ui.kit.rows import link
from ttdlike.ui.kit.widgets import Action, Button, Label, Row, Widget
from ttdlike.ui.kit.window import Window
from ttdlike.ui.overlays.ghost import draw_plan
from ttdlike.ui.overlays.marks import is_on_screen, outline_area
from ttdlike.ui.session import Session
from ttdlike.ui.subjects import Subject
from ttdlike.ui.windows.transit.line_panels.cells import cell, minutes_text
from ttdlike.world.state.regulations import Major

_LISTED, _IN_SIGHT = 10, 5
_SECONDS_KEPT = 5
_FIGURE_WIDTH = 76
_SAME_PLACE_TILES = 2
_ZOOM = 1.0  # at which a whole queue shows, and its vehicles too
_QUEUE_FOR_STOP = translatable(
    "Vehicles queue here to call at {stop}. "
    "Run fewer or larger ones, or give lines their own stops."
)


class LostTimePanel:
    def __init__(self, session: Session, window: Window, width: int) -> None:
        self._session, self._window, self._width = session, window, width
        self._clicked: Bottleneck | None = None
        self._worked_out_for: object = None
        self._places: list[Bottleneck] = []
        self._total_seconds = 0
        self._offers: dict[str, Command] = {}  # by the name of the button

    def rows(self) -> list[Widget]:
        self._refresh()
        self._offers = {}
        if not (place := self._chosen()):
            return [Label(tr("None of your vehicles is held up."), theme.GOOD, name="no_lost_time")]
        total = tr(
            "Lost in about the last 8 minutes: {time}", time=minutes_text(self._total_seconds)
        )
        return [
            Label(total, size=theme.SMALL, name="lost_in_all"),
            *self._window.page_of(self._places, self._row, _IN_SIGHT, gap=3),
            *self._remedies(place),
        ]

    def mark(self, screen: pygame.Surface) -> None:
        """Number the places as in the list, and draw a ghost of the remedy under the pointer."""
        session, look, chosen = self._session, self._session.desktop.theme, self._chosen()
        for name, command in self._offers.items():
            if session.desktop.is_hovered(name) and isinstance(plan := session.plan(command), Plan):
                draw_plan(screen, session, plan)
                if isinstance(command, SetAccess):
                    outline_area(screen, session, command.start, command.end, theme.TEXT)
        for number, place in enumerate(self._places, 1):
            if is_on_screen(session, place.tile):
                text, ink, plate = str(number), theme.TEXT, theme.ALARM
                if place == chosen:
                    text = tr("{rank}: {time} lost", rank=number, time=minutes_text(place.seconds))
                    ink, plate = theme.EDGE, theme.ACTIVE
                u, v = session.view.camera.tile_centre(session.world.tiles, place.tile)
                session.desktop.board.put(look.text(text, ink), plate, midtop=(u, v + look.px(8)))

    def _refresh(self) -> None:
        world, company = self._session.world, self._session.company
        if (key := (company, world.second // _SECONDS_KEPT)) != self._worked_out_for:
            self._worked_out_for, self._places = key, bottlenecks(world, company, _LISTED)
            self._total_seconds = round(millis_by_node(world, company).sum() / 1000)

    def _chosen(self) -> Bottleneck | None:
        """The place that was clicked, whose head may have shifted since, or else the worst."""
        if (clicked := self._clicked) and self._places:
            nearest = min(self._places, key=lambda place: tiles_apart(place.tile, clicked.tile))
            if tiles_apart(nearest.tile, clicked.tile) <= _SAME_PLACE_TILES:
                return nearest
        return next(iter(self._places), None)

    def _row(self, place: Bottleneck) -> Widget:
        number = self._places.index(place) + 1
        title = f"{number}. {wording.location_title(self._session.world, place.tile)}"
        button = link(title, partial(self._go_to, place), f"bottleneck_{number}")
        button.active, button.tooltip = place == self._chosen(), title
        button.max_width = self._width - _FIGURE_WIDTH - 40
        share = tr(
            "{percent}% of all that is lost",
            percent=100 * place.seconds // max(self._total_seconds, 1),
        )
        return Row([button, cell(minutes_text(place.seconds), _FIGURE_WIDTH, hint=share)], gap=2)

    def _go_to(self, place: Bottleneck) -> None:
        session, self._clicked = self._session, place
        session.camera.zoom = _ZOOM
        session.look_at(place.tile)

    def _remedies(self, place: Bottleneck) -> list[Widget]:
        session, world = self._session, self._session.world
        if place.stop:
            advice = tr(_QUEUE_FOR_STOP, stop=world.stops.title(place.stop))
            show = session.opener(Subject("stop", place.stop))
            return [
                Label(advice, size=theme.SMALL, wrap=self._width),
                Button(tr("Open the stop"), name="remedy_stop", compact=True, action=show),
            ]
        buttons = self._junction_remedy(place) if place.is_junction else []
        lane = SetAccess(*place.stretch, "bus_lane", widen=True)
        closure = SetAccess(*place.stretch, "transit_only")
        if not self._is_closed(place.stretch):
            buttons += self._offer(place, "bus_lane", tr("Bus lane"), lane)
            buttons += self._offer(place, "transit_only", tr("Transit only"), closure)
        if place.is_junction:
            show = session.opener(Subject("junction", world.place_of(place.tile)))
            action = partial(self._act, place, show)
            buttons.append(Button(tr("Open the junction"), name="remedy_junction", action=action))
        for button in buttons:
            button.compact = button.grow = True
        if buttons:
            buttons[0].colour = theme.PRIMARY
        rows: list[Widget] = [Row([*buttons[n : n + 2]], gap=3) for n in range(0, len(buttons), 2)]
        if isinstance(refusal := session.plan(closure), Refusal):
            rows.append(Label(refusal.reason, theme.QUIET, theme.SMALL, self._width))
        return rows

    def _junction_remedy(self, place: Bottleneck) -> list[Button]:
        world, road = self._session.world, Major(1 + place.entry % 2)
        if (rules := world.tiles.regulation_at(place.tile)).transit_first:
            return []
        if rules.has_signals:
            first = replace(SetJunction.restating(place.tile, rules), transit_first=True)
            return self._offer(place, "transit_first", tr("Public transport first"), first)
        if major_road(world, place.tile) == road:
            return []
        priority = SetJunction(place.tile, "priority", AXES[road])
        return self._offer(place, "priority", tr("Give this road priority"), priority)

    def _is_closed(self, stretch: tuple[Tile, Tile]) -> bool:
        plan = self._session.plan(SetAccess(*stretch, "transit_only"))
        return isinstance(plan, Plan) and not plan.tiles

    def _offer(self, place: Bottleneck, kind: str, text: str, command: Command) -> list[Button]:
        """A button for a command, if it would change anything."""
        session, name = self._session, f"remedy_{kind}"
        if not isinstance(plan := session.plan(command), Plan) or not plan.tiles:
            return []
        self._offers[name] = command
        action = partial(self._act, place, partial(session.execute, command, place.tile))
        text, hint = f"{text}: {money_text(plan.cost)}", "\n".join(plan.side_effects)
        return [Button(text, name=name, action=action, tooltip=hint)]

    def _act(self, place: Bottleneck, action: Action) -> None:
        self._go_to(place)
        action()
