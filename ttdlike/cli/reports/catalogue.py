"""Every report, so that scripts can name them. Add a new one here."""

from typing import TypeAlias

from ttdlike.cli.reports.council import ShowContracts, ShowLeague
from ttdlike.cli.reports.finances import ShowFinances
from ttdlike.cli.reports.game import ShowLocate, ShowSummary, ShowTile, ShowTowns
from ttdlike.cli.reports.scenario import ShowScenario
from ttdlike.cli.reports.traffic import ShowTraffic
from ttdlike.cli.reports.transit import (
    ShowDepots,
    ShowLine,
    ShowLines,
    ShowStops,
    ShowSubstations,
    ShowVehicles,
)
from ttdlike.cli.reports.travel import ShowJourney, ShowTrips

AnyReport: TypeAlias = (
    ShowContracts
    | ShowDepots
    | ShowFinances
    | ShowJourney
    | ShowLeague
    | ShowLine
    | ShowLines
    | ShowLocate
    | ShowScenario
    | ShowStops
    | ShowSubstations
    | ShowSummary
    | ShowTile
    | ShowTowns
    | ShowTraffic
    | ShowTrips
    | ShowVehicles
)
