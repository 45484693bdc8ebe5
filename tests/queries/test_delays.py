"""Queues and delays at a junction, and the places where a company loses time."""

import numpy as np

from tests.support import crossings, do, flat_world, line, road, wait
from ttdlike.commands import catalogue as c
from ttdlike.geometry.edges import NE, NW, SE, SW
from ttdlike.queries import heat_maps
from ttdlike.queries.junctions import arms_of
from ttdlike.queries.lost_time import bottlenecks
from ttdlike.queries.signals import Aspect
from ttdlike.queries.streets import Site, follow

SLOW, QUICK = (16, 9), (28, 9)


def two_signals(vehicles=5):
    world = flat_world()
    road(world, (4, 9), (40, 9))
    for (x, y), cycle in ((SLOW, 200), (QUICK, 30)):
        road(world, (x, y - 3), (x, y + 3), type="ROAD")
        do(world, c.SetJunction((x, y), "signals", cycle_seconds=cycle))
    do(world, c.BuildDepot((5, 10), "ELRD"))
    do(world, c.SetLine(line(world, [(7, 9), (37, 9)], vehicles), even_spacing=False))
    return world


def test_a_street_is_followed_past_a_depot_and_round_a_bend_to_the_next_junction():
    world = flat_world()
    road(world, (4, 9), (8, 9), (8, 14))
    road(world, (8, 11), (10, 11))
    do(world, c.BuildDepot((6, 10), "ELRD"))
    walk = [(site.tile, edge) for site, edge in follow(world, Site((4, 9)), SW)]
    assert walk == [
        *(((x, 9), SW) for x in (5, 6, 7)),
        *(((8, y), SE) for y in (9, 10, 11)),
    ]


def test_a_street_is_followed_over_a_bridge_and_not_along_the_road_beneath():
    walk = [site for site, _ in follow(crossings(), Site((8, 9)), SW)]
    assert [site.tile for site in walk] == [(x, 9) for x in range(9, 34)]
    on_spans = [site.tile[0] for site in walk if site.span_level is not None]
    assert on_spans == [10, 11, 17, 18, 19, 20, 21, 27, 28]


def test_a_queue_grows_at_a_red_and_only_on_the_arms_that_have_traffic():
    world, seen = two_signals(), []
    for _ in range(80):
        wait(world, 5)
        seen.append(arms_of(world, SLOW))
    longest = max((arms[edge] for arms in seen for edge in (NE, SW)), key=lambda arm: arm.queue)
    assert 2 <= longest.queue <= 5
    assert {arms[NE].aspect for arms in seen} >= {Aspect.RED, Aspect.GREEN}
    assert max(arms[NE].delay_seconds for arms in seen) > 15
    assert max(arms[NE].per_hour for arms in seen) > 0
    assert not any(arms[NW].queue or arms[NW].delay_seconds for arms in seen)


def test_the_queues_either_side_of_a_junction_are_one_place_and_the_worst_is_first():
    wait(world := two_signals(), 400)
    worst, *others = bottlenecks(world, 1, 10)
    assert (worst.tile, worst.is_junction) == (SLOW, True)
    assert len(worst.tiles) > 1 and worst.seconds > 30
    assert all(abs(other.tile[0] - SLOW[0]) > 3 for other in others)
    (west, y), (east, _) = worst.stretch
    assert west < east and west <= SLOW[0] <= east and y == 9
    levels = heat_maps.lost_time(world, np.s_[0:64, 0:64], 1)
    assert divmod(levels.argmax(), 64) in worst.tiles
    assert not bottlenecks(world, 2, 10)


def test_a_queue_that_backs_up_through_a_junction_belongs_to_the_one_that_causes_it():
    world = two_signals(vehicles=10)
    road(world, (14, 9), (14, 12), type="ROAD")
    do(world, c.SetJunction((14, 9), "priority", "x"))
    wait(world, 400)
    places = {place.tile: place for place in bottlenecks(world, 1, 10)}
    assert (13, 9) in places[SLOW].tiles and (14, 9) not in places
