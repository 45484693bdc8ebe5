"""The progress of work that is done out of the way of the window."""

from collections.abc import Callable
from typing import Generic

import pygame

from ttdlike.language import tr
from ttdlike.ui.host import Job, Result
from ttdlike.ui.kit import theme
from ttdlike.ui.kit.desktop import Desktop
from ttdlike.ui.kit.widgets import Button, Canvas, Column, Label, Row, Widget
from ttdlike.ui.windows.dialogs import Dialog, alerting

_BAR = 380, 14


class WaitingDialog(Dialog, Generic[Result]):
    """Closing it cancels the job."""

    home = (0.5, 0.25)  # clear of the bar that shows while a game loads

    def __init__(
        self, desktop: Desktop, title: str, job: Job[Result], then: Callable[[Result], object]
    ) -> None:
        self._desktop, self.title, self._job, self._then = desktop, title, job, then

    @property
    def is_busy(self) -> bool:
        return True

    def update(self) -> None:
        if self._job.is_done:
            with alerting(self._desktop, self.title):
                self._then(self._job.result())
            self.close()

    def content(self) -> Widget:
        doing = Label(f"{self._job.doing}\N{HORIZONTAL ELLIPSIS}", name="doing", grow=True)
        cancel = Button(tr("Cancel"), name="cancel", action=self.close)
        percent = Label(f"{self._job.share:.0%}", theme.QUIET)
        bar = Canvas(_BAR, self._paint_bar, name="progress")
        return Column([Row([doing, percent]), bar, Row([Widget(grow=True), cancel])], gap=10)

    def accept(self) -> None:
        pass

    def close(self) -> None:
        self._job.close()
        super().close()

    def _paint_bar(self, screen: pygame.Surface, area: pygame.Rect) -> None:
        look = self._desktop.theme
        look.plate(screen, area, theme.EDGE)
        look.plate(screen, area.move_to(width=round(area.width * self._job.share)), theme.ACTIVE)
