"""Starts a game with a small pack, and looks at its map."""

import pygame

from tests.packs.grf.loading import rgb
from tests.packs.grf.openttd import grf
from ttdlike.app.games import new_game
from ttdlike.packs.library import Library
from ttdlike.render.photograph import photograph
from ttdlike.world.world import Setup
from ttdlike.worldgen.generate import Landscape


def playing(folder, *records):
    (path := folder / "set.grf").write_bytes(grf(*records))
    return new_game(Setup(64, sandbox=True), Landscape(towns=0, flat=True), Library.of([path]))


def pixels_of(game, tile, index):
    """How many pixels around a tile have about this colour of the palette."""
    shot = photograph(game.world, game.library.art(), tile, 2.0, (128, 96))
    return int((abs(pygame.surfarray.array3d(shot).astype(int) - rgb(index)).max(-1) < 12).sum())
