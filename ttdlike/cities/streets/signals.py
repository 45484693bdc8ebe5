"""Finds the junctions that have traffic signals."""

from ttdlike.cities.osm.extract import Extract
from ttdlike.cities.streets.fitting import Fitter
from ttdlike.cities.streets.lattice import Lattice, in_cells
from ttdlike.geometry.edges import EDGES_OF

# Signals are mapped at the junction, or else at each stop line, up to this many cells before it.
_STOP_LINE = 0.8
_OTHER_SIGNALS = {"pedestrian_crossing", "emergency", "ramp_meter", "blinker", "bridge"}


def signalled(extract: Extract, lattice: Lattice, fitter: Fitter) -> tuple[set[int], int]:
    """The nodes, and the number of junctions that were too close to one of those for their own."""
    lights = {
        in_cells(complex(node.x, node.y))
        for node in extract.nodes_with("highway")
        if node.tags["highway"] == "traffic_signals"
        and node.tags.get("traffic_signals") not in _OTHER_SIGNALS
    }
    cells: dict[tuple[int, int], list[complex]] = {}
    for light in lights:
        for x in (-1, 0, 1):
            for y in (-1, 0, 1):
                cells.setdefault((int(light.real) + x, int(light.imag) + y), []).append(light)
    # Each light belongs to the nearest real junction.
    nearest: dict[complex, tuple[float, int]] = {}
    for (point, is_track), landing in fitter.landings.items():
        junctions = [node for node in landing if lattice.is_junction(node)]
        if is_track or not junctions or (point, is_track) not in fitter.junctions:
            continue
        node = min(junctions, key=lambda node: abs(lattice.point(node) - point))
        for light in cells.get((int(point.real), int(point.imag)), ()):
            if (away := abs(light - point)) < nearest.get(light, (_STOP_LINE,))[0]:
                nearest[light] = away, node

    def importance(node: int) -> tuple[int, int]:
        arms = (lattice.uses(node, edge)[0] for edge in EDGES_OF[lattice.pieces[node]])
        return sum(use.street.rank for use in arms), node

    wanted, chosen = {node for _, node in nearest.values()}, set[int]()
    for node in sorted(wanted, key=importance, reverse=True):
        # One tile between two red lights would hold no queue.
        if chosen.isdisjoint(node + lattice.offsets[e] for e in EDGES_OF[lattice.pieces[node]]):
            chosen.add(node)
    return chosen, len(wanted) - len(chosen)
