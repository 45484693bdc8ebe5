"""Draws what moves, over the baked scene and hidden by its depth."""

from typing import TypeAlias

import numpy as np
import pygame

from ttdlike.arrays import Bools, Floats, Ints
from ttdlike.geometry.edges import EDGES_OF, STEPS, STRAIGHTS, Tile
from ttdlike.geometry.scale import KERB, LEVEL, TILE, WIDE_KERB
from ttdlike.geometry.slopes import level_within
from ttdlike.geometry.wires import LOW_THROUGHOUT
from ttdlike.packs.sheets import Art
from ttdlike.render import depth
from ttdlike.render.camera import Camera
from ttdlike.render.figures import Body, Figure, Figures
from ttdlike.render.parts import DETAIL_ZOOM, IN_SHEET
from ttdlike.render.sprite import colour_of, without
from ttdlike.render.strokes import visible_dots
from ttdlike.sim import trains
from ttdlike.sim.poses import Poses
from ttdlike.world.chance import roll
from ttdlike.world.tables import REAR, Activity
from ttdlike.world.world import World

# Positions, and what is at each.
_Crowd: TypeAlias = tuple[Floats, list[Figure]]

_POLE_COLOUR = np.array([16, 16, 20])
_POLE_WIDTH = {0.5: 0.5, 1.0: 0.8, 2.0: 1.2, 4.0: 1.9}
_SMALL_THINGS_ZOOM = 1.0
_MOST_PEOPLE_SHOWN = 24
# Metres.
_KERB_TO_PEOPLE, _STATION_PLATFORM, _BARRIER_TO_TRACK = 1.6, 8.7, 4.5
_LOWERED = 4  # the first picture of a lowered barrier


class Movers:
    def __init__(self, world: World, art: Art) -> None:
        self._world = world
        self._figures = Figures(art)

    def draw(self, screen: pygame.Surface, camera: Camera, heights: Ints) -> None:
        world, ids = self._world, vehicles_in_view(self._world, camera)
        if camera.zoom < DETAIL_ZOOM:
            # With no depth to hide them, leave out those in tunnels and under bridges.
            ids = ids[world.segments.low_wires[world.vehicles.path[ids, REAR]] != LOW_THROUGHOUT]
        poses = Poses(world, ids)
        crowds = [self._vehicles(poses, camera.zoom), self._trains(camera)]
        if camera.zoom >= _SMALL_THINGS_ZOOM:
            crowds += self._people(camera) + self._barriers(camera)
        positions = np.concatenate([positions for positions, _ in crowds])
        figures = [figure for _, figures in crowds for figure in figures]
        _draw_figures(screen, camera, heights, positions, figures)
        if camera.zoom >= DETAIL_ZOOM:
            _draw_poles(screen, camera, heights, poses, world)

    def _vehicles(self, poses: Poses, zoom: float) -> _Crowd:
        which, number, positions, headings = poses.sections
        every = [[Body(*body) for body in model.bodies] for model in self._world.models]
        lines = self._world.vehicles.line[poses.ids[which]].tolist()
        found = zip(poses.model[which].tolist(), number.tolist(), lines, strict=True)
        bodies = [every[model][n]._replace(colour=colour_of(line)) for model, n, line in found]
        return positions, self._figures.vehicles(bodies, headings, zoom)

    def _trains(self, camera: Camera) -> _Crowd:
        positions, headings = trains.car_poses(self._world)
        x, y, level = (positions // (TILE, TILE, LEVEL)).T
        cars = np.flatnonzero(tiles_in_view(camera, x, y, level))
        bodies = [Body(trains.CARS[car % len(trains.CARS)], trains.CAR_MM) for car in cars]
        return positions[cars], self._figures.vehicles(bodies, headings[cars], camera.zoom)

    def _barriers(self, camera: Camera) -> list[_Crowd]:
        world, track = self._world, self._world.track
        rows = world.cached(trains.Crossings).rows
        shown = tiles_in_view(camera, track.x[rows], track.y[rows], track.level[rows])
        crowds = []
        for row, closed in zip(rows[shown], trains.closed_crossings(world)[shown], strict=True):
            tile = track.x.item(row), track.y.item(row)
            ahead, right = np.array([-_BARRIER_TO_TRACK]), np.array([self._kerb(tile) + 0.4])
            for entry in EDGES_OF[world.tiles.road_at(tile).pieces]:
                number = IN_SHEET[(entry + 3) % 4] + _LOWERED * int(closed)
                barrier = self._figures.upright("barrier", number, camera.zoom)
                crowds.append((self._within(tile, entry, ahead, right), [barrier]))
        return crowds

    def _people(self, camera: Camera) -> list[_Crowd]:
        """Those waiting at stops in view, spread along the platforms."""
        world, citizens, stops = self._world, self._world.citizens, self._world.stops
        shown = tiles_in_view(camera, stops.x, stops.y, world.tiles.height[stops.x, stops.y])
        waiting = np.flatnonzero(citizens.activity == Activity.WAITING.value)
        waiting = waiting[shown[citizens.stop[waiting]]]
        along, back = roll(120, "spot", waiting) / 10 - 6, roll(10, "row", waiting) / 10
        crowds = []
        for stop in np.unique(citizens.stop[waiting]).tolist():
            here = np.flatnonzero(citizens.stop[waiting] == stop)[:_MOST_PEOPLE_SHOWN]
            tile, people = stops.tile(stop), waiting[here]
            pieces = world.tiles.road_at(tile).pieces
            ahead, right = _STATION_PLATFORM + back[here], along[here]
            if pieces in STRAIGHTS:
                platform = min(self._kerb(tile) + _KERB_TO_PEOPLE, _STATION_PLATFORM)
                ahead, right = along[here], (people % 2 * 2 - 1) * (platform + back[here])
            figures = [
                self._figures.upright("person", n // 2, camera.zoom) for n in people.tolist()
            ]
            crowds.append((self._within(tile, EDGES_OF[pieces][0], ahead, right), figures))
        return crowds

    def _kerb(self, tile: Tile) -> float:
        road_type = self._world.road_types[self._world.tiles.road_at(tile).type]
        return WIDE_KERB if road_type.lanes > 1 else KERB

    def _within(self, tile: Tile, entry: int, ahead: Floats, right: Floats) -> Floats:
        """Points on the ground, in metres from a tile's centre as seen on driving in."""
        back_x, back_y = STEPS[entry]
        x = 0.5 - (ahead * back_x + right * back_y) / TILE
        y = 0.5 - (ahead * back_y - right * back_x) / TILE
        z = level_within(self._world.tiles.surface(tile), x, y) * LEVEL
        return np.stack([(tile[0] + x) * TILE, (tile[1] + y) * TILE, z], 1)


def _draw_figures(
    screen: pygame.Surface, camera: Camera, heights: Ints, positions: Floats, figures: list[Figure]
) -> None:
    order = np.argsort(positions[:, 0] + positions[:, 1])
    x, y, z = positions[order].T
    spots = np.stack([*camera.to_screen(x, y, z), z * depth.PER_METRE], 1).round().astype(int)
    blits = []
    for index, (u, v, base) in zip(order.tolist(), spots.tolist(), strict=True):
        (surface, left, top, solid), reach = figures[index]
        if camera.zoom >= DETAIL_ZOOM and solid is not None:
            there, here = depth.overlap(heights, reach, u + left, v + top)
            scene = heights[there]
            hidden = np.zeros(reach.shape, bool)
            np.greater(scene, reach[here] + base, out=hidden[here])
            if np.count_nonzero(hidden):
                surface = without(surface, hidden)
            np.maximum(scene, solid[here] + base, out=scene)
        blits.append((surface, (u + left, v + top)))
    screen.fblits(blits)


def vehicles_in_view(world: World, camera: Camera) -> Ints:
    ids, segments = world.vehicles.on_road(), world.segments
    rows = world.vehicles.path[ids, REAR]
    visible: Ints = ids[
        tiles_in_view(camera, segments.x[rows], segments.y[rows], segments.level[rows])
    ]
    return visible


def tiles_in_view(camera: Camera, x: Ints, y: Ints, level: Ints) -> Bools:
    """Whether tiles are on screen, or near enough for something on them to reach it."""
    u, v = camera.to_screen((x + 0.5) * TILE, (y + 0.5) * TILE, level * LEVEL)
    margin = 56 * camera.zoom
    width, height = camera.size
    return (u > -margin) & (u < width + margin) & (v > -margin) & (v < height + margin)


def _draw_poles(
    screen: pygame.Surface, camera: Camera, heights: Ints, poses: Poses, world: World
) -> None:
    poles = poses.poles()
    drawn = np.array([bool(model.poles and model.poles.drawn) for model in world.models])
    lines = np.stack([poles.bases, poles.tips], 2)[drawn[poses.model[poles.which]]].reshape(
        -1, 2, 3
    )
    lines = lines[np.isfinite(lines).all((1, 2))]
    x, y, coverage = visible_dots(
        lines, camera.zoom, _POLE_WIDTH[camera.zoom], camera.origin, heights
    )
    pixels = pygame.surfarray.pixels3d(screen)
    behind = pixels[x, y]
    pixels[x, y] = behind + (_POLE_COLOUR - behind) * coverage[:, None]
