"""What councils have asked companies to do."""

import numpy as np

from ttdlike.content.contracts import BRIEFS, Brief, Need, Stage
from ttdlike.world.state.table import Table, column


class Contracts(Table):
    town = column(np.int32, below="towns")
    need = column(np.uint8, below=len(Need))
    place = column(np.int32, below="tiles")
    found = column(np.int32)  # the figure that led to the offer
    amount = column(np.int32)
    reward = column(np.int32)
    months = column(np.int32)  # allowed, from when it is accepted

    stage = column(np.uint8, below=len(Stage))
    company = column(np.uint8, below="companies")  # 0 until it is accepted
    since = column(np.int32)  # the month in which it reached its stage
    until = column(np.int32)  # the month at whose start the offer lapses, or the time is up
    reached = column(np.int32)
    # Of its company's vehicles: for a jam, in this rush; for fumes, in the year before it began.
    seconds = column(np.int64)
    metres = column(np.int64)

    def brief(self, contract: int) -> Brief:
        return BRIEFS[Need(self.need.item(contract))]

    def at_stage(self, stage: Stage) -> list[int]:
        return [int(each) for each in np.flatnonzero(self.stage == stage.value)]
