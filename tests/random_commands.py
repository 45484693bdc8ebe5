"""Commands of every kind, at random, near what is built."""

import numpy as np

from tests.support import poses
from ttdlike.commands import catalogue as c
from ttdlike.commands.history import Redo, Undo
from ttdlike.commands.transit.set_line import Service
from ttdlike.geometry.edges import STEPS, neighbour
from ttdlike.worldgen import editing


def random_command(world, chance):
    busy = poses(world).position[:, :2] // 20
    built = np.argwhere((world.tiles.road != 0) | (world.tiles.cover > 5))
    places = busy if len(busy) and chance.random() < 0.3 else built
    x, y = chance.choice(places) if len(places) else (30, 30)
    edge = chance.randrange(len(STEPS))
    near = neighbour((int(x), int(y)), edge, chance.choice([0, 0, -1, -2]))
    far = neighbour(near, edge, chance.choice([0, 1, 2, 3, 4, 6]))
    label = chance.choice(["ELRD", "AVEW", chance.choice(list(world.road_types)).label])
    one_way, goods, line = (
        chance.random() < 0.15,
        chance.random() < 0.3,
        chance.randrange(len(world.lines)),
    )
    stops = tuple(chance.choices(range(len(world.stops)), k=chance.randrange(2, 4)))
    stops = (*stops[:1], *[near] * (chance.random() < 0.3), *stops[1:])
    company = chance.choice([1, 1, 1, 2])
    commands = [
        *[c.BuildRoad(near, far, label, one_way, company=company)] * 3,
        *[c.BuildBridge(near, far, label, one_way, company=company)] * 3,
        c.BuildTunnel(near, label, one_way),
        c.BuildDepot(near, label, demolish=True),
        c.BuildStation(near, label, goods=goods, company=company),
        c.BuildStop(near, goods),
        c.ConvertRoad(near, far, label, company=company),
        c.RemoveRoad(near, far, company=company),
        c.Demolish(near, near),
        c.SetAccess(near, far, chance.choice(["all", "bus_lane", "transit_only"]), goods),
        c.SetJunction(near, chance.choice(["auto", "priority"]), chance.choice(["x", "y", None])),
        c.SetJunction(near, "signals", None, chance.choice([20, 60, 240]), goods, one_way),
        c.RaiseLand(near),
        c.LowerLand(near),
        c.LevelLand(near, far),
        c.CreateLine(stops, chance.choice(["trolleybus", "bus", "tram", "lorry"]), 3),
        c.SetStops(line, stops),
        c.RerouteLine(line, stops),
        c.SetLine(line, "A", None, chance.random() < 0.7, Service(chance.choice([0, 50, 100]))),
        c.Rename("B", stop=line),
        c.SetVehicles(line, chance.randrange(9)),
        c.ReplaceVehicles(line),
        c.WireLine(line),
        c.ElectrifyLine(line),
        c.ReplaceVehicles(line, "battery_rigid"),
        c.BuildSubstation(far, demolish=True),
        c.SetRules(chance.random() < 0.5, chance.random() < 0.5),
        c.CloseLine(line) if chance.random() < 0.2 else c.PaintDistrict(near, far),
        editing.PlantTrees(near, far),
        chance.choice([editing.GrowTown(near), editing.FoundTown(far, 100), c.SetLoan(50_000)]),
        chance.choice([c.SetFares(chance.randrange(450)), c.AcceptContract(chance.randrange(3))]),
        *[Undo()] * 3,
        Redo(),
    ]
    return chance.choice(commands), near
