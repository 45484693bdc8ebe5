"""Getting rid of an old fleet."""

from tests.support import do, flat_world, label_at, line, refused, road, shuttle, wait
from ttdlike.commands import catalogue as c
from ttdlike.commands.history import History, Undo
from ttdlike.queries.lines.health import problem_of
from ttdlike.world.lookup import model_of
from ttdlike.worldgen.editing import AgeVehicles


def two_tram_lines():
    world = flat_world()
    road(world, (10, 10), (24, 10), (24, 14), (10, 14), (10, 10), type="TRAM")
    do(world, c.BuildDepot((12, 9), "TRAM"))
    line(world, [(15, 10), (20, 14)], 2, "tram")
    line(world, [(20, 10), (15, 14)], 1, "tram")
    return world


def test_trolleybuses_take_over_a_tram_line_and_its_depot_and_other_trams_run_on():
    world = two_tram_lines()
    do(world, c.ReplaceTrams(1))
    assert model_of(world, 1).kind == "trolleybus" and len(world.vehicles.of_line(1)) == 2
    assert label_at(world, (12, 9)) == label_at(world, (15, 10)) == "ELTR"
    assert not problem_of(world, 1) and not problem_of(world, 2)
    wait(world, 90)
    assert world.lines.stops_served[1:].all()
    assert "not a tram" in refused(world, c.ReplaceTrams(1)).reason


def test_replacing_trams_is_undone():
    history = History(world := two_tram_lines())
    history.execute(c.ReplaceTrams(1))
    assert model_of(world, 1).kind == "trolleybus"
    history.execute(Undo())
    assert model_of(world, 1).kind == "tram" and label_at(world, (15, 10)) == "TRAM"


def test_a_worn_out_vehicle_on_the_road_is_sold_before_a_new_one_in_the_depot():
    wait(world := shuttle(1), 20)
    do(world, AgeVehicles(1, 30))
    do(world, c.SetVehicles(1, 2))
    do(world, c.SetVehicles(1, 1))
    assert world.vehicles.of_line(1).tolist() == [2]
