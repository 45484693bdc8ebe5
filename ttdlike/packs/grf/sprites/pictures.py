"""Turns a picture record of either container into a cell."""

import struct
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from ttdlike.language import english
from ttdlike.packs.graphics.sheets import BLANK, Cell
from ttdlike.packs.grf.binary.container import PICTURE_HEADER_SIZE, SIZE_IS_PACKED, GrfFile, Record
from ttdlike.packs.grf.binary.cursor import Cursor
from ttdlike.packs.grf.sprites.pixels import spread_runs, unpack
from ttdlike.packs.grf.sprites.recolouring import Colours

MAX_SIDE = 512  # of a picture and of its offsets, in pixels at 1x

_RGB, _ALPHA, _INDEX, _IN_RUNS = 1, 2, 4, 8
_SOUND = 0xFF
_ZOOMS = (1, 4, 2, 1 / 2, 1 / 4, 1 / 8)
_RUN_OVERHEAD = 4  # the most bytes that a run or a row takes besides its pixels
_NEUTRAL_BRIGHTNESS = 128


class _Header(NamedTuple):
    parts: int
    zoom: float
    height: int
    width: int
    left: int
    top: int
    unpacked_size: int
    packed: Cursor

    @property
    def pixel_size(self) -> int:
        return _pixel_size(self.parts)


def read_picture(file: GrfFile, record: Record, colours: Colours) -> Cell:
    if not record.is_picture:
        return BLANK  # Packs fill the gaps in a set with data records.
    header = _header(file, record)
    start = header.packed.offset
    try:
        _check_size(header)
        pixels, covered = _pixels(header, may_be_wide=file.images is not None)
    except ValueError as error:
        raise header.packed.error(str(error), start) from error
    if not pixels.size:
        return BLANK
    image, mask = _coloured(pixels, covered, header.parts, colours)
    # A GRF tile reaches from -31 to 33, so its middle is a pixel to the right of the game's.
    return Cell(image, mask, (int(header.zoom) - header.left, -header.top), header.zoom)


def is_a_dot(file: GrfFile, record: Record) -> bool:
    """Whether a picture is at most one pixel wide, which is how packs draw nothing."""
    return not record.is_picture or (size := _header(file, record)).width <= size.zoom


def _header(file: GrfFile, record: Record) -> _Header:
    return _inline_header(file, record) if file.images is None else _best_version(file, record)


def _pixel_size(parts: int) -> int:
    return 3 * bool(parts & _RGB) + bool(parts & _ALPHA) + bool(parts & _INDEX)


def _inline_header(file: GrfFile, record: Record) -> _Header:
    body = file.open(record._replace(start=record.start - 3))  # back to the record's size and info
    size, info, height, width, left, top = struct.unpack("<HBBHhh", body.take(10))
    unpacked_size = width * height if info & SIZE_IS_PACKED else size - PICTURE_HEADER_SIZE
    return _Header(_INDEX | info & _IN_RUNS, 1, height, width, left, top, unpacked_size, body)


def _best_version(file: GrfFile, record: Record) -> _Header:
    """The version of a picture with the highest zoom, preferring full colour."""
    reference = file.open(record)
    versions = []
    for entry in (file.images or {}).get(reference.dword(), ()):
        body = file.open(entry)
        parts = body.byte()
        if parts == _SOUND:
            continue
        zoom, height, width, left, top = struct.unpack("<BHHhh", body.take(9))
        if zoom >= len(_ZOOMS) or not parts & (_RGB | _INDEX):
            raise body.error(english("a picture has an unknown zoom or no colours"), entry.start)
        size = body.dword() if parts & _IN_RUNS else width * height * _pixel_size(parts)
        versions.append(_Header(parts, _ZOOMS[zoom], height, width, left, top, size, body))
    if not versions:
        raise reference.error(english("a picture is missing from the image section"), record.start)
    return max(versions, key=lambda version: (version.zoom, version.parts & _RGB))


def _check_size(header: _Header) -> None:
    if max(header.width, header.height, abs(header.left), abs(header.top)) > MAX_SIDE * header.zoom:
        raise ValueError(english(f"a picture's size or offset is over {MAX_SIDE} pixels at 1x"))
    most = header.height * (header.width + 2) * (header.pixel_size + _RUN_OVERHEAD)
    if header.unpacked_size > most:
        raise ValueError(english("a picture declares more data than its pixels can need"))


def _pixels(header: _Header, may_be_wide: bool) -> tuple[NDArray[np.uint8], NDArray[np.uint8]]:
    """The pixels as [y, x, part], and a [y, x] mask that is 255 wherever there is a pixel."""
    width, height = header.width, header.height
    data, covered = unpack(header.packed, header.unpacked_size), b"\xff" * (width * height)
    if header.parts & _IN_RUNS:
        offset_size = 4 if may_be_wide and len(data) > 0xFFFF else 2
        number_size = 2 if may_be_wide and width > 256 else 1
        size = width, height
        data, covered = spread_runs(data, size, header.pixel_size, offset_size, number_size)
    shape = height, width, header.pixel_size
    if len(data) < np.prod(shape):
        raise ValueError(english("a picture holds fewer pixels than it declares"))
    return np.ndarray(shape, np.uint8, data), np.ndarray(shape[:2], np.uint8, covered)


def _coloured(
    pixels: NDArray[np.uint8], covered: NDArray[np.uint8], parts: int, colours: Colours
) -> tuple[Image.Image, Image.Image]:
    """The image, with greys where the company colour goes, and the mask of those pixels."""
    index = pixels[..., -1] if parts & _INDEX else np.zeros_like(covered)
    alpha = pixels[..., 3 if parts & _RGB else 0] if parts & _ALPHA else covered
    rgb = colours.rgb[index]
    if parts & _RGB:
        # Where a pixel has a palette index, its RGB says only how bright that colour is.
        brightness = pixels[..., :3].max(-1, keepdims=True)
        brightness[brightness == 0] = _NEUTRAL_BRIGHTNESS
        shaded = np.minimum(rgb * brightness // _NEUTRAL_BRIGHTNESS, 255)
        rgb = np.where(index[..., None] > 0, shaded, pixels[..., :3])
        alpha = alpha * (colours.is_shown[index] | (index == 0))
    else:
        alpha = alpha * colours.is_shown[index]
    mask = colours.is_owners[index].astype(np.uint8) * 255
    return Image.fromarray(np.dstack([rgb, alpha]).astype(np.uint8)), Image.fromarray(mask)
