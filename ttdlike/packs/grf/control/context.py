"""What a running file can find out about the loading as a whole."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum

from ttdlike.content.road_types import RoadType
from ttdlike.packs.grf.binary.actions import Feature
from ttdlike.packs.grf.environment import environment
from ttdlike.packs.grf.pack import Pack
from ttdlike.packs.grf.roads.stock import STOCK
from ttdlike.packs.grf.settings import PARAMETER_COUNT
from ttdlike.packs.grf.sprites.originals import FIRST_FREE_SPRITE

_STAGE = 0x84
_UNKNOWN = 0xFFFFFFFF


class Stage(IntEnum):
    """The passes, by the value that variable 84 has in each."""

    INIT = 0x0000
    RESERVE = 0x0101
    ACTIVATE = 0x0201


@dataclass
class Context:
    packs: Sequence[Pack]
    road_types: Mapping[str, RoadType]  # those that were there before any of the files
    stage: Stage = Stage.INIT
    next_free_sprite: int = FIRST_FREE_SPRITE

    def value(self, pack: Pack, number: int) -> int:
        """The value of a parameter or, for numbers from 0x80 up, of a variable."""
        if number < PARAMETER_COUNT:
            return pack.parameters[number]
        if number == _STAGE:
            return self.stage
        variable = number - PARAMETER_COUNT
        found = environment(pack)(variable, 0) if variable < 0x40 else None
        return _UNKNOWN if found is None else found

    def find(self, grfid: int, mask: int = 0xFFFFFFFF) -> Pack | None:
        for pack in self.packs:
            if int.from_bytes(pack.identity.grfid, "little") & mask == grfid & mask:
                return pack
        return None

    def has_type(self, label: str, feature: Feature) -> bool:
        """Whether a type has this label or alternate label. A SORTD type counts as both kinds."""
        if label in STOCK:
            return STOCK[label].bare_track == (feature == Feature.TRAM_TYPES)
        for road in self.road_types.values():
            fits = not road.from_openttd or road.bare_track == (feature == Feature.TRAM_TYPES)
            if fits and label in (road.label, *road.alternate_labels):
                return True
        declared = (pack.types for pack in self.packs if pack.enabled)
        return any(types.answers_to(label) in (feature, Feature.SORTD) for types in declared)
