"""Builds what an inherited line needs, by the players' rules but at no cost."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise

from ttdlike.commands.command import Plan, Refusal
from ttdlike.commands.roads import road_rules, roadwork
from ttdlike.commands.roads.links import across
from ttdlike.commands.transit.substations import substation_near
from ttdlike.commands.transit.wiring import wire_tiles
from ttdlike.content.models import Model
from ttdlike.geometry.edges import EDGES, Tile, is_junction, neighbour, opposite
from ttdlike.geometry.slopes import edge_level, road_surface
from ttdlike.sim.simulation import adjust_to_edit
from ttdlike.world.clock import today
from ttdlike.world.spans import Spans
from ttdlike.world.state.tiles import SPAN_ENDS, TOWN, Cover, Premises
from ttdlike.world.world import PLAYER, World

_OPEN_GROUND = Cover.GRASS, Cover.FIELD, Cover.TREES


class Works:
    """Plans are written straight to the map. The world's caches catch up at `finish`."""

    def __init__(self, world: World) -> None:
        self.world = world
        self.lately_edited: set[Tile] = set()
        self.loops = 0
        self.doors = defaultdict[str, list[Tile]](list)  # the streets outside depots, by road type
        self.turning_places: set[Tile] = set()  # dead ends that must stay so
        self._edited: set[Tile] = set()
        self._under_bridges = world.cached(Spans).over

    def attempt(self, draft: Callable[[Plan], object]) -> bool:
        world = self.world
        try:
            draft(plan := Plan(world, PLAYER))
        except Refusal:
            return False
        plan.drop_lapsed_regulations()
        if plan.more_types:
            world.road_types = plan.more_types
            world.drop_caches()
        for tile, state in plan.tiles.items():
            # The streets stay the town's, as the ones that the map gave wire are.
            if state.cover != Cover.DEPOT:
                state = state._replace(road=state.road._replace(owner=TOWN))
            world.tiles.put(tile, state)
        for table, row, values in plan.rows:
            table.set(table.append() if row == len(table) else row, **values)
        self._edited.update(plan.tiles)
        self.lately_edited.update(plan.tiles)
        return True

    def finish(self) -> None:
        adjust_to_edit(self.world, self._edited)

    def across(self, tile: Tile, edge: int) -> Tile:
        if self.world.tiles.cover.item(tile) in SPAN_ENDS:
            return across(Plan(self.world, PLAYER), tile, edge)
        return neighbour(tile, edge)

    def room_beside(self, tile: Tile) -> list[int]:
        """The sides of a street on which a loop or a depot could stand."""
        tiles = self.world.tiles
        pieces, sides = tiles.road_at(tile).pieces, []
        if (
            tiles.cover.item(tile) != Cover.GRASS
            or is_junction(pieces)
            or tile in self.turning_places
        ):
            return []
        for edge in EDGES:
            if not tiles.contains(site := neighbour(tile, edge)) or tiles.road.item(site):
                continue
            cover, land = tiles.cover.item(site), tiles.corners(site)
            is_free = cover in _OPEN_GROUND and site not in self._under_bridges
            is_level = 0 < edge_level(land, opposite(edge)) == max(land)
            if is_free and is_level and road_surface(tiles.corners(tile), pieces | 1 << edge):
                sides.append(edge)
        return sides

    def lay_way(self, tiles: Sequence[Tile], model: Model) -> bool:
        """Open a round to a model: both ways where it must be, and with wire or track."""
        return self.attempt(partial(self._draft_way, tiles, model))

    def add_loop(self, tile: Tile, model: Model) -> Tile | None:
        """A place to turn beside a street. For a tram that must be a depot."""
        on_rails = self.world.road_types.named(model.road_type).is_track
        site = self._add_spur(tile, model, is_depot=on_rails)
        self.loops += bool(site)
        return site

    def add_depot(self, way: Sequence[Tile], model: Model) -> Tile | None:
        """Near the start of a round, clear of junctions and stops. Returns the street's tile."""
        cover, road_at = self.world.tiles.cover, self.world.tiles.road_at

        def is_tight(position: int) -> bool:
            either_side = way[position - 1], way[(position + 1) % len(way)]
            return any(is_junction(road_at(at).pieces) or cover[at] for at in either_side)

        doors = (way[position] for position in sorted(range(len(way)), key=is_tight))
        return next((door for door in doors if self._add_spur(door, model, is_depot=True)), None)

    def add_substation(self, way: Sequence[Tile], near: Tile, amps: int) -> bool:
        found = substation_near(Plan(self.world, PLAYER), way, near, amps)
        return found is not None and self.attempt(found.draft)

    def _add_spur(self, tile: Tile, model: Model, is_depot: bool) -> Tile | None:
        for edge in self.room_beside(tile):
            if self.attempt(partial(self._draft_spur, tile, edge, model, is_depot)):
                self.doors[model.road_type] += [tile] * is_depot
                self.turning_places.add(neighbour(tile, edge))
                return neighbour(tile, edge)
        return None

    def _draft_spur(self, tile: Tile, edge: int, model: Model, is_depot: bool, plan: Plan) -> None:
        world, site = self.world, neighbour(tile, edge)
        roadwork.join(plan, site, opposite(edge), plan.road_type(model.road_type))
        if is_depot:
            plan.change(site, cover=Cover.DEPOT, detail=Premises(False, today(world).year).pack())
            plan.create(world.depots, x=site[0], y=site[1], owner=PLAYER)
        road_rules.finish(plan)

    def _draft_way(self, way: Sequence[Tile], model: Model, plan: Plan) -> None:
        types, tiles = self.world.road_types, self.world.tiles
        on_rails = types.named(model.road_type).is_track
        for tile, onward in pairwise([*way, way[0]]):
            edge = next(edge for edge in EDGES if self.across(tile, edge) == onward)
            plan.change(tile, no_exit=plan.state(tile).no_exit & ~(1 << edge))
            if on_rails:  # Track is never one-way.
                plan.change(onward, no_exit=plan.state(onward).no_exit & ~(1 << opposite(edge)))
        powered = types.powering(model.road_type)
        bare = [tile for tile in dict.fromkeys(way) if tiles.road_at(tile).type not in powered]
        wire_tiles(plan, bare, model.road_type)
