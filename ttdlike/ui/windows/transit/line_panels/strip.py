"""A line as a control room shows it: out along the top, back along the bottom, vehicles moving."""

from collections.abc import Iterator
from dataclasses import dataclass, field

import pygame

from ttdlike.language import tr
from ttdlike.queries.lines.figures import LineFigures
from ttdlike.queries.lines.whereabouts import tiles_along
from ttdlike.render.raster.colours import line_colour
from ttdlike.sim.lines.calls import lap_of
from ttdlike.ui.kit import theme as colours
from ttdlike.ui.kit.theme import EDGE, QUIET, SMALL, TEXT, Theme
from ttdlike.ui.kit.widgets import Point, Size, Widget
from ttdlike.ui.session import Session
from ttdlike.ui.subjects import Subject
from ttdlike.world.lookup import model_of

_HEIGHT, _INSET, _BETWEEN_RAILS = 98, 22, 36
_TALLEST_LOAD, _VEHICLE = 22, (20, 12)
_LOAD = (54, 70, 98)
_WIDEST_NAME = 150


@dataclass
class Strip(Widget):
    """The bands outside the rails are the mean load, and the numbers on them are the queues."""

    session: Session
    line: int
    figures: LineFigures
    queues: list[int]
    # Each entry starts with its distance along the lap. The widgets give tooltips and take clicks.
    _calls: list[tuple[float, Widget]] = field(init=False)
    _vehicles: list[tuple[float, Widget, float]] = field(init=False)  # and how full it is

    def __post_init__(self) -> None:
        session, world = self.session, self.session.world
        self._colour, self._tiles = line_colour(world, self.line), len(self.figures.route)
        self._capacity = max(model_of(world, self.line).capacity, 1)
        termini = [call for call in lap_of(world, self.line).calls if call.is_terminus]
        self._ends = [world.stops.title(call.hop.stop) for call in (termini[0], termini[-1])]
        self._turn = termini[-1].along or self._tiles // 2
        self._calls, self._vehicles = [], []
        for call, queue in zip(self.figures.calls, self.queues, strict=True):
            text = tr(
                "{stop}\n{queue} waiting now\n"
                "Lately: a wait of {wait:.0f} s, and {load:.0f} aboard "
                "on leaving",
                stop=world.stops.title(call.stop),
                queue=queue,
                wait=call.mean_wait_seconds,
                load=call.mean_load,
            )
            spot = Widget(tooltip=text, action=session.opener(Subject("stop", call.stop)))
            self._calls.append((call.along + 0.5, spot))
        for vehicle, along in tiles_along(world, self.line).items():
            load = world.vehicles.load.item(vehicle) + world.vehicles.crates.item(vehicle)
            spot = Widget(name=f"strip_vehicle_{vehicle}", tooltip=tr("{load} aboard", load=load))
            spot.action = session.opener(Subject("vehicle", vehicle))
            self._vehicles.append((along, spot, load / self._capacity))

    def content_size(self, theme: Theme) -> Size:
        return theme.px(100), theme.px(_HEIGHT)

    def arrange(self, theme: Theme, rect: pygame.Rect) -> None:
        self.rect = rect
        size = rect.width - 2 * theme.px(_INSET), theme.px(_BETWEEN_RAILS)
        self._rails = pygame.Rect((0, 0), size).move_to(center=rect.center)
        for along, spot in self._calls:
            spot.rect = _box(theme, (12, 20), self._point(along))
        for along, spot, _ in self._vehicles:
            spot.rect = _box(theme, _VEHICLE, self._point(along))

    def walk(self) -> Iterator[Widget]:
        yield self
        yield from (spot for _, spot in self._calls)
        yield from (spot for _, spot, _ in self._vehicles)

    def draw(self, screen: pygame.Surface, theme: Theme, hovered: Widget | None) -> None:
        theme.plate(screen, self.rect, EDGE)
        self._draw_loads(screen, theme)
        width = theme.px(4)
        track = self._rails.inflate(theme.px(_INSET), width)
        pygame.draw.rect(screen, self._colour, track, width, theme.px(12))
        first, last = (theme.text(end, QUIET, SMALL, max_width=_WIDEST_NAME) for end in self._ends)
        screen.blit(first, first.get_rect(midleft=self._rails.midleft).move(0, 1))
        screen.blit(last, last.get_rect(midright=self._rails.midright).move(0, 1))
        self._draw_calls(screen, theme)
        for _, spot, full in self._vehicles:
            self._draw_vehicle(screen, theme, spot.rect, full, spot is hovered)

    def _point(self, along: float) -> Point:
        rails, along = self._rails, (along - 0.5) % self._tiles
        if along < self._turn:
            return rails.left + round(rails.width * along / self._turn), rails.top
        back = (along - self._turn) / (self._tiles - self._turn)
        return rails.right - round(rails.width * back), rails.bottom

    def _draw_loads(self, screen: pygame.Surface, theme: Theme) -> None:
        rails, points = self._rails, [spot.rect.center for _, spot in self._calls]
        for call, (x, y), (next_x, next_y) in zip(
            self.figures.calls, points, points[1:] + points[:1], strict=True
        ):
            outward = y < rails.centery
            end = next_x if next_y == y else rails.right if outward else rails.left
            height = round(theme.px(_TALLEST_LOAD) * min(call.mean_load / self._capacity, 1))
            top = y - theme.px(2) - height if outward else y + theme.px(2)
            screen.fill(_LOAD, (min(x, end), top, abs(end - x), height))

    def _draw_calls(self, screen: pygame.Surface, theme: Theme) -> None:
        taken: list[pygame.Rect] = []
        # Where stops are too close for all their numbers, the longest queues are shown.
        for queue, (_, spot) in sorted(
            zip(self.queues, self._calls, strict=True), key=lambda each: -each[0]
        ):
            pygame.draw.aacircle(screen, EDGE, spot.rect.center, theme.px(5))
            pygame.draw.aacircle(screen, TEXT, spot.rect.center, theme.px(3))
            if queue:
                ink = colours.BAD if queue >= self._capacity / 2 else TEXT
                text = theme.text(str(queue), ink, SMALL)
                away = theme.px(-16 if spot.rect.centery < self._rails.centery else 18)
                box = text.get_rect(center=spot.rect.center).move(0, away)
                if box.inflate(theme.px(4), 0).collidelist(taken) < 0:
                    screen.blit(text, box)
                    taken.append(box)

    def _draw_vehicle(
        self, screen: pygame.Surface, theme: Theme, box: pygame.Rect, full: float, hovered: bool
    ) -> None:
        """Draw a vehicle as an arrow that fills from the back."""
        ahead = 1 if box.centery < self._rails.centery else -1
        back, front = (box.left, box.right)[::ahead]
        neck = front - ahead * theme.px(5)
        outline = [(back, box.top), (neck, box.top), (front, box.centery)]
        outline += [(neck, box.bottom), (back, box.bottom)]
        pygame.draw.polygon(screen, colours.TITLE, outline)
        reach = round((neck - back) * min(full, 1))
        fill = colours.BAD if full >= 1 else colours.GOOD
        screen.fill(fill, (min(back, back + reach), box.top, abs(reach), box.height))
        pygame.draw.aalines(screen, colours.ACTIVE if hovered else TEXT, True, outline)


def _box(theme: Theme, size: Size, centre: Point) -> pygame.Rect:
    return pygame.Rect(0, 0, theme.px(size[0]), theme.px(size[1])).move_to(center=centre)
