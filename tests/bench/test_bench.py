"""`ttdlike bench` is only worth reading if its buses really work. Nothing here is timed."""

import json

import pytest

from ttdlike.app.games import open_game
from ttdlike.cli.bench import drawing, memory
from ttdlike.cli.bench.comparison import Bench, Comparison, usual_groups
from ttdlike.cli.bench.groups import GROUPS
from ttdlike.cli.bench.peers import Peers
from ttdlike.cli.bench.scenes import bus_grid, trolleybus_town
from ttdlike.cli.bench.simulating import grid_cost
from ttdlike.cli.main import main
from ttdlike.folders import first_town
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
    assert len({Bench(Peers(), tmp_path).rows(group).__name__ for group in GROUPS}) == len(GROUPS)


def test_only_the_chosen_group_runs_and_one_stall_shows_in_the_worst_frame(monkeypatch, capsys):
    frames = iter([5] * 300 + [400] + [5] * 299)
    monkeypatch.setattr(drawing, "millis", lambda _: next(frames))
    monkeypatch.setattr(drawing, "_FRAMES", 0)
    monkeypatch.setattr(drawing, "FRAMES_PER_SECOND", 0)
    monkeypatch.setattr(drawing, "PLAYER_INPUTS", {"autosaving": lambda *_: None})
    assert main(["bench", "--only", "play", "--json"]) == 0
    rows = json.loads(capsys.readouterr().out)["benchmarks"]
    assert {row["work"]: row["ours"] for row in rows} == {
        "worst frame while autosaving": 400,
    }


@pytest.mark.long
def test_a_long_game_is_played_for_its_whole_time_and_its_memory_read_each_hour(tmp_path):
    figures = memory.long_game(tmp_path, hours=2, minutes_an_hour=1)
    assert figures["game_seconds"] == open_game(first_town()).world.second + 120
    assert 100 < figures["hour_1_mb"] <= figures["hour_2_mb"]


def test_a_row_is_judged_by_its_ratio():
    assert "0.400x, at most 0.5x: met" in str(Comparison("work", 40, "ms", 100, 0.5, {}))
    assert "MISSED" in str(Comparison("work", 60, "ms", 100, 0.5, {}))
    assert Comparison("work", 60, "ms", None, 0.5, {}).as_json()["ratio"] is None


def test_a_miss_is_not_rounded_away():
    assert "MISSED" in str(Comparison("work", 100.04, "ms", 1000, 0.1, {}))


def test_a_peer_brings_its_own_group_and_openttd_brings_all(tmp_path):
    usual = set(usual_groups(Peers(), full=False))
    assert set(usual_groups(Peers(sumo=tmp_path), full=False)) - usual == {"cars"}
    assert set(usual_groups(Peers(baseline=tmp_path), full=False)) - usual == {"rush"}
    assert usual_groups(Peers(openttd=tmp_path), full=False) == list(GROUPS)
