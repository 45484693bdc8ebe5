"""Taking back the buying and selling of vehicles.

A sold vehicle's row is soon given to a car, so these edits cannot be reversed row by row.
"""

from collections.abc import Set
from dataclasses import dataclass
from itertools import chain, count
from typing import NamedTuple

import numpy as np

from ttdlike.commands.command import Plan, Refusal
from ttdlike.language import tr
from ttdlike.sim.transit.fleet import resale_value
from ttdlike.world.world import World

# A vehicle that is bought back is as old as it was, and has the same record and cargo.
_KEPT = "line", "model", "bought", "profit", "retiring", "crates", "loaded_at"
_IDENTITY = "line", "model", "bought"


@dataclass
class TradedVehicle:
    """A vehicle's identity as it moves from row to row. Every step that traded it shares this."""

    row: int
    has_served: bool = False


class Trade(NamedTuple):
    vehicle: TradedVehicle
    row: int
    is_purchase: bool
    price: int
    values: dict[str, int]


class Ledger:
    """The vehicles that the history has bought, and that have not been sold since."""

    def __init__(self) -> None:
        self._by_row: dict[int, TradedVehicle] = {}

    def note_use(self, rows: Set[int]) -> None:
        for row in self._by_row.keys() & rows:
            self._by_row[row].has_served = True

    def trades_in(self, plan: Plan) -> list[Trade]:
        """What a command's plan, which has yet to be applied, buys and sells."""
        world, trades = plan.world, []
        for table, row, values in plan.rows:
            if table is not world.vehicles or "line" not in values:
                continue
            if values["line"]:
                price = world.models[values["model"]].price
                trades.append(Trade(TradedVehicle(row), row, True, price, values))
            else:
                vehicle = self._by_row.get(row, TradedVehicle(row))
                trades.append(Trade(vehicle, row, False, _resale(world, row), _kept(world, row)))
        return trades

    def enter(self, trades: list[Trade]) -> None:
        for vehicle, row, is_purchase, _, _ in trades:
            if is_purchase:
                vehicle.row, self._by_row[row] = row, vehicle
            else:
                self._by_row.pop(row, None)


def net_cost(trades: list[Trade]) -> int:
    return sum(trade.price if trade.is_purchase else -trade.price for trade in trades)


def reverse_trades(plan: Plan, trades: list[Trade]) -> list[Trade]:
    """Add the opposite of each trade to a plan, and return those opposites.

    Each is at the same price, except that a vehicle that has served fetches only its resale value.
    """
    world, vehicles = plan.world, plan.world.vehicles
    free_rows = chain(vehicles.free_rows().tolist(), count(len(vehicles)))
    opposites, lost = [], 0
    for vehicle, _, is_purchase, price, values in trades:
        if is_purchase:
            now = _kept(world, vehicle.row)
            if any(now[name] != values[name] for name in _IDENTITY):
                raise Refusal(tr("Line {line} has other vehicles by now.", line=values["line"]))
            fetched = min(price, _resale(world, vehicle.row)) if vehicle.has_served else price
            lost += price - fetched
            plan.set_row(vehicles, vehicle.row, line=0)
            opposites.append(Trade(vehicle, vehicle.row, False, fetched, now))
        else:
            plan.set_row(vehicles, row := next(free_rows), **values)
            opposites.append(Trade(vehicle, row, True, price, values))
    if lost:
        plan.side_effects.append(tr("Vehicles that have been in service go back at resale value."))
    plan.cost += net_cost(opposites)
    return opposites


def _kept(world: World, row: int) -> dict[str, int]:
    return {name: getattr(world.vehicles, name).item(row) for name in _KEPT}


def _resale(world: World, row: int) -> int:
    return int(resale_value(world, np.array([row]))[0])
