"""Actions 7 and 9, which test something and jump."""

from bisect import bisect_right

from ttdlike.language import tr
from ttdlike.packs.grf.binary.actions import Feature
from ttdlike.packs.grf.binary.cursor import Cursor
from ttdlike.packs.grf.control.context import Context, Stage
from ttdlike.packs.grf.pack import Pack, State
from ttdlike.packs.grf.settings import PARAMETER_COUNT
from ttdlike.packs.grf.vehicles.cargo import CARGO_CLASSES

_BIT_SET, _BIT_CLEAR, _EQUAL, _UNEQUAL, _LESS, _GREATER = range(6)
_ABSENT_OR_DISABLED = 0x0A
_STATE_TESTS = {
    0x06: {State.ACTIVE},
    0x07: set(State) - {State.ACTIVE},
    0x08: {State.INITIALISED},
    0x09: {State.INITIALISED, State.ACTIVE},
    _ABSENT_OR_DISABLED: {State.DISABLED},
}
# Each of these tests that a label is missing. The next number up tests that it exists.
_CARGO, _RAIL_TYPE, _ROAD_TYPE, _TRAM_TYPE = 0x0B, 0x0D, 0x0F, 0x11
_RAIL_TYPES = ("RAIL", "ELRL", "MONO", "MGLV")
_FEATURE_SWITCHES, _OTHER_FILES = 0x85, 0x88
_VALUE_AND_MASK = 8


def jump(context: Context, pack: Pack, index: int, body: Cursor) -> int:
    """The index of the record to run after the one at `index`."""
    if not _holds(context, pack, body):
        return index + 1
    target = body.byte()
    if labelled := pack.jump_labels.get(target):
        return labelled[bisect_right(labelled, index) % len(labelled)] + 1
    if target:
        return index + 1 + target
    if pack.state is not (State.INITIALISED if context.stage is Stage.INIT else State.ACTIVE):
        pack.disable(tr("it stops before it starts, as packs do that need another game or setting"))
    return len(pack.file.records)


def _holds(context: Context, pack: Pack, body: Cursor) -> bool:
    variable, size, test = body.take(3)
    if size == _VALUE_AND_MASK and test > _BIT_CLEAR:
        value, mask = body.dword(), body.dword()
    else:
        size = size if test > _BIT_CLEAR else 1
        value, mask = body.unsigned(size) & 0xFFFFFFFF, (1 << 8 * size) - 1

    if test >= _CARGO:
        return _label_test(context, test, value.to_bytes(4, "little").decode("latin-1"))
    if variable == _OTHER_FILES:
        other = context.find(value, mask)
        return other.state in _STATE_TESTS.get(test, ()) if other else test == _ABSENT_OR_DISABLED
    if variable == _FEATURE_SWITCHES:
        return test == _BIT_SET
    if variable < PARAMETER_COUNT and not pack.parameters.is_defined(variable):
        return False
    found = context.value(pack, variable)
    return {
        _BIT_SET: found >> value & 1 == 1,
        _BIT_CLEAR: found >> value & 1 == 0,
        _EQUAL: found & mask == value,
        _UNEQUAL: found & mask != value,
        _LESS: found & mask < value,
        _GREATER: found & mask > value,
    }.get(test, False)


def _label_test(context: Context, test: int, label: str) -> bool:
    wanted = test % 2 == 0
    kind = test - wanted
    if kind == _CARGO:
        return (label in CARGO_CLASSES) == wanted
    if kind == _RAIL_TYPE:
        return (label in _RAIL_TYPES) == wanted
    feature = {_ROAD_TYPE: Feature.ROAD_TYPES, _TRAM_TYPE: Feature.TRAM_TYPES}.get(kind)
    return feature is not None and context.has_type(label, feature) == wanted
