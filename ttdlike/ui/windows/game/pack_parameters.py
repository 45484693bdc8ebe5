"""A pack's parameters. They are applied together, since each change runs the pack again."""

from collections.abc import Callable
from functools import partial

import pygame

from ttdlike.content.packs import Setting
from ttdlike.language import number, tr, translatable
from ttdlike.packs.grf import reports as grf
from ttdlike.packs.native.parameters import Parameter
from ttdlike.packs.slots import Slot
from ttdlike.ui.kit import theme
from ttdlike.ui.kit.rows import stepper
from ttdlike.ui.kit.widgets import Button, Column, Label, Row, Widget, shortened
from ttdlike.ui.windows.dialogs import Dialog

_SHOWN = 8


class ParametersDialog(Dialog):
    title = translatable("Parameters")

    def __init__(
        self, slot: Slot, reports: list[grf.GrfReport], replace: Callable[[Slot, Slot], None]
    ) -> None:
        self._slot, self._replace = slot, replace
        self._of_grfs = [(report.grfid, each) for report in reports for each in report.parameters]
        self._numbers = {grfid: dict(values) for grfid, values in slot.choice.parameters.items()}
        self._settings = dict(slot.choice.settings)

    def content(self) -> Widget:
        buttons: list[Widget] = [
            Button(tr("Defaults"), name="defaults", action=self._reset),
            Widget(grow=True),
            Button(tr("Apply (Enter)"), name="apply", colour=theme.PRIMARY, action=self.accept),
        ]
        rows = list(map(self._manifest_row, self._slot.parameters))
        rows += [self._grf_row(grfid, parameter) for grfid, parameter in self._of_grfs]
        return Column([*self.page(rows, _SHOWN), Row(buttons)], width=520)

    def accept(self) -> None:
        self.close()
        chosen = self._slot.chosen(parameters=self._numbers, settings=self._settings)
        self._replace(self._slot, chosen)

    def _reset(self) -> None:
        self._numbers, self._settings = {}, {}

    def _manifest_row(self, parameter: Parameter) -> Widget:
        value, values = parameter.value_in(self._settings), parameter.values

        def choose(position: int) -> None:
            self._settings[parameter.key] = values[position]

        return _row(parameter, _spelt(value), values.index(value), range(len(values)), choose)

    def _grf_row(self, grfid: str, parameter: grf.Parameter) -> Widget:
        value = self._numbers.get(grfid, {}).get(parameter.key, parameter.default)

        def choose(chosen: int) -> None:
            self._numbers.setdefault(grfid, {})[parameter.key] = chosen

        shown = parameter.value_names.get(value, number(value))
        return _row(parameter, shown, value, range(parameter.least, parameter.most + 1), choose)


def _row(
    parameter: Parameter | grf.Parameter,
    shown: str,
    now: int,
    allowed: range,
    choose: Callable[[int], None],
) -> Widget:
    least, most = allowed.start, allowed.stop - 1

    def step(by: int) -> None:
        by *= 10 if pygame.key.get_mods() & pygame.KMOD_SHIFT else 1
        choose(min(max(now + by, least), most))

    less, more = (
        partial(step, -1) if now > least else None,
        partial(step, 1) if now < most else None,
    )
    hint = tr("With Shift, ten at a time")
    steps = stepper(f"parameter_{parameter.key}", shortened(shown, 28), less, more, hint)
    steps.children[1].width = 190
    caption = Label(shortened(tr(parameter.name), 80), wrap=260, grow=True)
    caption.tooltip = shortened(tr(parameter.description), 400)
    return Row([caption, steps])


def _spelt(value: Setting) -> str:
    if isinstance(value, bool):
        return tr("On") if value else tr("Off")
    return tr(value) if isinstance(value, str) else str(value)
