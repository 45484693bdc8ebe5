"""Loads GRF files together: their road types, vehicles and pictures."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ttdlike.content.road_types import RoadType, RoadTypes
from ttdlike.packs.grf.binary.sources import GrfSource
from ttdlike.packs.grf.control.context import Context
from ttdlike.packs.grf.pack import Pack
from ttdlike.packs.grf.passes import run_passes
from ttdlike.packs.grf.reports import GrfReport
from ttdlike.packs.grf.roads.catenary import with_catenary_judged
from ttdlike.packs.grf.roads.editing import edited_types
from ttdlike.packs.grf.roads.fitting import fitted
from ttdlike.packs.grf.roads.offers import road_offers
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
    types = edited_types(base, enabled)
    declared = RoadTypes(types.values())
    reports = [_report(pack, declared) for pack in packs]
    models = (vehicle.model for report in reports for vehicle in report.vehicles)
    served = {model.road_type for model in models if model.kind == "trolleybus"}
    offers = (offer for report in reports for offer in report.offers)
    types = with_catenary_judged(types, offers, served)
    unrated = {label for label, road in types.items() if road.from_openttd and label not in base}
    return Loaded(list(fitted(types, unrated).values()), reports)


def _report(pack: Pack, types: RoadTypes) -> GrfReport:
    vehicles = list(vehicles_of(pack, types)) if pack.enabled else []
    offers = list(road_offers(pack)) if pack.enabled else []
    if pack.unused and pack.enabled:
        pack.warn(f"not used: {', '.join(sorted(pack.unused))}")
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
        offers + [offer for vehicle in vehicles for offer in vehicle.offers],
    )
