"""Draws what moves, over the baked scene and hidden by its depth: vehicles, poles and people."""

import math
from typing import NamedTuple

import numpy as np
import pygame

from ttdlike.arrays import Bools, Floats, Ints
from ttdlike.geometry.edges import ALONG_X
from ttdlike.geometry.scale import LEVEL, TILE
from ttdlike.geometry.slopes import level_within
from ttdlike.geometry.wires import LOW_THROUGHOUT
from ttdlike.packs.sheets import Art, Colour, Picture
from ttdlike.render import depth
from ttdlike.render.camera import Camera
from ttdlike.render.parts import DETAIL_ZOOM
from ttdlike.render.sprite import Sprite, colour_of, without
from ttdlike.render.strokes import visible_dots
from ttdlike.sim.poses import Poses
from ttdlike.world.chance import roll
from ttdlike.world.tables import REAR, Activity
from ttdlike.world.world import World

_HEADINGS, _PITCHES, _PITCH_STEP = 32, 5, 0.1
_HALF_WIDTH, _HEIGHT = 1.25, 3.3
# Keeps wheels and shadows in front of the foundation that they stand on.
_ROAD_CLEARANCE = 0.6
_POLE_COLOUR = np.array([16, 16, 20])
_POLE_WIDTH = {0.5: 0.5, 1.0: 0.8, 2.0: 1.2, 4.0: 1.9}
_PLATFORM = 6.2
_PEOPLE_ZOOM = 1.0
_MOST_PEOPLE_SHOWN = 24
_MOST_SPRITES_KEPT = 8_000


class _Mover(NamedTuple):
    sprite: Sprite
    # Like the sprite's depth, but for shadows and edges too, which can be hidden but cannot hide.
    reach: Ints


class Movers:
    def __init__(self, world: World, art: Art) -> None:
        self._world = world
        self._art = art
        self._movers: dict[tuple[object, ...], _Mover] = {}

    def draw(self, screen: pygame.Surface, camera: Camera, heights: Ints) -> None:
        if len(self._movers) > _MOST_SPRITES_KEPT:
            self._movers.clear()
        world, ids = self._world, vehicles_in_view(self._world, camera)
        if camera.zoom < DETAIL_ZOOM:
            # With no depth to hide them, leave out those in tunnels and under bridges.
            ids = ids[world.segments.low_wires[world.vehicles.path[ids, REAR]] != LOW_THROUGHOUT]
        poses = Poses(world, ids)
        if camera.zoom >= _PEOPLE_ZOOM:
            self._draw_all(screen, camera, heights, *self._people(camera))
        self._draw_all(screen, camera, heights, poses.position, self._vehicles(poses, camera.zoom))
        if camera.zoom >= DETAIL_ZOOM:
            _draw_poles(screen, camera, heights, poses)

    def _draw_all(
        self,
        screen: pygame.Surface,
        camera: Camera,
        heights: Ints,
        positions: Floats,
        movers: list[_Mover],
    ) -> None:
        order = np.argsort(positions[:, 0] + positions[:, 1])
        x, y, z = positions[order].T
        spots = np.stack([*camera.to_screen(x, y, z), z * depth.PER_METRE], 1).round().astype(int)
        blits = []
        for index, (u, v, base) in zip(order.tolist(), spots.tolist(), strict=True):
            (surface, left, top, solid), reach = movers[index]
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

    def _vehicles(self, poses: Poses, zoom: float) -> list[_Mover]:
        x, y, z = poses.heading.T
        turn = np.round(np.arctan2(y, x) / math.tau * _HEADINGS).astype(int) % _HEADINGS
        pitch = np.round(z / np.hypot(x, y) / _PITCH_STEP).astype(int) + _PITCHES // 2
        frames = pitch.clip(0, _PITCHES - 1) * _HEADINGS + turn
        colours = map(colour_of, self._world.vehicles.line[poses.ids].tolist())
        return [
            self._movers.get((zoom, model, frame, colour))
            or self._vehicle(zoom, model, frame, colour)
            for model, frame, colour in zip(
                poses.model.tolist(), frames.tolist(), colours, strict=True
            )
        ]

    def _vehicle(self, zoom: float, model_index: int, frame: int, colour: Colour) -> _Mover:
        model = self._world.models[model_index]
        sheet = self._art.sheet("vehicle", model.key) or self._art.sheet("vehicle", "bus_classic")
        assert sheet is not None
        picture = sheet.picture(frame, zoom, colour)
        pitch, turn = divmod(frame, _HEADINGS)
        angle = turn / _HEADINGS * math.tau
        ahead = np.array([math.cos(angle), math.sin(angle), (pitch - _PITCHES // 2) * _PITCH_STEP])
        ahead /= np.linalg.norm(ahead)
        right = np.array([math.sin(angle), -math.cos(angle), 0.0])
        faces = np.stack([ahead, -ahead, right, -right, np.cross(right, ahead)])
        half_length = model.length_mm / 2000
        distances = np.array([half_length, half_length, _HALF_WIDTH, _HALF_WIDTH, _HEIGHT - 0.2])
        heights = np.maximum(depth.of_box(picture, zoom, faces, distances), _ROAD_CLEARANCE)
        return self._keep((zoom, model_index, frame, colour), picture, heights)

    def _people(self, camera: Camera) -> tuple[Floats, list[_Mover]]:
        """Those waiting at stops in view, spread along both platforms."""
        world, sheet = self._world, self._art.sheet("person")
        citizens, stops = world.citizens, world.stops
        shown = tiles_in_view(camera, stops.x, stops.y, world.tiles.height[stops.x, stops.y])
        waiting = np.flatnonzero(citizens.activity == Activity.WAITING.value)
        waiting = waiting[shown[citizens.stop[waiting]]]
        positions, movers = [np.zeros((0, 3))], []
        for stop in np.unique(citizens.stop[waiting]).tolist() if sheet else ():
            people = waiting[citizens.stop[waiting] == stop][:_MOST_PEOPLE_SHOWN]
            along = 0.2 + roll(60, "spot", people) / 100
            aside = (
                0.5 + (people % 2 * 2 - 1) * (_PLATFORM + roll(10, "row", people) / 10 - 0.4) / TILE
            )
            tile = stops.tile(stop)
            x, y = (along, aside) if world.tiles.road_at(tile).pieces == ALONG_X else (aside, along)
            z = level_within(world.tiles.surface(tile), x, y) * LEVEL
            positions.append(np.stack([(tile[0] + x) * TILE, (tile[1] + y) * TILE, z], 1))
            movers += [self._person(camera.zoom, person // 2) for person in people.tolist()]
        return np.concatenate(positions), movers

    def _person(self, zoom: float, number: int) -> _Mover:
        sheet = self._art.sheet("person")
        assert sheet is not None
        key = zoom, number % len(sheet)
        if key in self._movers:
            return self._movers[key]
        picture = sheet.picture(number % len(sheet), zoom)
        heights = depth.of_box(picture, zoom, np.eye(3), np.array([0.3, 0.3, 3.0]))
        return self._keep(key, picture, heights + _ROAD_CLEARANCE)

    def _keep(self, key: tuple[object, ...], picture: Picture, heights: Floats) -> _Mover:
        sprite = Sprite.of(picture, depth.stored(heights, depth.solid_pixels(picture)))
        # Nothing needs to hide a pixel that is clear anyway.
        clear = np.asarray(picture.image.getchannel("A")) == 0
        reach = depth.stored(np.where(clear, np.inf, heights), np.ones_like(clear))
        self._movers[key] = _Mover(sprite, reach)
        return self._movers[key]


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


def _draw_poles(screen: pygame.Surface, camera: Camera, heights: Ints, poses: Poses) -> None:
    poles = poses.poles()
    lines = np.stack([poles.bases, poles.tips], 2).reshape(-1, 2, 3)
    lines = lines[np.isfinite(lines).all((1, 2))]
    x, y, coverage = visible_dots(
        lines, camera.zoom, _POLE_WIDTH[camera.zoom], camera.origin, heights
    )
    pixels = pygame.surfarray.pixels3d(screen)
    behind = pixels[x, y]
    pixels[x, y] = behind + (_POLE_COLOUR - behind) * coverage[:, None]
