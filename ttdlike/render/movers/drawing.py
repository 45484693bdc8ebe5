"""Draws what moves, over the baked scene and hidden by its depth."""

import math
import time
from functools import partial
from typing import TypeAlias

import numpy as np
import pygame

from ttdlike.arrays import Floats, Ints
from ttdlike.geometry.edges import EDGES_OF
from ttdlike.geometry.railways import CAR_MM, CARS
from ttdlike.geometry.scale import LEVEL, TILE
from ttdlike.geometry.wires import LOW_THROUGHOUT
from ttdlike.language import english
from ttdlike.packs.graphics.art import Art
from ttdlike.packs.graphics.sheets import Colour, Sheet
from ttdlike.queries.poses import Poses
from ttdlike.queries.train_poses import car_poses
from ttdlike.render.movers import figures
from ttdlike.render.movers.atlas import Atlas, Figure
from ttdlike.render.movers.footways import kerb_of
from ttdlike.render.movers.people import people_in_view, within
from ttdlike.render.movers.scene_depth import SceneDepth
from ttdlike.render.movers.signal_lamps import lamps_in_view
from ttdlike.render.movers.sparks import draw_sparks
from ttdlike.render.movers.wardrobe import Wardrobe
from ttdlike.render.raster import depth
from ttdlike.render.raster.camera import Camera
from ttdlike.render.raster.colours import line_colour
from ttdlike.render.raster.daylight import Light
from ttdlike.render.raster.sprite import to_surface
from ttdlike.render.raster.strokes import darken, visible_dots
from ttdlike.render.scene.layers import facts_of_the_map, road_sheet, surface_type
from ttdlike.render.scene.parts import DETAIL_ZOOM, IN_SHEET
from ttdlike.sim.roads.physics import Specs
from ttdlike.sim.traffic.level_crossings import Crossings, closed_crossings
from ttdlike.world.caches import Edit, kept_until
from ttdlike.world.state.transport import REAR
from ttdlike.world.world import World

# The positions of some figures, and their numbers in the atlas.
_Crowd: TypeAlias = tuple[Floats, Ints]
# A vehicle figure's dress, frame and paint.
_VehicleKey: TypeAlias = tuple[int, int, Colour]

# Cars' colours are duller than those of lines, so that buses stand out.
_CARS = (
    (232, 228, 214), (150, 170, 190), (70, 74, 82), (150, 58, 52), (96, 130, 104), (206, 186, 130),
    (64, 88, 132),
)  # fmt: skip
_POLE_WIDTH = {0.5: 0.5, 1.0: 0.8, 2.0: 1.2, 4.0: 1.9}
SMALL_THINGS_ZOOM = 1.0
_SHOWN_THROUGH_ALPHA = 150
_HEADLAMPS_FROM = 100
_BARRIER_TO_TRACK = 4.5  # metres
_LOWERED = 4  # the first picture of a lowered barrier
_MOST_BYTES_KEPT = 48 << 20
_SECONDS_TO_APPEAR = 0.008  # of each frame


class Movers:
    """Draws the moving things at one zoom."""

    def __init__(self, world: World, art: Art, zoom: float) -> None:
        self._world, self._art, self._zoom = world, art, zoom
        self._facts = facts_of_the_map(world)
        self._atlas, self._wardrobe = Atlas(), Wardrobe(world, art)
        self.all_shown = True  # cleared after a zoom, to spread making figures over several frames

    def draw(
        self,
        screen: pygame.Surface,
        camera: Camera,
        scene: SceneDepth,
        light: Light,
        shown_through: int,
        hurried: bool,
    ) -> None:
        if self._atlas.bytes_held > _MOST_BYTES_KEPT:
            self._atlas = Atlas()
        # Once every figure has appeared, none is put off again, or a vehicle would blink as it
        # turned.
        patient = self.all_shown or not hurried
        self._atlas.deadline = math.inf if patient else time.perf_counter() + _SECONDS_TO_APPEAR
        self._atlas.put_off, self._facts = False, facts_of_the_map(self._world)
        world, ids = self._world, vehicles_in_view(self._world, camera)
        detailed = self._zoom >= DETAIL_ZOOM
        if not detailed:
            # There is no depth image at this zoom, so leave out vehicles in tunnels and under
            # bridges.
            ids = ids[world.segments.low_wires[world.vehicles.path[ids, REAR]] != LOW_THROUGHOUT]
        poses = Poses(world, ids)
        keys = self._keys_of(poses)
        vehicles = poses.sections.position, self._atlas.numbers("vehicle", keys, self._vehicle)
        crowds = [vehicles, self._trains(camera)]
        if self._zoom >= SMALL_THINGS_ZOOM:
            for group, _, positions, pictures in people_in_view(world, camera, hurried):
                crowds.append(
                    (positions, self._uprights(self._art.sheet(group, facts=self._facts), pictures))
                )
            crowds += self._barriers(camera)
            crowds += self._signal_lamps(camera, glows=light.lamps > _HEADLAMPS_FROM)
            crowds += self._lamps(poses) if light.lamps > _HEADLAMPS_FROM else []
        positions, numbers = map(np.concatenate, zip(*crowds, strict=True))
        order = np.argsort(positions[:, 0] + positions[:, 1])
        x, y, z = positions[order].T
        spots = np.stack([*camera.to_screen(x, y, z), z * depth.PER_METRE], 1).round().astype(int)
        self._atlas.draw(
            screen, scene if detailed else None, numbers[order], spots, light.on_vehicles
        )
        self.all_shown = not self._atlas.put_off
        for index in np.flatnonzero(ids[poses.sections.which] == shown_through).tolist():
            _draw_faintly(screen, camera, vehicles[0][index], self._vehicle(keys[index]))
        if detailed and self.all_shown:
            _draw_poles(screen, camera, scene.on_screen, poses, world)

    def _keys_of(self, poses: Poses) -> list[_VehicleKey]:
        which, number, _, headings = poses.sections
        line, driver = (
            each[poses.ids[which]]
            for each in (self._world.vehicles.line, self._world.vehicles.driver)
        )
        lines, numbers = np.unique(line, return_inverse=True)
        palette = [*_CARS, *(line_colour(self._world, each) for each in lines.tolist())]
        # The cars of a sandbox's flows have no driver.
        owner = np.where(driver, driver, poses.ids[which])
        paint = np.where(line, len(_CARS) + numbers, owner % len(_CARS))
        paints = map(palette.__getitem__, paint.tolist())
        dresses = self._wardrobe.numbers(poses.ids[which], number, self._facts)
        return list(zip(dresses, figures.frames_of(headings).tolist(), paints, strict=True))

    def _vehicle(self, key: _VehicleKey) -> Figure:
        (sheet, length_mm, colour), (frame, paint) = self._wardrobe.dresses[key[0]], key[1:]
        return figures.vehicle(sheet, length_mm, self._zoom, frame, colour or paint)

    def _trains(self, camera: Camera) -> _Crowd:
        if len(self._world.trains) == 1:
            return np.zeros((0, 3)), np.zeros(0, int)
        positions, headings = car_poses(self._world)
        x, y, level = (positions // (TILE, TILE, LEVEL)).T
        cars = np.flatnonzero(camera.sees(x, y, level))
        sheets = (self._art.sheet("vehicle", CARS[car % len(CARS)], self._facts) for car in cars)
        keys = zip(sheets, figures.frames_of(headings[cars]).tolist(), strict=True)
        return positions[cars], self._atlas.numbers("train", keys, self._train_car)

    def _train_car(self, key: tuple[Sheet | None, int]) -> Figure:
        assert key[0] is not None
        return figures.vehicle(key[0], CAR_MM, self._zoom, key[1], None)

    def _uprights(self, sheet: Sheet | None, pictures: Ints) -> Ints:
        assert sheet is not None
        make = partial(figures.upright, sheet, self._zoom)
        return self._atlas.numbers(sheet, (pictures % len(sheet)).tolist(), make)

    def _road_sheet(self, group: str, road_type: int) -> Sheet:
        road = surface_type(self._world.road_types, road_type)
        sheet = road_sheet(self._art, group, road, self._facts)
        assert sheet is not None
        return sheet

    def _signal_lamps(self, camera: Camera, glows: bool) -> list[_Crowd]:
        feet, road_types, pictures = lamps_in_view(self._world, camera)
        crowds = []
        for road_type in set(road_types.tolist()):
            sheet, which = self._road_sheet("signal", road_type), road_types == road_type
            make = partial(figures.signal_lamp, sheet, self._zoom, glows=glows)
            numbers = self._atlas.numbers((sheet, glows), pictures[which].tolist(), make)
            crowds.append((feet[which], numbers))
        return crowds

    def _barriers(self, camera: Camera) -> list[_Crowd]:
        world, track = self._world, self._world.track
        if not len(rows := world.cached(Crossings).rows):
            return []
        shown = camera.sees(track.x[rows], track.y[rows], track.level[rows])
        crowds, side = [], -1 if world.setup.left_hand else 1
        for row, closed in zip(rows[shown], closed_crossings(world)[shown], strict=True):
            tile = track.x.item(row), track.y.item(row)
            ahead, right = np.array([-_BARRIER_TO_TRACK]), np.array([kerb_of(world, tile) + 0.4])
            road = world.tiles.road_at(tile)
            for entry in EDGES_OF[road.pieces]:
                number = IN_SHEET[(entry - side) % 4] + _LOWERED * int(closed)
                barrier = self._uprights(self._road_sheet("barrier", road.type), np.array([number]))
                crowds.append((within(world, tile, entry, ahead, right * side), barrier))
        return crowds

    def _lamps(self, poses: Poses) -> list[_Crowd]:
        count, sections = len(poses.ids), self._world.cached(Specs).sections[poses.model]
        last = sections[np.arange(count), np.count_nonzero(sections, axis=1) - 1]
        crowds = []
        for front, middle, heading, length in (
            (True, poses.sections.position[:count], poses.sections.heading[:count], sections[:, 0]),
            (False, poses.position, poses.heading, -last),
        ):
            make = partial(figures.lamps, self._zoom, front=front)
            numbers = self._atlas.numbers(
                english(f"lamps {front}"), figures.frames_of(heading).tolist(), make
            )
            crowds.append((middle + heading * length[:, None] / 2000, numbers))
        return crowds


def vehicles_in_view(world: World, camera: Camera) -> Ints:
    ids, segments = world.vehicles.on_road(), world.segments
    rows = world.vehicles.path[:, REAR][ids].astype(np.intp)
    # A vehicle is placed by its rear, and a long one may have its front on screen first.
    beyond = int(world.cached(Specs).length.max() // (TILE * 1000))
    seen = camera.sees(segments.x[rows], segments.y[rows], segments.level[rows], beyond)
    visible: Ints = ids[seen]
    return visible


def _draw_faintly(screen: pygame.Surface, camera: Camera, position: Floats, figure: Figure) -> None:
    (image, left, top), (u, v) = figure.picture, camera.to_screen(*position.tolist())
    faint = to_surface(image)
    faint.set_alpha(_SHOWN_THROUGH_ALPHA)
    screen.blit(faint, (round(u) + left, round(v) + top))


@kept_until(Edit.EVERYTHING)
def _has_drawn_poles(world: World) -> Ints:
    return np.array([bool(model.poles and model.poles.drawn) for model in world.models])


def _draw_poles(
    screen: pygame.Surface, camera: Camera, heights: Ints, poses: Poses, world: World
) -> None:
    if not (drawn := world.cached(_has_drawn_poles)[poses.model]).any():
        return
    poles = poses.poles()
    shown = drawn[poles.which, None] & np.isfinite(poles.tips[..., 0])
    lines = np.stack([poles.bases, poles.tips], 2).reshape(-1, 2, 3).compress(shown.ravel(), 0)
    darken(
        screen, visible_dots(lines, camera.zoom, _POLE_WIDTH[camera.zoom], camera.origin, heights)
    )
    draw_sparks(screen, camera, heights, world, poses, poles)
