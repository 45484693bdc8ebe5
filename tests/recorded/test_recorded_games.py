"""Short games whose digests are known, so that any change in how the game plays is noticed.

Each starts from `ttdlike new` and runs the script of its name. The `.digests` file has the second
and the digest of each summary that the script shows. After an intended change, rewrite them with

    pytest tests/recorded --record
"""

import json
from pathlib import Path

import pytest

from ttdlike.cli.main import main

HERE = Path(__file__).parent
# The options of `ttdlike new`.
GAMES = {
    "power": "--size 64 --flat --towns 0 --sandbox --power --dewirement",
    "rivals": "--size 64 --towns 1 --rivers --population 1500 --rivals 3 --responsive",
    "building_and_undo": "--size 64 --flat --towns 0",
    "trams_lorries_and_batteries": "--size 96 --towns 2 --hills 0 --water 0 --sandbox",
}


@pytest.mark.parametrize("name", GAMES)
def test_it_plays_as_recorded(name, tmp_path, capsys, pytestconfig):
    game = str(tmp_path / "game.ttdlike")
    assert main(["new", "-o", game, *GAMES[name].split()]) == 0
    assert main(["run", game, "--script", str(HERE / f"{name}.jsonl")]) == 0
    answers = list(map(json.loads, capsys.readouterr().out.splitlines()))

    # A game in which nothing happens any more must not be recorded.
    assert [answer for answer in answers if not answer["ok"]] == []
    lines = answers[-1]["lines"]
    assert any(line["stops_served"] for line in lines)
    assert all(line["stops_served"] for line in lines if line["company"] == 1)

    digests = [f"{each['seconds']:g} {each['digest']}" for each in answers if "digest" in each]
    recording = HERE / f"{name}.digests"
    if pytestconfig.getoption("record"):
        recording.write_text("\n".join(digests) + "\n")
    assert digests == recording.read_text().splitlines(), "If this is intended, run with --record."
