"""Draws what moves, over the baked scene and hidden by its depth."""

import math
import time
from collections.abc import Callable, Iterator
from functools import partial
from typing import TypeAlias

import numpy as np
import pygame

from ttdlike.arrays import Floats, Ints
from ttdlike.geometry.edges import EDGES_OF
from ttdlike.geometry.projection import ZOOMS
from ttdlike.geometry.railways import CAR_MM, CARS
from ttdlike.geometry.scale import LEVEL, TILE
from ttdlike.geometry.wires import LOW_THROUGHOUT
from ttdlike.packs.graphics.art import Art
from ttdlike.packs.graphics.headings import FRAMES
from ttdlike.packs.graphics.sheets import Sheet
from ttdlike.queries.poses import PoleSet, Poses
from ttdlike.queries.train_poses import car_poses
from ttdlike.render.movers import figures
from ttdlike.render.movers.atlas import MOST_BYTES, Atlas, Figure
from ttdlike.render.movers.footways import kerb_of
from ttdlike.render.movers.in_view import vehicles_in_view
from ttdlike.render.movers.people import every_stride, people_in_view, within
from ttdlike.render.movers.scene_depth import SceneDepth
from ttdlike.render.movers.signal_lamps import lamps_in_view
from ttdlike.render.movers.sparks import draw_sparks
from ttdlike.render.movers.wardrobe import Wardrobe
from ttdlike.render.raster import depth
from ttdlike.render.raster.bands import Coat, paint
from ttdlike.render.raster.blending import Placings, blend, packed
from ttdlike.render.raster.camera import Camera
from ttdlike.render.raster.daylight import WHITE, Light
from ttdlike.render.raster.grid import grid_of
from ttdlike.render.raster.sprite import to_surface
from ttdlike.render.raster.strokes import Pen, strokes
from ttdlike.render.scene.layers import facts_of_the_map, road_sheet, surface_type
from ttdlike.render.scene.parts import DETAIL_ZOOM, IN_SHEET
from ttdlike.sim.roads.physics import Specs
from ttdlike.sim.traffic.level_crossings import Crossings, closed_crossings
from ttdlike.world.caches import Edit, kept_until
from ttdlike.world.state.transport import REAR
from ttdlike.world.world import World

# The positions of some figures, and their numbers in the atlas.
_Crowd: TypeAlias = tuple[Floats, Ints]

_POLE_WIDTH = {0.5: 0.5, 1.0: 0.8, 2.0: 1.2, 4.0: 1.9}
_POLE_OPACITY = 0.906
SMALL_THINGS_ZOOM = 1.0
_SHOWN_THROUGH_ALPHA = 150
_HEADLAMPS_FROM = 100
_BARRIER_TO_TRACK = 4.5  # metres
_LOWERED = 4  # the first picture of a lowered barrier
_SORTING_STEPS = 8  # to a metre, at 1x
_SECONDS_TO_APPEAR = 0.004  # of each frame


class Movers:
    """Draws the moving things at one zoom."""

    def __init__(self, world: World, art: Art, wardrobe: Wardrobe, zoom: float) -> None:
        self._world, self._art, self._zoom = world, art, zoom
        self._facts = facts_of_the_map(world)
        self.atlas, self._wardrobe = Atlas(), wardrobe
        self.all_shown = True  # cleared after a zoom, to spread making figures over several frames

    def place(
        self, camera: Camera, scene: SceneDepth, light: Light, shown_through: int, hurried: bool
    ) -> Callable[[pygame.Surface, Coat], None]:
        """Find where everything is. The result draws it, and then what is overhead."""
        # Once every figure has appeared, none is put off again, or a vehicle would blink as it
        # turned.
        patient = self.all_shown or not hurried
        self.atlas.deadline = math.inf if patient else time.perf_counter() + _SECONDS_TO_APPEAR
        self.atlas.put_off, self._facts = False, facts_of_the_map(self._world)
        world, ids = self._world, vehicles_in_view(self._world, camera)
        detailed = self._zoom >= DETAIL_ZOOM
        if not detailed:
            # There is no depth image at this zoom, so leave out vehicles in tunnels and under
            # bridges.
            ids = ids[world.segments.low_wires[world.vehicles.path[ids, REAR]] != LOW_THROUGHOUT]
        poses = Poses(world, ids)
        which, number, positions, headings = poses.sections
        dresses, paints = self._wardrobe.outfits(ids := ids[which], number, self._facts)
        keys = dresses * FRAMES + figures.frames_of(headings)
        crowds = [(positions, self.atlas.numbers("vehicle", keys, self._vehicle))]
        crowds += self._trains(camera)
        if self._zoom >= SMALL_THINGS_ZOOM:
            crowds += self._people(camera, hurried, patient)
            crowds += self._barriers(camera)
            crowds += self._signal_lamps(camera, glows=light.lamps > _HEADLAMPS_FROM)
            crowds += self._lamps(poses) if light.lamps > _HEADLAMPS_FROM else []
        cutouts, placings = self.atlas.cutouts, _from_back_to_front(camera, crowds, paints)
        heights = grid_of(scene.on_screen if detailed else scene.on_screen[:0])
        coats, tint = scene.coats_for(cutouts, placings), packed(light.on_vehicles)
        coats.append(lambda band: blend(band, heights, cutouts, placings, tint))
        self.all_shown = not self.atlas.put_off
        drawn = world.cached(_has_drawn_poles)[poses.model]
        if poles := poses.poles() if detailed and self.all_shown and drawn.any() else None:
            coats.append(_poles(camera, scene.on_screen, poles, drawn))

        def draw(screen: pygame.Surface, overhead: Coat) -> None:
            paint(screen, [*coats, overhead])
            if poles:
                draw_sparks(screen, camera, scene.on_screen, world, poses.ids[poles.which], poles)
            for index in np.flatnonzero(ids == shown_through).tolist() if shown_through else ():
                self._draw_faintly(screen, camera, positions[index], keys[index], paints[index])

        return draw

    def _vehicle(self, key: int) -> Figure:
        sheet, length_mm, _ = self._wardrobe.dresses[key // FRAMES]
        return figures.vehicle(sheet, length_mm, self._zoom, key % FRAMES)

    def _draw_faintly(
        self, screen: pygame.Surface, camera: Camera, position: Floats, key: int, paint: int
    ) -> None:
        sheet, (red, green, blue) = (
            self._wardrobe.dresses[key // FRAMES].sheet,
            int(paint).to_bytes(3),
        )
        image, left, top = sheet.picture(int(key) % FRAMES, self._zoom, (red, green, blue))
        (u, v), faint = camera.to_screen(*position.tolist()), to_surface(image)
        faint.set_alpha(_SHOWN_THROUGH_ALPHA)
        screen.blit(faint, (round(u) + left, round(v) + top))

    def _people(self, camera: Camera, hurried: bool, patient: bool) -> Iterator[_Crowd]:
        for group, _, positions, pictures in people_in_view(self._world, camera, hurried):
            sheet = self._art.sheet(group, facts=self._facts)
            yield positions, self._uprights(sheet, pictures)
            if group == "walker" and not patient:
                # They all change their stride at once, which is too many figures for a frame.
                self._uprights(sheet, every_stride(pictures))

    def _trains(self, camera: Camera) -> list[_Crowd]:
        if len(self._world.trains) == 1:
            return []
        positions, headings = car_poses(self._world)
        x, y, level = (positions // (TILE, TILE, LEVEL)).T
        cars, crowds = np.flatnonzero(camera.sees(x, y, level)), []
        for number in set((cars % len(CARS)).tolist()):
            sheet = self._art.sheet("vehicle", CARS[number], self._facts)
            assert sheet is not None
            these = cars[cars % len(CARS) == number]
            make = partial(figures.vehicle, sheet, CAR_MM, self._zoom)
            numbers = self.atlas.numbers(sheet, figures.frames_of(headings[these]), make)
            crowds.append((positions[these], numbers))
        return crowds

    def _uprights(self, sheet: Sheet | None, pictures: Ints) -> Ints:
        assert sheet is not None
        make = partial(figures.upright, sheet, self._zoom)
        return self.atlas.numbers(sheet, pictures % len(sheet), make)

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
            numbers = self.atlas.numbers((sheet, glows), pictures[which], make)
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
            road, surface = world.tiles.road_at(tile), world.tiles.surface(tile)
            for entry in EDGES_OF[road.pieces]:
                number = IN_SHEET[(entry - side) % 4] + _LOWERED * int(closed)
                barrier = self._uprights(self._road_sheet("barrier", road.type), np.array([number]))
                crowds.append((within(tile, surface, entry, ahead, right * side), barrier))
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
            numbers = self.atlas.numbers((figures.lamps, front), figures.frames_of(heading), make)
            crowds.append((middle + heading * length[:, None] / 2000, numbers))
        return crowds


def movers_by_zoom(world: World, art: Art) -> dict[float, Movers]:
    wardrobe = Wardrobe(world, art)
    return {zoom: Movers(world, art, wardrobe, zoom) for zoom in ZOOMS}


def make_room(movers: dict[float, Movers], zoom: float) -> None:
    """If there are too many figures, forget those of other zooms, and only then this one's."""
    while sum(each.atlas.bytes_held for each in movers.values()) > MOST_BYTES:
        others = [each for at, each in movers.items() if at != zoom and each.atlas.bytes_held]
        chosen = max(others or [movers[zoom]], key=lambda each: each.atlas.bytes_held)
        chosen.atlas = Atlas()


def _from_back_to_front(camera: Camera, crowds: list[_Crowd], paints: Ints) -> Placings:
    """`paints` are for the first crowd. The others keep their own colours."""
    positions, numbers = map(np.concatenate, zip(*crowds, strict=True))
    rows = np.full((len(Placings._fields), len(numbers)), packed(WHITE), np.int32)
    rows[0], rows[-1, : len(paints)] = numbers, paints
    rows[1:-1] = np.rint(depth.on_screen(positions, camera.origin, camera.zoom))
    # numpy sorts 16-bit numbers several times as fast as any others.
    nearness = ((positions[:, 0] + positions[:, 1]) * (_SORTING_STEPS * camera.zoom)).astype(int)
    nearness -= nearness.min() if len(nearness) else 0
    return Placings(*rows.take(nearness.astype(np.uint16).argsort(kind="stable"), 1))


@kept_until(Edit.EVERYTHING)
def _has_drawn_poles(world: World) -> Ints:
    return np.array([bool(model.poles and model.poles.drawn) for model in world.models])


def _poles(camera: Camera, heights: Ints, poles: PoleSet, drawn: Ints) -> Coat:
    lines = np.concatenate([poles.bases, poles.tips], 2).compress(drawn[poles.which], 0)
    pen = Pen(_POLE_WIDTH[camera.zoom], _POLE_OPACITY)
    return strokes(lines.reshape(-1, 2, 3), pen, heights, camera.origin, camera.zoom)
