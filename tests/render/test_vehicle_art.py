"""Which pictures a vehicle's sections get."""

import pytest
from msgspec.structs import replace

from tests.support import art
from ttdlike.content.models import MODELS
from ttdlike.packs.graphics.headings import LEVEL_FRAME
from ttdlike.packs.graphics.variables import TileFacts
from ttdlike.render.movers.figures import body_of

TRAM = next(model for model in MODELS if model.key == "tram_multi")


def endings(keys):
    return [key.removeprefix(TRAM.key) for key in keys]


@pytest.mark.parametrize(
    ("count", "expected"),
    [(2, ["", "_5"]), (3, ["", "_2", "_5"]), (6, ["", "_2", "_3", "_3", "_4", "_5"])],
)
def test_a_model_like_the_long_tram_has_a_cab_at_each_end(count, expected):
    mine = replace(TRAM, key="mine", like=TRAM.key, sections=(6_000,) * count)
    assert endings(mine.stand_ins) == expected


def test_a_saved_model_that_was_shortened_keeps_its_ends():
    saved = replace(TRAM, sections=(6_000,) * 3)
    assert endings(body_of(art(), saved, number).key for number in range(3)) == ["", "_2", "_5"]


def test_every_passenger_vehicle_has_other_doors_on_a_left_hand_map():
    carriers = (model for model in MODELS if model.kind in ("bus", "trolleybus", "tram"))
    for key in (model.key for model in carriers):
        right, left = (
            art().sheet("vehicle", key, TileFacts(left_hand=side)).picture(LEVEL_FRAME, 4)
            for side in (False, True)
        )
        assert right != left, key
