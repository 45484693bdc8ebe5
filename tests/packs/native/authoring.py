"""Small native packs, painted in flat colours that the bundled art does not have."""

import numpy as np
import pygame
from PIL import Image

from ttdlike.app.games import new_game
from ttdlike.packs.library import Library
from ttdlike.render.photograph import photograph
from ttdlike.world.world import Setup
from ttdlike.worldgen.generate import Landscape

COLOURS = {"magenta": (255, 0, 255), "cyan": (0, 255, 255), "lime": (0, 255, 0)}


def sheet(group, serves, colour, count=4, more=""):
    return (
        f'[[sheet]]\ngroup = "{group}"\nfor = "{serves}"\nfile = "{colour}.png"\n'
        f"cell = [12, 12]\nanchor = [6, 11]\ncount = {count}\nzoom = 1\n{more}\n"
    )


def write_pack(folder, *tables):
    folder.mkdir(exist_ok=True)
    for name, colour in (COLOURS | {"white": (255, 255, 255)}).items():
        image = Image.new("RGBA", (12 * 34, 12))
        for cell in range(34):
            image.paste((*colour, 255), (12 * cell + 1, 1, 12 * cell + 11, 11))
        image.save(folder / f"{name}.png")
    (folder / "pack.toml").write_text("\n".join(['name = "Mine"', *tables]), "utf-8")
    return folder


def game_with(pack, towns=0, **setup):
    landscape = Landscape(towns=towns, flat=True, population=600)
    return new_game(Setup(64, **setup), landscape, Library.of([pack]))


def colours_at(world, library, tile, size=(200, 160)):
    """The names of the colours above that a picture of a tile shows."""
    pixels = pygame.surfarray.array3d(photograph(world, library.art(), tile, 1.0, size))
    apart = {name: abs(pixels - np.array(rgb)).max(-1) for name, rgb in COLOURS.items()}
    return {name for name, distance in apart.items() if (distance < 50).sum() > 20}
