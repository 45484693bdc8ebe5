"""What is wrong with a pack. Readers note a problem and carry on, to find them all at once."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import reduce

from ttdlike.errors import GameError
from ttdlike.language import tr

_LONGEST_LINE = 600


class Mistake(Exception):
    """A fault raised by code that does not know its location. `Problems.at` adds the location."""


@dataclass
class Problems:
    """A pack's errors and warnings. Each is a line with a file, a location in it and a cause."""

    errors: list[str] = field(default_factory=list)  # these keep the pack from loading
    warnings: list[str] = field(default_factory=list)

    def error(self, location: str, cause: object) -> None:
        self.errors.append(plain(f"{location}: {cause}"))

    def warn(self, location: str, cause: object) -> None:
        self.warnings.append(plain(f"{location}: {cause}"))

    @contextmanager
    def at(self, location: str) -> Iterator[None]:
        """Catch and record a mistake in the block, and carry on after it."""
        try:
            yield
        except Mistake as mistake:
            self.error(location, mistake)
        except GameError as error:  # Its message already has the location.
            self.errors.append(plain(str(error)))

    @property
    def summary(self) -> str:
        """The errors in one line; empty if there are none."""
        if more := len(self.errors[1:]):
            return tr(
                "{error} ({more} more: see `ttdlike pack check`)", error=self.errors[0], more=more
            )
        return "".join(self.errors)


def either(choices: Iterable[str]) -> str:
    return reduce(lambda one, other: tr("{one} or {other}", one=one, other=other), choices)


def plain(text: str) -> str:
    """Shorten a pack's text to one line, and escape any characters that a terminal would obey."""
    half = _LONGEST_LINE // 2
    if len(text) > _LONGEST_LINE:
        text = f"{text[:half]}...{text[-half:]}"
    return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in text)
