import json
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image

from ttdlike import __version__
from ttdlike.cli.main import main
from ttdlike.folders import bundled
from ttdlike.persist.load import load

LINE = """
{"do": "build_road", "from": [4, 9], "to": [20, 9], "type": "ELRD"}
{"do": "build_depot", "at": [6, 10], "type": "ELRD"}
{"do": "build_stop", "at": [8, 9]}
{"do": "build_stop", "at": [18, 9]}
{"do": "create_line", "stops": [1, 2], "kind": "trolleybus", "vehicles": 2}
{"do": "wait", "seconds": 60.25}
"""
COBBLES = 'grf_id = "COBB"\nname = "Cobbles"\n[[road_type]]\nlabel = "SETT"\nrating = 64\n'


@pytest.fixture(autouse=True)
def _in_an_empty_folder_with_a_map(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert ttdlike("new -o map --size 64 --flat --towns 0 --sandbox") == 0


def ttdlike(words):
    try:
        return main(words.split())
    except SystemExit as stop:
        return stop.code


@pytest.fixture
def run(capsys):
    def run(script, words="map", **how):
        Path("script").write_text(script, **how)
        assert ttdlike(f"run {words} --script script") == 0
        return [json.loads(line) for line in capsys.readouterr().out.splitlines()]

    return run


def test_a_script_builds_runs_and_reports(run):
    built = run(LINE, "map -o built")
    assert [answer.get("id") for answer in built] == [None, 1, 1, 2, 1, None]
    assert [answer["cost"] for answer in built] == [2240, 2140, 300, 300, 13_000, 0]

    shows = ['"tile", "at": [6, 9]', '"tile", "at": [0, 0]', '"lines"', '"vehicles"', '"summary"']
    junction, grass, lines, vehicles, summary = run(
        "\n".join(f'{{"show": {what}}}' for what in shows), "built"
    )
    assert (junction["road_type"], junction["owner"], junction["pieces"]) == ("ELRD", 1, 14)
    assert (grass["road_type"], grass["owner"], grass["pieces"]) == (None, None, 0)
    (line,) = lines["lines"]
    assert (line["running"], line["passengers"], line["problem"]) == (2, 0, None)
    assert line["stops_served"] >= 3
    vehicle = vehicles["vehicles"][0]
    assert vehicle.keys() >= {"id", "line", "kind", "position", "heading", "speed_kmh"}
    assert [pole.keys() for pole in vehicle["poles"]] == [{"base", "tip", "length", "span"}] * 2
    assert (summary["seconds"], summary["population"]) == (60.25, 0)


def test_trips_are_counted_by_age_with_electric_among_the_cars(run):
    ttdlike("new -o town --size 64")
    _, report = run('{"do": "wait", "seconds": 400}\n{"show": "trips"}', "town")
    assert list(report["trips"]) == ["child", "teen", "young", "adult", "senior"]
    adult = report["trips"]["adult"]
    rolled = adult["rolled"]
    total = sum(rolled.values()) - rolled["electric"]
    assert rolled["car"] / total == pytest.approx(0.2, abs=0.05)
    assert 0 < rolled["electric"] < rolled["car"]
    assert 0.8 * total < adult["arrived"] + adult["abandoned"] <= total


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("build a road", "Line 2: JSON is malformed"),
        ("[1]", "Expected `object`"),
        ("{}", '"do" or "show"'),
        ('{"do": "fly"}', "build_road"),
        ('{"do": "build_stop"}', "`at`"),
        ('{"do": "build_stop", "at": [1, 1], "colour": 2}', "`colour`"),
        ('{"do": "build_stop", "at": [1.5, 1]}', "$.at[0]"),
        ('{"do": "build_stop", "at": [1, 1], "company": 16}', "<= 15"),
        ('{"do": "build_stop", "at": [1, 1]}', "Tile [1, 1]: A stop goes on straight road."),
        ('{"do": "wait", "seconds": -1}', ">= 0"),
        ('{"do": "wait", "seconds": 1e12}', "<= 100000"),
        ('{"show": "tile", "at": [64, 0]}', "off the map"),
        ('{"do": ' + "[" * 100_000, "Line 2"),
    ],
    ids=range(13),
)
def test_a_bad_line_is_refused_changes_nothing_and_the_script_goes_on(run, line, cause):
    before, answer, after = run(f'{{"show": "summary"}}\n{line}\n{{"show": "summary"}}')
    assert answer["ok"] is False
    assert cause in answer["error"]
    assert before == after


def test_a_script_saved_on_windows_gives_the_same_answers(run):
    assert run(LINE, encoding="utf-8-sig", newline="\r\n") == run(LINE)


def test_numbers_and_labels_may_be_spelled_as_people_type_them(run):
    assert run(LINE.replace("[4, 9]", '[4.0, "9"]').replace('"ELRD"', '" elrd"')) == run(LINE)


def test_standard_input_is_answered_line_by_line_with_the_same_digest_as_here(run):
    command = [sys.executable, "-m", "ttdlike", "run", "map", "--script", "-"]
    script = LINE.strip() + '\n{"show": "summary"}'
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, text=True, **pipes) as game:
        for line, expected in zip(script.splitlines(), run(script), strict=True):
            print(line, file=game.stdin, flush=True)
            assert json.loads(game.stdout.readline()) == expected


@pytest.mark.parametrize("zoom", ["0.125", "1/2", "4x"])
def test_screenshot(run, zoom):
    run(LINE, "map -o built")
    for name in ("map", "built"):
        assert (
            ttdlike(f"screenshot {name} -o {name}.png --at 8,9 --zoom {zoom} --size 300x200") == 0
        )
    with Image.open("map.png") as empty, Image.open("built.png") as built:
        assert built.size == (300, 200)
        assert empty.tobytes() != built.tobytes()


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("run lost", "lost: cannot open"),
        ("lost", "lost: cannot open"),
        ("run junk", "junk: not a ttdlike save"),
        ("run map --script lost", "lost: cannot read"),
        ("run map --script junk", "junk: not UTF-8"),
        ("run map -o lost/out", "out: cannot save"),
        ("run map --pack lost", "lost: no such pack"),
        ("run map --pack " + "x" * 300, "no such pack"),
        ("new -o out --pack junk", "junk"),
        ("new -o out --size 63", "63 is not from 64 to 4096"),
        ("new -o .", "cannot save"),
        ("screenshot map -o out --zoom 3", "not one of"),
        ("screenshot map -o out --size 99999x5", "not from 1 to 8192"),
        ("screenshot map -o out --at 64,0", "off this 64x64 map"),
        ("screenshot map -o lost/out --size 9x9", "out: cannot write"),
    ],
)
def test_bad_input_gets_one_line_on_standard_error(capsys, words, message):
    Path("junk").write_bytes(b"\xff\xfe junk")
    assert ttdlike(words) != 0
    (line,) = capsys.readouterr().err.splitlines()
    assert message in line
    assert sorted(path.name for path in Path().iterdir()) == ["junk", "map"]


def test_a_save_keeps_the_road_types_of_a_pack_that_has_gone(run, capsys):
    Path("cobbles.toml").write_text(COBBLES)
    assert ttdlike("pack compile cobbles.toml -o cobbles.grf") == 0
    build = '{"do": "build_road", "from": [4, 9], "to": [20, 9], "type": "SETT"}'
    assert not run(build)[0]["ok"]
    assert run(build, "map -o cobbled --pack cobbles.grf")[0]["ok"]

    Path("cobbles.grf").unlink()
    assert run('{"show": "tile", "at": [5, 9]}', "cobbled")[0]["road_type"] == "SETT"
    assert ttdlike("screenshot cobbled -o out.png --size 64x64") == 0
    assert "cobbles.grf: no such pack" in capsys.readouterr().err


def test_a_save_remembers_its_sprite_pack():
    Path("red").mkdir()
    Image.new("RGB", (8, 8), (200, 0, 0)).save("red/red.png")
    sheets = [
        f'[[sheet]]\ngroup = "ground"\nfor = ["{name}"]\nfile = "red.png"\n'
        "cell = [8, 8]\nanchor = [0, 0]\ncount = 1\nzoom = 1\n"
        for name in ("grass", "meadow")
    ]
    Path("red/pack.toml").write_text('name = "Red"\n' + "".join(sheets))
    assert ttdlike("run map -o red_map --pack red") == 0
    assert ttdlike("screenshot red_map -o out.png --size 64x64") == 0
    with Image.open("out.png") as picture:
        red, green, blue = picture.getpixel((32, 32))
    assert red > 150 and green == blue == 0


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("first_town", "--seed 90 --water 2 --towns 1 --responsive"),
        ("showcase", "--size 96 --towns 2 --hills 0 --water 0 --sandbox"),
    ],
)
@pytest.mark.long
def test_the_bundled_maps_recipes_still_work(run, name, options):
    assert ttdlike(f"new -o town {options}") == 0
    recipe = bundled("saves") / "source" / f"{name}.jsonl"
    *answers, lines, _ = run(recipe.read_text(), "town")
    assert all(answer["ok"] for answer in answers)
    assert all(line["running"] == line["vehicles"] for line in lines["lines"])


def test_it_tells_its_version(capsys):
    assert ttdlike("--version") == 0
    assert capsys.readouterr().out == f"ttdlike {__version__}\n"


def test_a_script_regulates_a_street_and_reads_the_rules_back(run):
    *done, bad, junction, street, grass = run("""
{"do": "build_road", "from": [4, 9], "to": [20, 9], "type": "AVEW"}
{"do": "build_road", "from": [12, 5], "to": [12, 13], "type": "ROAD"}
{"do": "set_access", "from": [4, 9], "to": [20, 9], "access": "bus_lane"}
{"do": "set_junction", "at": [12, 9], "control": "signals", "cycle_seconds": 90}
{"do": "set_junction", "at": [12, 9], "control": "roundabout"}
{"show": "tile", "at": [12, 9]}
{"show": "tile", "at": [12, 7]}
{"show": "tile", "at": [1, 1]}
""")
    assert all(answer["ok"] for answer in done) and "roundabout" in bad["error"]
    assert [each["access"] for each in (junction, street, grass)] == ["bus_lane", "all", None]
    assert street["junction"] is None
    assert junction["junction"] == {
        "control": "signals",
        "signals": True,
        "major": "x",
        "cycle_seconds": 90,
        "transit_first": False,
        "actuated": False,
    }


def test_a_map_keeps_to_the_side_that_it_was_made_with(run):
    assert ttdlike("new -o left --size 64 --flat --towns 0 --sandbox --left-hand") == 0
    script = """
{"do": "set_rules", "left_hand": false}
{"do": "set_rules", "power": true}
{"do": "set_scenario", "title": "A", "months": 9, "goals": [{"measure": "worth", "amount": 9}]}
"""
    assert [answer["ok"] for answer in run(script, "left -o later")] == [False, True, True]
    assert load(Path("later")).setup.left_hand and not load(Path("map")).setup.left_hand
