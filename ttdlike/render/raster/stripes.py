"""Thick lines that keep their width in every direction, which pygame's own do not."""

from collections.abc import Sequence

import numpy as np
import pygame

from ttdlike.arrays import Floats


def draw_stripe(
    surface: pygame.Surface, colour: Sequence[int], points: Floats, width: float
) -> None:
    """With round ends and joints. Its edges are hard, so draw it large and shrink the picture."""
    starts, ends = points[:-1], points[1:]
    seen = (np.maximum(starts, ends) > -width) & (np.minimum(starts, ends) - width < surface.size)
    starts, ends = starts[seen.all(1)], ends[seen.all(1)]
    steps = ends - starts
    # A polygon includes its outline, which makes it a pixel wider.
    across = steps[:, ::-1] * (-1, 1) * ((width - 1) / 2 / np.hypot(*steps.T).clip(1e-9))[:, None]
    quads = np.stack([starts + across, ends + across, ends - across, starts - across], 1)
    for quad in quads.round().tolist():
        pygame.draw.polygon(surface, colour, quad)
    for joint in np.concatenate([starts, points[-1:]]).round().tolist():
        pygame.draw.circle(surface, colour, joint, width / 2)
