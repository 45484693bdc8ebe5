"""Which of OpenTTD's temperate cargos a vehicle can carry."""

from collections.abc import Mapping, Sequence
from typing import Any

from ttdlike.packs.grf.vehicles.properties import Prop

PASSENGERS = "PASS"
# In the order that numbers them in a file without a cargo table.
CARGO_CLASSES = {
    PASSENGERS: 0x01,
    "COAL": 0x10,
    "MAIL": 0x02,
    "OIL_": 0x40,
    "LVST": 0x20,
    "GOOD": 0x04,
    "GRAI": 0x10,
    "WOOD": 0x20,
    "IORE": 0x10,
    "STEL": 0x20,
    "VALU": 0x08,
}
# How many units take the room of a tonne.
UNITS_PER_TONNE = {PASSENGERS: 4, "MAIL": 2, "GOOD": 2}
# The weight of a unit, where that is not a tonne.
SIXTEENTHS_OF_A_TONNE = {PASSENGERS: 1, "MAIL": 4, "LVST": 3, "GOOD": 8, "VALU": 2}


def cargos_of(
    vehicle: Mapping[int, Any], table: Sequence[str], grf_version: int, rulings: Mapping[str, bool]
) -> list[str]:
    """The cargos that a vehicle can carry: its default first, then those it can be refitted to.

    A callback's rulings on whether it may carry a cargo have the last word.
    """
    numbered = dict(enumerate(table or CARGO_CLASSES))
    own_numbers = numbered if grf_version >= 8 else dict(enumerate(CARGO_CLASSES))
    inherited = vehicle.get(Prop.ORIGINAL_CARGO, PASSENGERS)
    own = own_numbers.get(vehicle[Prop.CARGO]) if Prop.CARGO in vehicle else inherited

    toggles, allowed = vehicle.get(Prop.REFIT_TOGGLES, 0), vehicle.get(Prop.CLASSES_ALLOWED, 0)
    barred, required = (vehicle.get(p, 0) for p in (Prop.CLASSES_BARRED, Prop.CLASSES_REQUIRED))
    refits: set[str | None] = {
        cargo
        for cargo, classes in CARGO_CLASSES.items()
        if classes & allowed and not classes & barred and classes & required == required
    }
    refits ^= {cargo for number, cargo in numbered.items() if toggles >> number & 1}
    refits.update(map(numbered.get, vehicle.get(Prop.CARGOS_ALLOWED, ())))
    refits.difference_update(map(numbered.get, vehicle.get(Prop.CARGOS_BARRED, ())))
    refits = {cargo for cargo in CARGO_CLASSES if rulings.get(cargo, cargo in refits)}
    if not (toggles or allowed or vehicle.get(Prop.CARGOS_ALLOWED)):
        refits.add(own)
    known = (cargo for cargo in dict.fromkeys((*table, *CARGO_CLASSES)) if cargo in CARGO_CLASSES)
    return sorted((cargo for cargo in known if cargo in refits), key=lambda cargo: cargo != own)
