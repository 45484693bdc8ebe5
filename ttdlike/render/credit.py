"""The credit that a real place's map data asks for, in the corner of every picture of it."""

import pygame
from PIL import Image, ImageOps

from ttdlike.content.names import clean_name
from ttdlike.world.world import World

_INK, _PAPER = (238, 241, 246), (12, 16, 24)
_SMALLEST_FONT, _WIDTH_PER_POINT, _PADDING = 18, 90, 3


def credit_of(world: World) -> str:
    return clean_name(world.real_place.credit) if world.real_place else ""


def stamp(picture: Image.Image, credit: str) -> None:
    pygame.font.init()
    font = pygame.Font(size=max(_SMALLEST_FONT, picture.width // _WIDTH_PER_POINT))
    text = font.render(credit, True, _INK, _PAPER)
    label = Image.frombytes("RGB", text.size, pygame.image.tobytes(text, "RGB"))
    label = ImageOps.expand(label, _PADDING, _PAPER)
    label.thumbnail(picture.size)
    picture.paste(label, (picture.width - label.width, picture.height - label.height))
