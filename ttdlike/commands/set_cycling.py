from msgspec import field

from ttdlike.commands.command import Command, Plan
from ttdlike.geometry.edges import Tile


class SetCycling(Command, frozen=True, tag="set_cycling"):
    """Encourage cycling, or stop doing so, for trips that start in a rectangle."""

    start: Tile = field(name="from")
    end: Tile = field(name="to")
    on: bool = True

    def draft(self, plan: Plan) -> None:
        plan.cycling.append((plan.area(self.start, self.end), self.on))
