"""Who is in view changes far less often than a frame is drawn, so the answers are kept."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeAlias, TypeVar, cast

import numpy as np

from ttdlike.arrays import Ints
from ttdlike.geometry.scale import TILE
from ttdlike.render.raster.camera import Camera
from ttdlike.sim.roads.physics import Specs
from ttdlike.world.clock import STEP_MILLIS
from ttdlike.world.state.transport import REAR
from ttdlike.world.world import World

Result = TypeVar("Result")
_Search: TypeAlias = Callable[[World, Camera], Result]

_MOST_KEPT = 4  # of each search: enough for a few cameras


def once_in(millis: int, late_by: int = 0) -> Callable[[_Search[Result]], _Search[Result]]:
    """Keep the answer until the next such period, an edit or a move of the camera.

    What can wait is `late_by` a part of a step, to keep it out of the frame that holds the step.
    """

    def keeping(find: _Search[Result]) -> _Search[Result]:
        @wraps(find)
        def kept(world: World, camera: Camera) -> Result:
            answers = world.cached(_answers).setdefault(find, {})
            key = (world.millis - late_by) // millis, camera.origin, camera.size, camera.zoom
            # The answer that was used last goes to the end, and so is the last to be dropped.
            answers[key] = answers.pop(key) if key in answers else find(world, camera)
            if len(answers) > _MOST_KEPT:
                del answers[next(iter(answers))]
            return cast(Result, answers[key])

        return kept

    return keeping


def _answers(_: World) -> dict[object, dict[object, Any]]:
    return {}


@once_in(STEP_MILLIS)
def vehicles_in_view(world: World, camera: Camera) -> Ints:
    ids, segments = world.vehicles.on_road(), world.segments
    rows = world.vehicles.path[:, REAR][ids].astype(np.intp)
    # A vehicle is placed by its rear, and a long one may have its front on screen first.
    beyond = int(world.cached(Specs).length.max() // (TILE * 1000))
    seen = camera.sees(segments.x[rows], segments.y[rows], segments.level[rows], beyond)
    visible: Ints = ids[seen]
    return visible
