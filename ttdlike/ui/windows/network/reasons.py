"""Why people do not ride: the reasons in order, their places on the map, and the remedies."""

from functools import partial

import numpy as np
import pygame

from ttdlike.content.travel import Way
from ttdlike.geometry.edges import tiles_apart
from ttdlike.language import number, tr, tr_count, translatable
from ttdlike.queries.heat_maps import NEIGHBOURHOOD_TILES
from ttdlike.queries.travel.reasons import Hotspot, places_of, ranked_reasons, worst_spots
from ttdlike.queries.travel.surveys import AbandonedTrips, TripSurvey
from ttdlike.queries.travel.trends import RECENT_MONTHS, Tally, latest_and_previous
from ttdlike.ui import wording
from ttdlike.ui.kit import theme
from ttdlike.ui.kit.charts import portion
from ttdlike.ui.kit.rows import link
from ttdlike.ui.kit.widgets import Button, Column, Label, Row, Widget
from ttdlike.ui.kit.window import Window
from ttdlike.ui.overlays.hotspots import draw_lights, label_spots
from ttdlike.ui.session import Session
from ttdlike.ui.windows.details import heading
from ttdlike.ui.windows.map.road_toolbar import RoadToolbar
from ttdlike.ui.windows.network.remedies import remedy_buttons
from ttdlike.world.clock import day_of
from ttdlike.world.state.people import Failure

_WIDTH, _FIGURE_WIDTH, _COUNT_WIDTH, _BAR_WIDTH = 350, 64, 46, 70
_SPOTS_LISTED, _SPOTS_IN_SIGHT = 8, 4
_MENDED_BELOW = 0.25
_CLOSEST_ZOOM = 1.0  # at which a neighbourhood still fits between the windows


class ReasonsWindow(Window):
    home = (0.0, 0.0)
    title = translatable("Why don't people ride?")

    def __init__(self, session: Session) -> None:
        self._session = session
        # Beside that window, this one would cover the places that it goes to.
        if (in_the_way := session.desktop.find(RoadToolbar)) and not in_the_way.pinned:
            in_the_way.close()
        self._reason = Failure.NONE
        self._clicked: Hotspot | None = None
        # The spots and lights are kept until the survey's answer or the chosen reason changes.
        self._worked_out_for: tuple[AbandonedTrips, Failure] | None = None
        self._spots: list[Hotspot] = []
        self._lights = np.zeros(0, int), np.zeros(0, int)

    def content(self) -> Widget:
        trips, rows = self._refresh(), self._trends()
        if ranked := ranked_reasons(trips):
            rows.append(heading(tr("Who gave up in the last day, and why")))
            rows += [self._reason_row(reason, count, ranked[0][1]) for reason, count in ranked]
        elif self._session.world.cached(TripSurvey).has_answer:
            rows.append(
                Label(tr("Nobody is left without a journey."), theme.GOOD, name="all_served")
            )
        else:
            rows.append(Label(tr("Asking people\N{HORIZONTAL ELLIPSIS}"), theme.QUIET))
        if mended := trips.count(Failure.NONE):
            text = tr("Mended: {trips:,} who gave up would now have a journey", trips=mended)
            rows.append(Label(text, theme.GOOD, theme.SMALL, name="mended"))
        if spot := self._chosen_spot():
            advice = wording.advice_for(self._session.world, self._reason)
            rows.append(Label(advice, size=theme.SMALL, wrap=_WIDTH))
            rows += self.page_of(self._spots, self._spot_row, _SPOTS_IN_SIGHT, gap=3)
            rows.append(remedy_buttons(self._session, spot, _WIDTH))
        return Column(rows, width=_WIDTH, gap=4)

    def mark(self, screen: pygame.Surface) -> None:
        self._refresh()
        if spot := self._chosen_spot():
            draw_lights(screen, self._session, *self._lights)
            label_spots(screen, self._session, self._spots, spot)

    def _refresh(self) -> AbandonedTrips:
        world = self._session.world
        trips = world.cached(TripSurvey).trips()
        if (trips, self._reason) != self._worked_out_for:
            reasons = [reason for reason, _ in ranked_reasons(trips)]
            if self._reason not in reasons:
                self._reason = reasons[0] if reasons else Failure.NONE
            self._worked_out_for = trips, self._reason
            self._spots = worst_spots(world, trips, self._reason, _SPOTS_LISTED) if reasons else []
            places, counts = np.unique(places_of(world, trips, self._reason), return_counts=True)
            self._lights = places, counts * trips.weight
        return trips

    def _chosen_spot(self) -> Hotspot | None:
        """The spot that was clicked, or else the worst one.

        The clicked spot shifts a little as trips come in. Once most of its trips are mended, the
        worst takes its place.
        """
        if (clicked := self._clicked) and self._spots:
            nearest = min(self._spots, key=lambda spot: tiles_apart(spot.tile, clicked.tile))
            is_near = tiles_apart(nearest.tile, clicked.tile) <= NEIGHBOURHOOD_TILES
            if is_near and nearest.trips >= clicked.trips * _MENDED_BELOW:
                return nearest
        return next(iter(self._spots), None)

    def _trends(self) -> list[Widget]:
        world = self._session.world
        lengths = RECENT_MONTHS, day_of(world).months
        periods = [latest_and_previous(world, months) for months in lengths]
        captions = (
            tr("Of all trips"),
            tr("Last {minutes} min", minutes=RECENT_MONTHS),
            tr("before"),
            tr("Last day"),
            tr("before"),
        )
        first, *others = (Label(text, theme.QUIET, theme.SMALL, centred=True) for text in captions)
        first.grow, first.centred = True, False
        rows = [Row([first, *others], gap=0)]
        for caption, way, good in (
            (tr("Gave up"), Way.ABANDONED, -1),
            (tr("Rode"), Way.TRANSIT, 1),
        ):
            figures = [each for period in periods for each in _figures(*period, way, good)]
            figures[0].name = f"share_{way.name.lower()}"
            rows.append(Row([Label(caption, grow=True), *figures], gap=0))
        for row in rows:
            for cell in row.children[1:]:
                cell.width = _FIGURE_WIDTH
        return [Column([*rows], gap=3, padding=6, fill=theme.EDGE)]

    def _reason_row(self, reason: Failure, count: int, most: int) -> Widget:
        latest, previous = latest_and_previous(self._session.world, RECENT_MONTHS)
        button = Button(
            tr(wording.FAILURES[reason].title),
            name=f"reason_{reason.name.lower()}",
            left=True,
            compact=True,
            grow=True,
            active=reason == self._reason,
            action=partial(self._choose_reason, reason),
            tooltip=tr_count(
                "{count:,} trip in the last {minutes} minutes, and {earlier:,} in the {minutes} "
                "before",
                "{count:,} trips in the last {minutes} minutes, and {earlier:,} in the {minutes} "
                "before",
                latest.by_failure[reason],
                minutes=RECENT_MONTHS,
                earlier=previous.by_failure[reason],
            ),
        )
        bar = Row([], width=max(3, _BAR_WIDTH * count // most), fill=theme.BAD)
        figure = Label(number(count), width=_COUNT_WIDTH, name=f"count_{reason.name.lower()}")
        return Row([button, figure, Row([bar], width=_BAR_WIDTH)])

    def _spot_row(self, spot: Hotspot) -> Widget:
        rank = self._spots.index(spot) + 1
        title = f"{rank}. {wording.spot_title(self._session.world, spot)}"
        button = link(title, partial(self._go_to, spot), f"spot_{rank}")
        button.active, button.max_width = spot is self._chosen_spot(), _WIDTH - 2 * _COUNT_WIDTH
        button.tooltip = title
        return Row([button, Label(number(spot.trips), theme.QUIET, width=_COUNT_WIDTH - 10)])

    def _choose_reason(self, reason: Failure) -> None:
        self._reason, self._clicked, self.scroll = reason, None, 0
        self._refresh()
        if spot := self._chosen_spot():
            session = self._session
            u, v = session.view.camera.tile_centre(session.world.tiles, spot.tile)
            if not session.shows(spot.tile) or session.desktop.covers((round(u), round(v))):
                self._go_to(spot)

    def _go_to(self, spot: Hotspot) -> None:
        session, self._clicked = self._session, spot
        session.camera.zoom = min(session.camera.zoom, _CLOSEST_ZOOM)
        session.look_at(spot.tile)


def reasons_button(session: Session, text: str, name: str) -> Button:
    """A button that leads to this window from a figure that is shown somewhere else."""
    return Button(
        text,
        name=name,
        compact=True,
        tooltip=tr("Why trips are given up, where, and what to do about it"),
        action=lambda: session.desktop.open(ReasonsWindow(session)),
    )


def _figures(latest: Tally, previous: Tally, way: Way, good: int) -> list[Label]:
    """A share and the one before it. `good` is the sign of a change for the better."""
    now, before = (
        portion(*tally.share(way), 100) if any(tally.by_way) else None
        for tally in (latest, previous)
    )
    change = 0 if now is None or before is None else (now - before) * good
    colour = theme.GOOD if change > 0 else theme.BAD if change < 0 else theme.TEXT
    texts = ["\N{EN DASH}" if each is None else f"{each}%" for each in (now, before)]
    return [
        Label(texts[0], colour, theme.LARGE, centred=True),
        Label(texts[1], theme.QUIET, centred=True),
    ]
