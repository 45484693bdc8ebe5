"""Offices: flat roofs and long bands of glass."""

from dataclasses import replace

import numpy as np
from numpy.random import Generator

from sprites.source.model import Model, join
from sprites.source.noise import speckle
from sprites.source.paints import TINT, Shader, layers, mix, paint
from sprites.source.town import Design, fittings, gardens, props, roofs
from sprites.source.town import materials as m
from sprites.source.town.blocks import STOREY, Block, Side
from sprites.source.town.gardens import paved
from sprites.source.town.signs import sign
from ttdlike.arrays import Floats


def _curtain_wall(dark: str, light: str, spandrel: Floats, sill: float) -> Shader:
    def shade(points: Floats, _normals: Floats) -> Floats:
        x, y, z = points.T
        pane, storey = (x + y) / 1.5, z / STOREY
        sky = z / 30 + 0.2 * np.sin((x + y + z * 1.3) * 0.55) + 0.3 * speckle(pane, storey)
        glazing = mix(
            paint(dark, glow=0.25), paint(light, glow=0.25), sky + 0.35 * (1 - storey % 1)
        )
        glazing[:, TINT] = 0.8 * (speckle(pane / 2, storey, 3) > 0.55)
        return layers(glazing, (pane % 1 < 0.1, m.STEEL), (z % STOREY < sill, spandrel))

    return shade


def _glass_box(rng: Generator) -> Model:
    block = Block((3, 15), (3, 16.5), 5, _curtain_wall("#245a8c", "#9fd4ee", m.STEEL, 0.45))
    core = Block((5, 11), (1.5, 5), 5.5, m.CONCRETE)
    return (
        paved()
        + block.walls()
        + block.hang(Side.FRONT, fittings.lobby(m.TRIM, 4))
        + roofs.flat(block)
        + roofs.clutter(rng, block)
        + core.walls()
        + core.windows(fittings.window(1.2, frame=m.STEEL), (Side.LEFT,))
        + roofs.flat(core)
        + join(props.flag(c).moved(18.6, y) for c, y in ((m.NAVY, 2), (m.TRIM, 4), (m.RED, 6)))
        + gardens.potted_tree(rng, 18, 17.8)
        + gardens.hedge(rng, (3, 18.6), (14, 18.6), 0.8)
    )


def _ribbon_windows(rng: Generator) -> Model:
    wall = _curtain_wall("#1d4a54", "#7cc6c4", m.TRIM, 1.2)
    slab = Block((2.5, 11.5), (1.5, 18.5), 4, wall)
    podium = Block((11.5, 16.5), (1.5, 12), 2, wall)
    return (
        paved()
        + join(part.walls() for part in (slab, podium))
        + join(slab.band((z, z + 0.2), proud=0.35) for z in (3, 6, 9))
        + podium.hang(Side.FRONT, fittings.lobby(m.TEAL, 3.5))
        + roofs.flat(slab)
        + roofs.clutter(rng, slab)
        + roofs.flat(podium, m.SEDUM)
        + props.fountain(1.7).moved(15.5, 15.8)
        + gardens.flowers((18.4, 19.4), (1.5, 4.5), "#9a6fd0")
    )


def _bank(rng: Generator) -> Model:
    block = Block((3, 15.5), (2, 18), 4, m.SANDSTONE)
    attic = Block(
        (5.5, 13), (4.5, 15.5), 0.7, _curtain_wall("#24486c", "#8fc0e0", m.IRON, 0), block.top
    )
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


def _brick_studios(rng: Generator) -> Model:
    block = Block((2.5, 15), (1.5, 18.5), 3, m.BRICK)
    atrium = Block((1.8, 16.4), (7.5, 12.5), 3.4, _curtain_wall("#245a8c", "#b4def0", m.IRON, 0.25))
    return (
        paved()
        + block.walls()
        + block.windows(fittings.window(2.1, (0.8, 2.6), m.STEEL, 3), bay=2.8)
        + roofs.flat(block)
        + roofs.clutter(rng, replace(block, y=(-1.5, 21.5)))  # spread to clear the atrium
        + atrium.walls()
        + atrium.hang(Side.FRONT, fittings.lobby(m.YELLOW, 2.6))
        + roofs.pitched(atrium, m.ribbed("#8cc2e2", 1.2), 1.4, eaves_to=Side.LEFT, verge=0.05)
        + join(gardens.hedge(rng, (17.6, y), (17.6, y + 4.5), 0.8) for y in (1.8, 13.7))
    )


DESIGNS: tuple[Design, ...] = (_glass_box, _ribbon_windows, _bank, _brick_studios)
