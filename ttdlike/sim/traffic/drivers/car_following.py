"""Car following: each vehicle goes as fast as its power, the road and its leader allow.

The rule for the leader is Krauss's: go no faster than would let you stop behind it, if it braked
now and you did so a reaction time later. IEEE division and square roots are exact to the last bit,
so the answers are the same on every machine.
"""

import math
from typing import Any

from ttdlike.kernels import inner
from ttdlike.sim.roads.physics import PASSENGER_KG, ROLLING_DRAG, SLOPE_DRAG
from ttdlike.world.clock import STEPS_PER_SECOND
from ttdlike.world.state.transport import Manoeuvre

_REACTION_MILLIS = 1_250
_ADHESION = 2_500
# Even a full bus on a dirt hill keeps moving, so that a slope is never a dead end.
_CRAWL, _PULL_AT_A_CRAWL = 1_500, 400
# Without this a queue would never quite close up.
_CREEP = 1_000
_PAST_A_BUS = 8_000


@inner
def flat_out(model: Any, speed: int, load: int, way: Any) -> int:
    """The speed after one step at full power, with nothing in the way."""
    mass = model.mass + load * PASSENGER_KG
    pull = int(min(model.power / (mass * max(speed, 1)), _ADHESION))
    net = (pull * way.grip >> 7) - ROLLING_DRAG - way.climb * SLOPE_DRAG
    least = _PULL_AT_A_CRAWL if speed < _CRAWL else -model.braking
    acceleration = min(max(net, least), model.acceleration)
    return int(min(speed + acceleration // STEPS_PER_SECOND, model.top_speed))


@inner
def free_speed(me: Any) -> int:
    """The speed that a vehicle would take in this step with no traffic and no junctions."""
    speed = min(me.flat_out, me.road_speed)
    if me.manoeuvre == Manoeuvre.PASSING:
        speed = min(speed, max(_PAST_A_BUS, me.speed - me.braking // STEPS_PER_SECOND))
    # Whatever its speed, a vehicle never moves further than the free road ahead of it.
    speed = min(speed, me.to_end * STEPS_PER_SECOND)
    must_stand = me.room < min(me.to_line, me.to_lane_end) or me.dwell
    return int(min(speed, _speed_to_stop_within(me, me.room)) if must_stand else speed)


@inner
def speed_in_traffic(me: Any, leader: Any) -> int:
    """The highest speed from which a vehicle can stop for its leader and at a stop line."""
    if me.is_overtaken or me.gap <= 0:
        return 0
    behind_leader = min(max(safe_speed(me, leader, me.gap), _CREEP), me.gap * STEPS_PER_SECOND)
    return int(min(behind_leader, _speed_to_stop_within(me, me.room)))


@inner
def safe_speed(me: Any, leader: Any, gap: int) -> int:
    # A leader that is passing a bus may uncover it at any moment.
    speed = 0 if leader.manoeuvre == Manoeuvre.PASSING else leader.speed
    reacting = me.braking * _REACTION_MILLIS / 1000
    credit = speed * speed * me.braking / max(me.braking, leader.braking)
    return int(math.sqrt(reacting * reacting + credit + 2 * me.braking * gap) - reacting)


@inner
def braking_distance(me: Any) -> int:
    return int(me.speed * me.speed / (2 * me.braking))


@inner
def _speed_to_stop_within(me: Any, distance: int) -> int:
    """A speed is kept for a whole step, which is like braking half a step late."""
    late = me.braking / (2 * STEPS_PER_SECOND)
    speed = math.sqrt(late * late + 2 * me.braking * distance) - late
    return min(int(speed), distance * STEPS_PER_SECOND)
