"""Finds the spans of wire that hang over points of vehicles' paths."""

from ttdlike.arrays import Floats, Ints
from ttdlike.geometry.wires import Supports
from ttdlike.kernels import hot_kernel, inner
from ttdlike.queries.placing.paths import Roads, locate, origin_of


@hot_kernel
def find_spans(roads: Roads, wires: Supports, paths: Ints, metres: Floats, spans: Floats) -> None:
    """Fill `spans` of [vehicle, wire, n, start or end, xyz], for `metres` of [vehicle, n]."""
    for vehicle in range(len(paths)):
        path = paths[vehicle]
        for probe in range(metres.shape[1]):
            slot, fraction = locate(roads, path, metres[vehicle, probe])
            shape, low = roads.shape[path[slot]], roads.low_wires[path[slot]]
            x, y, z = origin_of(roads, path[slot])
            count = wires.span_count[shape]
            first = min(int(fraction * count), count - 1)
            for end in range(2):
                support = first + end
                beside = slot - (support == 0) + (support == count)
                height = z + _lift(roads, path, slot, min(max(beside, 0), len(path) - 1))
                height -= wires.dip * (low >> wires.low_bit[shape, support] & 1)
                for wire in range(2):
                    spans[vehicle, wire, probe, end, 0] = wires.points[shape, support, wire, 0] + x
                    spans[vehicle, wire, probe, end, 1] = wires.points[shape, support, wire, 1] + y
                    spans[vehicle, wire, probe, end, 2] = (
                        wires.points[shape, support, wire, 2] + height
                    )


@inner
def _lift(roads: Roads, path: Ints, slot: int, beside: int) -> float:
    """How far a support between two slots is raised to meet a pack's painted wires.

    Adjacent tiles must agree on the height where they meet, or a pole would lose its wire there. So
    two painted wires meet halfway. The game's own wires are drawn at their true height, so a
    painted wire goes all the way to meet one.
    """
    here, there = roads.wire_lift[path[slot]] / 1000, roads.wire_lift[path[beside]] / 1000
    return (here + there) / 2 if here and there else 0.0
