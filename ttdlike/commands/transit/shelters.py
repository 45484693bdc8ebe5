"""Choosing a stop's shelter."""

from ttdlike.commands.command import Command, Plan, Refusal
from ttdlike.content.names import clean_name
from ttdlike.language import tr
from ttdlike.world.availability import shelters_on_sale
from ttdlike.world.lookup import is_drive_in


class SetShelter(Command, frozen=True, tag="set_shelter"):
    stop: int
    shelter: str

    def draft(self, plan: Plan) -> None:
        world, stops = plan.world, plan.world.stops
        if not 0 < self.stop < len(stops) or not stops.owner[self.stop]:
            raise Refusal(tr("There is no stop {stop}.", stop=self.stop))
        tile = stops.tile(self.stop)
        plan.require_not_a_rivals("stop", stops.owner.item(self.stop), tile)
        if self.shelter != world.shelters[stops.shelter.item(self.stop)].key:
            sort = is_drive_in(world, self.stop), bool(stops.for_goods[self.stop])
            plan.set_row(stops, self.stop, shelter=buy_shelter(plan, self.shelter, *sort))
            plan.touch(tile)


def buy_shelter(plan: Plan, key_or_name: str, drive_in: bool, for_goods: bool) -> int:
    """Add a shelter's price to a plan, and return its position in the world's list."""
    shelters, on_sale = plan.world.shelters, shelters_on_sale(plan.world, drive_in, for_goods)
    named = [n for n in on_sale if shelters[n].key == key_or_name]
    named += [n for n in on_sale if shelters[n].name == clean_name(key_or_name)]
    if not named:
        keys = ", ".join(shelters[n].key for n in on_sale)
        raise Refusal(
            tr(
                "No shelter {name!r} is on sale for such a stop. There are: {keys}.",
                name=key_or_name,
                keys=keys,
            )
        )
    plan.cost += shelters[named[0]].price
    return named[0]
