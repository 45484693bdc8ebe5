from typing import Annotated, Literal

from msgspec import Meta

from ttdlike.commands.command import Command, Plan
from ttdlike.content.travel import Age, Chances

Percent = Annotated[int, Meta(ge=0, le=100)] | None


class SetChances(Command, frozen=True, tag="set_chances"):
    """Change an age group's row of the table of chances, as a scenario may."""

    age: Literal["child", "teen", "young", "adult", "senior"]
    car: Percent = None
    taxi: Percent = None
    bike: Percent = None
    bike_if_encouraged: Percent = None
    electric_if_car: Percent = None

    undoable = False

    def draft(self, plan: Plan) -> None:
        plan.require_free_rules()
        ages, age = plan.world.ages, Age[self.age.upper()]
        given = (getattr(self, name) for name in Chances._fields)
        pairs = zip(ages.chances[age].tolist(), given, strict=True)
        plan.set_row(ages, age, chances=[old if new is None else new for old, new in pairs])
