"""A vehicle's parts and figures, as its properties give them and its callbacks amend them."""

from ttdlike.packs.grf.label_lists import CARGO_TABLE
from ttdlike.packs.grf.vehicles.cargo import UNITS_PER_TONNE, cargos_of
from ttdlike.packs.grf.vehicles.consist import Consist, Part
from ttdlike.packs.grf.vehicles.properties import Prop

MAX_PARTS = 100

_LENGTH, _REFIT_CAPACITY, _NEXT_PART, _AMEND_PROPERTY = 0x11, 0x15, 0x16, 0x36
# A file must announce these callbacks, each by a bit of Prop.CALLBACK_FLAGS.
_ANNOUNCED_BY = {_LENGTH: 0x02, _REFIT_CAPACITY: 0x08, _NEXT_PART: 0x10}


def couple_parts(consist: Consist) -> None:
    last, backwards = (0x7FFF, 0x4000) if consist.pack.identity.version >= 8 else (0xFF, 0x80)
    for number in range(1, MAX_PARTS):
        answer = _announced(consist, 0, _NEXT_PART, number)
        if answer is None or answer & last == last:
            return
        consist.parts.append(Part(answer & backwards - 1, bool(answer & backwards)))


def figure(consist: Consist, prop: Prop, part_number: int = 0, sold: bool = False) -> int:
    amended = consist.callback(part_number, _AMEND_PROPERTY, prop, sold)
    value: int = consist.properties(part_number).get(prop, 0)
    return value if amended is None else amended


def speed_kmh(consist: Consist) -> int:
    given = consist.properties(0)
    doubled = figure(consist, Prop.DOUBLE_KMH) or given.get(Prop.DOUBLE_KMH, 0)
    kmh: int = 2 * doubled or given.get(Prop.HALF_KMH, 0) // 2
    return kmh


def eighths(consist: Consist, part_number: int) -> int:
    """A part's length, where eight is half a tile."""
    shorter: int | None
    if consist.pack.identity.version >= 8:
        shorter = figure(consist, Prop.EIGHTHS_SHORTER, part_number, sold=True)
    elif (shorter := _announced(consist, part_number, _LENGTH, sold=True)) is None:
        shorter = consist.properties(part_number).get(Prop.EIGHTHS_SHORTER, 0)
    return 8 - min(shorter & 0xFF, 7)


def capacity(consist: Consist) -> int:
    """The capacity in the purchase list or, if the pack shows none there, that once it is sold."""
    part_numbers = range(len(consist.parts))
    return sum(_room(consist, at, False) for at in part_numbers) or sum(
        _room(consist, at, True) for at in part_numbers
    )


def _room(consist: Consist, part_number: int, sold: bool) -> int:
    pack = consist.pack
    cargos = cargos_of(
        consist.properties(part_number), pack.label_lists.labels[CARGO_TABLE], pack.identity.version
    )
    if consist.cargo not in cargos or cargos[0] == consist.cargo:
        return figure(consist, Prop.CAPACITY, part_number, sold)
    if (refitted := _announced(consist, part_number, _REFIT_CAPACITY, sold=True)) is not None:
        return refitted
    before, after = (UNITS_PER_TONNE.get(cargo, 1) for cargo in (cargos[0], consist.cargo))
    return figure(consist, Prop.CAPACITY, part_number, sold) * after // before


def _announced(
    consist: Consist, part_number: int, number: int, argument: int = 0, sold: bool = False
) -> int | None:
    if not consist.properties(part_number).get(Prop.CALLBACK_FLAGS, 0) & _ANNOUNCED_BY[number]:
        return None
    return consist.callback(part_number, number, argument, sold)
