"""Pictures of the map, taken without a window."""

from collections.abc import Callable
from itertools import product
from pathlib import Path

import pygame
from PIL import Image
from PIL.PngImagePlugin import PngInfo

from ttdlike.errors import GameError
from ttdlike.geometry.edges import Tile
from ttdlike.geometry.projection import DOWN, UP, ZOOMS, project
from ttdlike.geometry.scale import LEVEL, TILE
from ttdlike.language import english, tr
from ttdlike.packs.graphics.art import Art
from ttdlike.render.credit import credit_of, stamp
from ttdlike.render.overview import overview
from ttdlike.render.raster.camera import Camera
from ttdlike.render.scene.baking import REACH
from ttdlike.render.view import MapView
from ttdlike.world.world import World

WIDEST_EXPORT = 8192
_PIECE = 2048, 1024


def photograph(
    world: World, art: Art, tile: Tile, zoom: float, size: tuple[int, int]
) -> pygame.Surface:
    camera, picture = Camera(size, zoom), pygame.Surface(size, depth=32)
    camera.look_at(world.tiles, tile)
    MapView(world, art).draw(picture, camera)
    return picture


def whole_map(world: World, art: Art, progress: Callable[[float], object] = float) -> Image.Image:
    """Draw the whole map at the closest zoom that fits, or like the minimap if none does."""
    width, height = 2 * project(0.0, world.size * TILE, 0.0, 1.0)[0], world.size * 2 * TILE * DOWN
    if not (zooms := [zoom for zoom in ZOOMS if width * zoom <= WIDEST_EXPORT]):
        return overview(world, (WIDEST_EXPORT, WIDEST_EXPORT // 2))
    zoom, headroom = max(zooms), int(world.tiles.height.max()) * LEVEL * UP - REACH.top
    image = Image.new("RGB", (round(width * zoom), round((height + headroom) * zoom)))
    view, piece = MapView(world, art), pygame.Surface(_PIECE, depth=32)
    corners = list(product(range(0, image.width, _PIECE[0]), range(0, image.height, _PIECE[1])))
    for done, (left, top) in enumerate(corners):
        progress(done / len(corners))
        u, v = (left + _PIECE[0] // 2) / zoom - width / 2, (top + _PIECE[1] // 2) / zoom - headroom
        view.draw(piece, Camera(_PIECE, zoom, u, v))
        image.paste(to_image(piece), (left, top))
    return image


def to_image(picture: pygame.Surface) -> Image.Image:
    return Image.frombytes("RGB", picture.size, pygame.image.tobytes(picture, "RGB"))


def save_png(image: Image.Image, path: Path, world: World | None = None) -> None:
    """A picture of a real place is given its credit, both to be seen and as the file's text."""
    texts = PngInfo()
    if world and (credit := credit_of(world)):
        stamp(image, credit)
        texts.add_text(english("Copyright"), credit)
    try:
        image.save(path, "PNG", compress_level=3, pnginfo=texts)
    except OSError as error:
        raise GameError(
            tr("{path}: cannot write: {cause}", path=path, cause=error.strerror)
        ) from error
