"""A decoded sheet, kept without its background, which is over half of most."""

import numpy as np
from PIL import Image

_SIDE = 16
_PIXELS = {"RGBA": np.uint32, "P": np.uint8, "L": np.uint8}


class Patchwork:
    """An image cut into squares. Those that are all the colour of its corner are kept only once."""

    def __init__(self, image: Image.Image) -> None:
        self._corner = image.crop((0, 0, 1, 1))  # It has the mode, palette and transparency.
        rows, columns = -(-image.height // _SIDE), -(-image.width // _SIDE)
        if image.size != (size := (columns * _SIDE, rows * _SIDE)):
            image = image.crop((0, 0, *size))
        pixels = np.frombuffer(image.tobytes(), _PIXELS[image.mode]).reshape(rows, _SIDE, -1)
        is_kept = (pixels != pixels.item(0)).any(1).reshape(rows, columns, _SIDE).any(2)
        # Every other square is shown by the first that is blank.
        blank = is_kept.argmin()
        was_blank = ~is_kept
        is_kept.flat[blank] = True
        self._squares = pixels.reshape(rows, _SIDE, columns, _SIDE).swapaxes(1, 2)[is_kept]
        self._numbers = np.cumsum(is_kept, dtype=np.int32).reshape(rows, columns) - 1
        self._numbers[was_blank] = self._numbers.flat[blank]

    def crop(self, box: tuple[int, int, int, int]) -> Image.Image:
        """The box must lie within the image."""
        left, top, right, bottom = box
        numbers = self._numbers[
            top // _SIDE : -(-bottom // _SIDE), left // _SIDE : -(-right // _SIDE)
        ]
        pixels = self._squares.take(numbers, 0).swapaxes(1, 2).reshape(len(numbers) * _SIDE, -1)
        part = self._corner.crop((0, 0, right - left, bottom - top))
        part.frombytes(pixels[top % _SIDE :, left % _SIDE :][: part.height, : part.width].tobytes())
        return part


def compact(image: Image.Image) -> Image.Image | Patchwork:
    return Patchwork(image) if image.mode in _PIXELS else image
