"""Which side of the road a place drives on."""

import numpy as np

from ttdlike.cities.osm.extract import Extract


def keeps_left(extract: Extract) -> bool | None:
    """None if the file does not tell."""
    for relation in extract.relations:
        if (side := relation.tags.get("driving_side")) in ("left", "right"):
            return side == "left"
    # Traffic that keeps left goes clockwise round a roundabout.
    clockwise = 0
    for way in extract.ways:
        if way.tags.get("junction") == "roundabout" and len(way.points) > 2:
            x, y = (way.points - way.points[0]).T
            clockwise += int(np.sign(x[1:] @ y[:-1] - x[:-1] @ y[1:]))
    return clockwise > 0 if clockwise else None
