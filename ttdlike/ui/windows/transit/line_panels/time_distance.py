"""The time-distance chart: a trace for each vehicle, down the lap and across the minutes.

Evenly spaced vehicles leave parallel traces. Bunched ones run together, and a jam lays them flat.
"""

from collections import defaultdict
from dataclasses import dataclass, field
from itertools import pairwise

import pygame

from ttdlike.language import tr, tr_count
from ttdlike.queries.lines.figures import LineFigures
from ttdlike.queries.lines.performance import JAM_SECONDS
from ttdlike.sim.lines.calls import lap_of
from ttdlike.ui.kit import theme as colours
from ttdlike.ui.kit.theme import QUIET, SMALL, Theme
from ttdlike.ui.kit.widgets import Size, Widget
from ttdlike.ui.wording import short_stop_title
from ttdlike.world.state.transport import DEPARTURES_KEPT
from ttdlike.world.world import World

RUNNING, DELAYED = colours.GOOD, colours.BAD
_NAMES_WIDTH, _AXIS_HEIGHT, _LEAST_HEIGHT = 92, 18, 76
_FEWEST_MINUTES, _MOST_MINUTES = 3, 10


@dataclass
class TimeDistanceChart(Widget):
    """The chart is painted once, so its window keeps it for as long as the figures stand."""

    world: World
    line: int
    figures: LineFigures
    height: int
    _picture: pygame.Surface | None = field(default=None, init=False)

    def __post_init__(self) -> None:
        self._calls, self._now = lap_of(self.world, self.line).calls, self.world.millis / 1000
        # The chart goes back only as far as every call's log reaches.
        logs = (call.departures for call in self.figures.calls)
        kept = [self._now - log[0][0] for log in logs if len(log) == DEPARTURES_KEPT]
        self._minutes = max(int(min([*kept, _MOST_MINUTES * 60]) / 60), _FEWEST_MINUTES)

    def measure(self, theme: Theme) -> Size:
        return theme.px(200), theme.px(max(self.height, _LEAST_HEIGHT))

    def draw(self, screen: pygame.Surface, theme: Theme, hovered: Widget | None) -> None:
        if self._picture is None or self._picture.size != self.rect.size:
            self._picture = pygame.Surface(self.rect.size, depth=32)
            self._picture.fill(colours.PANEL)
            plot = self._picture.get_rect()
            plot.size = plot.width - theme.px(_NAMES_WIDTH), plot.height - theme.px(_AXIS_HEIGHT)
            plot = plot.move(theme.px(_NAMES_WIDTH), 0).inflate(0, -theme.px(8))
            self._draw_axes(self._picture, theme, plot)
            self._draw_traces(self._picture, theme, plot)
        screen.blit(self._picture, self.rect)

    def _spot(self, plot: pygame.Rect, second: float, along: int) -> tuple[float, float]:
        ago = (self._now - second) / (60 * self._minutes)
        down = along / len(self.figures.route)
        return plot.right - plot.width * ago, plot.top + plot.height * down

    def _draw_axes(self, picture: pygame.Surface, theme: Theme, plot: pygame.Rect) -> None:
        picture.fill(colours.EDGE, plot)
        taken: list[pygame.Rect] = []
        for call in sorted(self._calls, key=lambda call: not call.is_terminus):
            y = round(self._spot(plot, 0, call.along)[1])
            rule = colours.HOVER if call.is_terminus else colours.PANEL
            picture.fill(rule, (plot.left, y, plot.width, 1))
            ink = colours.TEXT if call.is_terminus else QUIET
            title = short_stop_title(self.world, call.hop.stop)
            name = theme.text(title, ink, SMALL, max_width=_NAMES_WIDTH - 6)
            box = name.get_rect(midright=(plot.left - theme.px(4), y)).clamp(picture.get_rect())
            if box.collidelist(taken) < 0:
                picture.blit(name, box)
                taken.append(box)
        for minute in range(1, self._minutes):
            x = plot.left + plot.width * minute // self._minutes
            picture.fill(colours.PANEL, (x, plot.top, 1, plot.height))
        first = theme.text(
            tr_count("{count} minute ago", "{count} minutes ago", self._minutes), QUIET, SMALL
        )
        picture.blit(first, first.get_rect(bottomleft=(plot.left, picture.height)))
        last = theme.text(tr("now"), QUIET, SMALL)
        picture.blit(last, last.get_rect(bottomright=picture.size))

    def _draw_traces(self, picture: pygame.Surface, theme: Theme, plot: pygame.Rect) -> None:
        departures = defaultdict[int, list[tuple[float, int]]](list)
        for number, figures in enumerate(self.figures.calls):
            for second, vehicle in figures.departures:
                departures[vehicle].append((second, number))
        calls, shown_from = self._calls, self._now - 60 * self._minutes
        picture.set_clip(plot)
        for made in departures.values():
            for (start, one), (end, other) in pairwise(sorted(made)):
                # A vehicle that has missed calls was in the depot.
                if end < shown_from or other != (one + 1) % len(calls):
                    continue
                # The time between departures includes the stand, which is long at a terminus.
                allowed = JAM_SECONDS * (1 + calls[other].is_terminus)
                late = end - start - calls[other].forecast_millis / 1000 >= allowed
                left = self._spot(plot, start, calls[one].along)
                right = self._spot(plot, end, calls[one].along + calls[other].tiles)
                pygame.draw.aaline(
                    picture, DELAYED if late else RUNNING, left, right, theme.px(1 + late) or 1
                )
        picture.set_clip(None)
