"""Who is in view changes only when the game steps, and a step lasts for a dozen frames."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast

from ttdlike.render.raster.camera import Camera
from ttdlike.world.clock import STEP_MILLIS
from ttdlike.world.world import World

Result = TypeVar("Result")

_MOST_KEPT = 32  # enough for a few cameras


def once_a_step(find: Callable[[World, Camera], Result]) -> Callable[[World, Camera], Result]:
    """Keep the answer until a step, an edit or a move of the camera. Callers must not change it."""

    @wraps(find)
    def kept(world: World, camera: Camera) -> Result:
        answers = world.cached(_answers)
        key = find, world.millis // STEP_MILLIS, camera.origin, camera.size, camera.zoom
        if key not in answers:
            answers[key] = find(world, camera)
            if len(answers) > _MOST_KEPT:
                del answers[next(iter(answers))]
        return cast(Result, answers[key])

    return kept


def _answers(_: World) -> dict[object, Any]:
    return {}
