"""Random commands and interface events, with saves and loads among them."""

import random

import pygame
import pytest

from tests.random_commands import random_command
from tests.support import long_case, sweep_case
from ttdlike.folders import bundled, first_town
from ttdlike.world.invariants import check

KEYS = [
    *b"1234567890rcbtqweulxodnvmihpyjgk=-\r\r\t \x1b\x1b\x1b",
    *range(pygame.K_F2, pygame.K_F9),
    pygame.K_DELETE,
    pygame.K_LEFT,
]
# These only make the run slow.
SPARED = {"export_map", "export_diagram", "size_more", "quit", "add_winter"}


class Monkey:
    def __init__(self, player, seed):
        self.player, self.chance, self.edits, self.loads = player, random.Random(seed), 0, 0

    def command(self):
        session = self.player.session
        command, tile = random_command(session.world, self.chance)
        self.edits += bool(session.execute(command))
        if self.chance.random() < 0.02 and session.world.tiles.contains(tile):
            session.look_at(tile)

    def key(self):
        key = self.chance.choice(KEYS)
        mod = self.chance.choice([0] * 8 + [pygame.KMOD_SHIFT, pygame.KMOD_CTRL])
        pygame.event.post(pygame.Event(pygame.KEYDOWN, key=key, mod=mod))
        pygame.event.post(pygame.Event(pygame.KEYUP, key=key))

    def typing(self):
        text = self.chance.choice(["7", "a", "../", "東", " ", "\0"])
        pygame.event.post(pygame.Event(pygame.TEXTINPUT, text=text))

    def wheel(self):
        notches = self.chance.choice([-1, 1, 1])
        sideways = self.chance.choice([0.0, 0.0, 2.0])
        fields = {"y": notches, "precise_y": float(notches), "precise_x": sideways}
        pygame.event.post(pygame.Event(pygame.MOUSEWHEEL, fields))

    def drag(self):
        start = tuple(map(self.chance.randrange, pygame.display.get_surface().size))
        end = start[0] + self.chance.choice([0, 0, 90]), start[1] + self.chance.choice([0, 0, -70])
        self._mouse(start, end, self.chance.choice([1, 1, 1, 3]))

    def button(self):
        tree = self.chance.choice(self.player.session.desktop.trees()[-3:])
        if buttons := [each for each in tree.walk() if each.action and each.name not in SPARED]:
            point = self.chance.choice(buttons).rect.center
            self._mouse(point, point, 1)

    def save_and_load(self):
        app, digest = self.player.app, self.player.world.digest()
        app.saves.mkdir(exist_ok=True)
        app.save(path := app.saves / "monkey.ttdlike")
        app.load(path)
        assert self.player.world.digest() == digest
        if self.loads % 3 == 2:
            app.load(self.chance.choice([first_town(), bundled("saves") / "showcase.ttdlike"]))
        self.loads += 1
        app.frame(0)

    def _mouse(self, start, end, button):
        rel = end[0] - start[0], end[1] - start[1]
        pygame.event.post(pygame.Event(pygame.MOUSEBUTTONDOWN, pos=start, button=button))
        pygame.event.post(pygame.Event(pygame.MOUSEMOTION, pos=end, rel=rel))
        pygame.event.post(pygame.Event(pygame.MOUSEBUTTONUP, pos=end, button=button))


@pytest.mark.parametrize(
    ("seed", "moves"),
    [(0, 500), long_case(1, 8_000), *(sweep_case(seed, 25_000) for seed in (1, 2, 3, 4))],
)
def test_nothing_is_raised_and_no_invariant_breaks(player, seed, moves):
    pygame.display.set_mode((1024, 640))
    player.launch(bundled("saves") / "showcase.ttdlike")
    monkey = Monkey(player, seed)
    kinds = [monkey.command, monkey.key, monkey.drag, monkey.button, monkey.wheel, monkey.typing]
    for move in range(1, moves + 1):
        monkey.chance.choices(kinds, (10, 4, 4, 5, 1, 1))[0]()
        if move % 8 == 0:
            player.app.frame(100)
        if move % 40 == 0:
            check(player.world)
        if move % 2_000 == 400:
            monkey.save_and_load()
    assert monkey.edits > moves / 30 and monkey.loads
