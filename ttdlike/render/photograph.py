"""Pictures of the map, taken without a window."""

from pathlib import Path

import pygame
from PIL import Image

from ttdlike.errors import GameError
from ttdlike.geometry.edges import Tile
from ttdlike.packs.art import Art
from ttdlike.render.camera import Camera
from ttdlike.render.view import MapView
from ttdlike.world.world import World


def photograph(
    world: World, art: Art, tile: Tile, zoom: float, size: tuple[int, int]
) -> pygame.Surface:
    camera, picture = Camera(size, zoom), pygame.Surface(size, depth=32)
    camera.look_at(world.tiles, tile)
    MapView(world, art).draw(picture, camera)
    return picture


def save_png(picture: pygame.Surface, path: Path) -> None:
    image = Image.frombytes("RGB", picture.size, pygame.image.tobytes(picture, "RGB"))
    try:
        image.save(path, "PNG")
    except OSError as error:
        raise GameError(f"{path}: cannot write: {error.strerror}") from error
