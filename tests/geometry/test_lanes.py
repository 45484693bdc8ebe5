from itertools import product

import numpy as np
import pytest

from ttdlike.geometry import lanes, wires
from ttdlike.geometry.conflicts import MOVE, conflicts
from ttdlike.geometry.edges import EDGES, NE, NW, SE, STEPS, SW, opposite
from ttdlike.geometry.lanes import Shape
from ttdlike.geometry.projection import project, unproject


@pytest.mark.parametrize(("entry", "exit"), list(product(EDGES, EDGES)))
def test_paths_and_wires_meet_those_of_the_next_tile(entry, exit):
    shape, following = Shape(entry, exit), Shape(opposite(exit), exit)
    next_tile = np.array([*STEPS[exit], 0]) * 20
    assert lanes.trace(shape, 2)[-1] == pytest.approx(lanes.trace(following, 2)[0] + next_tile)
    assert wires.supports(shape)[:, -1] == pytest.approx(
        wires.supports(following)[:, 0] + next_tile
    )


def test_traffic_keeps_two_metres_right_of_the_axis():
    assert lanes.trace(Shape(NE, SW), 2).tolist() == [[0, 8, 0], [20, 8, 0]]


def test_wires_hang_from_three_supports_and_a_loop_has_eight_spans():
    straight = wires.supports(Shape(NE, SW))
    assert straight[0] == pytest.approx(np.array([(x, 8.35, 5.8) for x in (0, 10, 20)]))
    assert straight[1] == pytest.approx(np.array([(x, 7.65, 5.8) for x in (0, 10, 20)]))
    assert wires.supports(Shape(NE, NE)).shape == (2, 9, 3)
    assert lanes.trace(Shape(NE, NE), 3)[1] == pytest.approx((16, 10, 0))


@pytest.mark.parametrize(
    ("one", "other", "clash"),
    [
        (Shape(NE, SW), Shape(SW, NE), False),
        (Shape(NE, SW), Shape(NE, NW), False),
        (Shape(NE, NW), Shape(NW, NE), False),
        (Shape(NE, SW), Shape(NW, SE), True),
        (Shape(NE, SE), Shape(SW, NE), True),
        (Shape(NE, SW), Shape(SE, SW), True),
    ],
)
def test_moves_clash_when_they_cross_or_merge(one, other, clash):
    for a, b in ((one, other), (other, one)):
        assert conflicts()[MOVE[a.number], 0] >> MOVE[b.number] & 1 == clash


def test_a_tile_is_64_by_32_pixels_and_a_level_8():
    assert project(20.0, 0.0, 0.0, 1) == (-32, 16)
    assert project(20.0, 20.0, 4.0, 2) == (0, 48)
    assert unproject(*project(7.0, 31.0, 5.0, 4), 5.0, 4) == pytest.approx((7, 31))
