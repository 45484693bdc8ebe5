"""One pack in the pack window: what it is, a taste of its art, its warnings and its settings."""

from collections.abc import Callable
from functools import partial

import pygame

from ttdlike.packs.grf.reports import GrfReport, Parameter
from ttdlike.packs.slots import Slot
from ttdlike.render.preview import preview
from ttdlike.ui.kit import theme
from ttdlike.ui.kit.widgets import (
    Button,
    Canvas,
    Column,
    Label,
    Row,
    Widget,
    shortened,
    stepper,
    switch,
)
from ttdlike.ui.session import Session
from ttdlike.ui.windows.dialogs import Dialog

_WIDTH = 360
_PREVIEW = _WIDTH, 140
_WARNINGS_SHOWN, _SETTINGS_SHOWN = 3, 8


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
        if text := next(filter(None, about), ""):
            rows.append(Label(shortened(text, 240), theme.QUIET, theme.SMALL, _WIDTH))
        if library.offers_of(slot):
            rows.append(Canvas(_PREVIEW, partial(self._paint, slot), name="preview"))
        if labels or models:
            rows.append(
                Label(f"Road types: {len(labels)}    Vehicles: {len(models)}", name="counts")
            )
        for report in [report for report in reports if report.vehicles][:_WARNINGS_SHOWN]:
            text = str(library.price_factors[report.file])
            rows.append(Label(text, theme.QUIET, theme.SMALL, _WIDTH, name="price_factors"))
        if slot.fault:
            rows.append(Label(slot.fault, theme.BAD, theme.SMALL, _WIDTH, name="fault"))
        for line in library.warnings(slot)[:_WARNINGS_SHOWN]:
            text = shortened(line.removeprefix(str(slot.path)).lstrip(":/ "), 200)
            rows.append(Label(text, theme.ACTIVE, theme.SMALL, _WIDTH, name="warning"))
        if any(model.poles for model in models):
            on = slot.choice.draw_poles
            toggle = partial(self._replace, slot, slot.chosen(draw_poles=not on))
            hint = "On: ours, in place of any painted ones. Off: its pictures as they were painted"
            rows.append(switch("Draw trolley poles", "draw_poles", on, toggle, hint))
        if any(report.parameters for report in reports):
            show = partial(self._show_settings, slot)
            rows.append(Button("Parameters\N{HORIZONTAL ELLIPSIS}", name="parameters", action=show))
        return Column(rows, width=_WIDTH)

    def _show_settings(self, slot: Slot) -> None:
        reports = self._session.library.reports(slot)
        self._session.desktop.open(_Parameters(slot, reports, self._replace))

    def _paint(self, slot: Slot, screen: pygame.Surface, area: pygame.Rect) -> None:
        library = self._session.library
        key = slot, library, area.size
        if not self._preview or self._preview[0] != key:
            self._preview = key, preview(library.offers_of(slot), area.size)
        screen.blit(self._preview[1], area)


class _Parameters(Dialog):
    """A pack's parameters. They are applied together, since each change runs the pack again."""

    title = "Parameters"

    def __init__(
        self, slot: Slot, reports: list[GrfReport], replace: Callable[[Slot, Slot], None]
    ) -> None:
        self._slot, self._replace = slot, replace
        self._offered = [(report.grfid, each) for report in reports for each in report.parameters]
        self._values = {grfid: dict(values) for grfid, values in slot.choice.parameters.items()}

    def content(self) -> Widget:
        buttons: list[Widget] = [
            Button("Defaults", name="defaults", action=self._values.clear),
            Widget(grow=True),
            Button("Apply (Enter)", name="apply", colour=theme.PRIMARY, action=self.accept),
        ]
        rows = [self._row(grfid, parameter) for grfid, parameter in self._offered]
        return Column([*self.page(rows, _SETTINGS_SHOWN), Row(buttons)], width=520)

    def accept(self) -> None:
        self.close()
        self._replace(self._slot, self._slot.chosen(parameters=self._values))

    def _row(self, grfid: str, parameter: Parameter) -> Widget:
        key, name, description, default, least, most, names = parameter
        value = self._values.get(grfid, {}).get(key, default)

        def step(by: int) -> None:
            by *= 10 if pygame.key.get_mods() & pygame.KMOD_SHIFT else 1
            self._values.setdefault(grfid, {})[key] = min(max(value + by, least), most)

        less, more = (
            partial(step, -1) if value > least else None,
            partial(step, 1) if value < most else None,
        )
        shown = shortened(names.get(value, f"{value:,}"), 28)
        steps = stepper(f"parameter_{key}", shown, less, more, "With Shift, ten at a time")
        steps.children[1].width = 190
        caption = Label(
            shortened(name, 80), wrap=260, grow=True, tooltip=shortened(description, 400)
        )
        return Row([caption, steps])
