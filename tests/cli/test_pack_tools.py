import json
import re

import numpy as np
import pytest
from PIL import Image

from tests.packs.grf.building import Pixels, container_2, showing
from tests.packs.grf.openttd import TOWN_SET, grf
from tests.support import art
from ttdlike.cli.main import main
from ttdlike.packs.check import check_pack
from ttdlike.packs.contents import read_pack
from ttdlike.packs.graphics.sprite_names import SPRITE_NAMES
from ttdlike.packs.graphics.variables import TileFacts
from ttdlike.packs.library import Library
from ttdlike.packs.reading.problems import Problems


def test_the_template_is_a_sound_pack_that_looks_like_the_bundled_art(template, capsys):
    assert main(["pack", "check", str(template)]) == 0
    assert capsys.readouterr().out == f"{template} loads.\n"
    mine, suburb = Library.of([template]).art(), TileFacts(zone=1)
    for group in SPRITE_NAMES.keys() - {"vehicle"}:
        ours, theirs = (each.sheet(group, "ROAD", suburb) for each in (art(), mine))
        assert ours is not theirs
        for index in range(len(ours)):
            assert theirs.picture(index, 4, (9, 99, 9)) == ours.picture(index, 4, (9, 99, 9))
    assert mine.sheet("vehicle", "my_trolleybus").picture(72, 4) == (
        art().sheet("vehicle", "trolley_classic").picture(72, 4)
    )


@pytest.mark.parametrize(
    ("kind", "counts"),
    [
        ("vehicle", (1, 0, 0)),
        ("articulated", (1, 0, 0)),
        ("building", (0, 1, 0)),
        ("stop", (0, 0, 1)),
    ],
)
def test_each_kind_of_template_is_sound_even_with_its_suggestions_taken(
    tmp_path, capsys, kind, counts
):
    folder = tmp_path / "mine"
    assert main(["pack", "template", str(folder), "--kind", kind]) == 0
    manifest = folder / "pack.toml"
    as_written = manifest.read_text()
    taken = re.sub(r"(?m)^# (\w+ = )", r"\1", as_written)
    assert taken != as_written
    for text in (as_written, taken):
        manifest.write_text(text)
        assert check_pack(folder) == Problems()
    pack = read_pack(folder)
    assert tuple(map(len, (pack.models, pack.buildings, pack.shelters))) == counts
    needed = [key for model in pack.models for key, _ in model.bodies]
    needed += [each.key for each in (*pack.buildings, *pack.shelters)]
    assert [name for offer in pack.offers for name in offer.names] == needed
    for guide in (folder / "guides").iterdir():
        with Image.open(guide) as lines, Image.open(folder / guide.name) as sheet:
            assert lines.size == sheet.size


def test_the_template_overwrites_nothing(template, capsys):
    assert main(["pack", "template", str(template)]) == 1
    assert "is not empty" in capsys.readouterr().err


def test_check_lists_every_problem_at_once(template, capsys):
    manifest = template / "pack.toml"
    manifest.write_text(manifest.read_text().replace("speed_kmh", "speed").replace("ELRD", "ELDR"))
    (template / "depot.png").unlink()
    (template / "roads.toml").write_text('grf_id = "MINE"')
    with Image.open(template / "road.png") as road:
        road.crop((0, 0, road.width, road.height - 1)).save(template / "road.png")
    with Image.open(template / "tunnel.png") as tunnel:
        tunnel.convert("RGB").save(template / "tunnel.png")
    assert main(["pack", "check", str(template)]) == 1
    report = capsys.readouterr().out
    for problem in (
        "pack.toml: vehicle 1 (my_trolleybus): unknown key `speed`; did you mean `speed_kmh`?",
        "road.png: group road: sprite 16 is missing",
        "depot.png: group depot: No such file",
        "roads.toml: Object missing required field `name`",
        "tunnel.png: group tunnel, sprite 3: it has no background",
        "masts.png: group masts: `for` has 'ELDR'",
    ):
        assert problem in report


def test_check_finds_a_corrupt_picture_that_loading_puts_off(tmp_path, capsys):
    path, corrupt = tmp_path / "a.grf", Pixels(packed=b"\xf8\x09")
    path.write_bytes(container_2(showing([Pixels(), Pixels(), corrupt, Pixels()])))
    assert main(["pack", "info", str(path)]) == 0
    assert main(["pack", "check", str(path)]) == 1
    assert "(group furniture for ROAD, sprite 2)" in capsys.readouterr().err


def test_info_lists_only_what_the_packs_define(tmp_path, template, capsys):
    (tmp_path / "a.grf").write_bytes(grf(*TOWN_SET))
    assert main(["pack", "info", str(tmp_path / "a.grf"), str(template), "--json"]) == 0
    info = json.loads(capsys.readouterr().out)
    assert [(each["grfid"], each["name"]) for each in info["packs"]] == [
        ("54455354", "Test"),
        ("4D494E45", "My pack"),
    ]
    assert [(r["label"], r["kind"], r["speed_kmh"], r["catenary"]) for r in info["road_types"]] == [
        ("ROAD", "road", 0, False),
        ("SLOW", "road", 30, False),
        ("WIRE", "road", 0, True),
        ("TRAK", "tram", 0, True),
        ("MYRD", "road", 70, False),
    ]
    assert [(v["road_type"], v["speed_kmh"], v["capacity"]) for v in info["vehicles"]] == [
        ("WIRE", 50, 40),
        ("TRAK", 40, 90),
        ("ELRD", 65, 80),
    ]


@pytest.mark.parametrize("tool", ["info", "check"])
def test_a_missing_pack_is_one_line_of_error(tmp_path, capsys, tool):
    assert main(["pack", tool, str(tmp_path / "lost.grf")]) == 1
    assert capsys.readouterr().err == f"ttdlike: {tmp_path / 'lost.grf'}: no such pack\n"


def test_the_template_s_eight_views_tilt_as_the_bundled_pictures_do(template):
    def outline(sheet, frame):
        image, left, top = sheet.picture(frame, 4)
        canvas = Image.new("L", (200, 200))
        canvas.paste(image.getchannel("A"), (100 + left, 100 + top))
        return np.asarray(canvas) > 200

    mine = Library.of([template]).art().sheet("vehicle", "my_trolleybus")
    for frame in (0, 8, 16, 24, 128, 136, 144, 152):
        true, level = outline(art().sheet("vehicle", "trolley_classic"), frame), frame % 32 + 64
        assert (outline(mine, frame) ^ true).sum() < 0.6 * (outline(mine, level) ^ true).sum()
