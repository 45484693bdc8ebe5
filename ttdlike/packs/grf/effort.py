"""A limit on the work that a file's chains may do while it loads."""

from ttdlike.language import english
from ttdlike.packs.grf.binary.container import GrfFile

MAX_CALLBACK_STEPS = 3_000_000

_STEPS_PER_QUESTION = 10


class Effort:
    def __init__(self, file: GrfFile) -> None:
        self._file, self._steps = file, 0

    def count(self, steps: int) -> None:
        self._steps += _STEPS_PER_QUESTION + steps

    def check(self) -> None:
        if self._steps > MAX_CALLBACK_STEPS:
            cause = english(f"its callbacks take more than {MAX_CALLBACK_STEPS:,} steps")
            raise self._file.error(cause, len(self._file.data))
