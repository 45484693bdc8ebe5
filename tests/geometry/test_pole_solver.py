import numpy as np
import pytest

from ttdlike.geometry.poles import solve

FORWARD = (1.0, 0.0, 0.0)


def tip(spans, base=(0, 0, 0), length=5.0, heading=FORWARD):
    arrays = (np.array([value], float) for value in ([base], length, heading, [spans]))
    return solve(*arrays).tips[0, 0]


def test_of_two_roots_it_takes_the_one_behind():
    wire = [[(-10, 0, 3), (10, 0, 3)]]
    assert tip(wire) == pytest.approx((-4, 0, 3))
    assert tip(wire, heading=(-1, 0, 0)) == pytest.approx((4, 0, 3))


def test_a_root_beyond_a_span_gives_way_to_the_neighbouring_span():
    spans = [[(-1, 0, 3), (10, 0, 3)], [(-1, -10, 3), (-1, 0, 3)]]
    assert tip(spans) == pytest.approx((-1, -(15**0.5), 3))


def test_a_wire_at_full_stretch_has_one_root():
    assert tip([[(-10, 4, 3), (10, 4, 3)]]) == pytest.approx((0, 4, 3))


def test_a_tip_exactly_under_a_support_is_found():
    spans = [[(-14, 0, 3), (-4, 0, 3)], [(-4, 0, 3), (2, 0, 3)]]
    assert tip(spans) == pytest.approx((-4, 0, 3))


def test_a_wire_out_of_reach_has_no_root():
    assert np.isnan(tip([[(-10, 4.1, 3), (10, 4.1, 3)]])).all()
