"""Draws small OpenStreetMap files, in the tiles of a map of 64."""

import tempfile
from itertools import count
from pathlib import Path
from xml.sax.saxutils import quoteattr

from tests.support import road_types
from ttdlike.cities.osm.reader import read_extract
from ttdlike.cities.progress import unwatched
from ttdlike.cities.site import Order, Site
from ttdlike.cities.streets.laying import lay_streets
from ttdlike.geometry.frame import Frame
from ttdlike.world import invariants
from ttdlike.world.world import Setup, World

FRAME = Frame(50, 10, 64, turn=20)
AT = FRAME.lat, FRAME.lon


class Sketch:
    def __init__(self, frame=FRAME, ids=None):
        self.frame, self._ids, self._at = frame, ids or count(1), {}
        self.nodes, self.ways, self.relations = {}, [], []

    def node(self, point, **tags):
        """The node at the middle of a tile, which is made if it is new."""
        if point not in self._at or tags:
            number = self._at[point] = self._at.get(point) or next(self._ids)
            lat, lon = self.frame.to_degrees(point[0] + 0.5, point[1] + 0.5)
            self.nodes[number] = _element(
                "node", number, tags, "", f'lat="{lat:.7f}" lon="{lon:.7f}"'
            )
        return self._at[point]

    def way(self, *points, **tags):
        refs = "".join(f'<nd ref="{self.node(point)}"/>' for point in points)
        self.ways.append(_element("way", number := next(self._ids), tags, refs))
        return number

    def street(self, *points, highway="residential", **tags):
        return self.way(*points, highway=highway, **tags)

    def grid(self, lines=(10, 20, 30, 40, 50), **changes):
        """Streets named like x10 and y20, after the line that each lies on."""
        for n in lines:
            self.street(*((n, y) for y in lines), name=f"x{n}", **changes.get(f"x{n}", {}))
            self.street(*((x, n) for x in lines), name=f"y{n}", **changes.get(f"y{n}", {}))
        return self

    def relation(self, *ways, **tags):
        members = "".join(f'<member type="way" ref="{way}" role=""/>' for way in ways)
        self.relations.append(_element("relation", next(self._ids), tags, members))

    def text(self, backwards=False):
        elements = [*self.nodes.values(), *self.ways, *self.relations][:: -1 if backwards else 1]
        head = '<?xml version="1.0" encoding="UTF-8"?>\n<osm version="0.6">'
        return "\n".join([head, *elements, "</osm>\n"])

    def write(self, path):
        path.write_text(self.text(), encoding="utf-8")
        return path

    def extract(self):
        with tempfile.TemporaryDirectory() as folder:
            path, frame = self.write(Path(folder, "map.osm")), self.frame
            return read_extract(path, (frame.lat, frame.lon), frame.size, unwatched)

    def laid(self, height=1, year=1960):
        """A site with streets and nothing else."""
        world = World(Setup(self.frame.size, year=year), road_types())
        world.tiles.height[:] = height
        lay_streets(site := Site(Order(Path("map.osm")), self.extract(), world), unwatched)
        world.drop_caches()
        invariants.check(world)
        return site


def _element(kind, number, tags, body, attributes=""):
    """Two underscores in a key stand for a colon."""
    body += "".join(f'<tag k="{k.replace("__", ":")}" v={quoteattr(v)}/>' for k, v in tags.items())
    return f'<{kind} id="{number}" {attributes}>{body}</{kind}>'
