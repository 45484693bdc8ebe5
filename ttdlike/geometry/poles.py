"""Finds the point at which a trolley pole touches its wire.

A wire span runs from a to b, so its points are p = a + t (b - a) for t in [0, 1]. A pole is
rigid: with its base at c and length L, |p - c| = L. With d = b - a and m = a - c:

    (d.d) t^2 + 2 (m.d) t + (m.m - L^2) = 0

The sphere that the tip can reach cuts a wire at up to two points. A pole trails behind its vehicle,
so of all the roots on nearby spans the solver takes the one furthest behind the base.
"""

import math
from typing import NamedTuple

import numpy as np

from ttdlike.arrays import Floats
from ttdlike.kernels import hot_kernel, inner

# A tip exactly under a support must count for one of the two spans that meet there.
_SLACK = 1e-9


class Contacts(NamedTuple):
    """Where poles meet their wires. A pole that reaches no span has a tip of NaN."""

    tips: Floats  # [vehicle, pole, xyz]
    spans: Floats  # [vehicle, pole, start or end, xyz]
    roots: Floats  # [vehicle, pole, candidate, root]: each t, or NaN if it is not on its span


def solve(bases: Floats, lengths: Floats, headings: Floats, spans: Floats) -> Contacts:
    """Solve each pole against its `spans` of [vehicle, pole, candidate, start or end, xyz]."""
    poles = spans.shape[:2]
    tips, roots = np.full((*poles, 3), np.nan), np.full((*spans.shape[:3], 2), np.nan)
    contacts = Contacts(tips, spans[:, :, 0].copy(), roots)
    bases, lengths, headings = map(np.ascontiguousarray, (bases, lengths, headings))
    find_contacts(bases, lengths, headings, spans, contacts)
    return contacts


@hot_kernel
def find_contacts(
    bases: Floats, lengths: Floats, headings: Floats, spans: Floats, found: Contacts
) -> None:
    for vehicle in range(len(spans)):
        heading = headings[vehicle, 0], headings[vehicle, 1], headings[vehicle, 2]
        for pole in range(spans.shape[1]):
            rearmost = math.inf
            for candidate in range(spans.shape[2]):
                a, b = spans[vehicle, pole, candidate, 0], spans[vehicle, pole, candidate, 1]
                c = bases[vehicle, pole]
                d = b[0] - a[0], b[1] - a[1], b[2] - a[2]
                m = a[0] - c[0], a[1] - c[1], a[2] - c[2]
                dd, md = _dot(d, d), _dot(m, d)
                discriminant = md * md - dd * (_dot(m, m) - lengths[vehicle] * lengths[vehicle])
                for root in range(2 if discriminant >= 0 and dd > 0 else 0):
                    t = (-md + (2 * root - 1) * math.sqrt(discriminant)) / dd
                    if abs(t - 0.5) > 0.5 + _SLACK:
                        continue
                    found.roots[vehicle, pole, candidate, root] = t
                    forward = _dot(m, heading) + t * _dot(d, heading)
                    if forward < rearmost:
                        rearmost = forward
                        for axis in range(3):
                            found.tips[vehicle, pole, axis] = a[axis] + t * d[axis]
                            found.spans[vehicle, pole, 0, axis] = a[axis]
                            found.spans[vehicle, pole, 1, axis] = b[axis]


@inner
def _dot(a: tuple[float, float, float], b: tuple[float, float, float]) -> float:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
