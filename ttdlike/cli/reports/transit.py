"""Reports on lines, and on the stops, depots, vehicles and substations that they use."""

from collections import defaultdict

import numpy as np

from ttdlike.cli.reports.report import Answer, Report
from ttdlike.errors import GameError
from ttdlike.queries.lines.figures import figures_of
from ttdlike.queries.lines.health import problem_of
from ttdlike.queries.poses import Poses
from ttdlike.render.raster.colours import line_colour
from ttdlike.sim.electric.grid import VOLTS
from ttdlike.sim.roads.physics import Specs
from ttdlike.sim.transit.stops import waiting_at_stops
from ttdlike.world.clock import Period
from ttdlike.world.lookup import model_of
from ttdlike.world.state.transport import PoleState
from ttdlike.world.world import World

_OF_A_CALL = (
    "stop",
    "boarded",
    "alighted",
    "left_behind",
    "mean_load",
    "mean_wait_seconds",
    "headways",
)


class ShowLines(Report, frozen=True, tag="lines"):
    def answer(self, world: World) -> Answer:
        lines, vehicles = world.lines, world.vehicles
        running = np.bincount(vehicles.line[vehicles.on_road()], minlength=len(lines))
        fleet = np.bincount(vehicles.line, minlength=len(lines))
        return {
            "lines": [
                {
                    "id": line,
                    "name": lines.title(line),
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


class ShowLine(Report, frozen=True, tag="line"):
    line: int

    def answer(self, world: World) -> Answer:
        lines, line = world.lines, self.line
        if not 0 < line < len(lines) or not lines.owner[line]:
            raise GameError(f"There is no line {line}.")
        figures, model = figures_of(world, line), model_of(world, line)
        livery = model.livery(lines.livery_name(line))
        return {
            "name": lines.title(line),
            "colour": "#" + bytes(line_colour(world, line)).hex(),
            "livery": livery.name if livery else None,
            "liveries": [each.name for each in model.liveries],
            "stops": lines.route_points(line),
            "even_spacing": bool(lines.even_spacing[line]),
            "service": {each.name.lower(): lines.service.item(line, each) for each in Period},
            "lap_seconds": figures.lap_seconds,
            "speed_kmh": figures.speed_kmh,
            "route": figures.route,
            "calls": [{name: getattr(call, name) for name in _OF_A_CALL} for call in figures.calls],
        }


class ShowStops(Report, frozen=True, tag="stops"):
    def answer(self, world: World) -> Answer:
        stops, waiting = world.stops, waiting_at_stops(world)
        calling = defaultdict(list)
        for line in np.flatnonzero(world.lines.owner).tolist():
            for stop in dict.fromkeys(world.lines.stop_list(line)):
                calling[stop].append(line)
        return {
            "stops": [
                {
                    "id": stop,
                    "name": stops.title(stop),
                    "at": stops.tile(stop),
                    "waiting": waiting.item(stop),
                    "lines": calling[stop],
                    "shelter": world.shelters[stops.shelter.item(stop)].key,
                }
                for stop in np.flatnonzero(stops.owner).tolist()
            ]
        }


class ShowDepots(Report, frozen=True, tag="depots"):
    def answer(self, world: World) -> Answer:
        depots = world.depots
        return {
            "depots": [
                {
                    "id": depot,
                    "name": depots.title(depot),
                    "at": depots.tile(depot),
                    "company": depots.owner.item(depot),
                }
                for depot in np.flatnonzero(depots.owner).tolist()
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
