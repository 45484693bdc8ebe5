"""Draws what moves, over the baked scene and hidden by its depth."""

from typing import TypeAlias

import numpy as np
import pygame

from ttdlike.arrays import Floats, Ints
from ttdlike.geometry.edges import EDGES_OF
from ttdlike.geometry.scale import LEVEL, TILE
from ttdlike.geometry.wires import LOW_THROUGHOUT
from ttdlike.packs.art import Art
from ttdlike.render import depth
from ttdlike.render.camera import Camera
from ttdlike.render.figures import Body, Figure, Figures
from ttdlike.render.footways import kerb_of
from ttdlike.render.parts import DETAIL_ZOOM, IN_SHEET
from ttdlike.render.people import People, people_in_view, within
from ttdlike.render.sparks import draw_sparks
from ttdlike.render.sprite import Sprite, colour_of, without
from ttdlike.render.strokes import visible_dots
from ttdlike.sim import trains
from ttdlike.sim.poses import Poses
from ttdlike.world.caches import Edit, kept_until
from ttdlike.world.tables import REAR
from ttdlike.world.world import World

# Positions, and what is at each.
_Crowd: TypeAlias = tuple[Floats, list[Figure]]

# Quieter than the lines' colours, so that the buses stand out.
_CARS = (
    (232, 228, 214), (150, 170, 190), (70, 74, 82), (150, 58, 52), (96, 130, 104), (206, 186, 130),
    (64, 88, 132),
)  # fmt: skip
_POLE_COLOUR = np.array([16, 16, 20])
_POLE_WIDTH = {0.5: 0.5, 1.0: 0.8, 2.0: 1.2, 4.0: 1.9}
SMALL_THINGS_ZOOM = 1.0
_SHOWN_THROUGH_ALPHA = 150
_BARRIER_TO_TRACK = 4.5  # metres
_LOWERED = 4  # the first picture of a lowered barrier


class Movers:
    def __init__(self, world: World, art: Art) -> None:
        self._world = world
        self._figures = Figures(art)

    def draw(
        self, screen: pygame.Surface, camera: Camera, heights: Ints, shown_through: int
    ) -> None:
        world, ids = self._world, vehicles_in_view(self._world, camera)
        if camera.zoom < DETAIL_ZOOM:
            # With no depth to hide them, leave out those in tunnels and under bridges.
            ids = ids[world.segments.low_wires[world.vehicles.path[ids, REAR]] != LOW_THROUGHOUT]
        poses = Poses(world, ids)
        crowds = [self._vehicles(poses, camera.zoom), self._trains(camera)]
        if camera.zoom >= SMALL_THINGS_ZOOM:
            crowds += [self._people(each, camera.zoom) for each in people_in_view(world, camera)]
            crowds += self._barriers(camera)
        positions = np.concatenate([positions for positions, _ in crowds])
        figures = [figure for _, figures in crowds for figure in figures]
        _draw_figures(screen, camera, heights, positions, figures)
        for index in np.flatnonzero(poses.ids[poses.sections.which] == shown_through).tolist():
            _draw_faintly(screen, camera, positions[index], figures[index].sprite)
        if camera.zoom >= DETAIL_ZOOM:
            _draw_poles(screen, camera, heights, poses, world)

    def _vehicles(self, poses: Poses, zoom: float) -> _Crowd:
        which, number, positions, headings = poses.sections
        every = self._world.cached(_bodies)
        vehicles, ids = self._world.vehicles, poses.ids[which]
        users = zip(vehicles.line[ids].tolist(), vehicles.driver[ids].tolist(), strict=True)
        colours = (
            colour_of(line) if line else _CARS[driver % len(_CARS)] for line, driver in users
        )
        found = zip(poses.model[which].tolist(), number.tolist(), colours, strict=True)
        bodies = [every[model][n]._replace(colour=colour) for model, n, colour in found]
        return positions, self._figures.vehicles(bodies, headings, zoom)

    def _trains(self, camera: Camera) -> _Crowd:
        positions, headings = trains.car_poses(self._world)
        x, y, level = (positions // (TILE, TILE, LEVEL)).T
        cars = np.flatnonzero(camera.sees(x, y, level))
        bodies = [Body(trains.CARS[car % len(trains.CARS)], trains.CAR_MM) for car in cars]
        return positions[cars], self._figures.vehicles(bodies, headings[cars], camera.zoom)

    def _barriers(self, camera: Camera) -> list[_Crowd]:
        world, track = self._world, self._world.track
        rows = world.cached(trains.Crossings).rows
        shown = camera.sees(track.x[rows], track.y[rows], track.level[rows])
        crowds = []
        for row, closed in zip(rows[shown], trains.closed_crossings(world)[shown], strict=True):
            tile = track.x.item(row), track.y.item(row)
            ahead, right = np.array([-_BARRIER_TO_TRACK]), np.array([kerb_of(world, tile) + 0.4])
            for entry in EDGES_OF[world.tiles.road_at(tile).pieces]:
                number = IN_SHEET[(entry + 3) % 4] + _LOWERED * int(closed)
                barrier = self._figures.upright("barrier", number, camera.zoom)
                crowds.append((within(world, tile, entry, ahead, right), [barrier]))
        return crowds

    def _people(self, people: People, zoom: float) -> _Crowd:
        pictures = people.pictures.tolist()
        return people.positions, [self._figures.upright(people.group, n, zoom) for n in pictures]


@kept_until(Edit.EVERYTHING)
def _bodies(world: World) -> list[list[Body]]:
    return [
        [Body(*body, like) for body, like in zip(model.bodies, model.stand_ins, strict=True)]
        for model in world.models
    ]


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


def _draw_faintly(screen: pygame.Surface, camera: Camera, position: Floats, sprite: Sprite) -> None:
    faint, (u, v) = sprite.surface.copy(), camera.to_screen(*position.tolist())
    faint.set_alpha(_SHOWN_THROUGH_ALPHA)
    screen.blit(faint, (round(u) + sprite.left, round(v) + sprite.top))


def vehicles_in_view(world: World, camera: Camera) -> Ints:
    ids, segments = world.vehicles.on_road(), world.segments
    rows = world.vehicles.path[ids, REAR]
    visible: Ints = ids[camera.sees(segments.x[rows], segments.y[rows], segments.level[rows])]
    return visible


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
    del pixels  # which locks the screen
    draw_sparks(screen, camera, heights, world, poses, poles)
