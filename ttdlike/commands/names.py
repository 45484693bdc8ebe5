"""Checking a name that a player gives to something."""

from ttdlike.commands.command import Refusal
from ttdlike.content.names import clean_name
from ttdlike.language import tr, tr_count
from ttdlike.world.state.table import TEXT_BYTES, pack_text

LONGEST_NAME = 32  # of a line, a stop, a depot, a town, a district or a company


def checked_title(text: str, longest: int) -> str:
    """The cleaned name, which must have from one to `longest` letters."""
    name = clean_name(text)
    if not name:
        raise Refusal(tr("A name cannot be empty."))
    if len(name) > longest:
        raise Refusal(
            tr(
                "A name has at most {longest} letters, and that has {count:,}.",
                longest=longest,
                count=len(name),
            )
        )
    return name


def fitted_name(text: str) -> str:
    """A name from a file, cleaned, and cut short with an ellipsis if it would not fit."""
    name = clean_name(text)
    if len(name) <= LONGEST_NAME and len(name.encode()) <= TEXT_BYTES:
        return name
    start = name[: LONGEST_NAME - 1].encode()[: TEXT_BYTES - 3].decode(errors="ignore")
    return start.rstrip() + "\N{HORIZONTAL ELLIPSIS}"


def checked_name(text: str, longest: int) -> list[int]:
    """A cleaned name, packed for a text column.

    A name that the column would cut short is refused.
    """
    name = checked_title(text, longest)
    if len(name.encode()) > TEXT_BYTES:
        fitting = len(name.encode()[:TEXT_BYTES].decode(errors="ignore"))
        raise Refusal(
            tr_count(
                "That name is too long: only its first letter fits.",
                "That name is too long: only its first {count} letters fit.",
                fitting,
            )
        )
    return pack_text(name)
