"""Parts the road from the land beside it, in pictures of a whole OpenTTD tile."""

from PIL import Image, ImageChops, ImageDraw

from ttdlike.packs.graphics.sheets import Cell

NW, SW, SE, NE = 1, 2, 4, 8  # the pieces of a road
_SIDE, _LEVEL = 16, 8  # a tile in OpenTTD's steps, and a height level in pixels
_NEAR, _FAR = 3, 13  # the kerbs
# Each arm reaches a little past the tile, so that no seam is left.
_ARMS = {
    NE: (-1, _NEAR, _FAR, _FAR),
    SW: (_NEAR, _NEAR, _SIDE + 1, _FAR),
    NW: (_NEAR, -1, _FAR, _FAR),
    SE: (_NEAR, _NEAR, _FAR, _SIDE + 1),
}


def road_only(cell: Cell, pieces: int, rising_to: int = 0) -> Cell:
    return _within(cell, _carriageway(cell, pieces, rising_to))


def verges_only(cell: Cell, pieces: int) -> Cell:
    return _within(cell, ImageChops.invert(_carriageway(cell, pieces, 0)))


def _carriageway(cell: Cell, pieces: int, rising_to: int) -> Image.Image:
    def pixel(x: int, y: int) -> tuple[float, float]:
        climbed = {NE: _SIDE - x, SW: x, NW: _SIDE - y, SE: y}.get(rising_to, 0)
        right, down = 2 * (y - x), x + y - climbed * _LEVEL / _SIDE
        return cell.anchor[0] + right * cell.zoom, cell.anchor[1] + down * cell.zoom

    outline = Image.new("L", cell.image.size)
    for piece, (x0, y0, x1, y1) in _ARMS.items():
        if pieces & piece:
            corners = [pixel(x0, y0), pixel(x1, y0), pixel(x1, y1), pixel(x0, y1)]
            ImageDraw.Draw(outline).polygon(corners, 255)
    return outline


def _within(cell: Cell, outline: Image.Image) -> Cell:
    image = cell.image.copy()
    image.putalpha(ImageChops.multiply(image.getchannel("A"), outline))
    return cell._replace(image=image)
