"""Bends, cuts and tints pictures, to make those that no sheet has, such as for odd slopes."""

import numpy as np
from PIL import Image, ImageChops, ImageDraw

from ttdlike.geometry.projection import UP, project, unproject
from ttdlike.geometry.scale import LEVEL, TILE
from ttdlike.geometry.slopes import Corners, level_within
from ttdlike.packs.graphics.sheets import Colour, Picture

Position = tuple[float, float, float]


def drape(picture: Picture, zoom: float, corners: Corners, above: float = 0.0) -> Picture:
    """Bend a flat tile's picture over a slope. `above` is the height at which its subject hangs."""
    if not any(corners):
        return picture
    width, height = picture.image.size
    level = LEVEL * UP * zoom
    top = picture.top - round(max(corners) * level)
    u = np.arange(width, dtype=np.float32) + picture.left + 0.5
    v = np.arange(top, picture.top + height, dtype=np.float32)[:, None] + 0.5
    # A pixel's source is lower down by the height of the slope at that source. Slopes are gentle,
    # so a few rounds of iteration solve this.
    source = v + np.zeros(width, np.float32)
    for _ in range(8):
        x, y = unproject(u, source, np.array([above], np.float32), zoom)
        source = v + level * level_within(corners, (x / TILE).clip(0, 1), (y / TILE).clip(0, 1))
    # Premultiply alpha and add clear rows at both ends, so that rows blend correctly at edges.
    pixels = np.pad(np.asarray(picture.image.convert("RGBa")), ((1, 2), (0, 0), (0, 0)))
    blend, row = np.modf((source - picture.top + 0.5).clip(0, height + 1))
    at = row.astype(np.intp) * width + np.arange(width)
    upper, lower = (pixels.reshape(-1, 4).take(at + step, 0) for step in (0, width))
    draped = (
        (upper + (lower - upper.astype(np.float32)) * blend[..., None]).round().astype(np.uint8)
    )
    image = Image.frombytes("RGBa", draped.shape[1::-1], draped.tobytes())
    return Picture(image.convert("RGBA"), picture.left, top)


def cut_out(picture: Picture, zoom: float, outline: list[Position]) -> Picture:
    """Keep the part of a picture inside a polygon, given in metres from its anchor."""
    fine = 4
    mask = Image.new("L", (picture.image.width * fine, picture.image.height * fine))
    projected = [project(*point, zoom) for point in outline]
    points = [((u - picture.left) * fine, (v - picture.top) * fine) for u, v in projected]
    # The outline overlaps its neighbours a little, so that no hairline shows between them.
    ImageDraw.Draw(mask).polygon(points, fill=255)
    ImageDraw.Draw(mask).line([*points, points[0]], fill=255, width=fine)
    image = picture.image.copy()
    image.putalpha(ImageChops.multiply(image.getchannel("A"), mask.reduce(fine)))
    return picture._replace(image=image)


def cut_to(picture: Picture, outline: Picture) -> Picture:
    left, top = picture.left - outline.left, picture.top - outline.top
    image = picture.image.copy()
    mask = outline.image.getchannel("A").crop((left, top, left + image.width, top + image.height))
    image.putalpha(ImageChops.multiply(image.getchannel("A"), mask))
    return picture._replace(image=image)


def squared(picture: Picture, side: int) -> Image.Image:
    """A picture centred and scaled to fill a square."""
    (width, height), most = picture.image.size, max(picture.image.size)
    left, top = (width - most) // 2, (height - most) // 2
    box = left, top, left + most, top + most
    return picture.image.crop(box).resize((side, side))


def washed(picture: Picture, colour: Colour) -> Picture:
    image = Image.blend(picture.image, Image.new("RGBA", picture.image.size, colour), 0.7)
    image.putalpha(picture.image.getchannel("A"))
    return picture._replace(image=image)


def moved(picture: Picture, zoom: float, to: Position) -> Picture:
    """The picture with its anchor put at a point of the tile, and the north corner as anchor."""
    u, v = project(*to, zoom)
    return Picture(picture.image, picture.left + round(u), picture.top + round(v))
