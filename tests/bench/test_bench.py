"""`ttdlike bench` is only worth reading if its buses really work. Nothing here is timed."""

import json

import pytest

from ttdlike.cli.bench import drawing
from ttdlike.cli.bench.comparison import Bench, Comparison
from ttdlike.cli.bench.groups import GROUPS
from ttdlike.cli.bench.scenes import bus_grid, trolleybus_town
from ttdlike.cli.bench.simulating import grid_cost
from ttdlike.cli.main import main
from ttdlike.errors import GameError
from ttdlike.world.invariants import check


def test_every_bus_on_the_benchmark_grid_moves_and_serves_stops():
    result = grid_cost(100)
    assert result["vehicles"] == result["moved"] == 100
    assert result["stops_served"] > 80


def test_a_larger_grid_repeats_the_lines_of_the_first():
    one, two = bus_grid(30, blocks=5), bus_grid(60, blocks=5, copies=(2, 1))
    tiles = [set(map(each.stops.tile, range(1, len(each.stops)))) for each in (one, two)]
    assert tiles[1] == tiles[0] | {(x + 40, y) for x, y in tiles[0]}


def test_the_town_that_is_drawn_is_a_valid_game_with_people_in_it():
    check(world := trolleybus_town(20))
    assert world.population > 5_000


def test_every_group_has_rows(tmp_path):
    assert len({Bench(None, tmp_path).rows(group).__name__ for group in GROUPS}) == len(GROUPS)


def test_only_the_chosen_group_runs_and_one_stall_shows_in_the_worst_frame(monkeypatch, capsys):
    frames = iter([5] * 300 + [400] + [5] * 299)
    monkeypatch.setattr(drawing, "millis", lambda _: next(frames))
    monkeypatch.setattr(drawing, "_FRAMES", 0)
    monkeypatch.setattr(drawing, "FRAMES_PER_SECOND", 0)
    monkeypatch.setattr(drawing, "PLAYER_INPUTS", {"autosaving": drawing.watch})
    assert main(["bench", "--only", "play", "--json"]) == 0
    rows = json.loads(capsys.readouterr().out)["benchmarks"]
    assert {row["work"]: row["ours"] for row in rows} == {
        "99th percentile while autosaving": 5,
        "worst frame while autosaving": 400,
    }


def test_a_row_is_judged_by_its_ratio():
    assert "0.40x, at most 0.5x: met" in str(Comparison("work", 40, "ms", 100, 0.5, {}))
    assert "MISSED" in str(Comparison("work", 60, "ms", 100, 0.5, {}))
    assert Comparison("work", 60, "ms", None, 0.5, {}).as_json()["ratio"] is None


def test_a_peer_that_fails_is_named_with_its_reason(tmp_path):
    (peer := tmp_path / "peer.py").write_text("raise SystemExit('openttd not found')")
    with pytest.raises(GameError, match=r"peer\.py: openttd not found"):
        Bench(peer, tmp_path)._ask("startup")
