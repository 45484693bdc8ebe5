"""The credit that a real place's map data asks for, in the corner of every picture of it."""

import pygame
from PIL import Image, ImageOps

from ttdlike.content.names import clean_name
from ttdlike.language import tr
from ttdlike.render.lettering.typesetting import set_text
from ttdlike.world.world import World

_INK, _PAPER = (238, 241, 246), (12, 16, 24)
_SMALLEST_EM, _WIDTH_PER_EM, _PADDING = 12, 130, 3


def credit_of(world: World) -> str:
    return tr(clean_name(world.real_place.credit)) if world.real_place else ""


def stamp(picture: Image.Image, credit: str) -> None:
    text = set_text(credit, _INK, max(_SMALLEST_EM, picture.width / _WIDTH_PER_EM)).picture
    ink = Image.frombytes("RGBA", text.size, pygame.image.tobytes(text, "RGBA"))
    label = Image.new("RGB", ink.size, _PAPER)
    label.paste(ink, mask=ink)
    label = ImageOps.expand(label, _PADDING, _PAPER)
    label.thumbnail(picture.size)
    picture.paste(label, (picture.width - label.width, picture.height - label.height))
