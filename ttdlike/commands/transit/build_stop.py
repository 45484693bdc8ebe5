from ttdlike.commands.command import Command, Plan, Refusal
from ttdlike.commands.roads import road_rules
from ttdlike.commands.transit.shelters import buy_shelter
from ttdlike.commands.transit.stop_names import unused_name
from ttdlike.content import prices
from ttdlike.content.shelters import STANDARD_SHELTER
from ttdlike.geometry.edges import STRAIGHTS, Tile
from ttdlike.language import tr, translatable
from ttdlike.world.clock import today
from ttdlike.world.state.table import pack_text
from ttdlike.world.state.tiles import Cover, Premises

_CANNOT_BE_ON = {
    Cover.RAIL: translatable("A stop cannot be on a level crossing."),
    Cover.BRIDGE: translatable("A stop cannot be on a bridge."),
    Cover.TUNNEL: translatable("A stop cannot be on a tunnel."),
}


class BuildStop(Command, frozen=True, tag="build_stop"):
    """A roadside stop, which serves both kerbs."""

    at: Tile
    goods: bool = False  # a lorry bay
    shelter: str = STANDARD_SHELTER.key

    def draft(self, plan: Plan) -> None:
        world, state = plan.world, plan.state(self.at)
        if state.cover == Cover.STOP:
            raise Refusal(tr("There is a stop here already."), self.at)
        if state.road.pieces not in STRAIGHTS:
            raise Refusal(tr("A stop goes on straight road."), self.at)
        if state.cover != Cover.GRASS:
            raise Refusal(tr(_CANNOT_BE_ON[state.cover]), self.at)
        plan.change(
            self.at, cover=Cover.STOP, detail=Premises(self.goods, today(world).year).pack()
        )
        road_rules.finish(plan)
        create_stop(plan, self.at, self.goods, self.shelter)
        plan.cost += prices.STOP


def create_stop(plan: Plan, tile: Tile, for_goods: bool, shelter: str) -> None:
    world, drive_in = plan.world, plan.state(tile).road.pieces not in STRAIGHTS
    plan.create(
        world.stops,
        name=pack_text(unused_name(world, tile, for_goods)),
        x=tile[0],
        y=tile[1],
        owner=plan.company,
        for_goods=for_goods,
        shelter=buy_shelter(plan, shelter, drive_in, for_goods),
        collected_until=world.second,
    )
