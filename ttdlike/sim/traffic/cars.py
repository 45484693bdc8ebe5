"""Cars, whether citizens' or a flow's: their rows of `world.vehicles`, and their paths."""

import numpy as np

from ttdlike.arrays import Ints
from ttdlike.content.models import AnyKind
from ttdlike.language import english
from ttdlike.sim.roads import wayfinding
from ttdlike.sim.roads.route_search import ENDED, NO_TURNS
from ttdlike.sim.roads.wayfinding import Routes
from ttdlike.world.caches import Edit, kept_until
from ttdlike.world.clock import today
from ttdlike.world.state.transport import BEHIND, PATH_SLOTS, REAR
from ttdlike.world.world import World

OLDEST_CAR_YEARS = 12
CAR_KINDS: tuple[AnyKind, ...] = "car", english("electric car"), "taxi"


def put_at_kerb(world: World, routes: Routes, models: Ints) -> Ints:
    """Returns the new cars. The caller gives each its driver or its flow."""
    vehicles = world.vehicles
    ids = vehicles.free_rows()[: len(models)]
    if more := len(models) - len(ids):
        ids = np.append(ids, vehicles.append(more) + np.arange(more))
    vehicles.set(ids, model=models, route=routes.turns, left_at=world.millis)
    vehicles.path[ids, BEHIND] = wayfinding.first_rows(world, routes)
    return ids


def take_off(world: World, ids: Ints) -> None:
    world.vehicles.clear_motion(ids)
    world.vehicles.set(ids, driver=0, flow=0, route=0)


def lay_paths(world: World) -> None:
    vehicles = world.vehicles
    ids = np.flatnonzero(vehicles.route != ENDED)
    ids = ids[vehicles.path[ids, -1] == 0]
    if len(ids := ids[vehicles.path[ids, REAR] != 0]):
        driver = vehicles.driver[ids]
        goals = np.where(driver, world.citizens.goal[driver], world.flows.goal[vehicles.flow[ids]])
        trips = wayfinding.trips_to(goals, np.where(driver, driver, ids))
        wayfinding.lay_paths(world, trips, ids, vehicles.path, vehicles.route)


def think_again(world: World, ids: Ints, first_slots: Ints) -> None:
    """Have cars search for a new route from these slots of their paths on."""
    world.vehicles.path[ids] *= np.arange(PATH_SLOTS) < first_slots[:, None]
    world.vehicles.route[ids] = NO_TURNS


def models_for(world: World, kind: AnyKind, owners: Ints) -> Ints:
    """The model of each owner's car: the newest there was when they bought it."""
    years, models = world.cached(_car_models)[kind]
    bought = today(world).year - owners % OLDEST_CAR_YEARS
    chosen: Ints = models[np.maximum(years.searchsorted(bought, "right") - 1, 0)]
    return chosen


@kept_until(Edit.EVERYTHING)
def _car_models(world: World) -> dict[AnyKind, Ints]:
    """[years, models], oldest first. Packs bring hundreds of others that no trip should look at."""
    every = list(enumerate(world.models))
    return {
        kind: np.array(sorted((m.year, n) for n, m in every if m.kind == kind) or [(0, 0)]).T
        for kind in CAR_KINDS
    }
