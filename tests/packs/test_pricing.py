import struct

import pytest
from msgspec.structs import replace

from tests.packs.grf.openttd import VEHICLES, block, grf, word
from ttdlike.content.models import MODELS
from ttdlike.packs.library import Library
from ttdlike.packs.pricing import price_factors

BY_KEY = {model.key: model for model in MODELS}
OTTER, ROAD_COSTS = BY_KEY["bus_square"], struct.pack("<I", 0x4C48)


def bus(number, capacity, price, cost):
    """A bus of 1975, as the Otter is."""
    figures = {"p0F": capacity, "p09": cost, "p0A": ROAD_COSTS, "p11": price}
    return block(VEHICLES, number, p00=word(55 * 366), p06=1, p08=100, **figures)


def library_of(tmp_path, *files):
    for number, records in enumerate(files):
        (tmp_path / f"{number}.grf").write_bytes(grf(*records, grfid=b"TES%d" % number))
    return Library.of(sorted(tmp_path.glob("*.grf")))


def money(library, slot=0):
    return [(m.price, m.monthly_cost) for m in library.models_of(library.slots[slot])]


def test_the_middling_model_costs_what_ours_does_and_the_others_keep_their_ratios(tmp_path):
    fleet = [bus(90, 75, 16, 48), bus(91, 75, 32, 96), bus(92, 75, 128, 192)]
    cheap, middling, dear = money(library_of(tmp_path, fleet))
    assert middling == (OTTER.price, OTTER.monthly_cost)
    assert cheap == pytest.approx((OTTER.price / 2, OTTER.monthly_cost / 2), rel=0.02)
    assert dear == pytest.approx((OTTER.price * 4, OTTER.monthly_cost * 2), rel=0.02)


def test_each_pack_has_factors_of_its_own_and_is_priced_by_the_place(tmp_path):
    library = library_of(tmp_path, [bus(90, 75, 5, 250)], [bus(90, 150, 250, 5)])
    assert money(library, 0) == [(OTTER.price, OTTER.monthly_cost)]
    assert money(library, 1) == [(2 * OTTER.price, 2 * OTTER.monthly_cost)]


def test_a_parameter_that_makes_a_pack_dearer_still_does(tmp_path):
    record = bus(90, 75, 64, 96)
    default_of_64 = b"\x14CINFOCPARAC\0\0\0\0TNAME\x7fPrice\0BDFLT\x04\0\x40\0\0\0\0\0\0\0"
    over_the_price = bytes([6, 0, 1, len(record) - 1, 0xFF])
    (path := tmp_path / "a.grf").write_bytes(grf(over_the_price, record, notes=[default_of_64]))
    plain = Library.of([path])
    doubled = Library([plain.slots[0].chosen(parameters={"54455354": {0: 128}})])
    assert (money(plain)[0][0], money(doubled)[0][0]) == (OTTER.price, 2 * OTTER.price)


def test_a_crowd_of_lorries_does_not_set_the_price_of_a_pack_s_buses():
    lorries = [replace(BY_KEY["lorry_modern"], price=50)] * 20
    assert price_factors([replace(OTTER, price=2 * OTTER.price), *lorries]).price == 0.5
    assert price_factors(lorries).price == 100


def test_what_costs_nothing_to_run_stays_so():
    free, dear = (replace(OTTER, monthly_cost=cost) for cost in (0, 10 * OTTER.monthly_cost))
    factors = price_factors([free, free, dear])
    fitted = [factors.applied_to(model).monthly_cost for model in (free, dear)]
    assert fitted == [0, OTTER.monthly_cost]


def test_a_native_pack_keeps_the_prices_that_it_states(tmp_path):
    manifest = 'name = "A"\n[[vehicle]]\nkey = "a"\nlike = "bus_square"\nprice = 12\n'
    (tmp_path / "pack.toml").write_text(manifest)
    assert money(Library.of([tmp_path])) == [(12, OTTER.monthly_cost)]
