"""Words for a road's traffic rules."""

from ttdlike.geometry.edges import Tile
from ttdlike.language import tr, translatable
from ttdlike.sim.roads.network import major_road
from ttdlike.world.state.regulations import Access, Control, Major
from ttdlike.world.world import World

EDGE_NAMES = (translatable("NW"), translatable("SW"), translatable("SE"), translatable("NE"))
ROAD_NAMES = {Major.X: translatable("NE\N{EN DASH}SW"), Major.Y: translatable("NW\N{EN DASH}SE")}
ACCESSES = {
    Access.BUS_LANE: translatable("Bus lanes along the kerbs"),
    Access.TRANSIT_ONLY: translatable("Transit only: cars may only start or end a trip here"),
}


def control_text(world: World, junction: Tile) -> str:
    rules, major = world.tiles.regulation_at(junction), major_road(world, junction)
    if not rules.has_signals:
        who = tr("Neither road has priority.")
        if major:
            who = tr("The {road} road has priority.", road=tr(ROAD_NAMES[major]))
        return f"{who} {tr('The town may add signals.')}" if rules.control == Control.AUTO else who
    parts = [
        tr("The town's signals") if rules.control == Control.TOWN_SIGNALS else tr("Signals"),
        tr("{seconds} s cycle", seconds=rules.cycle_seconds),
        *[tr("actuated")] * rules.actuated,
        *[tr("public transport first")] * rules.transit_first,
    ]
    return ", ".join(parts)
