"""What a step's building cost, and how much of that undo still refunds."""

from collections.abc import Set

from ttdlike.commands.command import Plan
from ttdlike.geometry.edges import Tile
from ttdlike.world.state.tiles import Cover, TileState
from ttdlike.world.world import World


class Construction:
    """The price is shared out among the tiles, and a tile's share is lost once it is used.

    A stop, depot or substation takes the whole price, so that traffic past its door costs nothing.
    """

    def __init__(self, plan: Plan, price: int) -> None:
        """Create this record before the plan is applied."""
        world, self.price = plan.world, price
        built = [
            (edit.values["x"], edit.values["y"])
            for edit in plan.rows
            if edit.table in (world.stops, world.depots, world.substations)
            and edit.row >= len(edit.table)
        ]
        self._premises = {tile: plan.tiles[tile].cover for tile in built}
        self._unused = dict.fromkeys(built, 1) or {
            tile: _shares(state) for tile, state in plan.tiles.items() if _gains(plan, tile)
        }
        self._shares = sum(self._unused.values())

    @property
    def refund(self) -> int:
        unused = sum(self._unused.values())
        return self.price * unused // self._shares if self._shares else self.price

    def note_use(self, world: World, driven: Set[Tile], called_at: Set[Tile]) -> None:
        supplying = set(map(world.substations.tile, world.usage.substations))
        by_cover = {Cover.STOP: called_at, Cover.SUBSTATION: supplying}
        for tile in list(self._unused):
            if tile in by_cover.get(self._premises.get(tile, Cover.GRASS), driven):
                del self._unused[tile]


def _gains(plan: Plan, tile: Tile) -> bool:
    """Whether the plan lays or regulates road here, or clears or shapes the land for a road."""
    old, new = plan.world.tiles.get(tile), plan.tiles[tile]
    if not new.road.pieces:
        return new != old or bool(plan.heights)
    if new.road == old.road:
        return new.regulation != old.regulation
    return bool(new.road.pieces & ~old.road.pieces) or new.road.type != old.road.type


def _shares(state: TileState) -> int:
    """Each tile's shares of the price.

    A tile has two, and the ends of a bridge or tunnel also hold the shares of the tiles between
    them.
    """
    return state.span_end.distance + 1 if state.span_end else 2
