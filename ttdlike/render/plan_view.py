"""One vehicle from straight above, with its wires and poles, and what the pole solver sees."""

from collections.abc import Sequence
from itertools import starmap

import numpy as np
import pygame

from ttdlike.arrays import Floats
from ttdlike.geometry import poles as solver
from ttdlike.geometry.edges import EDGES_OF, STEPS, arms_towards
from ttdlike.geometry.scale import KERB, LANE, LOOP_RADIUS, TILE, WIDE_KERB
from ttdlike.geometry.wires import over_tile
from ttdlike.packs.graphics.sheets import Colour
from ttdlike.queries.poses import PoleSet, Poses
from ttdlike.render.movers.figures import HALF_WIDTH
from ttdlike.render.raster.colours import line_colour
from ttdlike.render.scene.looks import Look, looks_at
from ttdlike.render.scene.markings import has_four_lanes
from ttdlike.sim.roads.physics import Specs
from ttdlike.world.lookup import trolley_types
from ttdlike.world.state.tiles import Road
from ttdlike.world.world import World

REACH, CHOSEN, REJECTED = (110, 200, 255), (255, 214, 60), (255, 255, 255)
_GROUND, _ROAD, _WIRE, _POLE, _ROOF = (
    (58, 82, 62), (96, 100, 108), (214, 220, 228), (12, 12, 16), (236, 234, 226),
)  # fmt: skip
_METRES_HIGH = 15
_FINE = 2  # the diagram is drawn this much larger and then shrunk, to smooth it
_PROBES = np.arange(-12.0, 10.0, 2.0)[None]


class _Diagram:
    """A surface to draw on in metres, turned so that the vehicle always heads to the right."""

    def __init__(self, size: tuple[int, int], centre: Floats, heading: Floats) -> None:
        self.surface = pygame.Surface((size[0] * _FINE, size[1] * _FINE), depth=32)
        self.surface.fill(_GROUND)
        self._centre, self._scale = centre[:2], self.surface.height / _METRES_HIGH
        x, y = heading[:2] / np.linalg.norm(heading[:2])
        self._turn = np.array([[x, y], [y, -x]]) * self._scale

    def bar(self, colour: Colour, start: Floats, end: Floats, width: float) -> None:
        run = (end - start)[:2]
        aside = run[::-1] * (1, -1) / max(float(np.linalg.norm(run)), 1e-9) * width / 2
        corners = [start[:2] + aside, end[:2] + aside, end[:2] - aside, start[:2] - aside]
        pygame.draw.polygon(self.surface, colour, self._pixels(np.array(corners)).tolist())

    def wires(self, spans: Floats) -> None:
        for start, end in self._pixels(spans).tolist():
            pygame.draw.line(self.surface, _WIRE, start, end, _FINE)

    def disc(self, colour: Colour, at: Floats, radius: float, ring: bool = False) -> None:
        centre, width = self._pixels(at).tolist(), _FINE * ring + ring
        pygame.draw.circle(self.surface, colour, centre, radius * self._scale, width)

    def _pixels(self, points: Floats) -> Floats:
        middle = self.surface.get_rect().center
        pixels: Floats = (points[..., :2] - self._centre) @ self._turn.T + middle
        return pixels


def plan_view(world: World, vehicle: int, size: tuple[int, int], solving: bool) -> pygame.Surface:
    poses = Poses(world, np.array([vehicle]))
    diagram = _Diagram(size, poses.sections.position.mean(0), poses.heading[0])
    x, y = (np.indices((5, 5)).reshape(2, -1).T - 2 + poses.position[0, :2] // TILE).astype(int).T
    inside = (np.minimum(x, y) >= 0) & (np.maximum(x, y) < world.size)
    looks, origins = looks_at(world, x[inside], y[inside])
    placed = zip(starmap(Look, looks), origins * TILE, strict=True)
    roads = [(look, origin) for look, origin in placed if look.road]
    for look, origin in roads:
        _pave(diagram, world, Road.unpack(look.road), origin[:2] + TILE / 2)
    lengths = world.cached(Specs).sections[poses.model[0]] / 1000
    for number, middle, heading in zip(*poses.sections[1:], strict=True):
        half, colour = (
            heading * lengths[number] / 2,
            line_colour(world, world.vehicles.line.item(vehicle)),
        )
        diagram.bar(colour, middle - half, middle + half, 2 * HALF_WIDTH)
        diagram.bar(_ROOF, middle - half + heading * 0.4, middle + half - heading, 1.7)
    for look, origin in roads:
        if (road := Road.unpack(look.road)).type in world.cached(trolley_types):
            diagram.wires(
                over_tile(arms_towards(road.pieces, look.edges), (0, 0, 0, 0), 0) + origin
            )
    if len((poles := poses.poles()).which):
        for base, tip in zip(poles.bases[0], poles.tips[0], strict=True):
            diagram.bar(_POLE, base, tip, 0.2)
            diagram.disc(_POLE, base, 0.24)
        if solving and poles.on_wire[0]:
            _show_solving(diagram, poses, poles)
    return pygame.transform.smoothscale(diagram.surface, size)


def _pave(diagram: _Diagram, world: World, road: Road, centre: Floats) -> None:
    kerb = WIDE_KERB if has_four_lanes(world.road_types[road.type]) else KERB
    edges: Sequence[int] = EDGES_OF[road.pieces]
    if len(edges) == 2 and sum(edges) % 2:
        # A bend is a quarter of a circle round the corner between its two edges.
        one, other = (np.array(STEPS[edge]) * TILE / 2 for edge in edges)
        for angle in np.linspace(0, np.pi / 2, 12):
            diagram.disc(
                _ROAD, centre + one * (1 - np.sin(angle)) + other * (1 - np.cos(angle)), kerb
            )
        return
    diagram.disc(_ROAD, centre, {1: LOOP_RADIUS + LANE, 2: kerb}.get(len(edges), kerb + 2 * LANE))
    for edge in edges:
        diagram.bar(_ROAD, centre, centre + np.array(STEPS[edge]) * (TILE / 2 + 0.1), 2 * kerb)


def _show_solving(diagram: _Diagram, poses: Poses, poles: PoleSet) -> None:
    bases, tips, length = poles.bases[0], poles.tips[0], poles.lengths[0]
    spans = poses.spans_near(poles.which, _PROBES)
    along = solver.solve(poles.bases, poles.lengths, poses.heading, spans).roots[..., None]
    roots = spans[..., :1, :] + along * np.diff(spans, axis=-2)
    for base, tip, found in zip(bases, tips, roots.reshape(2, -1, 3), strict=True):
        # Where the sphere that the tip can reach cuts the level of the wire.
        diagram.disc(REACH, base, np.sqrt(length**2 - (tip[2] - base[2]) ** 2), ring=True)
        for root in found[np.isfinite(found[:, 0])]:
            diagram.disc(REJECTED, root, 0.36, ring=True)
        diagram.disc(CHOSEN, tip, 0.4)
