"""Every command, so that scripts can name them. Add a new one here."""

from typing import TypeAlias

from ttdlike.commands.company.accept_contract import AcceptContract
from ttdlike.commands.company.rename import Rename
from ttdlike.commands.company.set_chances import SetChances
from ttdlike.commands.company.set_fares import SetFares
from ttdlike.commands.company.set_loan import SetLoan
from ttdlike.commands.company.set_rules import SetRules
from ttdlike.commands.land.demolish import Demolish
from ttdlike.commands.land.districts import PaintDistrict, SetCycling, SetDistrict
from ttdlike.commands.land.shape_land import LevelLand, LowerLand, RaiseLand
from ttdlike.commands.roads.add_traffic import AddTraffic
from ttdlike.commands.roads.bridges_and_tunnels import BuildBridge, BuildTunnel
from ttdlike.commands.roads.build_road import BuildRoad
from ttdlike.commands.roads.convert_road import ConvertRoad
from ttdlike.commands.roads.remove_road import RemoveRoad
from ttdlike.commands.roads.set_access import SetAccess
from ttdlike.commands.roads.set_junction import SetJunction
from ttdlike.commands.transit.build_stop import BuildStop
from ttdlike.commands.transit.depots_and_stations import BuildDepot, BuildStation
from ttdlike.commands.transit.lines import (
    CloseLine,
    CreateLine,
    ReplaceVehicles,
    SetAutoreplace,
    SetStops,
    SetVehicles,
)
from ttdlike.commands.transit.set_line import SetLine
from ttdlike.commands.transit.shelters import SetShelter
from ttdlike.commands.transit.substations import BuildSubstation
from ttdlike.commands.transit.wiring import ElectrifyLine, ReplaceTrams, RerouteLine, WireLine

AnyCommand: TypeAlias = (
    AcceptContract
    | AddTraffic
    | BuildBridge
    | BuildDepot
    | BuildRoad
    | BuildStation
    | BuildStop
    | BuildSubstation
    | BuildTunnel
    | CloseLine
    | ConvertRoad
    | CreateLine
    | Demolish
    | ElectrifyLine
    | LevelLand
    | LowerLand
    | PaintDistrict
    | RaiseLand
    | RemoveRoad
    | Rename
    | ReplaceTrams
    | ReplaceVehicles
    | SetAccess
    | SetAutoreplace
    | SetChances
    | SetCycling
    | SetDistrict
    | SetFares
    | SetJunction
    | SetLine
    | SetLoan
    | SetRules
    | SetShelter
    | SetStops
    | SetVehicles
    | WireLine
    | RerouteLine
)
