"""The step of an import that gives the player the real network."""

from ttdlike.cities.progress import Progress, part_of
from ttdlike.cities.site import Site
from ttdlike.cities.transit import fleets
from ttdlike.cities.transit.choosing import ELSEWHERE, candidates_among
from ttdlike.cities.transit.gtfs.reader import read_timetable
from ttdlike.cities.transit.laying_out import Layout, LeftOut, Surveyor
from ttdlike.cities.transit.relations import mapped_routes
from ttdlike.cities.transit.routes import Route, in_natural_order
from ttdlike.cities.transit.waypoints import route_points
from ttdlike.language import tr, tr_as, translatable
from ttdlike.sim.lines.circuits import Circuit, find_circuit
from ttdlike.sim.lines.itinerary import Itinerary
from ttdlike.sim.roads.routing import router_for
from ttdlike.world.caches import Edit
from ttdlike.world.state.table import pack_text
from ttdlike.world.state.transport import stop_row
from ttdlike.world.world import PLAYER, World

_FOR_WEEKDAY = (
    translatable("The lines are the timetable's for Monday, {date}."),
    translatable("The lines are the timetable's for Tuesday, {date}."),
    translatable("The lines are the timetable's for Wednesday, {date}."),
    translatable("The lines are the timetable's for Thursday, {date}."),
    translatable("The lines are the timetable's for Friday, {date}."),
)


def inherit_network(site: Site, progress: Progress) -> None:
    if not site.order.lines or not (routes := _real_routes(site, part_of(progress, 0, 0.3))):
        return
    layouts = _lay_out(site, routes, part_of(progress, 0.3, 0.7))
    layouts.sort(key=lambda layout: in_natural_order(layout.candidate.name))
    lines = {}
    for number, layout in enumerate(layouts):
        progress(0.7 + 0.3 * number / len(layouts), tr("Opening lines"))
        if line := _open(site.world, layout):
            lines[line], out = layout, layout.candidate.routes[0].runs[0].stops
            site.real_calls[line] = sorted(
                (call for call in layout.calls if call[0] in out), key=lambda c: out.index(c[0])
            )
            site.summary.count(f"{layout.candidate.kind}_lines", 1)
        else:
            site.summary.leave_out(
                tr_as("transit", "routes"),
                len(layout.candidate.routes),
                tr("no depot reaches them"),
            )
    if joined := sum(len(layout.candidate.routes) - 1 for layout in lines.values()):
        site.summary.notes.append(
            tr("Routes that share a line, having the same stops here: {joined}.", joined=joined)
        )
    _add_vehicles(site, lines)


def _real_routes(site: Site, progress: Progress) -> list[Route]:
    summary = site.summary
    if not site.order.gtfs:
        routes = mapped_routes(site.extract)
        source = tr(
            "The lines are the map's own routes, with usual frequencies where it gives none."
        )
        summary.notes.append(
            source if routes else tr("The map has no routes, so there are no lines.")
        )
        return routes
    found = read_timetable(site.order.gtfs, site.extract.frame, progress)
    summary.notes.append(tr(_FOR_WEEKDAY[found.day.weekday()], date=found.day))
    summary.leave_out(tr_as("transit", "routes"), found.elsewhere, tr(ELSEWHERE))
    summary.leave_out(
        tr_as("transit", "routes"), found.of_other_kinds, tr("they are coaches, trains or ferries")
    )
    summary.leave_out(
        tr_as("transit", "routes"), found.not_that_day, tr("they do not run on that day")
    )
    return found.routes


def _lay_out(site: Site, routes: list[Route], progress: Progress) -> list[Layout]:
    world, summary, layouts = site.world, site.summary, []
    surveyor = Surveyor(world, {route.kind for route in routes})
    streets = {kind: matcher.near_a_street for kind, matcher in surveyor.matchers.items()}
    candidates = candidates_among(routes, streets, summary)
    for number, candidate in enumerate(candidates):
        progress(number / len(candidates), tr("Fitting routes to the streets"))
        try:
            layouts.append(surveyor.lay_out(candidate))
        except LeftOut as reason:
            summary.leave_out(tr_as("transit", "routes"), len(candidate.routes), str(reason))
    surveyor.add_depots(layouts)
    surveyor.add_substations(layouts)
    surveyor.works.finish()
    for name in ("stops", "depots", "substations"):
        summary.count(name, len(world.parts()[name]) - 1)
    summary.count("turning_loops", surveyor.works.loops)
    return layouts


def _open(world: World, layout: Layout) -> int:
    """The new line, or 0 if it could not run."""
    model, stops = world.models[layout.model], {world.stops.tile(s): s for _, s in layout.calls}
    points = route_points(world, layout.way, stops, model)
    itinerary = Itinerary(world, PLAYER, points, model, router_for(world, model))
    if not itinerary.depots or not isinstance(find_circuit(world, itinerary), Circuit):
        return 0
    colour = layout.candidate.routes[0].colour
    return world.lines.append(
        name=pack_text(layout.candidate.name),
        colour=0 if colour is None else 1 + colour,
        owner=PLAYER,
        model=layout.model,
        stops=stop_row(points),
        service=fleets.service_levels(layout.candidate.frequency),
        even_spacing=True,
        autoreplace=True,
    )


def _add_vehicles(site: Site, lines: dict[int, Layout]) -> None:
    world = site.world
    world.drop_caches(Edit.LINES)
    wanted = fleets.fleets_wanted(world, {n: each.candidate.frequency for n, each in lines.items()})
    given = fleets.fleets_that_fit(world, wanted)
    for line, count in given.items():
        world.vehicles.append(count, line=line, model=lines[line].model)
    world.drop_caches(Edit.LINES)
    fleets.put_into_service(world, list(lines))
    site.summary.count("vehicles", sum(given.values()))
    spared = sum(wanted.values()) - sum(given.values())
    site.summary.leave_out(
        tr_as("transit", "vehicles"), spared, tr("the streets could not carry the real frequency")
    )
