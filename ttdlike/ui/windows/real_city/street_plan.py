"""A file's streets with north up, and the square of them that the player drags about."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np
import pygame

from ttdlike.arrays import Floats
from ttdlike.cities.osm.survey import Survey
from ttdlike.geometry.frame import MAX_LATITUDE, METRES_PER_DEGREE, Frame
from ttdlike.geometry.scale import TILE
from ttdlike.ui.kit import theme
from ttdlike.ui.kit.widgets import Canvas, Point, Slide

_PAPER = 238, 234, 222
# By a street's rank, which they are drawn in the order of.
_INKS = np.array([(150, 150, 156)] * 3 + [(84, 88, 100)] * 2 + [(176, 84, 40)] * 3, np.uint8)
_SHADE = 165, 170, 185
_STROKES_A_FRAME, _MOST_DOTS_A_STROKE = 8_000, 200
_STRAY_PERCENT = 0.5  # of the streets at each edge, which the first view may leave out
_FRAMES_AT_REST = 10  # before the square turns to suit its streets
CLOSEST_ZOOM = 12


@dataclass
class DragCanvas(Canvas):
    on_grab: Callable[[Point], Slide]

    def grab(self, point: Point) -> Slide:
        return self.on_grab(point)


class StreetPlan:
    def __init__(self, survey: Survey, at: tuple[float, float], size: int) -> None:
        order = np.argsort(survey.ranks, kind="stable")
        self._survey = Survey(survey.strokes[order], survey.ranks[order])
        self.frame = survey.frame(at, size)
        self.zoom = 0  # each step halves what is shown
        self._narrowing = math.cos(math.radians(at[0]))
        shares = _STRAY_PERCENT, 100 - _STRAY_PERCENT
        low, high = np.percentile(survey.strokes[:, :2], shares, axis=0)
        self._whole = (low + high) / 2, (high - low) * (1, self._narrowing)
        self._centre, self._pixels_per_degree = self._whole[0], 1.0
        self._area, self._picture = pygame.Rect(), pygame.Surface((0, 0))
        self._drawing: Iterator[bool] | None = None
        self._frames_until_turn = 0

    @property
    def at(self) -> tuple[float, float]:
        return self.frame.lat, self.frame.lon

    @property
    def is_busy(self) -> bool:
        return bool(self._drawing or self._frames_until_turn)

    def move_to(self, lat: float, lon: float) -> None:
        lat, lon = min(max(lat, -MAX_LATITUDE), MAX_LATITUDE), (lon + 180) % 360 - 180
        self.frame = Frame(round(lat, 5), round(lon, 5), self.frame.size, self.frame.turn)
        self._frames_until_turn = _FRAMES_AT_REST

    def resize(self, size: int) -> None:
        self.frame = Frame(*self.at, size, self.frame.turn)
        self._frames_until_turn = 1
        self.look(self.zoom)

    def look(self, zoom: int) -> None:
        """Show the whole file, or come closer to the square."""
        self.zoom, self._area = zoom, pygame.Rect()

    def grab(self, point: Point) -> Slide:
        """The square is held where it was pressed. A press outside brings it there."""
        lat, lon = self._degrees_at(point)
        inside = all(0 <= each < self.frame.size for each in self.frame.to_tiles(lat, lon))
        north, east = (self.frame.lat - lat, self.frame.lon - lon) if inside else (0, 0)

        def slide(to: Point) -> None:
            lat, lon = self._degrees_at(pygame.Rect(to, (1, 1)).clamp(self._area).topleft)
            self.move_to(lat + north, lon + east)

        return slide

    def paint(self, screen: pygame.Surface, area: pygame.Rect) -> None:
        if area.size != self._area.size:
            self._fit(area)
        self._area = area
        if self._drawing and not next(self._drawing, False):
            self._drawing = None
        if self._frames_until_turn == 1:
            self._turn_to_the_streets()
        self._frames_until_turn = max(0, self._frames_until_turn - 1)
        sides = np.array([[0, 1, 1, 0], [0, 0, 1, 1]], float) * self.frame.size
        corners = self._pixels(np.column_stack(self.frame.to_degrees(*sides)))
        corners = corners.clip(-20_000, 20_000).tolist()
        shade, picture = pygame.Surface(area.size), self._picture.copy()
        shade.fill(_SHADE)
        pygame.draw.polygon(shade, "white", corners)
        picture.blit(shade, special_flags=pygame.BLEND_MULT)
        pygame.draw.polygon(picture, theme.PRIMARY, corners, max(3, area.width // 170))
        screen.blit(picture, area)

    def _fit(self, area: pygame.Rect) -> None:
        middle, spans = self._whole
        square = self.frame.size * TILE * math.sqrt(2) / METRES_PER_DEGREE
        whole = (np.array(area.size[::-1]) / np.maximum(spans * 1.1, square * 1.05)).min()
        self._pixels_per_degree = float(whole) * 2**self.zoom
        self._centre = np.array(self.at) if self.zoom else middle
        self._picture = pygame.Surface(area.size, depth=32)
        self._picture.fill(_PAPER)
        self._drawing = self._draw_streets()

    def _draw_streets(self) -> Iterator[bool]:
        """A share in each frame, since a country has half a million strokes."""
        strokes, ranks = self._survey
        size = np.array(self._picture.size)
        for first in range(0, len(strokes), _STROKES_A_FRAME):
            these = slice(first, first + _STROKES_A_FRAME)
            start, end = self._pixels(strokes[these, :2]), self._pixels(strokes[these, 2:])
            seen = ((np.maximum(start, end) >= 0) & (np.minimum(start, end) < size)).all(1)
            dots = (abs(end - start).max(1).astype(int) + 2).clip(max=_MOST_DOTS_A_STROKE) * seen
            which = np.arange(len(dots)).repeat(dots)
            along = (np.arange(len(which)) - (np.cumsum(dots) - dots)[which]) / (dots[which] - 1)
            points = start[which] + (end - start)[which] * along[:, None]
            shown = ((points >= 0) & (points < size)).all(1)
            inks = _INKS[ranks[these].astype(int)[which[shown]]]
            pygame.surfarray.pixels3d(self._picture)[*points[shown].astype(int).T] = inks
            yield True

    def _turn_to_the_streets(self) -> None:
        strokes, ranks = self._survey
        near = abs(strokes[:, 0] - self.frame.lat) < self.frame.size * TILE / METRES_PER_DEGREE
        self.frame = Survey(strokes[near], ranks[near]).frame(self.at, self.frame.size)

    def _pixels(self, degrees: Floats) -> Floats:
        north, east = ((degrees - self._centre) * self._pixels_per_degree).T
        width, height = self._picture.size
        return np.column_stack([width / 2 + east * self._narrowing, height / 2 - north])

    def _degrees_at(self, point: Point) -> tuple[float, float]:
        right, down = np.subtract(point, self._area.center) / self._pixels_per_degree
        return float(self._centre[0] - down), float(self._centre[1] + right / self._narrowing)
