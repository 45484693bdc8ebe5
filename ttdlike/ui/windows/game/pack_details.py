"""One pack in the pack window: what it is, a taste of its art, its warnings and its settings."""

from collections.abc import Callable
from functools import partial

import pygame

from ttdlike.language import tr
from ttdlike.packs.native.manifest import Credits
from ttdlike.packs.slots import Slot
from ttdlike.render.preview import preview
from ttdlike.ui.kit import theme
from ttdlike.ui.kit.rows import switch
from ttdlike.ui.kit.widgets import Button, Canvas, Column, Label, Widget, shortened
from ttdlike.ui.session import Session
from ttdlike.ui.windows.game.pack_parameters import ParametersDialog

_WIDTH = 360
_PREVIEW = _WIDTH, 140
_WARNINGS_SHOWN = 3


class PackDetails:
    def __init__(self, session: Session, replace: Callable[[Slot, Slot], None]) -> None:
        self._session, self._replace = session, replace
        self._preview: tuple[object, pygame.Surface] | None = None

    def of(self, slot: Slot) -> Widget:
        library = self._session.library
        reports, models = library.reports(slot), library.models_of(slot)
        about = [
            slot.contents.description if slot.contents else "",
            *(r.description for r in reports),
        ]
        labels = {label for report in reports for label in report.road_labels}
        rows: list[Widget] = [
            Label(shortened(library.title(slot), 60), size=theme.LARGE, wrap=_WIDTH)
        ]
        if slot.contents and (text := _credit_line(slot.contents.credits)):
            rows.append(Label(text, size=theme.SMALL, wrap=_WIDTH, name="credits"))
        if text := next(filter(None, about), ""):
            rows.append(
                Label(
                    shortened(text, 240),
                    theme.QUIET,
                    theme.SMALL,
                    _WIDTH,
                    tooltip=shortened(text, 1_000) * (len(text) > 240),
                )
            )
        if library.offers_of(slot):
            rows.append(Canvas(_PREVIEW, partial(self._paint, slot), name="preview"))
        if labels or models:
            rows.append(
                Label(
                    tr(
                        "Road types: {road_types}    Vehicles: {vehicles}",
                        road_types=len(labels),
                        vehicles=len(models),
                    ),
                    name="counts",
                )
            )
        for report in [report for report in reports if report.vehicles][:_WARNINGS_SHOWN]:
            text = str(library.price_factors[report.file])
            rows.append(Label(text, theme.QUIET, theme.SMALL, _WIDTH, name="price_factors"))
        buildings, shelters = (
            slot.in_use.buildings if slot.in_use else [],
            library.shelters_of(slot),
        )
        if buildings or shelters:
            text = tr(
                "Buildings: {buildings}    Shelters: {shelters}",
                buildings=len(buildings),
                shelters=len(shelters),
            )
            rows.append(Label(text, name="designs"))
        if slot.fault:
            rows.append(Label(slot.fault, theme.BAD, theme.SMALL, _WIDTH, name="fault"))
        for line in library.warnings(slot)[:_WARNINGS_SHOWN]:
            text = shortened(line.removeprefix(str(slot.path)).lstrip(":/ "), 200)
            rows.append(Label(text, theme.ACTIVE, theme.SMALL, _WIDTH, name="warning"))
        if any(model.poles for model in models):
            on = slot.choice.draw_poles
            toggle = partial(self._replace, slot, slot.chosen(draw_poles=not on))
            hint = tr(
                "On: ours, in place of any painted ones. Off: its pictures as they were painted"
            )
            rows.append(switch(tr("Draw trolley poles"), "draw_poles", on, toggle, hint))
        if slot.parameters or any(report.parameters for report in reports):
            show = partial(self._show_settings, slot)
            rows.append(
                Button(tr("Parameters\N{HORIZONTAL ELLIPSIS}"), name="parameters", action=show)
            )
        return Column(rows, width=_WIDTH)

    def _show_settings(self, slot: Slot) -> None:
        reports = self._session.library.reports(slot)
        self._session.desktop.open(ParametersDialog(slot, reports, self._replace))

    def _paint(self, slot: Slot, screen: pygame.Surface, area: pygame.Rect) -> None:
        library = self._session.library
        key = slot, library, area.size
        if not self._preview or self._preview[0] != key:
            self._preview = key, preview(library.offers_of(slot), area.size)
        screen.blit(self._preview[1], area)


def _credit_line(credits: Credits) -> str:
    author, version, licence = (shortened(text, 80) for text in credits)
    parts = (
        author and tr("By {author}", author=author),
        version and tr("Version {version}", version=version),
        licence and tr("Licence: {licence}", licence=licence),
    )
    return "    ".join(filter(None, parts))
