"""Finds what a click on the map was meant for."""

import numpy as np

from ttdlike.arrays import Floats
from ttdlike.geometry.edges import is_junction
from ttdlike.geometry.projection import unproject
from ttdlike.geometry.scale import TILE
from ttdlike.queries.poses import Poses
from ttdlike.render.movers.drawing import SMALL_THINGS_ZOOM
from ttdlike.render.movers.in_view import vehicles_in_view
from ttdlike.render.movers.people import people_in_view
from ttdlike.ui.session import Session
from ttdlike.ui.subjects import Subject
from ttdlike.ui.tools.tool import tile_of
from ttdlike.world.lookup import (
    buildings_by_tile,
    depots_by_tile,
    stops_by_tile,
    substations_by_tile,
)

# How near a click must come, in pixels at 1x.
_REACH = {"vehicle": 9, "car": 5, "person": 3}
_LEAST_REACH = 6
# These are in metres.
_INTO_THE_WALL, _TALLEST = 0.5, 4.5


def subject_at(session: Session, point: tuple[int, int]) -> Subject | None:
    for sign, subject in session.signs:
        if sign.collidepoint(point):
            return subject
    return _mover_at(session, point) or _premises_at(session, point)


def _mover_at(session: Session, point: tuple[int, int]) -> Subject | None:
    world, camera = session.world, session.view.camera

    def misses(positions: Floats, reach: str) -> list[float]:
        """How far the click misses each thing, where 1 is the edge of its reach.

        A thing that a building hides cannot be meant.
        """
        x, y, z = positions.T
        offsets = np.stack(camera.to_screen(x, y, z + 1.2), 1) - point
        far = np.hypot(*offsets.T) / max(_LEAST_REACH, _REACH[reach] * camera.zoom)
        return list(np.where(session.view.depth.height_at(point) > z + _TALLEST, np.inf, far))

    poses, found = Poses(world, vehicles_in_view(world, camera)), []
    ids, positions = poses.ids[poses.sections.which], poses.sections.position
    for vehicle, far, far_if_car in zip(
        ids.tolist(), misses(positions, "vehicle"), misses(positions, "car"), strict=True
    ):
        if driver := world.vehicles.driver.item(vehicle):
            found.append((far_if_car, Subject("citizen", driver)))
        elif world.vehicles.line.item(vehicle):
            found.append((far, Subject("vehicle", vehicle)))
    for people in people_in_view(world, camera) if camera.zoom >= SMALL_THINGS_ZOOM else ():
        subjects = (Subject("citizen", citizen) for citizen in people.citizens.tolist())
        found += zip(misses(people.positions, "person"), subjects, strict=True)
    far, nearest = min(found, default=(2, None))
    return nearest if far <= 1 else None


def _premises_at(session: Session, point: tuple[int, int]) -> Subject | None:
    """A wall or a roof counts for the tile that it stands on."""
    world, camera = session.world, session.view.camera
    ground, height = camera.pick(world.tiles, point), session.view.depth.height_at(point)
    tiles = [tile_of(ground)] if ground else []
    if height > 0:
        u, v = np.add(point, camera.origin).tolist()
        x, y = unproject(u, v, height - _INTO_THE_WALL, camera.zoom)
        tiles.insert(0, tile_of((x / TILE, y / TILE)))
    for tile in tiles:
        if stop := world.cached(stops_by_tile).get(tile):
            return Subject("stop", stop)
        if depot := world.cached(depots_by_tile).get(tile):
            return Subject("depot", depot)
        if substation := world.cached(substations_by_tile).get(tile):
            return Subject("substation", substation)
        if building := world.cached(buildings_by_tile).get(tile):
            return Subject("building", building)
        if world.tiles.contains(tile) and is_junction(world.tiles.road_at(tile).pieces):
            return Subject("junction", world.place_of(tile))
    return None
