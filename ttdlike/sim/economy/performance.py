"""The figures by which a company is judged: by councils, by goals and in the league."""

from typing import NamedTuple

import numpy as np

from ttdlike.arrays import Ints
from ttdlike.content.models import NUISANCE
from ttdlike.world import tallying
from ttdlike.world.caches import Edit, kept_until
from ttdlike.world.clock import day_of, month_number
from ttdlike.world.lookup import nearest_towns
from ttdlike.world.state.tallies import Tally
from ttdlike.world.state.transport import REAR
from ttdlike.world.world import World

# A prime, so that the samples do not keep step with any signal's cycle.
SAMPLE_SECONDS = 7


class Performance(NamedTuple):
    """Over some months. A mean is None if there was nothing to measure."""

    months: int
    trips: int
    transit_percent: float | None  # of the citizens' trips, by any company
    car_percent: float | None
    given_up_percent: float | None
    boarded: int
    wait_seconds: float | None
    kmh: float | None  # with stops
    fumes: int  # in a month
    noise: int


def last_day(world: World) -> range:
    """The last whole months that make up a day, or all of them if the game is younger."""
    return range(max(month_number(world) - day_of(world).months, 0), month_number(world))


def performance_of(world: World, months: range, town: int = 0, company: int = 0) -> Performance:
    """With no town or no company, it is of all of them together."""
    sums = tallying.totals(world, months, town, company).tolist()

    def ratio(part: Tally, whole: Tally, scale: float) -> float | None:
        return scale * sums[part] / sums[whole] if sums[whole] else None

    return Performance(
        len(months),
        sums[Tally.TRIPS],
        ratio(Tally.BY_TRANSIT, Tally.TRIPS, 100),
        ratio(Tally.BY_CAR, Tally.TRIPS, 100),
        ratio(Tally.GIVEN_UP, Tally.TRIPS, 100),
        sums[Tally.BOARDED],
        ratio(Tally.SECONDS_WAITED, Tally.BOARDED, 1),
        ratio(Tally.VEHICLE_METRES, Tally.VEHICLE_SECONDS, 3.6),
        sums[Tally.FUMES] // max(len(months), 1),
        sums[Tally.NOISE] // max(len(months), 1),
    )


def sample_vehicles(world: World) -> None:
    """Count each company's vehicles as if they went on like this for `SAMPLE_SECONDS`."""
    vehicles = world.vehicles
    if len(world.towns) < 2 or not len(ids := vehicles.in_service()):
        return
    rows = vehicles.path[ids, REAR]
    x, y = world.segments.x[rows], world.segments.y[rows]
    has_engine, nuisance = world.cached(_emissions)[:, vehicles.model[ids]]
    seconds = np.full(len(ids), SAMPLE_SECONDS)
    in_town = world.tiles.zone[x, y] * seconds
    metres = (vehicles.speed[ids] * seconds + 500) // 1000
    each = np.stack([seconds, metres, in_town * has_engine, in_town * nuisance], 1)
    owners = world.lines.owner[vehicles.line[ids]]
    tallying.count_many(world, nearest_towns(world, x, y), owners, Tally.VEHICLE_SECONDS, each)


@kept_until(Edit.EVERYTHING)
def _emissions(world: World) -> Ints:
    return np.array(
        [(each.kind in ("bus", "lorry"), NUISANCE[each.kind]) for each in world.models]
    ).T
