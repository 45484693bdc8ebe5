"""A vehicle's parts and figures, as its properties give them and its callbacks amend them."""

from ttdlike.packs.grf.label_lists import CARGO_TABLE
from ttdlike.packs.grf.vehicles.cargo import CARGO_CLASSES, UNITS_PER_TONNE, cargos_of
from ttdlike.packs.grf.vehicles.consist import Callback, Consist
from ttdlike.packs.grf.vehicles.formation import Part
from ttdlike.packs.grf.vehicles.properties import Prop

MAX_PARTS = 100

_ALLOW, _BAR = 1, 2
# A factor of 256 stands for one of OpenTTD's base amounts, which a file may scale by its id.
_PRICE_ID, _PRICE = 0x12, 14_000
_ROAD_COST_ID = 0x2E
# A year of running a steam, diesel or electric train, an aircraft, a road vehicle and a ship.
_YEARLY_COSTS = {0x2A: 5_600, 0x2B: 5_200, 0x2C: 4_800, 0x2D: 9_600, 0x2E: 1_600, 0x2F: 5_600}
# Prop.COST_BASE names an amount by where the original game kept it in memory.
_FIRST_ADDRESS, _ADDRESS_STEP, _FREE = 0x4B34, 6, 0


def couple_parts(consist: Consist) -> None:
    last, backwards = (0x7FFF, 0x4000) if consist.pack.identity.version >= 8 else (0xFF, 0x80)
    for number in range(1, MAX_PARTS):
        answer = consist.callback(0, Callback.NEXT_PART, number).result
        if answer is None or answer & last == last:
            return
        consist.parts.append(Part(answer & backwards - 1, bool(answer & backwards)))


def figure(consist: Consist, prop: Prop, part_number: int = 0, sold: bool = False) -> int:
    amended = consist.callback(part_number, Callback.AMEND_PROPERTY, prop, sold=sold).result
    value: int = consist.properties(part_number).get(prop, 0)
    return value if amended is None else amended


def half_kmh(consist: Consist) -> int:
    return 4 * figure(consist, Prop.DOUBLE_KMH) or consist.half_kmh


def price(consist: Consist) -> float:
    scale = consist.pack.label_lists.price_scale(_PRICE_ID)
    return figure(consist, Prop.PRICE) / 256 * _PRICE * scale


def yearly_cost(consist: Consist) -> float:
    address = consist.properties(0).get(Prop.COST_BASE)
    if address == _FREE:
        return 0
    named = address and (address - _FIRST_ADDRESS) // _ADDRESS_STEP
    base = named if named in _YEARLY_COSTS else _ROAD_COST_ID
    scale = consist.pack.label_lists.price_scale(base)
    return figure(consist, Prop.RUNNING_COST) / 256 * _YEARLY_COSTS[base] * scale


def eighths(consist: Consist, part_number: int) -> int:
    """A part's length, where eight is half a tile."""
    shorter: int | None
    if consist.pack.identity.version >= 8:
        shorter = figure(consist, Prop.EIGHTHS_SHORTER, part_number, sold=True)
    elif (shorter := consist.callback(part_number, Callback.LENGTH, sold=True).result) is None:
        shorter = consist.properties(part_number).get(Prop.EIGHTHS_SHORTER, 0)
    return 8 - min(shorter & 0xFF, 7)


def cargos(consist: Consist, part_number: int) -> list[str]:
    """What a part can carry: its default first, then what it can be refitted to."""
    pack, rulings = consist.pack, {}
    for cargo, classes in CARGO_CLASSES.items():
        number = consist.cargo_number(cargo)
        ruling = consist.callback(part_number, Callback.MAY_CARRY, classes, number).result
        if ruling in (_ALLOW, _BAR):
            rulings[cargo] = ruling == _ALLOW
    table = pack.label_lists.labels[CARGO_TABLE]
    return cargos_of(consist.properties(part_number), table, pack.identity.version, rulings)


def capacity(consist: Consist) -> int:
    """The capacity in the purchase list or, if the pack shows none there, that once it is sold."""
    part_numbers = range(len(consist.parts))
    return sum(_room(consist, at, False) for at in part_numbers) or sum(
        _room(consist, at, True) for at in part_numbers
    )


def _room(consist: Consist, part_number: int, sold: bool) -> int:
    carried = cargos(consist, part_number)
    if consist.cargo not in carried or carried[0] == consist.cargo:
        return figure(consist, Prop.CAPACITY, part_number, sold)
    refitted = consist.callback(part_number, Callback.REFIT_CAPACITY, sold=True).result
    if refitted is not None:
        return refitted
    before, after = (UNITS_PER_TONNE.get(cargo, 1) for cargo in (carried[0], consist.cargo))
    return figure(consist, Prop.CAPACITY, part_number, sold) * after // before
