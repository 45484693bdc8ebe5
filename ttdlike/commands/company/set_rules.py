"""The rules of the overhead that a game may switch on and off."""

from msgspec.structs import replace

from ttdlike.commands.command import Command, Plan


class SetRules(Command, frozen=True, tag="set_rules"):
    power: bool | None = None
    dewirement: bool | None = None

    undoable = False

    def draft(self, plan: Plan) -> None:
        plan.require_free_rules()
        given = {"power": self.power, "dewirement": self.dewirement}
        changes = {name: value for name, value in given.items() if value is not None}
        plan.setup = replace(plan.world.setup, **changes)
