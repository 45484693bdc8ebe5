"""Every command, so that scripts can name them. Add a new one here."""

from typing import TypeAlias

from ttdlike.commands.build_road import BuildRoad
from ttdlike.commands.build_stop import BuildStop
from ttdlike.commands.convert_road import ConvertRoad
from ttdlike.commands.demolish import Demolish
from ttdlike.commands.districts import PaintDistrict, SetCycling, SetDistrict
from ttdlike.commands.lines import (
    CloseLine,
    CreateLine,
    ReplaceVehicles,
    SetAutoreplace,
    SetStops,
    SetVehicles,
)
from ttdlike.commands.off_road import BuildDepot, BuildStation
from ttdlike.commands.power import BuildSubstation, SetRules
from ttdlike.commands.remove_road import RemoveRoad
from ttdlike.commands.set_chances import SetChances
from ttdlike.commands.set_loan import SetLoan
from ttdlike.commands.shape_land import LevelLand, LowerLand, RaiseLand
from ttdlike.commands.spans import BuildBridge, BuildTunnel
from ttdlike.commands.wiring import ElectrifyLine, WireLine

AnyCommand: TypeAlias = (
    BuildBridge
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
    | ReplaceVehicles
    | SetAutoreplace
    | SetChances
    | SetCycling
    | SetDistrict
    | SetLoan
    | SetRules
    | SetStops
    | SetVehicles
    | WireLine
)
