"""Undoes the two ways in which a GRF picture is made smaller: packing, and rows of runs."""

from ttdlike.language import english
from ttdlike.packs.grf.binary.cursor import Cursor


def unpack(packed: Cursor, size: int) -> bytes:
    """Decompress LZ77 data, in which each piece is new bytes or a repeat of recent ones."""
    output = bytearray()
    while len(output) < size:
        code = packed.byte()
        if code < 0x80:
            output += packed.take(code or 0x80)
            continue
        length, distance = 32 - (code >> 3), (code & 7) << 8 | packed.byte()
        if not 0 < distance <= len(output):
            raise packed.error(
                english("a picture repeats pixels that it does not have"), packed.offset - 2
            )
        # A repeat may be longer than its distance, and so take in its own beginning.
        output += (output[-distance:][:length] * length)[:length]
    if len(output) > size:
        raise packed.error(english("a picture holds more pixels than it declares"))
    return bytes(output)


def spread_runs(
    data: bytes, size: tuple[int, int], pixel_size: int, offset_size: int, number_size: int
) -> tuple[bytes, bytes]:
    """Whole rows of pixels, and a byte for each pixel that is 255 where a run covers it.

    Raises ValueError for a run that does not fit.
    """

    def take(start: int, length: int) -> bytes:
        if start + length > len(data):
            raise ValueError(english("a row of a picture runs past its data"))
        return data[start : start + length]

    def number(start: int, length: int) -> int:
        return int.from_bytes(take(start, length), "little")

    width, height = size
    pixels, covered = bytearray(width * height * pixel_size), bytearray(width * height)
    last_run_flag = 1 << 8 * number_size - 1
    for row in range(height):
        at = number(row * offset_size, offset_size)
        for _ in range(width + 1):
            is_last, count = divmod(number(at, number_size), last_run_flag)
            column = number(at + number_size, number_size)
            if column + count > width:
                raise ValueError(english("a row of a picture is wider than the picture"))
            first, length = row * width + column, count * pixel_size
            at += 2 * number_size
            pixels[first * pixel_size : first * pixel_size + length] = take(at, length)
            covered[first : first + count] = b"\xff" * count
            at += length
            if is_last:
                break
        else:
            raise ValueError(english("a row of a picture has more runs than pixels"))
    return bytes(pixels), bytes(covered)
