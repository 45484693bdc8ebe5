"""Commands of every kind, at random, near what is built."""

from typing import get_args

import numpy as np

from tests.support import poses
from ttdlike.commands import catalogue as c
from ttdlike.commands.history import Redo, Undo
from ttdlike.commands.transit.set_line import Service
from ttdlike.content.buildings import PLACEABLE
from ttdlike.content.scenarios import Goal, Measure
from ttdlike.geometry.edges import STEPS, neighbour
from ttdlike.worldgen import editing

KINDS = "trolleybus", "bus", "tram", "lorry"


def random_command(world, chance):
    commands, near = candidates(world, chance)
    return chance.choice(commands), near


def candidates(world, chance):
    """Some commands to choose among, the likelier ones more than once, and where they act."""
    busy = poses(world).position[:, :2] // 20
    built = np.argwhere((world.tiles.road != 0) | (world.tiles.cover > 5))
    places = busy if len(busy) and chance.random() < 0.3 else built
    x, y = chance.choice(places) if len(places) else (30, 30)
    edge = chance.randrange(len(STEPS))
    near = neighbour((int(x), int(y)), edge, chance.choice([0, 0, -1, -2]))
    far = neighbour(near, edge, chance.choice([0, 1, 2, 3, 4, 6]))
    commands = [
        *_building(world, chance, near, far),
        *_running_lines(world, chance, near),
        chance.choice(_governing(world, chance, near, far)),
        chance.choice(_governing(world, chance, near, far)),
        chance.choice(_editing(world, chance, near, far)),
        *[Undo()] * 3,
        Redo(),
    ]
    return commands, near


def _building(world, chance, near, far):
    label = chance.choice(["ELRD", "AVEW", chance.choice(list(world.road_types)).label])
    one_way, goods, clear = (chance.random() < share for share in (0.15, 0.3, 0.7))
    company, shelter = chance.choice([1, 1, 1, 2]), chance.choice(world.shelters).key
    bend = neighbour(far, chance.randrange(len(STEPS)), 2)
    return [
        *[c.BuildRoad(near, far, label, one_way, company=company)] * 2,
        c.BuildRoad(near, bend, label, one_way, via=far),
        *[c.BuildBridge(near, far, label, one_way, company=company)] * 3,
        c.BuildTunnel(near, label, one_way),
        c.BuildDepot(near, label, clear),
        c.BuildStation(near, label, clear, goods, shelter, company=company),
        c.BuildStop(near, goods, shelter),
        c.SetShelter(chance.randrange(len(world.stops)), shelter),
        c.BuildSubstation(far, chance.choice([400, 800, 3_000, 7]), clear),
        c.ConvertRoad(near, far, label, company=company),
        c.RemoveRoad(near, far, company=company),
        c.Demolish(near, near),
        c.SetAccess(near, far, chance.choice(["all", "bus_lane", "transit_only"]), goods),
        c.SetJunction(near, chance.choice(["auto", "priority"]), chance.choice(["x", "y", None])),
        c.SetJunction(near, "signals", None, chance.choice([20, 60, 240]), goods, one_way),
        c.RaiseLand(near),
        c.LowerLand(near),
        c.LevelLand(near, far, chance.choice([None, None, 0, 2])),
    ]


def _running_lines(world, chance, near):
    line, toss = chance.randrange(len(world.lines)), chance.random() < 0.5
    stops = tuple(chance.choices(range(len(world.stops)), k=chance.randrange(2, 4)))
    stops = (*stops[:1], *[near] * (chance.random() < 0.3), *stops[1:])
    model = chance.choice(
        [None, "battery_rigid", world.models[-1].key, chance.choice(world.models).key]
    )
    liveries = [livery.name for livery in world.models[world.lines.model[line]].liveries]
    service = Service(*(chance.choice([None, 0, 50, 100]) for _ in range(3)))
    return [
        c.CreateLine(stops, chance.choice(KINDS), 3, model if toss else None),
        c.SetStops(line, stops),
        c.RerouteLine(line, stops),
        c.SetLine(line, "A", chance.choice([None, "#00a0ff"]), chance.random() < 0.7, service),
        c.SetLine(line, livery=chance.choice([*liveries, "Gone"])),
        c.SetVehicles(line, chance.randrange(9)),
        c.ReplaceVehicles(line, model),
        c.WireLine(line, toss),
        c.ElectrifyLine(line, model, toss),
        c.ReplaceTrams(line, chance.choice([None, model]), toss),
        c.CloseLine(line) if chance.random() < 0.2 else c.SetAutoreplace(line, toss),
    ]


def _governing(world, chance, near, far):
    district, toss = chance.randrange(len(world.districts)), chance.random() < 0.5
    percents = (chance.choice([None, 0, 40, 100]) for _ in range(5))
    return [
        c.Rename("B", **chance.choice([{}, {"stop": 1}, {"depot": 1}, {"town": 1}])),
        c.SetRules(toss, chance.random() < 0.5),
        c.SetLoan(chance.choice([0, 50_000])),
        c.SetFares(chance.randrange(450)),
        c.AcceptContract(chance.randrange(3)),
        c.PaintDistrict(near, far, chance.choice([None, district])),
        c.SetDistrict(district, toss, "Південнозалізничний шляхопровід", chance.random() < 0.2),
        c.SetCycling(near, far, toss),
        c.SetChances(chance.choice(["child", "teen", "young", "adult", "senior"]), *percents),
        c.AddTraffic(near, far, chance.choice([1, 600])),
    ]


def _editing(world, chance, near, far):
    kinds = tuple(chance.sample([*PLACEABLE, *(each.key for each in world.building_designs)], 2))
    return [
        editing.PlantTrees(near, far, chance.random() < 0.5),
        editing.GrowTown(near),
        editing.FoundTown(far, 100),
        editing.AddQuarter(far, 100),
        editing.PutBuildings(near, far, kinds, chance.choice([None, PLACEABLE])),
        editing.AgeVehicles(chance.randrange(len(world.lines)), chance.choice([1, 30])),
        _scenario(chance),
    ]


def _scenario(chance):
    terms = {
        "briefing": "Go", "idea": "Go on", "if_won": "Good", "if_lost": "Bad", "money": 10**6,
        "kinds": KINDS[:2], "star_months": (2, 1), "difficulty": "hard", "rivals": 1,
        "rival_money": 50_000, "loan": 10_000, "fixed_land": True, "largest_substation": 800,
        "highest_fare": 150, "scrap_after": 1,
    }  # fmt: skip
    goal = Goal(chance.choice(get_args(Measure)), chance.choice([1, 50]), over=1)
    chosen = {name: value for name, value in terms.items() if chance.random() < 0.5}
    return editing.SetScenario("Trial", (goal,), 3, **chosen)
