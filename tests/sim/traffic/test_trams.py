import numpy as np
import pytest

from tests.support import (
    do,
    flat_world,
    flow,
    label_at,
    line,
    overlapping,
    poses,
    road,
    shuttle,
    sightings,
    wait,
)
from ttdlike.commands.transit.depots_and_stations import BuildDepot
from ttdlike.commands.transit.wiring import WireLine
from ttdlike.sim.lines.circuits import Circuit, circuit_of


def test_a_tram_does_not_turn_in_a_loop_but_does_in_a_depot():
    world = shuttle(1, "tram", "TRAM")
    assert "Trams turn only" in circuit_of(world, 1).text
    do(world, BuildDepot((25, 9), "TRAM"))
    assert isinstance(circuit_of(world, 1), Circuit)


def test_trams_share_a_ring_and_its_stops_with_trolleybuses_but_stay_on_their_rails():
    world, stops = flat_world(), [(10, 5), (10, 12)]
    road(world, (5, 5), (15, 5), (15, 12), (5, 12), (5, 5))
    do(world, BuildDepot((4, 7), "ELRD"))
    line(world, stops, 2)
    trams = line(world, stops, 2, "tram")
    assert circuit_of(world, trams).lack == "track"
    do(world, WireLine(trams))
    assert label_at(world, (10, 5)) == "ELTR"

    from_axis = {1: set(), trams: set()}
    for _ in range(400):
        wait(world, 0.51)
        found = poses(world)
        assert not overlapping(world)
        assert set(world.vehicles.line[found.ids[found.poles().which]]) <= {1}
        for vehicle, (_, y, _) in zip(found.ids, found.position, strict=True):
            if world.vehicles.dwell[vehicle] and not world.vehicles.speed[vehicle]:
                from_axis[world.vehicles.line[vehicle]].add(round(abs(y % 20 - 10), 1))
    assert from_axis == {1: {3.7}, trams: {2.0}}


@pytest.mark.parametrize("left", [False, True])
def test_a_tram_of_five_sections_gets_round_corners_and_through_stops_among_cars(left):
    world = flat_world(year=2010, left=left)
    road(world, (5, 5), (15, 5), (15, 9), (11, 9), (11, 13), (5, 13), (5, 5), type="ELTR")
    road(world, (11, 9), (2, 9), type="ROAD")
    do(world, BuildDepot((8, 4), "ELTR"))
    stops = [(12, 5), (13, 9), (8, 13), (5, 7)]
    for way in (1, -1):
        line(world, stops[::way], 2, "tram", model="tram_multi")
    for ends in (((3, 9), (15, 7)), ((10, 5), (7, 13)), ((14, 9), (3, 9))):
        flow(world, *ends, 150)
    sharpest = 1
    for _ in range(120):
        sightings(world, 2)
        sections = poses(world).sections
        front, rear = (sections.number == number for number in (0, 4))
        ahead = sections.heading[front][sections.which[rear]]
        sharpest = min([sharpest, *np.einsum("vi,vi->v", ahead, sections.heading[rear])])
    assert sharpest < 0.2
    assert (world.lines.stops_served[1:] >= 8).all() and (world.flows.arrived[1:] >= 3).all()
