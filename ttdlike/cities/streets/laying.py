"""Lays the streets of an extract, from start to finish."""

from ttdlike.cities.progress import Progress
from ttdlike.cities.site import Site
from ttdlike.cities.streets import paving, tidying
from ttdlike.cities.streets.blocks import blocks_of
from ttdlike.cities.streets.fitting import Fitter
from ttdlike.cities.streets.grading import graded
from ttdlike.cities.streets.lattice import Lattice
from ttdlike.cities.streets.links import links_of, without_small_roundabouts
from ttdlike.cities.streets.restrictions import restrict
from ttdlike.cities.streets.signals import signalled
from ttdlike.cities.streets.spans import Crossing, choose_spans
from ttdlike.cities.streets.street import streets_of
from ttdlike.cities.streets.strokes import strokes_of
from ttdlike.content.road_types import WIRED_ROAD
from ttdlike.errors import GameError
from ttdlike.language import tr, tr_as, translatable
from ttdlike.world.state.regulations import Access, accesses_of
from ttdlike.world.state.tiles import TYPE_SHIFT, Cover

_DOING = translatable("Laying streets")
_SPANS = {Cover.BRIDGE: translatable("bridges"), Cover.TUNNEL: translatable("tunnels")}


def lay_streets(site: Site, progress: Progress) -> None:
    world, summary = site.world, site.summary
    lattice = Lattice(world.tiles.height)
    fitter = _fit(site, lattice, progress)

    tidying.untie_knots(lattice)
    tidying.trim_stubs(lattice)
    links, removed = tidying.join_up(lattice)
    if not lattice.nodes():
        frame = site.extract.frame
        raise GameError(
            tr(
                "{path}: it has no streets around {lat},{lon}",
                path=site.order.osm,
                lat=frame.lat,
                lon=frame.lon,
            )
        )
    crossings = choose_spans(lattice, world.tiles.height)
    progress(0.8, tr(_DOING))
    blocks = blocks_of(lattice)
    two_way, opened = restrict(lattice, blocks)
    signals, crowded = signalled(site.extract, lattice, fitter)
    progress(0.9, tr(_DOING))

    world.tiles.height[:] = graded(world.tiles.height, lattice, crossings)
    paving.pave(world, lattice, blocks, signals)
    paving.build_spans(world, crossings)
    paving.name_streets(world, lattice, blocks)
    _note_way_tiles(site, lattice, fitter)

    _count_roads(site)
    _count_spans(site, lattice, fitter, crossings)
    summary.count("signals", len(signals))
    summary.count("roads_added_to_join_streets_up", links)
    summary.leave_out(
        tr("road tiles"), 2 * removed, tr("nothing on the map joins them to the rest")
    )
    summary.leave_out(tr("one-way blocks"), two_way, tr("two-way instead, with no short way round"))
    summary.leave_out(
        tr("transit-only blocks"), opened, tr("open to cars, with no short way round")
    )
    summary.leave_out(
        tr_as("at junctions", "signals"), crowded, tr("too close to the next for a queue")
    )


def _fit(site: Site, lattice: Lattice, progress: Progress) -> Fitter:
    links = links_of(streets_of(site.extract), 0.5, lattice.side - 1.5)
    links, roundabouts = without_small_roundabouts(links)
    site.summary.leave_out(tr("small roundabouts"), roundabouts, tr("each is one junction instead"))
    fitter, strokes, passed_over = Fitter(lattice, links), strokes_of(links), 0
    for number, stroke in enumerate(strokes):
        progress(0.75 * (number / len(strokes)) ** 0.5, tr(_DOING))
        if fitter.is_needed(stroke):
            fitter.lay(stroke)
        else:
            passed_over += 1
    site.summary.leave_out(
        tr("service roads and precincts"), passed_over, tr("a street is near enough")
    )
    return fitter


def _note_way_tiles(site: Site, lattice: Lattice, fitter: Fitter) -> None:
    for link, path in sorted(fitter.paths, key=lambda each: each[0].order):
        path = path[::-1] if link.backwards else path
        steps = [
            (n, edge) for n, edge in lattice.steps_along(path) if lattice.pieces[n] >> edge & 1
        ]
        tiles = [tile for step in steps for tile in paving.tiles_of(lattice, step)]
        if not steps and lattice.pieces[path[0]] and path[0] not in lattice.spans:
            tiles = [lattice.tile(path[0])]
        for tile in tiles:
            if (known := site.way_tiles.setdefault(link.street.way, []))[-1:] != [tile]:
                known.append(tile)


def _count_roads(site: Site) -> None:
    tiles, types, summary = site.world.tiles, site.world.road_types, site.summary
    laid = (tiles.road[tiles.road != 0] >> TYPE_SHIFT).tolist()
    wired, accesses = types.powering(WIRED_ROAD), accesses_of(tiles.regulation)
    summary.count("road_tiles", len(laid))
    summary.count("named_streets", len(site.world.streets) - 1)
    summary.count("avenue_tiles", sum(types[each].lanes > 1 for each in laid))
    summary.count("tram_track_tiles", sum(types[each].is_track for each in laid))
    summary.count("trolley_wire_tiles", sum(each in wired for each in laid))
    summary.count("one_way_tiles", int((tiles.no_exit != 0).sum()))
    summary.count("bus_lane_tiles", int((accesses == Access.BUS_LANE.value).sum()))
    summary.count("transit_only_tiles", int((accesses == Access.TRANSIT_ONLY.value).sum()))


def _count_spans(site: Site, lattice: Lattice, fitter: Fitter, crossings: list[Crossing]) -> None:
    for cover, what in _SPANS.items():
        real = [(link.street.way, path) for link, path in fitter.paths if link.street.span == cover]
        built = {way for way, path in real if not lattice.spans.keys().isdisjoint(path)}
        site.summary.count(what, sum(crossing.cover == cover for crossing in crossings))
        why = tr("on the ground instead: too short, or they bend or branch")
        site.summary.leave_out(tr(what), len({way for way, _ in real} - built), why)
