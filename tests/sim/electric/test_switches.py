import numpy as np

from tests.support import do, poses, road, shuttle, wait
from ttdlike.commands.company.set_rules import SetRules
from ttdlike.world.state.transport import REAR, PoleState


def with_side_road(label, kind="trolleybus"):
    world = shuttle(1, kind)
    road(world, (15, 9), (15, 12), type=label)
    return world


def kmh_at_the_junction(world):
    while world.segments.x[world.vehicles.path[1, REAR]] != 15:
        wait(world, 0.1)
    return world.vehicles.speed[1] * 0.0036


def test_trolleybuses_ease_off_only_where_wires_branch():
    assert 25 < kmh_at_the_junction(with_side_road("ELRD")) <= 30
    assert kmh_at_the_junction(with_side_road("ROAD")) > 45
    assert kmh_at_the_junction(with_side_road("ELRD", "bus")) > 40


def hurry(world, seconds):
    for _ in range(seconds * 10):
        world.vehicles.hurried[1] = 1
        wait(world, 0.1)
        if world.vehicles.poles[1] == PoleState.SPRUNG:
            return True
    return False


def test_poles_stay_on_unless_the_game_has_dewirement():
    assert not hurry(with_side_road("ELRD"), 120)


def test_poles_spring_up_and_the_driver_stops_to_put_them_back():
    world = with_side_road("ELRD")
    do(world, SetRules(dewirement=True))
    assert hurry(world, 240)
    wait(world, 1)
    poles = poses(world).poles()
    assert not poles.on_wire.any()
    assert (poles.tips[..., 2] - 4 > 7.5).all()
    assert np.allclose(np.linalg.norm(poles.tips - poles.bases, axis=2), 6.2)
    wait(world, 13)
    assert world.vehicles.speed[1] == 0
    wait(world, 12)
    assert poses(world).poles().on_wire.all() and world.vehicles.speed[1] > 0
