"""The tool that tells what is on a tile."""

from ttdlike.content.road_types import RoadFlag
from ttdlike.geometry.edges import EDGES_OF, is_junction
from ttdlike.language import tr, translatable
from ttdlike.ui.rule_wording import ACCESSES, EDGE_NAMES, control_text
from ttdlike.ui.session import Session
from ttdlike.ui.tools.tool import GroundPoint, Tool, tile_of
from ttdlike.world.lookup import building_at, street_name
from ttdlike.world.state.tiles import NOBODY, TOWN, Cover, tile_text

_OWNERS = {NOBODY: translatable("Owner: nobody"), TOWN: translatable("Owner: the town")}
_COVERS = {
    Cover.GRASS: translatable("Grass"),
    Cover.TREES: translatable("Trees"),
    Cover.FIELD: translatable("Field"),
    Cover.STOP: translatable("Stop"),
    Cover.DEPOT: translatable("Depot"),
    Cover.RAIL: translatable("Rail"),
    Cover.BRIDGE: translatable("Bridge"),
    Cover.TUNNEL: translatable("Tunnel"),
    Cover.SUBSTATION: translatable("Substation"),
}
_FLAGS = {
    RoadFlag.CATENARY: translatable("catenary"),
    RoadFlag.NO_LEVEL_CROSSINGS: translatable("no level crossings"),
    RoadFlag.NO_DRIVE_IN_STOPS: translatable("no drive in stops"),
    RoadFlag.NO_DRIVE_THROUGH_STOPS: translatable("no drive through stops"),
    RoadFlag.NO_TURNING_OR_OVERTAKING: translatable("no turning or overtaking"),
    RoadFlag.NEVER_ONE_WAY: translatable("never one way"),
    RoadFlag.ONLY_ONE_WAY: translatable("only one way"),
    RoadFlag.TOWNS_BUILD: translatable("towns build"),
}


class Inspector(Tool):
    name = "inspect"
    hint = translatable("Point at a tile.")

    def caption(self, session: Session, at: GroundPoint) -> str:
        world, tile = session.world, tile_of(at)
        road, no_exit, cover, *_ = world.tiles.get(tile)
        lines = [
            tr(
                "Tile {tile}, level {level}",
                tile=tile_text(tile),
                level=min(world.tiles.surface(tile)),
            )
        ]
        if cover == Cover.BUILDING:
            lines.append(tr(building_at(world, tile).title))
        elif cover != Cover.GRASS or not road.pieces:
            lines.append(tr("Water") if world.tiles.is_water(tile) else tr(_COVERS[cover]))
        if street := street_name(world, tile):
            lines.append(street)
        if road.pieces:
            road_type = world.road_types[road.type]
            pieces = ", ".join(tr(EDGE_NAMES[edge]) for edge in EDGES_OF[road.pieces])
            flags = ", ".join(tr(_FLAGS[flag]) for flag in RoadFlag(road_type.flags))
            lines += [
                f"{road_type.title} ({road_type.label})",
                tr(_OWNERS[road.owner])
                if road.owner in _OWNERS
                else tr("Owner: {company}", company=world.companies.title(road.owner)),
                tr("Pieces: {directions}; one-way", directions=pieces)
                if no_exit
                else tr("Pieces: {directions}", directions=pieces),
                tr("Flags: {flags}", flags=flags) if flags else tr("Flags: none"),
            ]
        if access := world.tiles.regulation_at(tile).access:
            lines.append(tr(ACCESSES[access]))
        if is_junction(road.pieces):
            lines.append(control_text(world, tile))
        return "\n".join(lines)
