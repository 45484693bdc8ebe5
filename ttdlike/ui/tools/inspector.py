"""The tool that tells what is on a tile."""

from ttdlike.content.road_types import RoadFlag
from ttdlike.geometry.edges import EDGES_OF, is_junction
from ttdlike.ui.rule_wording import ACCESSES, EDGE_NAMES, control_text
from ttdlike.ui.session import Session
from ttdlike.ui.tools.tool import GroundPoint, Tool, tile_of
from ttdlike.world.lookup import building_at, street_name
from ttdlike.world.state.tiles import NOBODY, TOWN, Cover, tile_text

_OWNERS = {NOBODY: "nobody", TOWN: "the town"}


class Inspector(Tool):
    name = "inspect"
    hint = "Point at a tile."

    def caption(self, session: Session, at: GroundPoint) -> str:
        world, tile = session.world, tile_of(at)
        road, no_exit, cover, *_ = world.tiles.get(tile)
        lines = [f"Tile {tile_text(tile)}, level {min(world.tiles.surface(tile))}"]
        if cover == Cover.BUILDING:
            lines.append(building_at(world, tile).title)
        elif cover != Cover.GRASS or not road.pieces:
            lines.append("Water" if world.tiles.is_water(tile) else cover.name.capitalize())
        if street := street_name(world, tile):
            lines.append(street)
        if road.pieces:
            road_type = world.road_types[road.type]
            pieces = ", ".join(EDGE_NAMES[edge] for edge in EDGES_OF[road.pieces])
            flags = (str(flag.name).replace("_", " ").lower() for flag in RoadFlag(road_type.flags))
            lines += [
                f"{road_type.title} ({road_type.label})",
                f"Owner: {_OWNERS.get(road.owner) or world.companies.title(road.owner)}",
                f"Pieces: {pieces}" + "; one-way" * bool(no_exit),
                f"Flags: {', '.join(flags) or 'none'}",
            ]
        if access := world.tiles.regulation_at(tile).access:
            lines.append(ACCESSES[access])
        if is_junction(road.pieces):
            lines.append(control_text(world, tile))
        return "\n".join(lines)
