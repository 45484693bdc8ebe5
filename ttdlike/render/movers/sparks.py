"""The flash as a pole crosses a switch or leaves its wire. It is for show, and is not state."""

from functools import cache

import numpy as np
import pygame

from ttdlike.arrays import Ints
from ttdlike.queries.poses import PoleSet
from ttdlike.render.movers.in_view import once_in, vehicles_in_view
from ttdlike.render.raster.camera import Camera
from ttdlike.render.raster.depth import PER_METRE
from ttdlike.sim.electric.grid import VOLTS
from ttdlike.sim.electric.overhead import Overhead
from ttdlike.sim.roads.physics import Specs
from ttdlike.world.chance import roll
from ttdlike.world.clock import STEP_MILLIS
from ttdlike.world.state.transport import REAR, PoleState
from ttdlike.world.world import World

_FLASH_MILLIS, _ONE_FLASH_IN = 90, 22
_LEAST_SPEED = 2_500


def draw_sparks(
    screen: pygame.Surface,
    camera: Camera,
    heights: Ints,
    world: World,
    ids: Ints,
    poles: PoleSet,
) -> None:
    """`ids` are the vehicles that have these poles, in rising order."""
    for vehicle, side, is_torn in _sparks(world, camera):
        index = int(ids.searchsorted(vehicle))
        if index == len(ids) or ids[index] != vehicle or not (is_torn or poles.on_wire[index]):
            continue
        x, y, z = poles.tips[index, side].tolist()
        u, v = camera.to_screen(x, y, z)
        if screen.get_rect().collidepoint(u, v) and heights[int(v), int(u)] <= z * PER_METRE:
            flash = _flash(camera.zoom)
            screen.blit(flash, flash.get_rect(center=(u, v)), special_flags=pygame.BLEND_RGB_ADD)


@once_in(_FLASH_MILLIS)
def _sparks(world: World, camera: Camera) -> list[tuple[int, int, bool]]:
    """The vehicle and the pole of each, and whether the pole was torn from its wire."""
    vehicles, ids = world.vehicles, vehicles_in_view(world, camera)
    ids = ids[world.cached(Specs).has_poles[vehicles.model[ids]]]
    at_switch = world.cached(Overhead).of_segments().switch[vehicles.path[ids, REAR]]
    at_switch &= (vehicles.speed[ids] > _LEAST_SPEED) & (vehicles.sag[ids] < VOLTS)
    torn = vehicles.poles[ids] == PoleState.SPRUNG.value
    torn &= world.millis // STEP_MILLIS == vehicles.poles_moved[ids]
    ids, torn = ids[at_switch | torn], torn[at_switch | torn]
    luck = roll(_ONE_FLASH_IN, "spark", world.millis // _FLASH_MILLIS, ids[:, None], np.arange(2))
    some, sides = np.nonzero((luck == 0) | torn[:, None])
    return list(zip(ids[some].tolist(), sides.tolist(), torn[some].tolist(), strict=True))


@cache
def _flash(zoom: float) -> pygame.Surface:
    reach = round(3 + 4 * zoom)
    u, v = np.indices((2 * reach + 1,) * 2) / reach - 1
    glow = (1 - np.hypot(u, v)).clip(0)
    light = 2.2 * glow**4 + glow * np.exp(-abs(u * v) * 60)
    colour = (light[..., None] * (170, 215, 300)).clip(0, 255)
    return pygame.surfarray.make_surface(colour.astype(np.uint8))
