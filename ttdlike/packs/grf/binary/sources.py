"""Gets the bytes of GRF files: from a .grf, or from a .tar of OpenTTD's content service."""

import tarfile
from collections.abc import Mapping
from io import BytesIO
from pathlib import Path
from types import MappingProxyType
from typing import NamedTuple

from ttdlike.errors import GameError
from ttdlike.language import tr
from ttdlike.packs.grf.binary.files import read_limited

MAX_FILE_MEBIBYTES = 256
MAX_TAR_MEMBERS = 10_000


class GrfSource(NamedTuple):
    name: str  # for messages
    data: bytes
    # The player's settings, as in `PackChoice.parameters`.
    parameters: Mapping[str, Mapping[int, int]] = MappingProxyType({})
    draw_poles: bool = True  # as in `PackChoice`; if so, painted poles are taken out


def read_sources(path: Path) -> list[GrfSource]:
    return sources_in(str(path), read_limited(path, MAX_FILE_MEBIBYTES))


def sources_in(name: str, data: bytes) -> list[GrfSource]:
    if not name.lower().endswith(".tar"):
        return [GrfSource(name, data)]
    sources = _unpack_tar(name, data)
    if not sources:
        raise GameError(tr("{path}: holds no .grf file", path=name))
    return sorted(sources, key=lambda source: source.name)


def _unpack_tar(name: str, data: bytes) -> list[GrfSource]:
    """Slice the GRF files out of a tar in memory. Links and sparse files are skipped."""
    stream, sources = BytesIO(data), []
    try:
        with tarfile.open(fileobj=stream, mode="r:") as archive:
            for count, member in enumerate(archive, 1):
                if count > MAX_TAR_MEMBERS:
                    raise GameError(
                        tr(
                            "{path}: holds more than {most:,} files",
                            path=name,
                            most=MAX_TAR_MEMBERS,
                        )
                    )
                start, end = member.offset_data, member.offset_data + member.size
                if not start <= end <= len(data):
                    raise GameError(
                        tr(
                            "{path}: offset {offset}: the file ends too early",
                            path=name,
                            offset=member.offset,
                        )
                    )
                is_plain = member.isreg() and not member.issparse()
                # macOS adds a hidden twin of each file.
                is_hidden = member.name.rpartition("/")[2].startswith(".")
                if is_plain and not is_hidden and member.name.lower().endswith(".grf"):
                    shown = "".join(filter(str.isprintable, member.name))
                    sources.append(GrfSource(f"{name}/{shown}", data[start:end]))
    except (tarfile.TarError, ValueError, OverflowError, RecursionError) as error:
        offset = min(stream.tell(), len(data))
        raise GameError(
            tr(
                "{path}: offset {offset}: not a sound tar file: {cause}",
                path=name,
                offset=offset,
                cause=error,
            )
        ) from error
    return sources
