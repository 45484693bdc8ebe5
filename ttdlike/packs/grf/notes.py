"""Action 14: a tree of notes that a file makes about itself."""

from dataclasses import dataclass, field

from ttdlike.language import spoken
from ttdlike.packs.grf.binary.cursor import Cursor
from ttdlike.packs.grf.binary.texts import ANY_LANGUAGE, plain_text, preference

_LANGUAGE_IDS_VERSION = 8


@dataclass
class Notes:
    """One branch. Its names are four characters, which may spell a number."""

    branches: dict[str, "Notes"] = field(default_factory=dict)
    values: dict[str, bytes] = field(default_factory=dict)
    texts: dict[str, dict[int, bytes]] = field(default_factory=dict)  # then by language

    def read(self, body: Cursor) -> None:
        """Add the notes of one record."""
        path = [self]
        while path:
            match body.take(1):
                case b"\0":
                    path.pop()
                case b"C":
                    path.append(path[-1].branch(body.label()))
                case b"T":
                    name, language = body.label(), body.byte()
                    path[-1].texts.setdefault(name, {})[language] = body.string()
                case b"B":
                    name = body.label()
                    path[-1].values[name] = body.take(body.word())
                case _:
                    return  # There is no telling how long an unknown note is.

    def branch(self, name: str) -> "Notes":
        return self.branches.setdefault(name, Notes())

    def number(self, name: str) -> int:
        return int.from_bytes(self.values.get(name, b"")[:4], "little")

    def text(self, name: str, otherwise: bytes = b"") -> str:
        """A text in the best language. `otherwise` counts as being in the default language."""
        versions = ({ANY_LANGUAGE: otherwise} if otherwise else {}) | self.texts.get(name, {})
        best = max(
            versions, key=lambda each: preference(each, _LANGUAGE_IDS_VERSION, spoken()), default=0
        )
        return plain_text(versions.get(best, b""))


def number_named(name: str) -> int:
    return int.from_bytes(name.encode("latin-1"), "little")
