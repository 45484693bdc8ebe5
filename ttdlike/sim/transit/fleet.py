"""What companies' vehicles earn and cost, and how they age and are replaced."""

import numpy as np

from ttdlike.arrays import Ints
from ttdlike.content.prices import RESTING_PERCENT, money_text
from ttdlike.geometry.edges import Tile
from ttdlike.language import tr
from ttdlike.sim.roads.physics import Specs
from ttdlike.world.availability import successor
from ttdlike.world.caches import Edit
from ttdlike.world.clock import month_number
from ttdlike.world.events import FaresPaid, News
from ttdlike.world.state.accounts import Heading
from ttdlike.world.state.transport import REAR
from ttdlike.world.world import World

# Percentages, which change evenly from when a vehicle is new to the end of its life.
_RESALE_NEW, _RESALE_WORN = 85, 5
_DEARER_WHEN_WORN, _DEAREST = 60, 300


def wear(world: World, ids: Ints) -> Ints:
    """The percentage of its life that each vehicle has used."""
    months = month_number(world) - world.vehicles.bought[ids].astype(np.int64)
    percent: Ints = 100 * months.clip(0) // world.cached(Specs).life[world.vehicles.model[ids]]
    return percent


def running_cost(world: World, ids: Ints) -> Ints:
    percent = np.minimum(100 + wear(world, ids) * _DEARER_WHEN_WORN // 100, _DEAREST)
    percent = percent * world.setup.terms.running_cost_percent // 100
    costs: Ints = world.cached(Specs).monthly_cost[world.vehicles.model[ids]] * percent // 100
    return costs


def resale_value(world: World, ids: Ints) -> Ints:
    lost = np.minimum(wear(world, ids), 100) * (_RESALE_NEW - _RESALE_WORN) // 100
    values: Ints = (
        world.cached(Specs).price[world.vehicles.model[ids]] * (_RESALE_NEW - lost) // 100
    )
    return values


def earn(world: World, vehicle: int, heading: Heading, amount: int, tile: Tile) -> None:
    line = world.vehicles.line.item(vehicle)
    owner = world.lines.owner.item(line)
    world.companies.book(owner, heading, amount)
    world.lines.fares[line] += amount
    world.lines.profits[line, month_number(world) % 12] += amount
    world.vehicles.profit[vehicle] += amount
    world.report(FaresPaid(tile, owner, amount))


def pay_running_costs(world: World) -> None:
    """Pay the running costs of the month just ended. A vehicle in the depot costs little."""
    ids = np.flatnonzero(world.vehicles.line)
    percent = np.where(world.vehicles.path[ids, REAR], 100, RESTING_PERCENT)
    charge_for(world, ids, running_cost(world, ids) * percent // 100, month_number(world) - 1)


def charge_for(world: World, ids: Ints, cost: Ints, month: int) -> None:
    vehicles, lines, line = world.vehicles, world.lines, world.vehicles.line[ids]
    world.companies.book(lines.owner[line], Heading.RUNNING_COSTS, -cost)
    np.add.at(lines.running_costs, line, cost)
    np.subtract.at(lines.profits[:, month % 12], line, cost)
    vehicles.profit[ids] -= cost


def retire_the_worn(world: World) -> None:
    """Retire worn-out vehicles, one of each line at a time so that the service goes on."""
    vehicles, lines = world.vehicles, world.lines
    ids = np.flatnonzero(lines.autoreplace[vehicles.line])
    ids = ids[wear(world, ids) >= 100]
    _, first = np.unique(vehicles.line[ids], return_index=True)
    for vehicle in ids[first].tolist():
        line = vehicles.line.item(vehicle)
        affordable = _renewal(world, vehicle)[1] <= world.companies.money[lines.owner[line]]
        if affordable and not vehicles.retiring[vehicles.of_line(line)].any():
            vehicles.retiring[vehicle] = True
            # Others are renewed as they leave the depot, but a resting vehicle might never leave.
            if not vehicles.path[vehicle, REAR]:
                renew(world, vehicle)


def renew(world: World, vehicle: int) -> None:
    """Exchange a vehicle in the depot for the newest of its sort."""
    line = world.vehicles.line.item(vehicle)
    owner, (model, cost) = world.lines.owner.item(line), _renewal(world, vehicle)
    world.companies.book(owner, Heading.VEHICLES, -cost)
    world.vehicles.set(vehicle, model=model, bought=month_number(world), profit=0, retiring=0)
    crates = min(world.vehicles.crates.item(vehicle), world.models[model].capacity)
    world.vehicles.crates[vehicle], world.lines.model[line] = crates, model
    world.drop_caches(Edit.LINES)
    text = tr(
        "{line} has a new {model}, for {cost}.",
        line=world.lines.title(line),
        model=tr(world.models[model].name),
        cost=money_text(cost),
    )
    world.report(News(text, owner))


def _renewal(world: World, vehicle: int) -> tuple[int, int]:
    model = successor(world, world.lines.model.item(world.vehicles.line.item(vehicle)))
    return model, world.models[model].price - resale_value(world, np.array([vehicle])).item()
