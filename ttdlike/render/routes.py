"""Lines' routes as bold stripes on the road, under the vehicles and the wires.

They are painted once for each chunk of the map, and kept. Where a building or a
hill stands in front of a stripe, the stripe shows through it faintly.
"""

import math
import time
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
import pygame

from ttdlike.arrays import Floats, Ints
from ttdlike.geometry.bundles import Bundles, Node, Strand
from ttdlike.geometry.edges import STEPS
from ttdlike.geometry.projection import ZOOMS, project
from ttdlike.geometry.scale import LEVEL, TILE
from ttdlike.packs.graphics.sheets import Colour
from ttdlike.render.raster import depth
from ttdlike.render.raster.stripes import draw_stripe, steps_on
from ttdlike.render.raster.work import Work
from ttdlike.sim.roads.network import Hop

STRIPE_PIXELS = dict(zip(ZOOMS, (3.0, 5.0, 6.0, 6.0, 7.0, 10.0), strict=True))
CASING: Colour = (14, 18, 28)
_PAPER: Colour = (255, 255, 255)
_PIXELS_A_METRE = 1.43  # across a street, at 1x
_CORNER_METRES = 8.0
_OVERSAMPLE = 2
_CHUNKS_KEPT, _SECONDS_A_FRAME = 120, 0.003
# Further out than this, streets are too narrow to be seen between the houses.
_HIDDEN_FROM_ZOOM = 1.0
_CLEARANCE_METRES = 1.5
# Of 255.
_ALPHA_BEHIND_THINGS, _ALPHA_BESIDE_THE_CHOSEN = 120, 205


class ShownRoute(NamedTuple):
    hops: Sequence[Hop]  # one lap
    colour: Colour


class _Stripe(NamedTuple):
    """A strand at one zoom. Points are [n, u or v or height]."""

    line: int
    points: Floats
    stops: Floats
    bounds: pygame.Rect


class _Painted(NamedTuple):
    version: int
    depths: Ints | None
    picture: pygame.Surface | None


class _Painting(NamedTuple):
    """A chunk that is under way. From far out, one holds a whole city's routes."""

    key: object
    depths: Ints | None
    work: Work[pygame.Surface | None]


def nodes_of(hops: Sequence[Hop]) -> list[Node]:
    """The middle of the road on each tile, and at each edge of a sloping one."""
    nodes: list[Node] = []
    for index, hop in enumerate(hops):
        x, y, _ = middle = _middle_of(hop)
        if index and (hop.shape.rise or hops[index - 1].shape.rise):
            dx, dy = STEPS[hop.lane.entry]
            nodes.append((x + dx * TILE / 2, y + dy * TILE / 2, hop.lane.level * LEVEL))
        nodes.append(middle)
    return nodes


def projected(strand: Strand, zoom: float) -> Floats:
    """[n, u or v or height]"""
    x, y, z = strand.trace(_slot_metres(zoom), _CORNER_METRES).T
    return np.stack([*project(x, y, z, zoom), z], 1)


class _Layout:
    """Sets routes side by side, a line at a time, since a city's take too long for one frame."""

    def __init__(self, routes: Mapping[int, ShownRoute]) -> None:
        self.routes, self._bundles = routes, Bundles({})
        self._unbundled = iter(routes.items())
        self._strands: dict[int, list[Strand]] = {}
        self._stripes: dict[float, dict[int, list[_Stripe]]] = defaultdict(dict)

    def stripes_at(self, zoom: float, deadline: float) -> list[_Stripe] | None:
        """None if some of the work is left for a later frame."""
        for _ in self._work_for(zoom):
            if time.perf_counter() > deadline:
                return None
        return [stripe for stripes in self._stripes[zoom].values() for stripe in stripes]

    def _work_for(self, zoom: float) -> Work[None]:
        for line, (hops, _) in self._unbundled:
            self._bundles.add(line, nodes_of([*hops, *hops[:1]]))
            yield
        for line in list(self.routes)[len(self._stripes[zoom]) :]:
            self._stripes[zoom][line] = self._stripes_of(line, zoom)
            yield

    def _stripes_of(self, line: int, zoom: float) -> list[_Stripe]:
        if line not in self._strands:
            self._strands[line] = self._bundles.strands_of(line)
        calls = sorted({_middle_of(hop) for hop in self.routes[line].hops if hop.stop})
        shifts = [(*self._bundles.shift_at.get((line, node), (0, 0)), 0) for node in calls]
        x, y, z = (np.array(calls) + np.array(shifts) * _slot_metres(zoom)).reshape(-1, 3).T
        stops, stripes = np.stack(project(x, y, z, zoom), 1), []
        for strand in self._strands[line]:
            points = projected(strand, zoom)
            bounds = pygame.Rect(*points[:, :2].min(0), *np.ptp(points[:, :2], axis=0))
            stripes.append(_Stripe(line, points, stops, bounds.inflate(32, 32)))
        return stripes


class RouteLayer:
    def __init__(self) -> None:
        self._layout = _Layout({})
        self._painted: dict[tuple[float, int, int], _Painted] = {}
        self._chosen = self._version = 0
        self._painting: _Painting | None = None
        self._shown = False

    def show(self, routes: Mapping[int, ShownRoute], chosen: int = 0) -> None:
        """Draw these, by line, from now on. The chosen line stands out from the others."""
        self._shown = bool(routes)
        if not routes:
            return
        if routes != self._layout.routes:
            self._layout, self._version = _Layout(routes), self._version + 1
        chosen *= chosen in routes
        self._chosen, self._version = chosen, self._version + (chosen != self._chosen)

    def pictures(
        self, zoom: float, chunks: Sequence[tuple[pygame.Rect, Ints | None]], hurried: bool
    ) -> tuple[list[pygame.Surface | None], bool]:
        """What goes over chunks with these areas and depths, and whether none is left for later."""
        if not self._shown:
            return [None] * len(chunks), True
        deadline = time.perf_counter() + _SECONDS_A_FRAME if hurried else math.inf
        stripes, pictures, is_complete = self._layout.stripes_at(zoom, deadline), [], True
        for area, depths in chunks:
            painted = self._painted.pop(key := (zoom, area.left, area.top), None)
            depths = depths if zoom >= _HIDDEN_FROM_ZOOM else None
            if not painted or painted.version != self._version or painted.depths is not depths:
                fresh = None
                if stripes is not None and time.perf_counter() < deadline:
                    fresh = self._painted_by(deadline, stripes, area, zoom, depths)
                painted, is_complete = fresh or painted, is_complete and bool(fresh)
            if painted:
                self._painted[key] = painted
            pictures.append(painted.picture if painted else None)
        while len(self._painted) > max(_CHUNKS_KEPT, len(chunks)):
            del self._painted[next(iter(self._painted))]
        return pictures, is_complete

    def _painted_by(
        self,
        deadline: float,
        every: list[_Stripe],
        area: pygame.Rect,
        zoom: float,
        depths: Ints | None,
    ) -> _Painted | None:
        job, key = self._painting, (zoom, area.topleft, self._version)
        if not job or job.key != key or job.depths is not depths:
            job = self._painting = _Painting(key, depths, self._paint(every, area, zoom, depths))
        try:
            while time.perf_counter() < deadline:
                next(job.work)
        except StopIteration as end:
            self._painting = None
            return _Painted(self._version, depths, end.value)
        return None

    def _paint(
        self, every: list[_Stripe], area: pygame.Rect, zoom: float, depths: Ints | None
    ) -> Work[pygame.Surface | None]:
        stripes = [each for each in every if each.bounds.colliderect(area)]
        if not stripes:
            return None
        large = pygame.Surface(np.multiply(area.size, _OVERSAMPLE).tolist(), pygame.SRCALPHA)
        for stripe in sorted(stripes, key=lambda each: each.line == self._chosen):
            self._paint_stripe(large, area, stripe, zoom)
            yield
        picture = pygame.transform.smoothscale(large, area.size)
        if depths is not None:
            yield
            hidden = _heights_of(stripes, area, zoom) < depths.T
            alpha = pygame.surfarray.pixels_alpha(picture)
            np.minimum(alpha, _ALPHA_BEHIND_THINGS, out=alpha, where=hidden)
            del alpha  # This unlocks the picture.
        picture.set_alpha(255, pygame.RLEACCEL)
        return picture

    def _paint_stripe(
        self, large: pygame.Surface, area: pygame.Rect, stripe: _Stripe, zoom: float
    ) -> None:
        points = (stripe.points[:, :2] - area.topleft) * _OVERSAMPLE
        colour, width = self._layout.routes[stripe.line].colour, STRIPE_PIXELS[zoom]
        alpha = _ALPHA_BESIDE_THE_CHOSEN if self._chosen not in (0, stripe.line) else 255
        coats = [(CASING, width + 2), (colour, width)]
        if stripe.line == self._chosen:
            coats = [(CASING, width + 6), (_PAPER, width + 4), (colour, width + 1)]
        for paint, pixels in coats:
            draw_stripe(large, (*paint, alpha), points, pixels * _OVERSAMPLE)
        stops = (stripe.stops - area.topleft) * _OVERSAMPLE
        near = ((stops > -4 * width) & (stops - 4 * width < large.size)).all(1)
        for stop in stops[near].tolist() * (zoom > ZOOMS[0]):
            for paint, pixels in ((CASING, width + 3), (_PAPER, width + 0.5)):
                pygame.draw.circle(large, (*paint, alpha), stop, pixels * _OVERSAMPLE / 2)


def _middle_of(hop: Hop) -> Node:
    x, y, level = hop.lane[:3]
    return (x + 0.5) * TILE, (y + 0.5) * TILE, (level + hop.shape.rise / 2) * LEVEL


def _slot_metres(zoom: float) -> float:
    return (STRIPE_PIXELS[zoom] + 1) / (_PIXELS_A_METRE * zoom)


def _heights_of(stripes: Sequence[_Stripe], area: pygame.Rect, zoom: float) -> Ints:
    """[x, y]: the depth above which a thing hides the stripe on that pixel."""
    heights, width = pygame.Surface(area.size, 0, 32), round(2 * STRIPE_PIXELS[zoom]) + 8
    for stripe in stripes:
        points = stripe.points - (*area.topleft, 0)
        starts, ends = steps_on(heights, points, width)
        for one, other in zip(starts.tolist(), ends.tolist(), strict=True):
            top = round((max(one[2], other[2]) + _CLEARANCE_METRES) * depth.PER_METRE)
            pygame.draw.line(heights, top, one[:2], other[:2], width)
    return pygame.surfarray.array2d(heights)
