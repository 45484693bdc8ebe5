"""The figures of OpenTTD's own 88 road vehicles, with which a file's ids 0 to 87 start."""

from collections.abc import Iterator
from datetime import date
from typing import Any

from ttdlike.packs.grf.environment import FIRST_DAY
from ttdlike.packs.grf.vehicles.properties import TEMPERATE, Prop
from ttdlike.world.clock import days_to

_COLUMNS = (
    Prop.MODEL_LIFE, Prop.RUNNING_COST, Prop.HALF_KMH, Prop.QUARTER_TONNES, Prop.TENS_OF_HP,
    Prop.PRICE, Prop.CAPACITY,
)  # fmt: skip
# Whether it is sold in a temperate climate, its year, and then the columns.
_BUSES = (
    (True, 1929, 40, 91, 112, 42, 9, 120, 31),
    (True, 1964, 30, 128, 176, 60, 12, 140, 35),
    (True, 1986, 40, 178, 224, 70, 15, 150, 37),
    (True, 2008, 80, 240, 255, 100, 25, 160, 40),
    (False, 1945, 40, 91, 112, 42, 9, 120, 30),
    (False, 1972, 40, 171, 192, 60, 15, 140, 35),
    (False, 2010, 80, 240, 240, 90, 25, 160, 38),
)
# Each cargo has three lorries. Those of one generation share all but the last two columns.
_GENERATIONS = ((55, 90, 96, 38, 12), (55, 168, 176, 48, 22), (85, 240, 224, 69, 45))
# The cargo, whether its lorries are sold in a temperate climate, and their years, price factors and
# capacities.
_LORRIES = (
    ("COAL", True, (1935, 1975, 2013), (108, 128, 138), (20, 25, 28)),
    ("MAIL", True, (1935, 1979, 2018), (115, 135, 145), (22, 28, 30)),
    ("MAIL", False, (1935, 1979, 2018), (115, 135, 145), (22, 28, 30)),
    ("OIL_", True, (1935, 1973, 2005), (110, 140, 150), (21, 25, 27)),
    ("LVST", True, (1935, 1980, 2022), (105, 130, 140), (14, 16, 18)),
    ("GOOD", True, (1935, 1974, 2005), (107, 130, 140), (14, 16, 18)),
    ("GRAI", True, (1935, 1978, 2010), (114, 133, 143), (20, 25, 30)),
    ("WOOD", True, (1935, 1974, 2017), (118, 137, 147), (20, 22, 24)),
    ("IORE", True, (1935, 1977, 2011), (121, 140, 150), (22, 25, 27)),
    ("STEL", True, (1935, 1978, 2007), (112, 135, 145), (15, 18, 20)),
    ("VALU", True, (1935, 1981, 2012), (145, 170, 180), (12, 15, 16)),
    ("FOOD", False, (1935, 1971, 2004), (112, 134, 144), (17, 20, 22)),
    ("PAPR", False, (1935, 1978, 2007), (112, 135, 145), (15, 18, 20)),
    ("CORE", False, (1935, 1977, 2011), (121, 140, 150), (22, 25, 27)),
    ("WATR", False, (1935, 1977, 2011), (111, 141, 151), (21, 25, 27)),
    ("FRUT", False, (1935, 1978, 2012), (118, 148, 158), (18, 20, 23)),
    *(
        (cargo, False, (1935, second, third), (117, 147, 157), (17, 19, 22))
        for cargo, second, third in (
            ("RUBR", 1976, 2010), ("SUGR", 1974, 2011), ("COLA", 1975, 2012), ("CTCD", 1976, 2013),
            ("TOFF", 1977, 2014), ("TOYS", 1978, 2015), ("SWET", 1979, 2016), ("BATT", 1974, 2017),
            ("FZDR", 1975, 2018), ("PLST", 1976, 2010), ("BUBL", 1977, 2010),
        )
    ),
)  # fmt: skip


def _original(cargo: str, is_sold: int, year: int, *figures: int) -> dict[int, Any]:
    return {
        Prop.ORIGINAL_CARGO: cargo,
        Prop.CLIMATES: TEMPERATE * is_sold,
        Prop.DAYS_SINCE_1920: days_to(date(year, 1, 1)) - FIRST_DAY,
        **dict(zip(_COLUMNS, figures, strict=True)),
    }


def _originals() -> Iterator[dict[int, Any]]:
    for row in _BUSES:
        yield _original("PASS", *row)
    for cargo, is_sold, *own in _LORRIES:
        for shared, year, price, capacity in zip(_GENERATIONS, *own, strict=True):
            yield _original(cargo, is_sold, year, *shared, price, capacity)


ORIGINALS = dict(enumerate(_originals()))
