import numpy as np

from ttdlike.geometry.bundles import Bundles


def path(*points):
    return [(float(x), float(y), 0.0) for x, y in points]


def corners(bundles, line):
    (strand,) = bundles.strands_of(line)
    return (strand.nodes[:, :2] + strand.shifts).tolist()


def test_a_line_out_and_back_is_one_strand_down_the_middle():
    bundles = Bundles({1: path((0, 0), (10, 0), (20, 0), (10, 0), (0, 0))})
    assert corners(bundles, 1) == [[0, 0], [20, 0]]


def test_lines_keep_their_sides_round_bends_whichever_way_they_run():
    way = path((0, 0), (10, 0), (10, 10), (0, 10), (0, 20))
    bundles = Bundles({1: way, 2: way[::-1]})
    one, other = np.array(corners(bundles, 1)), np.array(corners(bundles, 2))[::-1]
    assert (other - one).tolist() == [[0, 1], [-1, 1], [-1, -1], [-1, -1], [-1, 0]]


def test_a_line_returns_to_the_middle_where_the_other_leaves():
    bundles = Bundles({1: path((0, 0), (10, 0), (20, 0)), 2: path((0, 0), (10, 0), (10, 10))})
    assert [y for _, y in corners(bundles, 1)] == [-0.5, -0.5, 0, 0]


def test_a_bridge_shares_nothing_with_the_road_under_it():
    bundles = Bundles({1: path((0, 0), (10, 0)), 2: [(0.0, 0.0, 4.0), (10.0, 0.0, 4.0)]})
    assert corners(bundles, 1) == corners(bundles, 2) == [[0, 0], [10, 0]]
