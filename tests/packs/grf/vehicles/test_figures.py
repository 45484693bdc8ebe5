"""What OpenTTD's purchase list would say of a pack's vehicles."""

import pytest

from tests.packs.grf.building import constant, term
from tests.packs.grf.loading import models_in, report_on
from tests.packs.grf.openttd import (
    BADGES,
    GREEN,
    ROADS,
    TABLES,
    VEHICLES,
    after,
    answer,
    block,
    callbacks,
    choose,
    dword,
    name,
    patch,
    pictures,
    store,
    table,
    texts,
    uses,
    word,
)
from ttdlike.packs.grf.vehicles.originals import ORIGINALS


def bus(local_id=100, **values):
    return block(VEHICLES, local_id, **{"p06": 1, "p08": 128, "p0F": 40, "p09": 192} | values)


def repainted(local_id):
    return pictures(VEHICLES, local_id, None, 8, patch(GREEN, 20, 12))


@pytest.mark.parametrize(("major", "loads"), [(14, True), (15, True), (16, False)])
def test_a_pack_may_need_openttd_14_or_15(major, loads):
    unless_older = b"\x09\xa1\x04\x05" + dword((16 + major << 24) - 1) + b"\x01"
    report = report_on(unless_older, b"\x0b\x03\x7f\x06Newer\0", bus())
    assert (report.enabled, len(report.vehicles)) == (loads, loads)


def test_a_repainted_original_keeps_its_figures():
    first, coal = models_in(*repainted(0), name(VEHICLES, 7, b"Tipper"), *repainted(7))
    assert [
        (each.name, each.kind, each.year, each.capacity, each.speed_kmh, each.power_kw, each.price)
        for each in (first, coal)
    ] == [
        ("Bus of 1929", "bus", 1929, 31, 56, round(90 * 0.7457), round(14_000 * 120 / 256)),
        ("Tipper", "lorry", 1935, 20, 48, round(120 * 0.7457), round(14_000 * 108 / 256)),
    ]
    assert len(ORIGINALS) == 88


def test_a_file_overrides_only_the_figures_that_it_gives():
    (model,) = models_in(block(VEHICLES, 1, p0F=70, p00=word(0)), *repainted(1))
    assert (model.capacity, model.year, model.speed_kmh) == (70, 1920, 88)


def test_originals_that_are_hidden_untouched_or_of_another_climate_are_not_on_sale():
    hidden, only_dearer = block(VEHICLES, 0, p06=0), block(VEHICLES, 1, p11=200)
    assert not models_in(hidden, *repainted(0), only_dearer, *repainted(4))


def test_a_vehicle_without_pictures_offers_none_so_that_it_is_drawn_as_one_of_ours():
    (vehicle,) = report_on(name(VEHICLES, 0, b"Renamed")).vehicles
    assert (vehicle.model.name, vehicle.offers) == ("Renamed", [])


def test_the_running_cost_multiplies_the_base_that_the_vehicle_names():
    bases = (0x4C48, 0x4C30, 0x4C3C, 0)  # road, steam, electric, none
    buses = [bus(100 + n, p0A=dword(base)) for n, base in enumerate(bases)]
    assert [model.monthly_cost for model in models_in(*buses)] == [100, 350, 300, 0]
    steam_doubled = block(TABLES, 0x2A, p08=9)
    assert [model.monthly_cost for model in models_in(steam_doubled, *buses)] == [100, 700, 300, 0]


@pytest.mark.parametrize(("early", "last_year"), [(0, 1950), (5, 1935), (0xFE, 1942)])
def test_a_model_may_retire_early(early, last_year):
    assert models_in(bus(p04=20, p1B=early))[0].last_year == last_year


@pytest.mark.parametrize(("announced", "kind"), [(0x02, "bus"), (0, "lorry")])
def test_a_callback_rules_on_each_cargo(announced, kind):
    (model,) = models_in(
        table(0x09, b"MAIL", b"PASS"),
        bus(p1D=word(0x02), p10=0xFF, p28=announced),
        choose(VEHICLES, 0, [term(0x18, 0xFF)], [(answer(1), 1, 1)], answer(2)),
        callbacks(VEHICLES, 1, {0x163: 0}),
        uses(VEHICLES, 100, 1),
    )
    assert (model.kind, model.capacity) == (kind, 40)


def test_a_vehicle_whose_callback_bars_every_cargo_is_not_on_sale():
    bars = callbacks(VEHICLES, 0, {0x163: answer(2)})
    assert not models_in(bus(p1D=word(0x03), p28=0x02), bars, uses(VEHICLES, 100, 0))


BADGE_TABLE = table(0x18, b"deck/double\0", b"power/electric\0")


def seats_by_badge(number):
    return [
        choose(VEHICLES, 0, [term(0x7A, 1, argument=number)], [(answer(10), 0, 0)], answer(90)),
        choose(VEHICLES, 1, [term(0x10, 0xFF)], [(0, 0x0F, 0x0F)]),
        callbacks(VEHICLES, 2, {0x36: 1}),
        uses(VEHICLES, 100, 2),
    ]


@pytest.mark.parametrize(("asked", "seats"), [(0, 90), (1, 10)])
def test_a_chain_can_ask_for_a_badge_in_the_purchase_list(asked, seats):
    defined = block(BADGES, 3, p08=b"deck/double\0"), name(BADGES, 3, b"Double deck")
    report = report_on(BADGE_TABLE, *defined, bus(p2A=word(1) + word(0)), *seats_by_badge(asked))
    (vehicle,) = report.vehicles
    assert (vehicle.capacity, vehicle.model.notes, report.warnings) == (seats, "Double deck", ())


@pytest.mark.parametrize(("flags", "seats"), [(1, 90), (0, 10)])
def test_a_road_type_may_pass_a_badge_to_its_vehicles(flags, seats):
    badge = block(BADGES, 0, p08=b"power/electric\0", p09=dword(flags))
    road = block(ROADS, 0, p1E=word(1) + word(1))
    assert models_in(BADGE_TABLE, badge, road, bus(), *seats_by_badge(1))[0].capacity == seats


def test_variants_fold_under_the_head_of_their_family_and_a_callback_names_them():
    parents = {100: {}, 101: {"p26": word(100)}, 102: {"p26": word(101)}}
    records = [texts(0xD000, b"Bus, short", b"Bus, middle", b"Bus, long")]
    for n, (number, parent) in enumerate(parents.items()):
        records += [bus(number, p28=0x01, **parent), name(VEHICLES, number, b"Bus")]
        records += [callbacks(VEHICLES, 0, {0x161: answer(n)}), uses(VEHICLES, number, 0)]
    models = models_in(*records)
    assert [(model.name, model.variant_of) for model in models] == [
        ("Bus, short", None),
        ("Bus, middle", models[0].key),
        ("Bus, long", models[0].key),
    ]


def test_a_variant_of_itself_or_of_nothing_on_sale_stands_alone():
    circle = bus(100, p26=word(101)), bus(101, p26=word(100))
    orphans = bus(102, p26=word(200)), bus(103, p26=word(104)), bus(104, p06=0)
    assert [model.variant_of for model in models_in(*circle, *orphans)] == [None] * 4


@pytest.mark.parametrize(
    ("result", "registers"),
    [(0, [0xD001 | 1200 << 16, 3]), (0x40F, [0xD000, 0xD001 | 1200 << 16, 3])],
)
def test_the_purchase_text_takes_its_blanks_from_registers(result, registers):
    stores = [each for n, value in enumerate(registers) for each in store(0x100 + n, value)]
    (model,) = models_in(
        texts(0xD000, b"\x8aMade in \x80\x0d\x0dDoors: \x7b", b"Brno (\x7e built)"),
        bus(),
        choose(VEHICLES, 0, after(stores, constant(result))),
        callbacks(VEHICLES, 1, {0x23: 0}),
        uses(VEHICLES, 100, 1),
    )
    assert model.notes == "Made in Brno (1,200 built)\nDoors: 3"


def test_a_range_may_give_the_total_as_its_result():
    seats = choose(VEHICLES, 0, [term(0x10, 0xFF), constant(62, 0x00)], [(0x7FFE, 77, 77)])
    (model,) = models_in(bus(), seats, callbacks(VEHICLES, 1, {0x36: 0}), uses(VEHICLES, 100, 1))
    assert (model.capacity, model.speed_kmh) == (0x0F + 62, 64)
