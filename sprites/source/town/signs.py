"""Signboards, lettered in a font of three by five dots."""

import numpy as np

from sprites.source.model import Model
from sprites.source.paints import layers, paint
from sprites.source.town.fittings import ledge
from ttdlike.arrays import Floats

# One octal digit for each row, from the top.
_GLYPHS = {
    "A": "25755",
    "B": "65656",
    "C": "34443",
    "D": "65556",
    "E": "74647",
    "F": "74644",
    "G": "34553",
    "H": "55755",
    "I": "72227",
    "K": "55655",
    "L": "44447",
    "M": "57755",
    "N": "75555",
    "O": "75557",
    "P": "65644",
    "R": "65655",
    "S": "34216",
    "T": "72222",
    "U": "55557",
    "Y": "55222",
}
_INK = paint("#fff6d8", glow=0.6)


def sign(text: str, width: float, colour: Floats, height: float = 1.2) -> Model:
    """A wall fitting whose lower edge is at z = 0."""
    rows = np.array([[int(row) for row in _GLYPHS[letter]] for letter in text]).T
    dots = np.pad((rows[..., None] >> np.arange(3, -1, -1) & 1).reshape(5, -1), 1).astype(bool)
    dot_height = height / len(dots)
    dot_width = min(dot_height * 1.6, width / dots.shape[1])

    def lettering(points: Floats, _normals: Floats) -> Floats:
        _, y, z = points.T
        row = ((height - z) / dot_height).astype(int).clip(0, len(dots) - 1)
        column = (y / dot_width + dots.shape[1] / 2).astype(int).clip(0, dots.shape[1] - 1)
        return layers(colour, (dots[row, column], _INK))

    return ledge(width, (0, height), 0.2, lettering)
