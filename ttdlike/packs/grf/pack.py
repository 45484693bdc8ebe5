"""All that is known of one file, from pass to pass."""

from collections import defaultdict
from enum import Enum, auto
from typing import Any

from ttdlike.language import tr
from ttdlike.packs.grf.badges import BadgeDefinitions
from ttdlike.packs.grf.binary.actions import Action, read_actions
from ttdlike.packs.grf.binary.container import read_grf
from ttdlike.packs.grf.binary.phrasebook import Phrasebook
from ttdlike.packs.grf.binary.sources import GrfSource
from ttdlike.packs.grf.effort import Effort
from ttdlike.packs.grf.identity import read_identity
from ttdlike.packs.grf.label_lists import LabelLists
from ttdlike.packs.grf.roads.declarations import Declarations
from ttdlike.packs.grf.settings import Parameters
from ttdlike.packs.grf.sprites.groups import Groups
from ttdlike.packs.grf.sprites.originals import Originals


class State(Enum):
    UNSEEN = auto()
    INITIALISED = auto()
    ACTIVE = auto()  # its Action 8 has run in this pass
    DISABLED = auto()


class Pack:
    def __init__(self, source: GrfSource, left_hand: bool) -> None:
        self.source = source
        self.left_hand = left_hand  # whether the map drives on the left
        self.file = read_grf(source.name, source.data)
        self.identity = read_identity(self.file)
        self.state = State.UNSEEN
        self.warnings: dict[str, None] = {}  # an ordered set: each pass meets the same faults
        self.unused: set[str] = set()
        self.pixels_unpacked = 0  # of its vehicles' pictures

        self.parameters = Parameters(self.identity.settings, source.parameters.get(self.grfid, {}))
        self.patched: dict[int, bytearray] = {}  # by record index
        self.jump_labels: dict[int, list[int]] = defaultdict(list)
        for index, action, body in read_actions(self.file):
            if action == Action.JUMP_LABEL:
                self.jump_labels[body.byte()].append(index)

        self.texts = Phrasebook(self.identity.version)
        self.label_lists = LabelLists()
        self.types = Declarations(self.warn)
        self.groups = Groups(self.file, self.identity.version)
        self.originals = Originals(self.file, self.identity.palette)
        self.badges = BadgeDefinitions()
        self.vehicles: dict[int, dict[int, Any]] = {}  # by id, then by property
        self.stops: dict[int, dict[int, Any]] = {}
        self.effort = Effort(self.file)

    @property
    def grfid(self) -> str:
        return self.identity.grfid.hex().upper()

    @property
    def title(self) -> str:
        return self.identity.name or self.file.name

    @property
    def enabled(self) -> bool:
        return self.state is not State.DISABLED

    def warn(self, message: str) -> None:
        self.warnings[f"{self.file.name}: {message}"] = None

    def disable(self, reason: str) -> None:
        self.state = State.DISABLED
        self.warn(tr("switched off: {reason}", reason=reason))
