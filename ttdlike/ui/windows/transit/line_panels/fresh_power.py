"""Holds back the warning of a shortage of power until a new substation has been measured."""

from ttdlike.queries.lines.performance import Ailment, performance_of
from ttdlike.queries.lines.voltage import TRIP_REMEMBERED_SECONDS, is_fed_by
from ttdlike.world.caches import Edit, kept_until
from ttdlike.world.world import World


@kept_until(Edit.EVERYTHING)
def _measured_at(_: World) -> dict[int, int]:
    """By substation, the second at which the trips from before it was built are forgotten."""
    return {}


def note_built(world: World, substation: int) -> None:
    all_on = max(world.second, int(world.substations.off_until.max()))
    world.cached(_measured_at)[substation] = all_on + TRIP_REMEMBERED_SECONDS


def unmeasured_substation(world: World, line: int) -> int:
    """A substation that has just been bought and feeds this line, or 0."""
    fresh = (each for each, at in world.cached(_measured_at).items() if world.second < at)
    return next((each for each in fresh if is_fed_by(world, line, each)), 0)


def ailments_shown(world: World, line: int) -> list[Ailment]:
    held_back = Ailment.UNDERPOWERED if unmeasured_substation(world, line) else None
    return [each for each in performance_of(world, line).ailments if each is not held_back]
