"""Words for a road's traffic rules."""

from ttdlike.geometry.edges import Tile
from ttdlike.sim.roads.network import major_road
from ttdlike.world.state.regulations import Access, Control, Major
from ttdlike.world.world import World

EDGE_NAMES = ("NW", "SW", "SE", "NE")
ROAD_NAMES = {Major.X: "NE\N{EN DASH}SW", Major.Y: "NW\N{EN DASH}SE"}
ACCESSES = {
    Access.BUS_LANE: "Bus lanes along the kerbs",
    Access.TRANSIT_ONLY: "Transit only: cars may only start or end a trip here",
}


def control_text(world: World, junction: Tile) -> str:
    rules, major = world.tiles.regulation_at(junction), major_road(world, junction)
    if not rules.has_signals:
        who = f"The {ROAD_NAMES[major]} road" if major else "Neither road"
        return f"{who} has priority" + ". The town may add signals" * (
            rules.control == Control.AUTO
        )
    parts = [
        "The town's signals" if rules.control == Control.TOWN_SIGNALS else "Signals",
        f"{rules.cycle_seconds} s cycle",
        *["actuated"] * rules.actuated,
        *["public transport first"] * rules.transit_first,
    ]
    return ", ".join(parts)
