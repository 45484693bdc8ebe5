"""Random commands of every kind, thrown at the showcase map while it runs."""

import random

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from tests.support import art, few_examples, overlapping, poses, wait
from ttdlike.commands import catalogue as c
from ttdlike.commands.command import Plan
from ttdlike.folders import bundled
from ttdlike.geometry.edges import STEPS, neighbour
from ttdlike.persist.load import load
from ttdlike.persist.save import save
from ttdlike.render.photograph import photograph
from ttdlike.world.invariants import check


def random_command(world, chance):
    busy = poses(world).position[:, :2] // 20
    built = np.argwhere(
        (world.tiles.road[20:55, 10:56] != 0) | (world.tiles.cover[20:55, 10:56] > 5)
    )
    x, y = chance.choice(
        busy if len(busy) and chance.random() < 0.3 else built + np.array([20, 10])
    )
    edge = chance.randrange(len(STEPS))
    near = neighbour((int(x), int(y)), edge, chance.choice([0, 0, -1, -2]))
    far = neighbour(near, edge, chance.choice([0, 1, 2, 3, 4, 6]))
    label = chance.choice(["ELRD", "AVEW", chance.choice(list(world.road_types)).label])
    one_way, goods, line = chance.random() < 0.15, chance.random() < 0.3, chance.randrange(1, 7)
    stops = tuple(chance.sample(range(1, len(world.stops)), 2))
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
        c.RaiseLand(near),
        c.LowerLand(near),
        c.LevelLand(near, far),
        c.CreateLine(stops, chance.choice(["trolleybus", "bus", "tram", "lorry"]), 3),
        c.SetStops(line, stops),
        c.SetVehicles(line, chance.randrange(9)),
        c.ReplaceVehicles(line),
        c.WireLine(line),
        c.ElectrifyLine(line),
        c.ReplaceVehicles(line, "battery_rigid"),
        c.BuildSubstation(far, demolish=True),
        c.SetRules(chance.random() < 0.5, chance.random() < 0.5),
    ]
    return chance.choice(commands), near


@few_examples
@given(seed=st.integers(0, 2**32))
def test_nothing_breaks_and_a_reloaded_game_keeps_in_step(tmp_path_factory, seed):
    chance, path = random.Random(seed), tmp_path_factory.mktemp("saves") / "game"
    world, twin = (load(bundled("saves") / "showcase.ttdlike") for _ in range(2))
    done = 0
    for turn in range(40):
        command, tile = random_command(world, chance)
        for each in (world, twin):
            plan = command.execute(each)
            wait(each, 0.7)
        done += isinstance(plan, Plan)
        check(world)
        assert np.isfinite(poses(world).poles().tips).all()
        assert not overlapping(world)
        if turn % 20 == 19:
            assert world.digest() == twin.digest()
            photograph(world, art(), tile, 1.0, (200, 200))
            save(twin, path)
            twin = load(path)
    assert done > 10
