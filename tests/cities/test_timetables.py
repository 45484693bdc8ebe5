import zipfile
from datetime import date

import pytest

from tests.cities.feeds import Feed
from tests.cities.sketch import FRAME
from ttdlike.cities.pipeline import read_place
from ttdlike.cities.progress import unwatched
from ttdlike.cities.site import Order
from ttdlike.cities.transit.gtfs import feed as feeds
from ttdlike.cities.transit.gtfs.reader import read_timetable
from ttdlike.errors import GameError

STOPS = {"Västra": (14, 30), "Центр": (33, 30), "East": (46, 30)}


@pytest.fixture
def read(tmp_path):
    return lambda feed, **how: read_timetable(
        feed.write(tmp_path / "t.zip", **how), FRAME, unwatched
    )


def plain():
    return Feed().route("7", STOPS, name="Cross town", colour="00AA55")


def edited(table, old, new):
    feed = plain()
    feed.tables[table] = [line.replace(old, new) for line in feed.tables[table]]
    return feed


def test_a_route_has_its_names_its_colour_its_two_directions_and_its_frequency(read):
    [route] = read(plain()).routes
    assert route[:4] == ("7", "Cross town", "bus", 0x00AA55)
    assert [[stop.name for stop in run.stops] for run in route.runs] == [[*STOPS], [*STOPS][::-1]]
    assert route.runs[0].stops[1][1:] == pytest.approx((33.5, 30.8, 7 * 3600 + 60), abs=0.01)
    assert route.frequency == (2, 2, 0.25)


@pytest.mark.parametrize(
    "how",
    [{"folder": "gtfs/"}, {"encoding": "utf-8-sig"}, {"newline": "\r\n"}, {"newline": "\n\n"}],
)
def test_a_timetable_reads_the_same_however_it_was_saved(read, how):
    assert read(plain(), **how) == read(plain())


def test_spaces_rows_in_any_order_and_the_twins_that_macos_adds_change_nothing(read, tmp_path):
    feed = plain()
    feed.tables["stop_times"][1:] = feed.tables["stop_times"][:0:-1]
    feed.tables = {
        n: [line.replace(",", " , ") for line in rows] for n, rows in feed.tables.items()
    }
    with zipfile.ZipFile(feed.write(path := tmp_path / "mac.zip", "gtfs/"), "a") as archive:
        archive.writestr("__MACOSX/gtfs/._stops.txt", b"\0\5\26\7")
    [route], [clean] = read_timetable(path, FRAME, unwatched).routes, read(plain()).routes
    assert route.frequency == clean.frequency
    assert sorted([s[:3] for s in run.stops] for run in route.runs) == sorted(
        [s[:3] for s in run.stops] for run in clean.runs
    )


def test_route_types_say_the_kind_and_coaches_and_trains_are_left_out(read):
    feed, kinds = Feed(), {0: "tram", 900: "tram", 11: "trolleybus", 800: "trolleybus", 716: "bus"}
    for sort in (*kinds, 2, 200):
        feed.route(str(sort), STOPS, sort, hours=[7])
    feed.route("far", {"A": (900, 0), "B": (950, 0)}, hours=[7])
    found = read(feed)
    assert {int(route.number): route.kind for route in found.routes} == kinds
    assert (found.of_other_kinds, found.elsewhere) == (2, 1)


def test_times_may_be_blank_or_past_midnight(read):
    feed = Feed().route("N", STOPS, hours=[24, 25, 26, 27], every=60)
    rows = [line.split(",") for line in feed.tables["stop_times"]]
    feed.tables["stop_times"] = [
        ",".join([r[0], "", "", *r[3:]] if r[4] == "5" else r) for r in rows
    ]
    [route] = read(feed).routes
    assert route.frequency == (0, 0, 0.5)
    assert [stop.second for stop in route.runs[0].stops] == [86_400, None, 86_520]


def test_a_trip_with_frequencies_stands_for_many(read):
    feed = Feed().route("7", STOPS, hours=[12], every=60)
    feed.tables["frequencies"] = ["trip_id,start_time,end_time,headway_secs"] + [
        f"7{way}43200,{hours},600"
        for way in ("out", "back")
        for hours in ("07:00:00,09:00:00", "16:00:00,19:00:00")
    ]
    assert read(feed).routes[0].frequency == (6, 0, 0)


def test_the_day_is_an_ordinary_weekday_even_with_only_a_list_of_dates(read):
    feed = (
        plain().route("match", STOPS, service="cup").route("hol", STOPS, hours=[9], service="hol")
    )
    del feed.tables["calendar"]
    feed.tables["calendar_dates"] = [
        "service_id,date,exception_type",
        "hol,20240101,1",
        *(f"week,2024010{day},1" for day in (2, 3, 4, 5, 6, 7)),
        *(f"cup,2024010{day},1" for day in (2, 6, 7)),
    ]
    found = read(feed)
    assert found.day in [date(2024, 1, day) for day in (3, 4, 5)]
    assert [route.number for route in found.routes] == ["7"] and found.not_that_day == 2


def test_a_date_can_be_taken_out_of_a_calendar(read):
    feed = edited("calendar", "20240131", "20240102")
    for day in (1, 2):
        feed.tables["calendar_dates"] = ["service_id,date,exception_type", f"week,2024010{day},2"]
        assert read(feed).day == date(2024, 1, 3 - day)


@pytest.mark.parametrize(
    ("table", "old", "new", "message"),
    [
        ("stops", ",", ";", "stops.txt, line 1: no column is headed stop_id"),
        ("stops", "East,", "East,north", "stops.txt, line 4: 'north.*' is not a valid stop_lat"),
        ("routes", ",3,", ",nan,", "routes.txt, line 2: 'nan' is not a valid route_type"),
        ("routes", ",3,", ",2,", "none of its buses, trolleybuses or trams calls on this map"),
        ("stop_times", ",6:01:00", ",6.01", r"stop_times.txt, line 3: '6.01' is not a time"),
        ("calendar", "20240131", "31/01/24", "calendar.txt, line 2: '31/01/24' is not a date"),
        ("calendar", "1,1,1,1,1,0,0", "0,0,0,0,0,1,1", "none of its trips .* runs on a weekday"),
        ("trips", "7,week,7out21600", '7,"week,7out21600', "trips.txt, .* on line 2 is not closed"),
    ],
    ids=range(8),
)
def test_a_fault_is_named_with_its_table_and_line(read, table, old, new, message):
    with pytest.raises(GameError, match=f"t.zip: {message}"):
        read(edited(table, old, new))


def test_a_wrong_timetable_is_refused_before_the_map_is_opened(tmp_path, monkeypatch):
    def refusal(path, at=(FRAME.lat, FRAME.lon)):
        with pytest.raises(GameError) as caught:
            read_place(Order(tmp_path / "no map.osm", at, path), 64)
        assert str(caught.value).startswith(str(path))
        return str(caught.value)

    whole, path = plain().write(tmp_path / "whole.zip"), tmp_path / "t.zip"
    assert "for another place" in refusal(whole, at=(-33.9, 18.4))
    assert "No such file" in refusal(path)
    assert "give the timetable's zip" in refusal(tmp_path)
    for content, message in (
        (b"", "empty"),
        (b"stop_id", "not a GTFS"),
        (whole.read_bytes()[:-40], "damaged"),
    ):
        path.write_bytes(content)
        assert message in refusal(path)
    assert "not UTF-8" in refusal(plain().write(path, encoding="utf-16"))
    for table, message in (("trips", "no trips.txt"), ("calendar", "neither calendar.txt nor")):
        del (feed := plain()).tables[table]
        assert message in refusal(feed.write(path))
    del (feed := plain()).tables["stops"][1:]
    assert "has no stops" in refusal(feed.write(path))
    monkeypatch.setattr(feeds, "MAX_OTHER_ROWS", 5)
    assert "stops.txt has more than 5 rows" in refusal(whole)
    monkeypatch.setattr(feeds, "MAX_GIBIBYTES", 0)
    assert "too large" in refusal(whole)
