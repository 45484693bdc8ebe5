"""Loads GRF files together: their road types, vehicles, stops and pictures."""

from collections.abc import Iterable, Sequence
from operator import methodcaller
from typing import NamedTuple

from ttdlike.content.road_types import RoadType, RoadTypes
from ttdlike.language import tr
from ttdlike.packs.grf.badges import Badges, labelled
from ttdlike.packs.grf.binary.actions import Feature
from ttdlike.packs.grf.binary.sources import GrfSource
from ttdlike.packs.grf.control.context import Context
from ttdlike.packs.grf.pack import Pack
from ttdlike.packs.grf.passes import run_passes
from ttdlike.packs.grf.reports import GrfReport
from ttdlike.packs.grf.roads.catenary import with_catenary_judged
from ttdlike.packs.grf.roads.editing import edited_types
from ttdlike.packs.grf.roads.fitting import fitted
from ttdlike.packs.grf.roads.offers import road_offers
from ttdlike.packs.grf.roads.replacements import claim_tramway, replaced_roads
from ttdlike.packs.grf.stops.designs import stops_of
from ttdlike.packs.grf.stops.replacements import replaced_stops
from ttdlike.packs.grf.vehicles.models import vehicles_of


class Loaded(NamedTuple):
    road_types: list[RoadType]
    reports: list[GrfReport]  # one for each source


def load_grfs(
    sources: Sequence[GrfSource], road_types: Iterable[RoadType] = (), left_hand: bool = False
) -> Loaded:
    """Raises GameError for a file that is corrupt.

    The road types are those given, as the files edit them, followed by those that they add.
    """
    base = {road.label: road for road in road_types}
    packs = [Pack(source, left_hand) for source in sources]
    run_passes(Context(packs, base))
    enabled = [pack for pack in packs if pack.enabled]
    for pack in enabled:
        claim_tramway(pack)
    types = edited_types(base, enabled)
    declared = RoadTypes(types.values())
    badges = _shared_badges(enabled)
    reports = [_report(pack, enabled, declared, badges) for pack in packs]
    models = (vehicle.model for report in reports for vehicle in report.vehicles)
    served = {model.road_type for model in models if model.kind == "trolleybus"}
    offers = (offer for report in reports for offer in report.offers)
    types = with_catenary_judged(types, offers, served)
    unrated = {label for label, road in types.items() if road.from_openttd and label not in base}
    return Loaded(list(fitted(types, unrated).values()), reports)


def _shared_badges(packs: Iterable[Pack]) -> Badges:
    badges = Badges()
    for pack in packs:
        for number, label in pack.badges.labels.items():
            name = methodcaller("name", Feature.BADGES, number)
            badges.names[label] = pack.texts.word(name)
            if number in pack.badges.passed_on:
                badges.passed_on.add(label)
        badges.translations |= pack.texts.translations
        for road, numbers in pack.types.badges.items():
            badges.of_roads[road] = labelled(numbers, pack.label_lists.badges)
    return badges


def _report(pack: Pack, enabled: Sequence[Pack], types: RoadTypes, badges: Badges) -> GrfReport:
    vehicles, stops, offers = [], [], []
    if pack.enabled:
        vehicles, stops = vehicles_of(pack, types, badges), list(stops_of(pack))
        offers = [*replaced_roads(pack, enabled), *replaced_stops(pack), *road_offers(pack)]
        offers += [stop.offer for stop in stops]
        if pack.originals.has_leftovers:
            pack.unused.add(tr("replacements for some of OpenTTD's own pictures"))
    if pack.unused and pack.enabled:
        pack.warn(tr("not used: {things}", things=", ".join(sorted(pack.unused))))
    return GrfReport(
        pack.file.name,
        pack.grfid,
        pack.identity.name,
        pack.identity.description,
        pack.enabled,
        tuple(pack.warnings),
        tuple(setting.shown for setting in pack.identity.settings),
        tuple(pack.types.claims) if pack.enabled else (),
        vehicles,
        [stop.shelter for stop in stops],
        offers + [offer for vehicle in vehicles for offer in vehicle.offers],
        pack.texts.translations,
    )
