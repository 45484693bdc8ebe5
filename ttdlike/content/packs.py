"""How a game remembers the packs that it is played with."""

from msgspec import Struct


class PackChoice(Struct, frozen=True, omit_defaults=True):
    path: str
