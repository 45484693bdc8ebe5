"""The `show` lines of a script."""

from typing import Annotated, Any, TypeAlias

import numpy as np
from msgspec import Meta, Struct

from ttdlike.content.travel import Age, Mode, Way
from ttdlike.errors import GameError
from ttdlike.geometry.edges import Tile
from ttdlike.queries.line_health import problem_of
from ttdlike.queries.poses import Poses
from ttdlike.sim.economy.finances import worth
from ttdlike.sim.economy.goals import progress
from ttdlike.sim.electric.grid import VOLTS
from ttdlike.sim.roads.physics import Specs
from ttdlike.world.accounts import Heading
from ttdlike.world.clock import month_number
from ttdlike.world.lookup import town_populations
from ttdlike.world.people import Activity
from ttdlike.world.tiles import MAX_COMPANY, NOBODY, TOWN, tile_text
from ttdlike.world.transport import PoleState
from ttdlike.world.world import PLAYER, World

Answer: TypeAlias = dict[str, Any]


class Report(Struct, frozen=True, forbid_unknown_fields=True, tag_field="show"):
    def answer(self, world: World) -> Answer:
        raise NotImplementedError


class ShowTile(Report, frozen=True, tag="tile"):
    at: Tile

    def answer(self, world: World) -> Answer:
        if not world.tiles.contains(self.at):
            raise GameError(f"Tile {tile_text(self.at)}: That is off the map.")
        state = world.tiles.get(self.at)
        road = state.road
        return {
            "road_type": world.road_types[road.type].label if road.pieces else None,
            "owner": {NOBODY: None, TOWN: "town"}.get(road.owner, road.owner),
            "pieces": road.pieces,
            "cover": "water" if world.tiles.is_water(self.at) else state.cover.name.lower(),
            "corners": world.tiles.corners(self.at),
        }


class ShowTowns(Report, frozen=True, tag="towns"):
    def answer(self, world: World) -> Answer:
        towns = world.towns
        population = town_populations(world).tolist()
        return {
            "towns": [
                {"name": towns.title(town), "at": towns.tile(town), "population": population[town]}
                for town in range(1, len(towns))
            ]
        }


class ShowLines(Report, frozen=True, tag="lines"):
    def answer(self, world: World) -> Answer:
        lines, vehicles = world.lines, world.vehicles
        running = np.bincount(vehicles.line[vehicles.on_road()], minlength=len(lines))
        fleet = np.bincount(vehicles.line, minlength=len(lines))
        return {
            "lines": [
                {
                    "id": line,
                    "company": lines.owner.item(line),
                    "model": world.models[lines.model.item(line)].key,
                    "stops": lines.stop_list(line),
                    "vehicles": fleet.item(line),
                    "running": running.item(line),
                    "stops_served": lines.stops_served.item(line),
                    "passengers": lines.passengers.item(line),
                    "crates": lines.crates.item(line),
                    "fares": lines.fares.item(line),
                    "running_costs": lines.running_costs.item(line),
                    "problem": found.text if (found := problem_of(world, line)) else None,
                }
                for line in np.flatnonzero(lines.owner).tolist()
            ]
        }


class ShowVehicles(Report, frozen=True, tag="vehicles"):
    def answer(self, world: World) -> Answer:
        vehicles = world.vehicles
        poses = Poses(world, vehicles.in_service())
        answers: list[Answer] = [
            {
                "id": vehicle,
                "line": vehicles.line.item(vehicle),
                "kind": world.models[vehicles.model.item(vehicle)].kind,
                "position": poses.position[index].tolist(),
                "heading": poses.heading[index].tolist(),
                "speed_kmh": vehicles.speed.item(vehicle) * 36 / 10_000,
                "passengers": vehicles.load.item(vehicle),
                "poles": [],
                **_electrics(world, vehicle),
            }
            for index, vehicle in enumerate(poses.ids.tolist())
        ]
        solved = (array.tolist() for array in poses.poles())
        for index, length, *pairs, on_wire in zip(*solved, strict=True):
            answers[index]["poles"] = [
                {"base": base, "tip": tip, "length": length, "span": span}
                for base, tip, span in zip(*pairs, strict=True)
                if on_wire
            ]
        return {"vehicles": answers}


def _electrics(world: World, vehicle: int) -> Answer:
    vehicles, number = world.vehicles, world.vehicles.model.item(vehicle)
    connected = (
        world.cached(Specs).electric[number] and vehicles.poles[vehicle] == PoleState.ON_WIRE
    )
    metered, has_battery = connected and world.setup.power, world.models[number].battery_kwh
    return {
        "volts": VOLTS - vehicles.sag.item(vehicle) if metered else None,
        "amps": vehicles.amps.item(vehicle) if metered else None,
        "charge_kwh": vehicles.charge.item(vehicle) / 1000 if has_battery else None,
    }


class ShowSubstations(Report, frozen=True, tag="substations"):
    def answer(self, world: World) -> Answer:
        table = world.substations
        return {
            "substations": [
                {
                    "id": row,
                    "at": table.tile(row),
                    "company": table.owner.item(row),
                    "limit": table.limit.item(row),
                    "amps": table.amps.item(row),
                    "tripped": table.off_until.item(row) > world.second,
                    "trips": table.trips.item(row),
                }
                for row in np.flatnonzero(table.owner).tolist()
            ]
        }


class ShowTrips(Report, frozen=True, tag="trips"):
    def answer(self, world: World) -> Answer:
        trips, travelling = {}, world.citizens.activity > Activity.INDOORS.value
        for age in Age:
            rolled = {mode.name.lower(): world.ages.rolled.item(age, mode) for mode in Mode}
            rolled["car"] += rolled["electric"]
            ended = {way.name.lower(): world.ages.ended.item(age, way) for way in Way}
            abandoned = ended.pop("abandoned")
            trips[age.name.lower()] = {
                "rolled": rolled,
                "arrived": sum(ended.values()),
                "arrived_by": ended,
                "abandoned": abandoned,
                "under_way": int((travelling & (world.citizens.age == age)).sum()),
            }
        return {"trips": trips}


class ShowFinances(Report, frozen=True, tag="finances"):
    company: Annotated[int, Meta(ge=1, le=MAX_COMPANY)] = PLAYER

    def answer(self, world: World) -> Answer:
        companies, statements = world.companies, world.statements
        headings = [heading.name.lower() for heading in Heading]
        return {
            "money": companies.money.item(self.company),
            "loan": companies.loan.item(self.company),
            "worth": worth(world, self.company),
            "bankrupt": bool(companies.bankrupt[self.company]),
            "months": [
                {"month": statements.month.item(row)}
                | dict(zip(headings, statements.amounts[row].tolist(), strict=True))
                for row in np.flatnonzero(statements.company == self.company)
            ],
        }


class ShowScenario(Report, frozen=True, tag="scenario"):
    def answer(self, world: World) -> Answer:
        if not (scenario := world.scenario):
            raise GameError("This game is no scenario.")
        return {
            "title": scenario.title,
            "outcome": scenario.outcome or None,
            "months_left": max(0, scenario.last_month + 1 - month_number(world)),
            "goals": [
                {"measure": goal.measure, "amount": goal.amount, "reached": progress(world, goal)}
                for goal in scenario.goals
            ],
        }


class ShowSummary(Report, frozen=True, tag="summary"):
    def answer(self, world: World) -> Answer:
        return {
            "seconds": world.millis / 1000,
            "population": world.population,
            "money": world.companies.money.item(PLAYER),
            "digest": world.digest(),
        }


AnyReport: TypeAlias = (
    ShowFinances
    | ShowLines
    | ShowScenario
    | ShowSubstations
    | ShowSummary
    | ShowTile
    | ShowTowns
    | ShowTrips
    | ShowVehicles
)
