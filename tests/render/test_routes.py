"""Lines' stripes are painted over several frames."""

import itertools

import pygame

from tests.support import shuttle
from ttdlike.render import routes
from ttdlike.sim.lines.calls import lap_of


def test_routes_painted_in_a_hurry_end_up_as_those_painted_at_once(monkeypatch):
    hops = lap_of(shuttle(1), 1).hops
    shown = {line: routes.ShownRoute(hops, (40 * line, 90, 90)) for line in range(1, 6)}
    chunks = [(pygame.Rect(left, 0, 512, 256), None) for left in (-512, 0)]
    hurried, patient = routes.RouteLayer(), routes.RouteLayer()
    hurried.show(shown)
    patient.show(shown)
    # Each look at the clock takes a millisecond.
    monkeypatch.setattr(routes.time, "perf_counter", itertools.count(0, 0.001).__next__)
    frames = [hurried.pictures(0.5, chunks, hurried=True) for _ in range(40)]
    assert [is_complete for _, is_complete in frames].index(True) > 5
    ours, theirs = (
        [pygame.image.tobytes(each, "RGBA") for each in pictures if each]
        for pictures, _ in (frames[-1], patient.pictures(0.5, chunks, hurried=False))
    )
    assert ours == theirs and any(ours[0])
