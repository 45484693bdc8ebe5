"""Offices: stone fronts and tall windows."""

from dataclasses import replace
from functools import partial

from numpy.random import Generator

from sprites.source.model import Model, join
from sprites.source.paints import Surface
from sprites.source.town import Design, fittings, gardens, props, roofs
from sprites.source.town import materials as m
from sprites.source.town.blocks import Block, Side
from sprites.source.town.gardens import paved
from sprites.source.town.signs import sign


def _bank(rng: Generator) -> Model:
    block = Block((3, 15.5), (2, 18), 4, m.SANDSTONE)
    attic = Block((5.5, 13), (4.5, 15.5), 0.7, m.SANDSTONE, block.top)
    bay = fittings.panel(1.6, (0, 3), m.IRON) + fittings.panel(
        1.4, (0.9, 2.9), fittings.glass((1, 5))
    )
    arch = fittings.window(1.5, (0.6, 2.7), arched=True)
    return (
        paved()
        + block.walls()
        + replace(block, storeys=1).windows(arch, bay=2.28)
        + block.windows(bay, first=1, bay=2.28)
        + block.string_course()
        + block.hang(Side.FRONT, fittings.lobby(m.NAVY, 3))
        + block.hang(Side.FRONT, sign("BANK", 6, m.NAVY, 1.4), z=3.1)
        + block.band((block.top - 0.4, block.top), proud=0.35)
        + roofs.flat(block)
        + attic.walls()
        + roofs.pitched(attic, m.VERDIGRIS, 1.2, hip=4)
        + gardens.potted_tree(rng, 18, 2.5)
        + gardens.potted_tree(rng, 18, 17.5)
    )


def _chambers(name: str, wall: Surface, covering: Surface, rng: Generator) -> Model:
    block = Block((3, 15.5), (1.5, 18.5), 4, wall)
    window, arch = fittings.pedimented(), fittings.window(1.5, (0.6, 2.7), arched=True)
    return (
        paved()
        + block.dressed(
            window,
            [*[arch] * 3, fittings.door(m.TIMBER, 1.7, 2.7, True), *[arch] * 3],
            [window] * 7,
        )
        + block.band((0, 3), m.SANDSTONE, proud=0.025)
        + block.quoins(m.SANDSTONE)
        + join(block.hang(side, sign(name, 6, m.WINE, 1.1), z=2.9) for side in Side)
        + roofs.mansard(block, covering)
        + props.flag(m.RED).moved(18.5, 2)
        + gardens.potted_tree(rng, 18, 17.5)
    )


DESIGNS: tuple[Design, ...] = (
    _bank,
    partial(_chambers, "POST", m.BRICK, m.VERDIGRIS),
    partial(_chambers, "LAND", m.YELLOW_BRICK, m.SLATE),
    partial(_chambers, "PRESS", m.WHITEWASH, m.RED_TILE),
)
