"""The rows that are measured against SUMO and an earlier release, at a small size."""

import json
import sys

import pytest

from ttdlike.cli.bench import comparison, scenes
from ttdlike.cli.bench.releases import Release
from ttdlike.cli.bench.simulating import car_cost
from ttdlike.cli.main import main
from ttdlike.errors import GameError
from ttdlike.world.state.regulations import Control, Regulation


def program(path, source):
    path.write_text(f"#!{sys.executable}\n{source}")
    path.chmod(0o755)
    return str(path)


@pytest.fixture
def sumo_on_the_path(tmp_path, monkeypatch):
    for name in ("sumo", "netgenerate"):
        program(tmp_path / name, "")
    monkeypatch.setenv("PATH", str(tmp_path))


def row_of(capsys, *words):
    assert main(["bench", "--json", *words]) == 0
    (row,) = json.loads(capsys.readouterr().out)["benchmarks"]
    return row


def error_of(capsys, *words):
    assert main(["bench", *words]) == 1
    return capsys.readouterr().err


def test_the_grid_of_cars_has_fixed_signals_at_every_junction_and_the_whole_rate():
    world = scenes.car_grid(3, 0.5)
    rules = world.tiles.regulation[world.tiles.regulation != 0].tolist()
    assert list(map(Regulation.unpack, rules)) == [Regulation(control=Control.SIGNALS)] * 12
    assert world.flows.per_hour.sum() == 1_800


@pytest.mark.parametrize("cars, kmh", [(500, 1), (1, 60)], ids=["too few", "too slow"])
def test_a_grid_of_cars_that_is_not_comparable_gives_no_figure(cars, kmh):
    with pytest.raises(GameError, match="not comparable"):
        car_cost(2, 0.2, cars, kmh)


def test_cars_are_set_beside_sumo_s(sumo_on_the_path, tmp_path, monkeypatch, capsys):
    for name, value in (("_BLOCKS", 4), ("_CARS_A_SECOND", 1), ("_CARS", 10)):
        monkeypatch.setattr(comparison, name, value)
    source = """import sys
assert sys.argv[1:] == "city --blocks 4 --rate 1 --step 0.5".split()
print('{"vehicles": 40, "mean_kmh": 20.5, "ms_per_simulated_second": 7}')"""
    row = row_of(capsys, "--only", "cars", "--sumo", program(tmp_path / "peer.py", source))
    details = row["details"]
    assert (row["yardstick"], row["most"]) == (7, 0.1)
    assert details["cars"] >= details["sumo_cars"] == 40 and details["arrived"] > 60
    assert details["mean_kmh"] > 15 and details["sumo_mean_kmh"] == 20.5


def test_the_baseline_makes_the_save_and_both_play_the_same_stretch(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(comparison, "_LARGE_CITY", (2_000, 1, 3, 64))
    source = f"""import sys
sys.path[:] = {sys.path!r}
from ttdlike.cli.main import main
print(sys.argv[1], "-o" in sys.argv, file=open({str(tmp_path / "log")!r}, "a"), flush=True)
sys.exit(main())"""
    row = row_of(capsys, "--only", "rush", "--baseline", program(tmp_path / "old", source))
    assert (tmp_path / "log").read_text().splitlines() == ["new True", "run True", "run False"]
    assert row["most"] == 1 / 3 and row["ratio"]
    for name in ("citizens", "travelling", "trolleybuses"):
        assert row["details"][name] == row["details"][f"baseline_{name}"] > 0


def test_what_is_missing_is_named_before_anything_is_measured(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("PATH", str(tmp_path))
    path = tmp_path / "peer"
    for flag in ([], ["--sumo"], ["--baseline"]):
        assert f"{path}: there is no such file" in error_of(capsys, *flag, str(path))
    path.touch()
    assert "needs sumo and netgenerate on the PATH" in error_of(capsys, "--sumo", str(path))
    assert "not executable" in error_of(capsys, "--baseline", str(path))


@pytest.mark.parametrize(
    "flag, source, reason",
    [
        ("--sumo", "raise SystemExit('no network')", "no network"),
        ("--sumo", "print(3)", "it printed no figures"),
        ("--sumo", "print('{}')", "it printed no figure for vehicles"),
        ("--baseline", "raise SystemExit('no room')", "`new` failed: no room"),
        ("--baseline", "", "`new` made no save"),
    ],
)
def test_a_peer_that_fails_is_named_with_its_reason(
    flag, source, reason, sumo_on_the_path, tmp_path, capsys
):
    peer, group = program(tmp_path / "peer", source), "cars" if flag == "--sumo" else "rush"
    assert f"{peer}: {reason}" in error_of(capsys, "--only", group, flag, peer)


@pytest.mark.parametrize(
    "answer, reason", [('{"ok": false, "error": "No."}', "refused .*wait.*: No."), ("?", "answer")]
)
def test_a_release_that_does_not_play_the_script_gives_no_figure(answer, reason, tmp_path):
    program(tmp_path / "old", f"for _ in range(5): print({answer!r})")
    with pytest.raises(GameError, match=reason):
        Release.at(tmp_path / "old").rush_cost(tmp_path / "save")
