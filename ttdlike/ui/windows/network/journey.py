"""The journey between two places that the player clicks, or why there is none."""

from functools import partial

import pygame

from ttdlike.content.prices import money_text
from ttdlike.geometry.edges import Tile
from ttdlike.language import tr, tr_count, translatable
from ttdlike.queries.travel.journeys import Journey, journey_between
from ttdlike.queries.travel.reasons import Hotspot
from ttdlike.sim.journeys.raptor import WALK_SECONDS_PER_TILE
from ttdlike.ui import wording
from ttdlike.ui.kit import theme
from ttdlike.ui.kit.rows import link
from ttdlike.ui.kit.widgets import Button, Column, Label, Row, Widget
from ttdlike.ui.kit.window import Window
from ttdlike.ui.overlays.marks import is_on_screen, outline_area
from ttdlike.ui.session import Session
from ttdlike.ui.tools.tile_picker import TilePicker
from ttdlike.ui.windows.network.legs import draw_legs, leg_row
from ttdlike.ui.windows.network.remedies import remedy_buttons
from ttdlike.world.state.people import Failure

_WIDTH, _LEGS_IN_SIGHT = 340, 7
_END_NAMES = translatable("From"), translatable("To")
_PROMPTS = (
    translatable("Click where the journey starts."),
    translatable("Click where it ends."),
    translatable("Click to start another."),
)


class JourneyWindow(Window):
    home = (0.0, 0.0)
    title = translatable("Journey")

    def __init__(self, session: Session) -> None:
        self._session = session
        self._ends: list[Tile] = []
        self._picker = session.tool = TilePicker(self._pick)

    def content(self) -> Widget:
        session, rows = self._session, list[Widget]()
        for caption, tile in zip(_END_NAMES, self._ends, strict=False):
            button = link(
                wording.location_title(session.world, tile), partial(session.look_at, tile)
            )
            button.max_width = _WIDTH - 78
            rows.append(Row([Label(tr(caption), theme.QUIET, width=52), button]))
        if journey := self._journey():
            rows += self._failure_rows(journey.failure) if journey.failure else self._legs(journey)
        if session.tool is self._picker:
            rows.append(
                Label(tr(_PROMPTS[len(self._ends)]), theme.QUIET if journey else theme.ACTIVE)
            )
        else:
            resume = partial(setattr, session, "tool", self._picker)
            rows.append(Button(tr("Pick places"), name="pick_places", compact=True, action=resume))
        return Column(rows, width=_WIDTH)

    def mark(self, screen: pygame.Surface) -> None:
        session = self._session
        if journey := self._journey():
            draw_legs(screen, session, journey.legs)
        for caption, tile in zip(_END_NAMES, self._ends, strict=False):
            if is_on_screen(session, tile):
                outline_area(screen, session, tile, tile, theme.ACTIVE)
                above = session.view.camera.tile_centre(session.world.tiles, tile, above=8)
                text = session.desktop.theme.text(tr(caption), theme.EDGE)
                session.desktop.board.put(text, theme.ACTIVE, midbottom=above)

    def close(self) -> None:
        super().close()
        self._session.put_down(self._picker)

    def _pick(self, tile: Tile) -> None:
        self._ends = [*self._ends, tile] if len(self._ends) == 1 else [tile]

    def _journey(self) -> Journey | None:
        return journey_between(self._session.world, *self._ends) if self._ends[1:] else None

    def _legs(self, journey: Journey) -> list[Widget]:
        legs, time = journey.legs, wording.duration(journey.seconds)
        rides = sum(leg.by == "ride" for leg in legs)
        changes = (
            tr_count("{count} change", "{count} changes", rides - 1)
            if rides > 1
            else tr("no change")
        )
        summary = (
            f"{time}, {changes}, {money_text(journey.fare)}"
            if rides
            else tr("{time} on foot", time=time)
        )
        row_for = partial(leg_row, self._session, legs, width=_WIDTH)
        rows = [
            Label(summary, theme.GOOD, theme.LARGE, name="journey_summary"),
            *self.page_of(range(len(legs)), row_for, _LEGS_IN_SIGHT),
        ]
        longest_walk = max(leg.seconds * (leg.by == "walk") for leg in legs)
        sure_walk = self._session.world.setup.scale.sure_walk
        if rides and (tiles := longest_walk // WALK_SECONDS_PER_TILE) > sure_walk:
            text = tr_count(
                "It has a walk of {count} tile. Only some will go over {most}.",
                "It has a walk of {count} tiles. Only some will go over {most}.",
                tiles,
                most=sure_walk,
            )
            rows.append(Label(text, theme.ACTIVE, theme.SMALL, _WIDTH, name="long_walk"))
        return rows

    def _failure_rows(self, failure: Failure) -> list[Widget]:
        (start, goal), words = self._ends, wording.FAILURES[failure]
        spot = Hotspot(
            failure,
            goal if failure == Failure.NO_STOP_NEAR_GOAL else start,
            other_end=goal if failure == Failure.NO_CONNECTION else None,
        )
        return [
            Label(tr(words.title), theme.BAD, theme.LARGE, name="journey_summary"),
            Label(wording.advice_for(self._session.world, failure), size=theme.SMALL, wrap=_WIDTH),
            remedy_buttons(self._session, spot, _WIDTH),
        ]
