"""How a game remembers the packs that it is played with."""

from typing import Annotated, TypeAlias

from msgspec import Meta, Struct

MAX_PACKS = 200

Setting: TypeAlias = bool | int | str


class PackChoice(Struct, frozen=True, omit_defaults=True):
    path: Annotated[str, Meta(max_length=4_096)]
    enabled: bool = True
    # The player's settings, keyed by the id of a GRF file and then by the setting's number.
    parameters: dict[str, dict[int, int]] = {}
    settings: dict[str, Setting] = {}  # of its manifest's parameters, by their keys
    draw_poles: bool = True  # off for trolleybuses that have poles painted on
    digest: str = ""  # of its files, when the game last took its types and vehicles from them
