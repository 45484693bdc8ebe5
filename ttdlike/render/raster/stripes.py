"""Thick lines that keep their width in every direction, which pygame's own do not."""

from collections.abc import Sequence

import numpy as np
import pygame

from ttdlike.arrays import Floats


def draw_stripe(
    surface: pygame.Surface, colour: Sequence[int], points: Floats, width: float
) -> None:
    """With round ends and joints. Its edges are hard, so draw it large and shrink the picture."""
    starts, ends = steps_on(surface, points, width)
    if not len(starts):
        return
    steps = ends - starts
    # A polygon includes its outline, which makes it a pixel wider.
    across = steps[:, ::-1] * (-1, 1) * ((width - 1) / 2 / np.hypot(*steps.T).clip(1e-9))[:, None]
    quads = np.stack([starts + across, ends + across, ends - across, starts - across], 1)
    for quad in quads.round().tolist():
        pygame.draw.polygon(surface, colour, quad)
    for joint in np.concatenate([starts, points[-1:]]).round().tolist():
        pygame.draw.circle(surface, colour, joint, width / 2)


def steps_on(surface: pygame.Surface, points: Floats, width: float) -> tuple[Floats, Floats]:
    """The starts and ends of those steps of a thick line that may show on a surface."""
    starts, ends = points[:-1], points[1:]
    least, most = np.minimum(starts, ends)[:, :2], np.maximum(starts, ends)[:, :2]
    seen = ((most > -width) & (least - width < surface.size)).all(1)
    return starts[seen], ends[seen]
