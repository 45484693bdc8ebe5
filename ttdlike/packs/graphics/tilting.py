"""Puts a level picture of a vehicle on a slope."""

import math

from PIL import Image

from ttdlike.geometry.projection import project
from ttdlike.packs.graphics.headings import axes_of
from ttdlike.packs.graphics.sheets import Cell


def tilted(cell: Cell, frame: int) -> Cell:
    """Shear it to a frame's pitch. One that is seen nearly end on is left as it is."""
    x, y, z = axes_of(frame)[0].tolist()
    (across, _), (_, drop) = project(x, y, 0.0, 1.0), project(0.0, 0.0, z, 1.0)
    if not drop or abs(across) < 1:
        return cell
    shear, (width, height), (anchor_x, anchor_y) = drop / across, cell.image.size, cell.anchor
    room = math.ceil(abs(shear) * max(abs(anchor_x), abs(width - anchor_x)))

    def sheared(image: Image.Image) -> Image.Image:
        matrix = 1, 0, 0, -shear, 1, shear * anchor_x - room
        return image.transform((width, height + 2 * room), Image.Transform.AFFINE, matrix)

    mask = sheared(cell.mask) if cell.mask else None
    return Cell(sheared(cell.image), mask, (anchor_x, anchor_y + room), cell.zoom)
