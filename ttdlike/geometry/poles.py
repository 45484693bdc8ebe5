"""Finds the point at which a trolley pole touches its wire.

A wire span runs from a to b, so its points are p = a + t (b - a) for t in [0, 1]. A pole is
rigid: with its base at c and length L, |p - c| = L. With d = b - a and m = a - c:

    (d.d) t^2 + 2 (m.d) t + (m.m - L^2) = 0

The sphere that the tip can reach cuts a wire at up to two points. A pole trails behind its vehicle,
so of all the roots on nearby spans the solver takes the one furthest behind the base.
"""

from typing import NamedTuple

import numpy as np

from ttdlike.arrays import Floats

# A tip exactly under a support must count for one of the two spans that meet there.
_SLACK = 1e-9


class Contacts(NamedTuple):
    """Where poles meet their wires. A pole that reaches no span has a tip of NaN."""

    tips: Floats  # [..., xyz]
    spans: Floats  # [..., start or end, xyz]


def roots(bases: Floats, lengths: Floats, spans: Floats) -> Floats:
    """Where poles could meet `spans` of [..., candidate, start or end, xyz].

    The result is [..., candidate, root, xyz], and NaN where a span has no such root.
    """
    starts = spans[..., 0, :]
    d = spans[..., 1, :] - starts
    m = starts - bases[..., None, :]
    dd, md = _dot(d, d), _dot(m, d)
    discriminant = md * md - dd * (_dot(m, m) - lengths[..., None] ** 2)
    spread = np.sqrt(np.where(discriminant >= 0, discriminant, np.nan))
    both = (-md - spread) / dd, (-md + spread) / dd
    on_span = (np.where(abs(t - 0.5) <= 0.5 + _SLACK, t, np.nan) for t in both)
    return np.stack([(starts + t[..., None] * d).T for t in on_span], 1).T


def solve(bases: Floats, lengths: Floats, headings: Floats, spans: Floats) -> Contacts:
    """Solve each pole against its candidate `spans`."""
    points = roots(bases, lengths, spans)
    forward = np.fmin(_dot(points, headings[..., None, None, :]), np.inf)  # NaN becomes infinity
    best = forward.reshape(*forward.shape[:-2], 2 * spans.shape[-3]).argmin(-1)
    pole = np.indices(best.shape, sparse=True)
    return Contacts(points[*pole, best // 2, best % 2], spans[*pole, best // 2])


def _dot(a: Floats, b: Floats) -> Floats:
    product: Floats = a[..., 0] * b[..., 0] + a[..., 1] * b[..., 1] + a[..., 2] * b[..., 2]
    return product
