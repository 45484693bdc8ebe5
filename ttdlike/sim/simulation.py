"""The two ways in: time passes, or the player has edited something."""

from collections.abc import Callable, Collection

import numpy as np

from ttdlike.geometry.edges import Tile
from ttdlike.sim import driving
from ttdlike.sim.citizens import cycling, departures, households, motoring, passengers
from ttdlike.sim.economy import calendar, contracts, finances, goals, inspection, performance
from ttdlike.sim.electric import poles, supply
from ttdlike.sim.journeys.catchments import StopWalks
from ttdlike.sim.lines import timetable
from ttdlike.sim.roads.physics import Specs
from ttdlike.sim.roads.routing import forget_routes
from ttdlike.sim.roads.segments import copy_nodes_of, segments_on
from ttdlike.sim.traffic import cars, counts, flows, paths, trains
from ttdlike.sim.transit import depots, duty, headways, stops
from ttdlike.world.caches import Edit
from ttdlike.world.clock import MONTH_SECONDS, STEP_MILLIS, day_of
from ttdlike.world.events import TowReason
from ttdlike.world.state.people import Setback
from ttdlike.world.state.tiles import Cover
from ttdlike.world.state.transport import REAR
from ttdlike.world.world import World

_BEAT_MILLIS = 100


def simulate(world: World, millis: int) -> None:
    """Let time pass. How it is divided between calls makes no difference."""
    end = world.millis + millis
    while (beat := (world.millis // _BEAT_MILLIS + 1) * _BEAT_MILLIS) <= end:
        world.millis = beat
        # This comes first, or it would clear what the new month had already earned or counted.
        if beat % (1000 * MONTH_SECONDS) == 0:
            _begin_month(world)
        if beat % (1000 * timetable.PUBLISH_SECONDS) == 0:
            timetable.publish(world)
            duty.match_service_levels(world)
        if beat % STEP_MILLIS == 0:
            trains.run(world)
            driving.drive(world)
        for chore in _CHORES.get(beat % 1000, ()):
            chore(world)
    world.millis = end


def _begin_month(world: World) -> None:
    if world.second % day_of(world).seconds == 0:
        world.citizens.commute[:] = 0
    calendar.begin_month(world)
    scrapped = inspection.inspect(world)
    if finances.foreclose(world) or scrapped:
        adjust_to_edit(world, (), edit=Edit.LINES)


def _begin_second(world: World) -> None:
    poles.put_back_sprung(world)
    if world.setup.power:
        supply.energise(world)
    if world.second % performance.SAMPLE_SECONDS == 0:
        performance.sample_vehicles(world)
        contracts.time_vehicles_in_jams(world)
    if len(world.flows) > 1:
        flows.send_cars(world)
    goals.judge(world)


def _move_citizens(world: World) -> None:
    if world.population:
        motoring.lose_patience(world)
        departures.move_citizens_on(world)
        passengers.have_second_thoughts(world)


def _run_the_lines(world: World) -> None:
    depots.send_out(world)
    headways.release_those_in_the_way(world)
    world.usage.note(world.vehicles, world.lines, world.substations)


def _publish_delays(world: World) -> None:
    if world.second % counts.BULLETIN_SECONDS == 0:
        counts.publish(world)


# By the millisecond of each second. They are spread out so that no frame has to do them all.
_CHORES: dict[int, tuple[Callable[[World], None], ...]] = {
    0: (_begin_second,),
    100: (_move_citizens,),
    200: (stops.board_latecomers, driving.open_doors),
    300: (departures.route_drivers,),
    400: (departures.route_cyclists, cars.lay_paths),
    600: (departures.plan_rides,),  # after the others, since whoever finds no route joins these
    700: (driving.open_doors, cycling.look_ahead, _publish_delays),
    800: (_run_the_lines,),
    900: (cars.lay_paths,),  # as at 400, so that the step itself finds few left to lay
}


def adjust_to_edit(
    world: World,
    edited: Collection[Tile],
    lines: Collection[int] = (),
    edit: Edit = Edit.ROADS,
    routes_stand: bool = False,
) -> None:
    """Bring vehicles and citizens into line with changed tiles, stops and lines.

    `routes_stand` spares lines a new search, where the edit changed no way across any tile.
    """
    # This comes first, since passengers whom the edit strands look at the buildings.
    unbuilt = [world.place_of(tile) for tile in edited if world.tiles.cover[tile] != Cover.BUILDING]
    razed = np.isin(world.buildings.place, unbuilt) & (world.buildings.town != 0)
    world.buildings.town[razed] = 0
    world.drop_caches(edit)
    world.cached(StopWalks).forget(edited)
    if Edit.JUNCTIONS <= edit < Edit.ROADS:
        copy_nodes_of(world, segments_on(world, edited))
    if edit >= Edit.LINES:
        nearby = paths.tiles_near(world, edited if edit >= Edit.ROADS else ())
        forget_routes(world, () if routes_stand else nearby)
        _adjust_traffic(world, nearby, lines)
    if razed.any():
        world.drop_caches(Edit.SCENERY)
        households.rehouse(world)


def _adjust_traffic(world: World, nearby: Collection[Tile], lines: Collection[int]) -> None:
    vehicles = world.vehicles
    free = vehicles.free_rows()
    for sold in free[vehicles.path[free, REAR] != 0].tolist():
        depots.park(world, sold)
    stranded = []
    for vehicle in paths.mend(world, nearby):
        if not vehicles.line[vehicle]:
            stranded.append(vehicle)
        else:
            depots.tow(world, vehicle, TowReason.ROAD_CHANGED)
    motoring.leave(world, np.array(stranded, int), Setback.NO_PATH)
    motoring.start_again(world, segments_on(world, nearby))
    for line in lines:
        paths.replan(world, line)
    ids = vehicles.in_service()
    poles.lower_where_wire_ends(world, ids[world.cached(Specs).battery_wh[vehicles.model[ids]] > 0])
    if not world.setup.power:
        vehicles.set(ids, amps=0, sag=0)
    passengers.check_plans(world)
