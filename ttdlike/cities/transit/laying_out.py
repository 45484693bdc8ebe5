"""Gives routes their ways on the map, with all that they need to run: the building work."""

from collections import Counter
from itertools import pairwise
from typing import NamedTuple

from ttdlike.cities.transit.choosing import Candidate
from ttdlike.cities.transit.fleets import Loading
from ttdlike.cities.transit.matching import Matcher
from ttdlike.cities.transit.routes import RealStop
from ttdlike.cities.transit.stops import StopSites
from ttdlike.cities.transit.works import Works
from ttdlike.commands.transit.substations import amps_for
from ttdlike.content.models import Kind
from ttdlike.geometry.edges import Tile, tiles_apart
from ttdlike.language import tr
from ttdlike.sim.roads.physics import draws_current
from ttdlike.world.availability import models_on_sale, usual_model
from ttdlike.world.clock import today
from ttdlike.world.state.tiles import Cover
from ttdlike.world.world import World

_SECONDS_A_TILE, _SECONDS_A_CALL = 2, 11  # for a first guess at a lap
_LINES_TO_A_DEPOT = 6
_FEEDING_TILES = 16  # how far a substation keeps the voltage up
_VEHICLES_FED = 6


class Layout(NamedTuple):
    candidate: Candidate
    model: int
    way: list[Tile]
    calls: list[tuple[RealStop, int]]  # each real stop, in order, with the game's


class LeftOut(Exception):
    """Its text says why."""


class Surveyor:
    def __init__(self, world: World, kinds: set[Kind]) -> None:
        self._world, self.works, self._loading = world, Works(world), Loading()
        self._sites = StopSites(self.works)
        self._models = {
            kind: model for kind in sorted(kinds) if (model := _model(world, kind)) >= 0
        }
        self.matchers = {
            kind: Matcher(self.works, world.models[model]) for kind, model in self._models.items()
        }

    def lay_out(self, candidate: Candidate) -> Layout:
        try:
            return self._lay_out(candidate)
        finally:
            for matcher in self.matchers.values():
                matcher.forget(self.works.lately_edited)
            self.works.lately_edited.clear()

    def add_depots(self, layouts: list[Layout]) -> None:
        """A line shares a depot on its own way, unless too many others do."""
        world, users = self._world, Counter[Tile]()
        for layout in layouts:
            doors = [
                door
                for door in self.works.doors[world.models[layout.model].road_type]
                if door in layout.way
            ]
            door = min(doors, key=users.__getitem__, default=None)
            if not door or users[door] >= _LINES_TO_A_DEPOT:
                door = self.works.add_depot(layout.way, world.models[layout.model]) or door
            if door:
                users[door] += 1

    def add_substations(self, layouts: list[Layout]) -> None:
        world = self._world
        for layout in layouts:
            model = world.models[layout.model]
            if not draws_current(world.road_types, model) or model.battery_kwh:
                continue
            way, amps = set(layout.way), amps_for(world, model, _VEHICLES_FED)
            sites = map(world.substations.tile, range(1, len(world.substations)))
            feeds = [at for at in sites if any(tiles_apart(at, tile) == 1 for tile in way)]
            for position, tile in enumerate(layout.way):
                if all(tiles_apart(tile, feed) > _FEEDING_TILES for feed in feeds):
                    # Further on, where it feeds as far back as here.
                    feeds.append(layout.way[(position + _FEEDING_TILES // 2) % len(layout.way)])
                    self.works.add_substation(layout.way, feeds[-1], amps)

    def _lay_out(self, candidate: Candidate) -> Layout:
        model, guide = self._world.models[self._models[candidate.kind]], candidate.guide
        if not (found := self.matchers[candidate.kind].round_along(guide)):
            raise LeftOut(tr("the streets give no way round"))
        real = [(p.stop, at) for p, at in zip(guide, found.reached, strict=True) if p.stop]
        lap = _SECONDS_A_TILE * len(found.tiles) + _SECONDS_A_CALL * len(real)
        if not self._loading.take(self._loading.numbered(pairwise(found.tiles)), lap):
            raise LeftOut(tr("busier lines fill their streets"))
        if not self.works.lay_way(found.tiles, model):
            raise LeftOut(tr("their streets cannot take wire or track"))
        way = self._with_loops(found.tiles, self._models[candidate.kind])
        calls = [
            (stop, ours)
            for stop, at in real
            if (ours := self._sites.stop_for(stop, found.tiles, at))
        ]
        if len({ours for _, ours in calls}) < 2:
            raise LeftOut(tr("there is no room for their stops"))
        return Layout(candidate, self._models[candidate.kind], way, calls)

    def _with_loops(self, tiles: list[Tile], index: int) -> list[Tile]:
        world, way, loops = self._world, [], dict[Tile, Tile]()
        on_rails = world.road_types.named(world.models[index].road_type).is_track
        for before, tile, after in zip(tiles[-1:] + tiles, tiles, tiles[1:] + tiles, strict=False):
            way.append(tile)
            if before != after or world.tiles.cover[tile] == Cover.DEPOT:
                continue
            if world.tiles.road_at(tile).pieces.bit_count() == 1 and not on_rails:
                self.works.turning_places.add(tile)
            elif loop := loops.get(tile) or self.works.add_loop(tile, world.models[index]):
                loops[tile] = loop
                way += [loop, tile]
            else:
                raise LeftOut(tr("there is no room to turn"))
        return way


def _model(world: World, kind: Kind) -> int:
    """The usual one of its day, even in a sandbox; -1 if there is none."""
    on_sale = models_on_sale(world, kind)
    of_its_day = [index for index in on_sale if world.models[index].year <= today(world).year]
    return usual_model(world, of_its_day or on_sale[:1]) if on_sale else -1
