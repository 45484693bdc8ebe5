"""`ttdlike bench` is only worth reading if its buses really work. Nothing here is timed."""

import pytest

from ttdlike.cli.bench.comparison import Bench, Comparison
from ttdlike.cli.bench.scenes import bus_grid
from ttdlike.cli.bench.simulating import grid_cost
from ttdlike.errors import GameError


def test_every_bus_on_the_benchmark_grid_moves_and_serves_stops():
    result = grid_cost(100)
    assert result["vehicles"] == result["moved"] == 100
    assert result["stops_served"] > 80


def test_a_larger_grid_repeats_the_lines_of_the_first():
    one, two = bus_grid(30, blocks=5), bus_grid(60, blocks=5, copies=(2, 1))
    tiles = [set(map(each.stops.tile, range(1, len(each.stops)))) for each in (one, two)]
    assert tiles[1] == tiles[0] | {(x + 40, y) for x, y in tiles[0]}


def test_a_row_is_judged_by_its_ratio():
    assert "0.40x, at most 0.5x: met" in str(Comparison("work", 40, "ms", 100, 0.5, {}))
    assert "MISSED" in str(Comparison("work", 60, "ms", 100, 0.5, {}))
    assert Comparison("work", 60, "ms", None, 0.5, {}).as_json()["ratio"] is None


def test_a_peer_that_fails_is_named_with_its_reason(tmp_path):
    (peer := tmp_path / "peer.py").write_text("raise SystemExit('openttd not found')")
    with pytest.raises(GameError, match=r"peer\.py: openttd not found"):
        Bench(peer, False, tmp_path)._ask("startup")
