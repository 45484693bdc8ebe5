"""Action 6, which writes parameters into the next record."""

from ttdlike.packs.grf.binary.cursor import Cursor
from ttdlike.packs.grf.control.context import Context
from ttdlike.packs.grf.pack import Pack
from ttdlike.packs.grf.settings import PARAMETER_COUNT

_END = 0xFF
_ADD = 0x80


def patch(context: Context, pack: Pack, index: int, body: Cursor) -> None:
    """Change the record at `index`, for this pass and the later ones."""
    if index == len(pack.file.records) or pack.file.records[index].is_picture:
        return
    if index not in pack.patched:
        start, end, _ = pack.file.records[index]
        pack.patched[index] = bytearray(pack.file.data[start:end])
    record = pack.patched[index]

    while (first := body.byte()) != _END:
        (adds, size), offset = divmod(body.byte(), _ADD), body.extended_byte()
        numbers = range(first, first + (size + 3) // 4)
        if first < PARAMETER_COUNT and not all(map(pack.parameters.is_defined, numbers)):
            return
        value = sum(
            context.value(pack, each) << 32 * ordinal for ordinal, each in enumerate(numbers)
        )
        old = record[offset : offset + size]
        value += adds * int.from_bytes(old, "little")
        record[offset : offset + size] = (value % 256 ** len(old)).to_bytes(len(old), "little")
