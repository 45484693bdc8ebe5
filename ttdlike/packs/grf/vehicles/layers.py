"""One view of a vehicle's part: its layers, each in the colours that its pack chooses."""

from collections.abc import Hashable, Iterator, Mapping

from ttdlike.packs.graphics.sheets import Cell, stacked
from ttdlike.packs.grf.binary.container import Record
from ttdlike.packs.grf.environment import CALLBACK, FIRST_ARGUMENT
from ttdlike.packs.grf.sprites.groups import PictureSet
from ttdlike.packs.grf.sprites.pictures import is_a_dot, read_picture
from ttdlike.packs.grf.sprites.recolouring import ONE_COLOUR_TABLES, TWO_COLOUR_TABLES
from ttdlike.packs.grf.vehicles.consist import Callback, Consist
from ttdlike.packs.grf.vehicles.formation import HEADING, OWNER
from ttdlike.packs.grf.vehicles.properties import LAYERED, TWO_COLOURS, Prop

_MOST_LAYERS = 8
_LAYER_REGISTER, _LAYER_TABLE, _MORE_LAYERS = 0x100, 0xFFFF, 1 << 31
_TABLE, _PLUS_OWNERS_COLOUR = 0x3FFF, 0x4000  # in the result of the callback
# A table that changes with the owner's colours is meant to show them.
_ANOTHER_OWNER = {OWNER: 0x11 << 24}


def painted(consist: Consist, part_number: int, view: int) -> Cell:
    pack, cells = consist.pack, []
    usual = _usual_table(consist, part_number)
    others = [table for _, table in _layers(consist, part_number, view, _ANOTHER_OWNER)]
    for layer, (record, table) in enumerate(_layers(consist, part_number, view, {})):
        chosen = (table, others[layer : layer + 1] != [table]) if table else usual
        cells.append(read_picture(pack.file, record, pack.originals.colours(*chosen)))
    return stacked(cells)


def look_of(consist: Consist) -> Hashable:
    """Equal for consists that look alike, going by one view of each part."""
    return tuple(
        (_usual_table(consist, number), *_layers(consist, number, 1, {}))
        for number in range(len(consist.parts))
    )


def has_pictures(consist: Consist) -> bool:
    return any(any(_layers(consist, number, 1, {})) for number in range(len(consist.parts)))


def is_invisible(consist: Consist, part_number: int) -> bool:
    layers = _layers(consist, part_number, 1, {})
    return all(is_a_dot(consist.pack.file, record) for record, _ in layers)


def _usual_table(consist: Consist, part_number: int) -> tuple[int, bool]:
    """The part's recolour table, and whether that shows its owner's colours."""
    two_colours = consist.properties(part_number).get(Prop.FLAGS, 0) & TWO_COLOURS
    owners = (TWO_COLOUR_TABLES if two_colours else ONE_COLOUR_TABLES)[0]
    if not consist.announces(part_number, Callback.RECOLOUR):
        return owners, True
    result, for_another = (
        consist.ask(part_number, {CALLBACK: Callback.RECOLOUR, **owner}, sold=True).result
        for owner in ({}, _ANOTHER_OWNER)
    )
    if result is None:
        return owners, True
    if result & _PLUS_OWNERS_COLOUR:
        return result & _TABLE or owners, True
    return result, result != for_another


def _layers(
    consist: Consist, part_number: int, view: int, variables: Mapping[int, int]
) -> Iterator[tuple[Record, int]]:
    """Each layer's picture, and its recolour table or 0 for the usual one."""
    layered = consist.properties(part_number).get(Prop.FLAGS, 0) & LAYERED
    for layer in range(_MOST_LAYERS if layered else 1):
        question = {FIRST_ARGUMENT: layer << 8, HEADING: view, **variables}
        end, registers = consist.ask(part_number, question, sold=True)
        flags = registers.get(_LAYER_REGISTER, 0) if layered else 0
        if isinstance(end, PictureSet):
            yield end.records[view % len(end.records)], flags & _LAYER_TABLE
        if not flags & _MORE_LAYERS:
            return
