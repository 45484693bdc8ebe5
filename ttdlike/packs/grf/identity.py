"""What a file says of itself before anything in it runs: Actions 14 and 8."""

from typing import NamedTuple

from ttdlike.content.names import clean_name
from ttdlike.language import english
from ttdlike.packs.grf.binary.actions import Action, read_actions
from ttdlike.packs.grf.binary.container import GrfFile
from ttdlike.packs.grf.notes import Notes
from ttdlike.packs.grf.settings import Setting, read_settings
from ttdlike.packs.grf.sprites.palettes import DOS, WINDOWS

_VERSIONS = range(2, 9)


class Identity(NamedTuple):
    version: int  # of the format
    grfid: bytes
    name: str
    description: str
    release: int  # the author's own version number
    palette: bytes
    settings: list[Setting]


def read_identity(file: GrfFile) -> Identity:
    notes = Notes()
    for _, action, body in read_actions(file):
        if action == Action.METADATA:
            notes.read(body)
        elif action == Action.IDENTITY:
            version = body.byte()
            if version not in _VERSIONS:
                cause = english(
                    f"GRF version {version} is not from {_VERSIONS[0]} to {_VERSIONS[-1]}"
                )
                raise body.error(cause, body.offset - 1)
            grfid, name, info = body.take(4), body.string(), notes.branch("INFO")
            description = body.take(body.remaining).partition(b"\0")[0]
            return Identity(
                version,
                grfid,
                clean_name(info.text("NAME", name)),
                info.text("DESC", description),
                info.number("VRSN"),
                DOS if info.values.get("PALS") == b"D" else WINDOWS,
                read_settings(info.branch("PARA")),
            )
    raise file.error(english("no Action 8 identifies the pack"), len(file.data))
