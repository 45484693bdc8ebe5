import pytest

from tests.support import do, flat_world, label_at, raise_hill, refused, road
from ttdlike.commands.land.demolish import Demolish
from ttdlike.commands.roads.build_road import BuildRoad
from ttdlike.commands.roads.convert_road import ConvertRoad
from ttdlike.commands.roads.remove_road import RemoveRoad
from ttdlike.commands.transit.build_stop import BuildStop
from ttdlike.commands.transit.depots_and_stations import BuildDepot
from ttdlike.world.invariants import check
from ttdlike.world.state.tiles import NOBODY, TOWN, Road

CROSSING = 10, 9


@pytest.fixture
def world():
    world = flat_world()
    yield world
    check(world)


def along(world, label, **options):
    road(world, (4, 9), (16, 9), type=label, one_way=label == "HWAY", **options)


def across(label, **options):
    return BuildRoad((10, 5), (10, 13), label, label == "HWAY", **options)


def pieces(world, *tiles):
    return [world.tiles.road_at(tile).pieces for tile in tiles]


def give_to(world, owner):
    world.tiles.road[CROSSING] = world.tiles.road_at(CROSSING)._replace(owner=owner).pack()


def test_a_tile_keeps_pieces_owner_and_type_in_one_word(world):
    along(world, "ELRD", company=3)
    assert world.tiles.road[CROSSING] == 2 << 9 | 3 << 4 | 10
    assert pieces(world, (4, 9), (16, 9), (17, 9)) == [2, 8, 0]
    assert Road.unpack(0xFF0F) == Road(15, TOWN, 127)


def test_building_is_paid_for_once(world):
    money = world.companies.money[1]
    assert do(world, across("ROAD")).cost == 8 * 80
    assert do(world, across("ROAD")).cost == 0
    assert world.companies.money[1] == money - 640


def test_money_and_companies_are_limited_outside_a_sandbox():
    world = flat_world(sandbox=False)
    assert "sandbox" in refused(world, across("ROAD", company=2)).reason
    world.companies.money[1] = 639
    assert refused(world, across("ROAD")).reason == "That costs $640; you have $639."


@pytest.mark.parametrize(
    ("built", "existing", "result"),
    [
        ("DIRT", "ROAD", "ROAD"),
        ("HWAY", "ROAD", "HWAY"),
        ("ROAD", "HWAY", "HWAY"),
        ("ELRD", "ROAD", "ELRD"),
        ("ROAD", "ELRD", "ELRD"),
        ("ROAD", "TRAM", "TRAM"),
        ("ELTR", "ELRD", "ELTR"),
    ],
)
def test_a_junction_takes_the_higher_rated_type_and_keeps_its_owner(world, built, existing, result):
    along(world, existing, company=2)
    do(world, across(built))
    assert label_at(world, CROSSING) == result
    assert world.tiles.road_at(CROSSING)[:2] == (15, 2)
    assert label_at(world, (10, 8)) == built


@pytest.mark.parametrize(
    ("built", "existing", "loser"),
    [("HWAY", "TRAM", "tram"), ("TRAM", "HWAY", "tram"), ("TRAM", "ELRD", "trolleybus")],
)
def test_a_junction_that_would_cut_off_vehicles_is_refused_whole(world, built, existing, loser):
    along(world, existing)
    refusal = refused(world, across(built))
    assert refusal.tile == CROSSING
    assert refusal.reason.startswith(f"No {loser} could use")


@pytest.mark.parametrize(("before", "after"), [(NOBODY, 1), (TOWN, TOWN)])
def test_only_an_unowned_junction_passes_to_the_builder(world, before, after):
    along(world, "ROAD")
    give_to(world, before)
    do(world, across("ROAD"))
    assert world.tiles.road_at(CROSSING).owner == after


@pytest.mark.parametrize(
    ("owner", "old", "new", "owner_after"),
    [
        (1, "TRAM", "DIRT", 1),
        (TOWN, "ROAD", "DIRT", 1),
        (NOBODY, "ROAD", "ELRD", 1),
        (2, "ROAD", "ELRD", 2),
        (2, "ROAD", "DIRT", None),
        (2, "ELRD", "TRAM", None),
    ],
)
def test_who_may_convert_what(world, owner, old, new, owner_after):
    along(world, old)
    give_to(world, owner)
    command = ConvertRoad((10, 8), (10, 10), new)
    if owner_after is None:
        assert refused(world, command).tile == CROSSING
    else:
        assert list(do(world, command).tiles) == [CROSSING]
        assert (label_at(world, CROSSING), world.tiles.road_at(CROSSING).owner) == (
            new,
            owner_after,
        )


def test_converting_to_the_same_type_is_skipped_and_keeps_the_owner(world):
    along(world, "ROAD")
    give_to(world, TOWN)
    assert do(world, ConvertRoad((0, 0), (63, 63), "ROAD")).cost == 0
    assert world.tiles.road_at(CROSSING).owner == TOWN


def test_the_flags_of_a_type_cannot_be_broken(world):
    assert "must be one-way" in refused(world, BuildRoad((4, 9), (16, 9), "HWAY")).reason
    assert "cannot be one-way" in refused(world, BuildRoad((4, 9), (16, 9), "TRAM", True)).reason
    along(world, "ROAD")
    assert "must be one-way" in refused(world, ConvertRoad(CROSSING, CROSSING, "HWAY")).reason
    road(world, (4, 9), (16, 9), type="ROAD", one_way=True)
    assert "cannot be one-way" in refused(world, ConvertRoad(CROSSING, CROSSING, "TRAM")).reason
    do(world, BuildStop(CROSSING))
    assert "cannot have a stop" in refused(world, ConvertRoad((4, 9), (16, 9), "HWAY")).reason
    do(world, ConvertRoad((12, 9), (16, 9), "HWAY"))
    assert "cannot have a stop" in refused(world, BuildStop((14, 9))).reason


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        (BuildRoad((1, 1), (5, 5), "ROAD"), "diagonally"),
        (BuildRoad((1, 1), (1, 1), "ROAD"), "two tiles"),
        (BuildRoad((1, 1), (1, 10**12), "ROAD"), "off the map"),
        (BuildRoad((-1, 1), (5, 1), "ROAD"), "off the map"),
        (BuildRoad((1, 1), (5, 1), "NOPE"), "DIRT, ROAD"),
        (BuildRoad((30, 1), (45, 1), "ROAD"), "water"),
        (BuildRoad((17, 22), (19, 24), "ROAD", via=(19, 22)), "slope"),
        (BuildStop((1, 1)), "straight road"),
        (BuildDepot((1, 1), "ROAD"), "next to a road"),
        (RemoveRoad((1, 1), (5, 1)), "no road"),
        (Demolish((1, 1), (5, 5)), "nothing"),
    ],
)
def test_refusals_name_their_cause(world, command, cause):
    world.tiles.height[40:] = 0
    raise_hill(world, (20, 25), (20, 25))
    assert cause in refused(world, command).reason


def test_roads_climb_slopes_and_stand_on_foundations_along_them(world):
    raise_hill(world, (20, 25), (20, 25))
    road(world, (17, 22), (22, 22))
    road(world, (25, 21), (25, 23))
    assert world.tiles.surface((19, 22)) == (1, 2, 2, 1)
    assert world.tiles.corners((25, 22)) == (2, 1, 1, 2)
    assert world.tiles.surface((25, 22)) == (2, 2, 2, 2)


def test_removing_a_road_spares_the_one_across_it(world):
    along(world, "ROAD")
    do(world, across("ROAD"))
    do(world, RemoveRoad((8, 9), (16, 9)))
    assert pieces(world, (8, 9), (9, 9), CROSSING, (16, 9)) == [8, 0, 5, 0]
    do(world, RemoveRoad(CROSSING, CROSSING))
    assert pieces(world, (10, 8), CROSSING, (10, 10)) == [1, 0, 4]


def test_a_rival_s_things_cannot_be_removed(world):
    along(world, "ROAD", company=2)
    do(world, BuildStop((6, 9), company=2))
    do(world, BuildDepot((8, 10), "ROAD", company=2))
    for tile in ((6, 9), (8, 10), CROSSING):
        assert "company 2" in refused(world, Demolish(tile, tile)).reason
    assert "company 2" in refused(world, RemoveRoad((11, 9), (14, 9))).reason


@pytest.mark.parametrize(
    ("tile", "own", "roads"), [((10, 10), 1, 14), ((10, 8), 4, 11), ((17, 9), 8, 10)]
)
def test_a_depot_faces_and_joins_the_road_and_leaves_no_trace(world, tile, own, roads):
    along(world, "ELRD")
    before = world.tiles.road.copy()
    do(world, BuildDepot(tile, "ELRD"))
    assert pieces(world, tile, (min(tile[0], 16), 9)) == [own, roads]
    do(world, Demolish(tile, tile))
    assert (world.tiles.road == before).all()


def test_a_stop_keeps_its_road_straight_and_goes_when_the_road_does(world):
    along(world, "ROAD")
    stop = do(world, BuildStop(CROSSING)).created
    assert refused(world, across("ROAD")).tile == CROSSING
    assert do(world, RemoveRoad((9, 9), (11, 9))).side_effects == ["Removes stop: Stop 1"]
    assert world.stops.owner[stop] == NOBODY


def test_a_foundation_is_charged_once_and_never_refunded(world):
    raise_hill(world, (20, 25), (20, 25))
    assert do(world, BuildRoad((25, 21), (25, 22), "DIRT")).cost == 30 + 2 * 120
    assert do(world, BuildRoad((21, 22), (18, 22), "DIRT")).cost == 90
    do(world, RemoveRoad((19, 22), (18, 22)))
    assert do(world, BuildRoad((19, 22), (18, 22), "DIRT")).cost == 30


def test_a_junction_goes_back_to_its_street_s_type_when_the_highway_is_removed(world):
    along(world, "ROAD")
    do(world, across("HWAY"))
    do(world, RemoveRoad((10, 5), (10, 13)))
    assert label_at(world, CROSSING) == "ROAD"


def test_a_refused_junction_offers_a_type_that_would_do_if_there_is_one(world):
    along(world, "ELRD")
    assert "Tram track with trolley wires would" in refused(world, across("TRAM")).reason
    road(world, (4, 12), (16, 12), type="TRAM")
    assert "would serve" not in refused(world, BuildRoad((6, 11), (6, 13), "HWAY", True)).reason
