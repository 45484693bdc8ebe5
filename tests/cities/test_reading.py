import bz2
import gzip
import io
import json
import math
from itertools import count

import osmium
import pytest

from tests.cities.feeds import Feed
from tests.cities.sketch import AT, FRAME, Sketch
from ttdlike.app.games import real_game
from ttdlike.cities.osm import reader, source
from ttdlike.cities.osm.survey import survey
from ttdlike.cities.progress import Cancelled, unwatched
from ttdlike.cities.site import Order
from ttdlike.cli import arguments
from ttdlike.cli.main import main
from ttdlike.cli.script import run_script
from ttdlike.errors import GameError
from ttdlike.geometry.frame import Frame
from ttdlike.persist.load import load
from ttdlike.persist.save import save
from ttdlike.world.world import Setup

NAME = "улица Академика Королёва и научных сотрудников"


def town(**options):
    sketch = Sketch(**options).grid()
    sketch.relation(sketch.street((50, 30), (60, 30), name=NAME), type="route", route="bus")
    return sketch


def contents(path):
    extract = reader.read_extract(path, AT, 64, unwatched)
    ways = sorted((way.tags["name"], way.points.round(2).tolist()) for way in extract.ways)
    return ways, [relation.tags for relation in extract.relations]


def answers(world, *lines):
    return list(run_script(world, io.StringIO("\n".join(map(json.dumps, lines)))))


def as_pbf(path):
    with osmium.SimpleWriter(target := path.with_suffix(".pbf")) as writer:
        for each in osmium.FileProcessor(path):
            writer.add(each)
    return target.read_bytes()


FORMS = {
    "pbf": as_pbf,
    "gzip": lambda path: gzip.compress(path.read_bytes()),
    "bzip2": lambda path: bz2.compress(path.read_bytes()),
    "byte-order mark": lambda path: (
        path.read_text("utf-8").replace("\n", "\r\n").encode("utf-8-sig")
    ),
    "ways before nodes": lambda _: town().text(backwards=True).encode(),
    "negative ids": lambda _: town(ids=count(-1, -1)).text().encode(),
    "a deleted way": lambda path: path.read_bytes().replace(
        b"</osm>", b'<way id="999" visible="false"><nd ref="1"/><nd ref="2"/></way></osm>'
    ),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_of_a_file_reads_the_same_whatever_it_is_called(tmp_path, form):
    plain = town().write(tmp_path / "plain.osm")
    (other := tmp_path / "карта (1)").write_bytes(FORMS[form](plain))
    assert contents(other) == contents(plain)
    assert len(contents(plain)[0]) == 11


def test_a_large_file_reads_the_same_through_its_index_on_disk(tmp_path, monkeypatch):
    usual = contents(path := town().write(tmp_path / "map.osm"))
    monkeypatch.setattr(source, "_LARGE_FILE_BYTES", 0)
    assert contents(path) == usual


def test_a_way_is_broken_where_the_file_lacks_a_node():
    sketch = Sketch()
    sketch.street(*((x, 30) for x in (10, 20, 30, 40, 50)))
    del sketch.nodes[sketch.node((30, 30))]
    assert [way.points[:, 0].round(1).tolist() for way in sketch.extract().ways] == [
        [10.5, 20.5],
        [40.5, 50.5],
    ]


def test_only_what_reaches_the_map_is_kept_with_the_far_side_of_a_lake():
    sketch = Sketch().grid()
    sketch.street((500, 0), (510, 0), name="far")
    sketch.street((-900, 5), (900, 5), name="passing")
    near = sketch.way((400, 60), (30, 60), (30, 400), name="near shore")
    sketch.relation(near, sketch.way((30, 400), (400, 400), name="far shore"), type="multipolygon")
    names = {way.tags["name"] for way in sketch.extract().ways}
    assert "far" not in names and names >= {"passing", "near shore", "far shore"}


def test_the_default_middle_is_the_town_despite_strays_and_a_village(tmp_path):
    sketch = Sketch().grid(range(12, 53, 4))
    sketch.node((90_000, 90_000), place="hamlet")
    sketch.street((300, 300), (310, 300), (310, 310))
    sketch.street((52, 32), (2_000, 32), highway="primary")
    middle = survey(sketch.write(tmp_path / "map.osm")).middle(64)
    assert math.dist(FRAME.to_tiles(*middle), (32, 32)) < 4


def roundabout(sketch, way):
    sketch.street(*[(3, 3), (5, 3), (5, 5), (3, 5), (3, 3)][::way], junction="roundabout")


def dual_carriageway(sketch, way):
    for ends in ([(10, 4), (50, 4)], [(50, 5), (10, 5)]):
        sketch.street(*ends[::way], oneway="yes", name="Dual")


def country(sketch, way):
    sketch.relation(999, type="boundary", driving_side={1: "right", -1: "left"}[way])


def address(sketch, way):
    sketch.node((12, 12), addr__country={1: "DE", -1: "JP"}[way])


@pytest.mark.parametrize("clue", [roundabout, dual_carriageway, country, address])
@pytest.mark.parametrize("way", [1, -1])
def test_the_driving_side_is_told_by(clue, way):
    sketch = Sketch().grid()
    assert sketch.extract().left_hand is None
    clue(sketch, way)
    assert sketch.extract().left_hand == (way < 0)


def test_the_frame_has_north_up_the_screen_and_real_distances_across_the_date_line():
    frame = Frame(60, 179.999, 128)
    x, y = frame.to_tiles(60.009, 179.999)  # a kilometre north
    assert (x, y) == pytest.approx((64 - 50 / 2**0.5,) * 2, abs=0.1)
    x, y = frame.to_tiles(60, -179.983)  # and east, which is to the right
    assert (x, y) == pytest.approx((64 - 50 / 2**0.5, 64 + 50 / 2**0.5), abs=0.1)
    assert frame.to_degrees(x, y) == pytest.approx((60, -179.983))


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda _: b"", "the file is empty"),
        (lambda _: b"\x89PNG\r\n", "not an OpenStreetMap file"),
        (lambda _: b"PK\3\4", "unpack it first"),
        (lambda _: b"<html><body>Too many requests</body></html>", "not an OpenStreetMap file"),
        (lambda _: gzip.compress(b"stop_id,stop_name"), "not an OpenStreetMap file"),
        (lambda _: b'<osm version="0.6"></osm>', "it has no streets"),
        (lambda path: path.read_bytes()[:-300], "damaged"),
        (lambda path: path.read_bytes().replace(b'lat="', b'lat="x', 1), "damaged"),
        (lambda path: gzip.compress(path.read_bytes())[:-90], "damaged"),
        (lambda path: as_pbf(path)[:-40], "damaged"),
    ],
)
def test_a_bad_file_gets_one_line_and_no_save(tmp_path, capsys, damage, cause):
    (bad := tmp_path / "bad.osm").write_bytes(damage(town().write(tmp_path / "good.osm")))
    assert main(["import", str(bad), "-o", str(output := tmp_path / "out.ttdlike")]) == 1
    (message,) = capsys.readouterr().err.splitlines()
    assert message.startswith(f"ttdlike: {bad}: ") and cause in message
    assert not output.exists()


@pytest.mark.parametrize(
    ("files", "hint"),
    [
        ("gtfs.zip", "gtfs.zip: this is a timetable, not a map. Give it with --gtfs"),
        ("gtfs.zip --gtfs map.osm", "gtfs.zip: this is a timetable, not a map"),
        ("map.osm --gtfs map.osm", "map.osm: this is a map, not a timetable. Give it as the first"),
        ("map.osm --elevation gtfs.zip", "gtfs.zip: this is a timetable, not a file of heights"),
    ],
)
def test_a_file_in_the_wrong_place_is_told_its_own(tmp_path, monkeypatch, capsys, files, hint):
    monkeypatch.chdir(tmp_path)
    town().write(tmp_path / "map.osm")
    Feed().route("4", {"West": (14, 30), "East": (46, 30)}, 11).write(tmp_path / "gtfs.zip")
    assert main(["import", *files.split(), "-o", "out.ttdlike"]) == 1
    assert capsys.readouterr().err.startswith(f"ttdlike: {hint}")


@pytest.mark.parametrize(("module", "limit"), [(source, "MAX_FILE_BYTES"), (reader, "MAX_WAYS")])
def test_a_file_past_a_limit_is_refused(tmp_path, monkeypatch, module, limit):
    monkeypatch.setattr(module, limit, 5)
    with pytest.raises(GameError, match="too large"):
        contents(town().write(tmp_path / "map.osm"))


def test_a_point_outside_the_file_is_answered_with_where_its_town_is(tmp_path):
    with pytest.raises(GameError, match=r"no streets around 10,50\. Its town is at 50\.00\d*,"):
        reader.read_extract(town().write(tmp_path / "map.osm"), (10, 50), 64, unwatched)


def test_progress_only_rises_and_can_cancel(tmp_path):
    order, shares = Order(town().write(tmp_path / "map.osm")), []
    real_game(order, Setup(64), progress=lambda share, _: shares.append(round(share, 6)))
    assert shares == sorted(shares) and shares[0] < 0.1 and 0.8 < shares[-1] <= 1

    def cancel(share, doing):
        raise Cancelled

    with pytest.raises(Cancelled):
        real_game(order, Setup(64), progress=cancel)


def test_an_imported_save_knows_its_place_its_credit_and_its_streets(tmp_path, capsys):
    frame, output = Frame(-33.9, -70.6, 64, 20), tmp_path / "out.ttdlike"
    osm = town(frame=frame).write(tmp_path / "map.osm")
    options = "--at", "-33.9,-70.6", "--size", "64", "--left-hand", "--json"
    assert main(["import", str(osm), "-o", str(output), *options]) == 0
    assert json.loads(capsys.readouterr().out)["made"]["named_streets"] == 11

    world, (lat, lon) = load(output), frame.to_degrees(55.5, 30.5)
    assert world.setup.left_hand and "OpenStreetMap contributors" in world.real_place.credit
    lines = (
        {"show": "locate", "lat": lat, "lon": lon},
        {"show": "tile", "at": [55, 30]},
        {"show": "locate", "lat": lon, "lon": lat},
    )
    found, tile, lost = answers(world, *lines)
    assert (tuple(found["at"]), tile["street"]) == ((55, 30), NAME)
    assert "off the map" in lost["error"]

    world.street_tiles.place[1:] = world.street_tiles.place[:0:-1].copy()
    save(world, output)
    with pytest.raises(GameError, match="street names are out of order"):
        load(output)

    world.real_place = None
    assert "not of a real place" in answers(world, lines[0])[0]["error"]


@pytest.mark.parametrize(
    ("output", "cause"),
    [("town.osm", "being imported"), ("none/a.ttdlike", "there is no folder"), (".", "a folder")],
)
def test_a_save_that_cannot_be_written_is_refused_and_the_map_is_kept(
    tmp_path, capsys, output, cause
):
    before = (osm := Sketch().grid().write(tmp_path / "town.osm")).read_bytes()
    assert main(["import", str(osm), "-o", str(tmp_path / output), "--size", "64"]) == 1
    assert cause in capsys.readouterr().err and osm.read_bytes() == before


@pytest.mark.parametrize(("lat", "lon"), [(49.2, -123.1), (-33.9, 18.4)])
def test_a_place_may_be_pasted_with_a_space_after_its_comma(lat, lon):
    options = arguments.parse(["import", "--at", f"{lat},", f"{lon}", "1.osm", "-o", "a"])
    assert (options.at, options.osm.name) == ((lat, lon), "1.osm")
