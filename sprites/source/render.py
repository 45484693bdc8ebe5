"""Lights a model and draws it in the game's projection.

As in the game, height doubles as depth: of the points on one pixel the highest is seen. The same
holds along a sunbeam, so the shadow map is an image of heights too, with each point drawn where
its shadow meets the ground.
"""

from dataclasses import dataclass
from itertools import product

import numpy as np

from sprites.source.model import Model
from sprites.source.paints import CHANNELS, GLOW, OPACITY
from sprites.source.picture import ZOOM, Frame, Picture, develop
from sprites.source.raster import Fragments, Raster, blur
from sprites.source.snow import weathered
from ttdlike.arrays import Floats
from ttdlike.geometry.projection import DOWN, UP, project

SUN = np.array([0.50, 0.06, 0.864])
_TO_VIEWER = np.array([1, 1, 2 * DOWN / UP])

# Level ground in the sun gets about 1 in all, and so shows its paint unchanged.
_SUNLIGHT = np.array([0.415, 0.38, 0.29])
_SKYLIGHT = np.array([0.66, 0.675, 0.73])
# Stands in for light off the ground, and keeps south-west walls bright under a high sun.
_WALL_LIGHT = 0.16

_FULL_SUN = 0.5
_GROUND_SHADOW = 0.34
_DARKEST_GROUND = 0.4
_SHADOW_BIAS = 0.12
_CONTACT_PIXELS = (1, 2, 4)
_CONTACT_STEPS = ((1, 0), (1, 1), (1, -1))
_CONTACT_DARKENING = 0.3
_SEE_THROUGH_LAYERS = 5
_NOTHING = -1e6


@dataclass(frozen=True)
class _Camera:
    frame: Frame
    supersample: int
    ground_normal: Floats

    @property
    def shape(self) -> tuple[int, int]:
        width, height = self.frame.size
        return height * self.supersample, width * self.supersample

    def see(self, points: Floats) -> Floats:
        u, v = project(points[..., 0], points[..., 1], points[..., 2], ZOOM)
        samples: Floats = (np.stack([u, v], -1) + self.frame.anchor) * self.supersample
        return samples

    def height(self, points: Floats) -> Floats:
        heights: Floats = points @ self.ground_normal
        return heights

    def shadow_of(self, points: Floats) -> Floats:
        along_beam = self.height(points) / (SUN @ self.ground_normal)
        shadows: Floats = points - along_beam[..., None] * SUN
        return shadows

    def raster(self, corners: Floats) -> Raster:
        return Raster(self.see(corners), self.shape[1], self.shape[0])


def render(
    model: Model,
    frame: Frame,
    *,
    ground_shadow: bool = True,
    ground_slope: tuple[float, float] = (0.0, 0.0),
    shaded_by: Model | None = None,
    supersample: int = 3,
    gloom: float = 0.0,
) -> Picture:
    """Draw `model` standing on ground through its origin.

    The ground rises by `ground_slope` per metre of x and y. `shaded_by` is not drawn, but casts
    its shadow. `gloom` is the share of the sky's light that is lost where the sun does not reach.
    """
    camera = _Camera(frame, supersample, np.array([-ground_slope[0], -ground_slope[1], 1.0]))
    shadow_map = _shadow_map(model + (shaded_by or Model()), camera)
    samples, heights = _draw(model, camera, shadow_map, gloom)

    contact = _contact(heights, supersample)
    samples[:, :OPACITY] *= 1 - _CONTACT_DARKENING * contact[:, None]
    if ground_shadow:
        shadow = blur(blur((shadow_map > 0).astype(float), supersample), supersample // 2)
        darkness = np.minimum(_GROUND_SHADOW * shadow.ravel() + 0.15 * contact, _DARKEST_GROUND)
        darkness *= 1 + gloom
        samples[:, OPACITY] += (1 - samples[:, OPACITY]) * darkness
    return develop(samples.reshape(*camera.shape, CHANNELS), supersample)


def _shadow_map(model: Model, camera: _Camera) -> Floats:
    highest = np.full(camera.shape, _NOTHING)
    casters = [part.placed_corners() for part in model.parts if part.casts_shadow]
    if casters:
        corners = np.concatenate(casters)
        raster = camera.raster(camera.shadow_of(corners))
        fragments = raster.fragments()
        heights = raster.interpolate(camera.height(corners)[..., None], fragments)[:, 0]
        np.maximum.at(highest.ravel(), fragments.v * camera.shape[1] + fragments.u, heights)
    return highest


def _draw(model: Model, camera: _Camera, shadow_map: Floats, gloom: float) -> tuple[Floats, Floats]:
    """Lit paint for each sample, and an image of the heights of what is solid."""
    corners = np.concatenate([part.placed_corners() for part in model.parts])
    normals = np.concatenate([part.placed_normals() for part in model.parts])
    raster = camera.raster(corners)
    fragments = raster.fragments()
    heights = raster.interpolate(camera.height(corners)[..., None], fragments)[:, 0]
    # Heights within a millimetre tie, and then the later triangle wins.
    rank = heights + fragments.triangle * (1e-3 / len(corners))

    samples = np.zeros((shadow_map.size, CHANNELS))
    solid_heights = np.zeros(shadow_map.size)
    # Peel off the nearest layer, and go on wherever it can be seen through.
    for _ in range(_SEE_THROUGH_LAYERS):
        sample = fragments.v * camera.shape[1] + fragments.u
        best = np.full(shadow_map.size, _NOTHING)
        np.maximum.at(best, sample, rank)
        nearest = rank == best[sample]
        seen, at = fragments.take(nearest), sample[nearest]

        paints = _paints(model, raster, seen)
        points, facing = raster.interpolate(corners, seen), raster.interpolate(normals, seen)
        paints = weathered(paints, points, facing)
        light = _light(points, facing, camera, shadow_map, gloom)
        paints[:, :OPACITY] *= light + (1 - light) * paints[:, GLOW, None]
        share = paints[:, OPACITY] * (1 - samples[at, OPACITY])
        paints[:, OPACITY] = 1
        samples[at] += paints * share[:, None]
        solid_heights[at] = np.where(share > 0.5, rank[nearest], solid_heights[at])

        behind = ~nearest & (samples[sample, OPACITY] < 0.999)
        if not behind.any():
            break
        fragments, rank = fragments.take(behind), rank[behind]
    return samples, solid_heights.reshape(camera.shape)


def _paints(model: Model, raster: Raster, seen: Fragments) -> Floats:
    points = raster.interpolate(np.concatenate([part.corners for part in model.parts]), seen)
    normals = raster.interpolate(np.concatenate([part.normals for part in model.parts]), seen)
    ends = np.searchsorted(seen.triangle, np.cumsum([len(part.corners) for part in model.parts]))
    paints = np.empty((len(points), CHANNELS))
    for part, start, end in zip(model.parts, [0, *ends], ends, strict=False):
        if end > start:
            surface, run = part.surface, slice(start, end)
            paints[run] = surface(points[run], normals[run]) if callable(surface) else surface
    return paints


def _light(
    points: Floats, normals: Floats, camera: _Camera, shadow_map: Floats, gloom: float
) -> Floats:
    normals = normals / (np.linalg.norm(normals, axis=1, keepdims=True) + 1e-12)
    # The back of a lone face is lit as if it were the front. Smooth shading tips normals a little
    # past the outline of a solid, and those must stay as they are.
    normals *= np.where(normals @ _TO_VIEWER < -0.3, -1, 1)[:, None]

    # Stepping off the surface keeps it out of its own shadow.
    lifted = points + normals * _SHADOW_BIAS
    u, v = camera.see(camera.shadow_of(lifted)).astype(np.intp).T
    clear_above = camera.height(lifted) + _SHADOW_BIAS
    rows, columns = camera.shape
    reach = max(1, camera.supersample // 2)
    sunlit = np.zeros(len(points))
    for du, dv in product((-reach, reach), repeat=2):
        blocker = shadow_map[np.clip(v + dv, 0, rows - 1), np.clip(u + du, 0, columns - 1)]
        sunlit += (blocker < clear_above) / 4

    sun = np.maximum(normals @ SUN, 0) * sunlit
    sky = 1 + _WALL_LIGHT * normals[:, 0] + 0.3 * np.minimum(normals[:, 2], 0)
    sky *= 1 - gloom * (1 - np.minimum(sun / _FULL_SUN, 1))
    light: Floats = sun[:, None] * _SUNLIGHT + sky[:, None] * _SKYLIGHT
    return light


def _contact(heights: Floats, supersample: int) -> Floats:
    """From 0 to 1, how far each sample lies in a crease: lower than those round it."""
    crease = np.zeros(heights.shape, np.float32)
    heights = heights.astype(np.float32)
    for step, reach in product(_CONTACT_STEPS, _CONTACT_PIXELS):
        shift = np.array(step) * reach * supersample
        ahead, behind = (np.roll(heights, way * shift, (0, 1)) - heights for way in (1, -1))
        # Something far in front touches nothing, and must not wear a dark halo.
        touching = np.maximum(ahead, behind) < 0.3 * reach
        crease += np.clip((ahead + behind) / (0.1 * reach), 0, 1) * touching
    share: Floats = np.minimum(crease.ravel() / len(_CONTACT_STEPS) / 2, 1)
    return share
