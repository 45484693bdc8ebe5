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


def cargos_of(vehicle: Mapping[int, Any], table: Sequence[str], grf_version: int) -> list[str]:
    """The cargos that a vehicle can carry: its default first, then those it can be refitted to."""
    numbered = dict(enumerate(table or CARGO_CLASSES))
    own_numbers = numbered if grf_version >= 8 else dict(enumerate(CARGO_CLASSES))
    own = own_numbers.get(vehicle[Prop.CARGO]) if Prop.CARGO in vehicle else PASSENGERS

    toggles, allowed = vehicle.get(Prop.REFIT_TOGGLES, 0), vehicle.get(Prop.CLASSES_ALLOWED, 0)
    if not (toggles or allowed or vehicle.get(Prop.CARGOS_ALLOWED)):
        return [own] if own in CARGO_CLASSES else []
    barred, required = (vehicle.get(p, 0) for p in (Prop.CLASSES_BARRED, Prop.CLASSES_REQUIRED))
    refits: set[str | None] = {
        cargo
        for cargo, classes in CARGO_CLASSES.items()
        if classes & allowed and not classes & barred and classes & required == required
    }
    refits ^= {cargo for number, cargo in numbered.items() if toggles >> number & 1}
    refits.update(map(numbered.get, vehicle.get(Prop.CARGOS_ALLOWED, ())))
    refits.difference_update(map(numbered.get, vehicle.get(Prop.CARGOS_BARRED, ())))
    known = (cargo for cargo in dict.fromkeys((*table, *CARGO_CLASSES)) if cargo in CARGO_CLASSES)
    return sorted((cargo for cargo in known if cargo in refits), key=lambda cargo: cargo != own)
