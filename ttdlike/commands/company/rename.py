from ttdlike.commands.command import Command, Plan, Refusal
from ttdlike.commands.names import LONGEST_NAME, checked_name
from ttdlike.language import tr, translatable

_ABSENT = {
    "stop": translatable("There is no stop {stop}."),
    "depot": translatable("There is no depot {depot}."),
}


class Rename(Command, frozen=True, tag="rename"):
    """Name a stop, a depot or a town or, with none of them, the company."""

    name: str
    stop: int | None = None
    depot: int | None = None
    town: int | None = None

    def draft(self, plan: Plan) -> None:
        world, name = plan.world, checked_name(self.name, LONGEST_NAME)
        if sum(each is not None for each in (self.stop, self.depot, self.town)) > 1:
            raise Refusal(tr("Name one thing at a time: a stop, a depot or a town."))
        for noun, table, row in (
            ("stop", world.stops, self.stop),
            ("depot", world.depots, self.depot),
        ):
            if row is not None:
                if not 0 < row < len(table) or not table.owner[row]:
                    raise Refusal(tr(_ABSENT[noun], **{noun: row}))
                plan.require_not_a_rivals(noun, table.owner.item(row), table.tile(row))
                plan.set_row(table, row, name=name)
                return
        if self.town is None:
            plan.set_row(world.companies, self.company, name=name)
        elif 0 < self.town < len(world.towns):
            plan.set_row(world.towns, self.town, name=name)
        else:
            raise Refusal(tr("There is no town {town}.", town=self.town))
