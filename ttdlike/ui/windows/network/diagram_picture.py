"""Paints the network diagram: the lines, their stations and names, a title and a key."""

import math
from collections.abc import Iterator
from itertools import pairwise

import numpy as np
import pygame

from ttdlike.arrays import Floats
from ttdlike.geometry.bundles import Bundles, Strand
from ttdlike.language import tr
from ttdlike.queries.diagram_layout import Diagram, Station
from ttdlike.render.raster.colours import line_colour
from ttdlike.render.raster.stripes import draw_stripe
from ttdlike.ui.dates import month_text
from ttdlike.ui.kit import theme
from ttdlike.ui.kit.theme import Colour, Theme
from ttdlike.world.clock import today
from ttdlike.world.world import World

PAPER, _KEY_PAPER, _INK, _BANNER = (250, 247, 238), (238, 233, 220), (24, 32, 56), (24, 44, 96)
_OVERSAMPLE = 2
_SLOT_WIDTHS, _TICK_WIDTHS, _CORNER_CELLS = 1.2, 1.5, 0.6
# Sizes are in pixels at an interface scale of 1.
_BANNER_HEIGHT, _KEY_WIDTH, _KEY_ROW, _ROOMY_KEY_ROW = 40, 190, 23, 36
_ROOM_FOR_NAMES = 70, 36
_LARGEST_CELL, _PRINTED_CELL = 46, 20
_LEAST_PRINT, _LARGEST_PRINT = (1024, 640), 3000


def printed_size(diagram: Diagram) -> tuple[int, int]:
    """The size of a picture that leaves the stations room, at a scale of 1."""
    cells = np.ptp([cell for path in diagram.paths.values() for cell in path], axis=0)
    size = cells * _PRINTED_CELL + 2 * np.array(_ROOM_FOR_NAMES) + (_KEY_WIDTH, _BANNER_HEIGHT)
    size[1] = max(size[1], _BANNER_HEIGHT + _KEY_ROW * (len(diagram.paths) + 3))
    width, height = size.clip(_LEAST_PRINT, _LARGEST_PRINT).tolist()
    return width, height


class DiagramPicture:
    """A picture of a diagram with at least one line. A name that has no room is left out."""

    def __init__(
        self, world: World, company: int, diagram: Diagram, size: tuple[int, int], look: Theme
    ) -> None:
        self._world, self._diagram, self._look = world, diagram, look
        self.surface = pygame.Surface(size, 0, 32)
        self.surface.fill(PAPER)
        self.names: dict[Station, pygame.Rect] = {}
        top, key = look.px(_BANNER_HEIGHT), look.px(_KEY_WIDTH)
        self._area = pygame.Rect(0, top, size[0] - key, size[1] - top)

        cells = np.array([cell for path in diagram.paths.values() for cell in path])
        room = np.array(self._area.size) - 2 * look.scale * np.array(_ROOM_FOR_NAMES)
        self._cell = min(look.px(_LARGEST_CELL), *(room / np.ptp(cells, axis=0).clip(1)).tolist())
        middle = (cells.min(0) + cells.max(0)) / 2
        self._origin = np.array(self._area.size) / 2 - middle * self._cell
        self._width = min(max(self._cell * 0.42, 3 * look.scale), 9 * look.scale)
        self._bundles = Bundles(
            {line: [(x, y, 0) for x, y in path] for line, path in diagram.paths.items()}
        )

        self._traces = {
            line: [self._trace(strand) for strand in self._bundles.strands_of(line)]
            for line in diagram.paths
        }
        self._points = {station: self._points_of(station) for station in diagram.stations}

        network = self._network()
        self._number_the_ends(network)
        self.surface.blit(network, self._area)
        self._write_names(pygame.mask.from_surface(network, 40))
        self._draw_ticks()
        self.write_title(company)
        self._write_key(pygame.Rect(self._area.right, top, key, self._area.height))

    def _network(self) -> pygame.Surface:
        size = np.multiply(self._area.size, _OVERSAMPLE).tolist()
        large, width = pygame.Surface(size, pygame.SRCALPHA), self._width
        large.fill((*PAPER, 0))

        def stripe(colour: Colour, points: Floats, pixels: float) -> None:
            draw_stripe(large, colour, points * _OVERSAMPLE, pixels * _OVERSAMPLE)

        for line, traces in self._traces.items():
            for colour, pixels in ((PAPER, width * 1.4), (line_colour(self._world, line), width)):
                for trace in traces:
                    stripe(colour, trace, pixels)
        for station, points in self._points.items():
            if len(station.lines) > 1:
                stripe(_INK, points, width * 2.5)
                stripe(PAPER, points, width * 1.5)
        return pygame.transform.smoothscale(large, self._area.size)

    def _number_the_ends(self, network: pygame.Surface) -> None:
        for station, points in self._points.items():
            if station.ends_lines and len(station.lines) == 1:
                badge = pygame.Rect((0, 0), (self._badge, self._badge))
                self._draw_badge(network, badge.move_to(center=points[0].tolist()), *station.lines)

    def _draw_badge(self, surface: pygame.Surface, badge: pygame.Rect, line: int) -> None:
        self._look.plate(surface, badge, colour := line_colour(self._world, line))
        number = self._look.text(str(line), _INK if sum(colour) > 440 else PAPER, theme.SMALL)
        surface.blit(number, number.get_rect(center=badge.center).move(0, 1))

    @property
    def _badge(self) -> int:
        return max(self._look.px(17), round(self._width * 3.2))

    def _trace(self, strand: Strand) -> Floats:
        cells = strand.trace(self._width * _SLOT_WIDTHS / self._cell, _CORNER_CELLS)[:, :2]
        points: Floats = cells * self._cell + self._origin
        return points

    def _points_of(self, station: Station) -> Floats:
        """The points where a station's lines pass it, with the first repeated at the end."""
        middle, lines = np.multiply(station.cell, self._cell) + self._origin, sorted(station.lines)
        return np.array([_nearest_on(self._traces[line], middle) for line in lines + lines[:1]])

    def _draw_ticks(self) -> None:
        """Draw plain stops as ticks at right angles to their lines, on the side of their names."""
        for station, points in self._points.items():
            if len(station.lines) > 1 or station.ends_lines:
                continue
            (line,), foot = station.lines, points[0] + self._area.topleft
            one, other = next(s for s in pairwise(self._diagram.paths[line]) if station.cell in s)
            arm = np.array([other[1] - one[1], one[0] - other[0]]) / math.dist(one, other)
            if (name := self.names.get(station)) and (arm * (name.center - foot)).sum() < 0:
                arm = -arm
            colour, tip = line_colour(self._world, line), foot + arm * self._width * _TICK_WIDTHS
            thickness = max(2, round(self._width * 0.7))
            pygame.draw.aaline(self.surface, colour, foot.tolist(), tip.tolist(), thickness)

    def _write_names(self, taken: pygame.Mask) -> None:
        tick = pygame.Mask([round(2 * self._width * _TICK_WIDTHS)] * 2, fill=True)
        for points in self._points.values():
            taken.draw(tick, tick.get_rect(center=points[0].tolist()).topleft)
        is_roomy = self._cell >= self._look.px(_LARGEST_CELL * 0.6)
        # The largest type in which every name has room.
        for size in (theme.NORMAL, theme.SMALL, theme.SMALL - 2)[0 if is_roomy else 2 :]:
            labels = self._fit_names(taken.copy(), size)
            if len(labels) == len(self._diagram.stations):
                break
        for station, (text, box) in labels.items():
            self.names[station] = self.surface.blit(text, box.move(self._area.topleft))

    def _fit_names(
        self, taken: pygame.Mask, size: int
    ) -> dict[Station, tuple[pygame.Surface, pygame.Rect]]:
        labels = {}
        for station in self._diagram.stations:
            for text, box, shape in self._boxes_for_name(station, size):
                if taken.get_rect().contains(box) and not taken.overlap(shape, box.topleft):
                    taken.draw(shape, box.topleft)
                    labels[station] = text, box
                    break
        return labels

    def _boxes_for_name(
        self, station: Station, size: int
    ) -> Iterator[tuple[pygame.Surface, pygame.Rect, pygame.Mask]]:
        """The boxes for a name, best first: level on one line, on two, and then aslant."""
        points, look = self._points[station], self._look
        mark = pygame.Rect(*points.min(0), *np.ptp(points, axis=0))
        symbol = self._badge if station.ends_lines else self._width * 3.3
        beside = mark.inflate([symbol + look.px(7)] * 2)
        corner = mark.inflate([self._width * 2 * _TICK_WIDTHS + look.px(3)] * 2)
        sides = [
            {"midleft": beside.midright},
            {"midbottom": beside.midtop},
            {"midtop": beside.midbottom},
            {"midright": beside.midleft},
            {"bottomleft": corner.topright},
            {"topleft": corner.bottomright},
            {"bottomright": corner.topleft},
            {"topright": corner.bottomleft},
        ]
        for words in dict.fromkeys([station.name, "\n".join(station.name.rsplit(" ", 1))]):
            text = look.text(words, _INK, size, max_width=160)
            shape = pygame.Mask((text.width + look.px(4), text.height), fill=True)
            for side in sides:
                yield text, shape.get_rect(**side), shape
        text = look.text(station.name, _INK, size, max_width=160)
        block = pygame.Surface(text.size, pygame.SRCALPHA)
        block.fill(_INK)
        for angle, choices in ((45, (sides[4], sides[7])), (-45, (sides[5], sides[6]))):
            shape = pygame.mask.from_surface(pygame.transform.rotozoom(block, angle, 1))
            for side in choices:
                yield pygame.transform.rotozoom(text, angle, 1), shape.get_rect(**side), shape

    def write_title(self, company: int) -> None:
        """Write the title and today's date over any earlier title."""
        world, look = self._world, self._look
        banner = self.surface.fill(_BANNER, (0, 0, self.surface.width, self._area.top))
        inner = banner.inflate(-look.px(28), 0)
        date = look.text(tr("Network map, {date}", date=month_text(today(world))), PAPER)
        room = max(round((inner.width - date.width) / look.scale) - 12, 40)
        name = look.text(world.companies.title(company), PAPER, theme.LARGE + 4, max_width=room)
        self.surface.blit(name, name.get_rect(midleft=inner.midleft))
        self.surface.blit(date, date.get_rect(midright=inner.midright))

    def _write_key(self, area: pygame.Rect) -> None:
        look, lines = self._look, list(self._diagram.paths)
        self.surface.fill(_KEY_PAPER, area)
        row = pygame.Rect(area.left + look.px(10), area.top + look.px(8), 0, look.px(_KEY_ROW))
        is_roomy = (len(lines) + 2) * look.px(_ROOMY_KEY_ROW) < area.height
        size = theme.SMALL if is_roomy else theme.SMALL - 4
        row.height = look.px(_ROOMY_KEY_ROW if is_roomy else _KEY_ROW)
        room = (area.height - look.px(16)) // row.height - 1
        shown = lines if len(lines) <= room else lines[: room - 1]
        captions = [(line, self._caption(line)) for line in shown]
        if len(shown) < len(lines):
            captions.append((-1, tr("and {lines} more", lines=len(lines) - len(shown))))
        for line, caption in [*captions, (0, tr("Change here"))]:
            badge = pygame.Rect(0, 0, look.px(26), look.px(18)).move_to(midleft=row.midleft)
            if line > 0:
                self._draw_badge(self.surface, badge, line)
            elif not line:
                pygame.draw.aacircle(self.surface, _INK, badge.center, look.px(7))
                pygame.draw.aacircle(self.surface, PAPER, badge.center, look.px(4))
            text = look.text(caption, _INK, size, max_width=_KEY_WIDTH - 48)
            self.surface.blit(text, text.get_rect(midleft=badge.move(look.px(6), 1).midright))
            row.top += row.height

    def _caption(self, line: int) -> str:
        """The name that the player gave a line, or else where it runs."""
        lines, stops = self._world.lines, self._world.lines.stop_list(line)
        if lines.name[line].any():
            return lines.title(line)
        return " \N{EN DASH}\n".join(map(self._world.stops.title, (stops[0], stops[-1])))


def _nearest_on(traces: list[Floats], point: Floats) -> Floats:
    starts = np.concatenate([trace[:-1] for trace in traces])
    steps = np.concatenate([np.diff(trace, axis=0) for trace in traces])
    along = ((point - starts) * steps).sum(1) / (steps**2).sum(1).clip(1e-9)
    candidates = starts + steps * along.clip(0, 1)[:, None]
    nearest: Floats = candidates[((candidates - point) ** 2).sum(1).argmin()]
    return nearest
