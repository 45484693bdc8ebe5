"""The campaign: its chapters, and the player's own scenarios."""

from functools import cache, partial
from pathlib import Path

import pygame

from ttdlike.content.campaign import CHAPTERS
from ttdlike.content.scenarios import MOST_STARS, Scenario
from ttdlike.folders import bundled
from ttdlike.language import tr, tr_as, tr_count, translatable
from ttdlike.persist.folder import SCENARIOS, saves_in
from ttdlike.persist.format import SUFFIX
from ttdlike.ui.kit import theme
from ttdlike.ui.kit.widgets import Button, Canvas, Column, Label, Row, Widget, shortened
from ttdlike.ui.session import Session
from ttdlike.ui.windows.dialogs import Dialog
from ttdlike.ui.windows.game.files import load, preview
from ttdlike.ui.windows.scenarios.goal_wording import scenario_title
from ttdlike.ui.windows.scenarios.stars import Stars
from ttdlike.world.world import World

_WIDTH, _GAP, _PADDING = 940, 8, 8
_CARD_HEIGHT = 336
_OWN_IN_A_ROW = 4
_NONE_YET = translatable("Scenarios that you save from the map editor are listed here.")


class CampaignWindow(Dialog):
    title = translatable("Campaign")

    def __init__(self, session: Session) -> None:
        self._session, self._preview = session, cache(preview)
        self._chapters = [*_chapters(), saves_in(session.host.saves / SCENARIOS)]
        unfinished = (n for n, paths in enumerate(_chapters()) if not all(map(self._best, paths)))
        playing, _ = place_in_campaign(session.world)
        current = (n for n, paths in enumerate(_chapters()) if playing in paths)
        self._open = next(current, next(unfinished, 0))

    def content(self) -> Widget:
        paths = self._chapters[self._open]
        across = len(paths) if self._open < len(CHAPTERS) else _OWN_IN_A_ROW
        across = max(across, 3)
        width = (_WIDTH - _GAP * (across - 1)) // across - 2 * _PADDING
        groups = [paths[first : first + across] for first in range(0, len(paths), across)]
        cards = self.page_of(
            groups, lambda group: Row([self._card(path, width) for path in group], gap=_GAP), 1
        )
        # Every chapter is as high, so that the tabs do not move under the pointer.
        strut = Canvas((0, _CARD_HEIGHT), lambda *_: None)
        none_yet = Label(tr(_NONE_YET), theme.QUIET, centred=True, grow=True)
        body = Row([*(cards or [none_yet]), strut], gap=0)
        for page in cards:
            page.grow = True
        tabs = Row([self._tab(number) for number in range(len(self._chapters))], gap=4)
        return Column([tabs, body], width=_WIDTH, gap=10)

    def _tab(self, number: int) -> Widget:
        paths, text = self._chapters[number], tr("Your own")
        if number < len(CHAPTERS):
            stars = tr_count(
                "{earned} of {count} star",
                "{earned} of {count} stars",
                MOST_STARS * len(paths),
                earned=sum(map(self._best, paths)),
            )
            title = tr(CHAPTERS[number].title)
            text = f"{number + 1}. {title}: {stars}"
        show = partial(setattr, self, "_open", number)
        name = f"chapter_{number + 1}" if number < len(CHAPTERS) else "own_scenarios"
        return Button(text, name=name, active=number == self._open, grow=True, action=show)

    def _best(self, path: Path) -> int:
        if isinstance(found := self._preview(path), str) or not found[0].scenario:
            return 0
        return self._session.host.records.best(found[0].scenario, found[0].setup.seed)

    def _card(self, path: Path, width: int) -> Widget:
        play = partial(load, self._session, path)
        rows: list[Widget] = [Label(path.stem, size=theme.LARGE, max_width=width)]
        if isinstance(found := self._preview(path), str):
            rows.append(Label(shortened(found, 200), theme.BAD, wrap=width))
        else:
            header, picture, _ = found

            def paint(screen: pygame.Surface, area: pygame.Rect) -> None:
                screen.blit(pygame.transform.smoothscale(picture, area.size), area)

            if header.scenario:
                rows = _about(header.scenario, header.setup.year, header.population, width)
            rows.insert(0, Canvas((width, width * 9 // 16), paint, action=play))
        best = self._best(path)
        button = Button(
            tr("Play again") if best else tr_as("start a scenario", "Play"),
            name=f"load_{path.stem}",
            action=play,
        )
        button.colour, button.width = theme.BUTTON if best else theme.PRIMARY, 96
        footer = Row([Stars(best, side=26, grow=True, name=f"stars_{path.stem}"), button])
        return Column([*rows, Widget(grow=True), footer], padding=_PADDING, fill=theme.TITLE)


def _about(scenario: Scenario, year: int, population: int | None, width: int) -> list[Widget]:
    length = (
        tr_count("Up to {count} minute", "Up to {count} minutes", scenario.months)
        if scenario.is_race
        else tr_count("{count} minute", "{count} minutes", scenario.months)
    )
    setting = tr("In {year}", year=year)
    if population:
        setting = tr_count(
            "In {year}, with {count:,} person",
            "In {year}, with {count:,} people",
            round(population, -2),
            year=year,
        )
    return [
        Label(scenario_title(scenario), size=theme.LARGE, max_width=width),
        Label(f"{length}\n{setting}", theme.QUIET, theme.SMALL, width),
        Label(shortened(tr(scenario.idea or scenario.briefing), 120), wrap=width),
    ]


def _chapters() -> list[list[Path]]:
    return [[bundled("saves") / (name + SUFFIX) for name in each.saves] for each in CHAPTERS]


def place_in_campaign(world: World) -> tuple[Path | None, Path | None]:
    """The bundled save that this scenario began from, and the one after it."""
    paths = [path for chapter in _chapters() for path in chapter]
    for path, following in zip(paths, [*paths[1:], None], strict=True):
        if world.scenario and not isinstance(found := preview(path), str):
            scenario, seed = found[0].scenario, found[0].setup.seed
            if scenario and (scenario.title, seed) == (world.scenario.title, world.setup.seed):
                return path, following
    return None, None
