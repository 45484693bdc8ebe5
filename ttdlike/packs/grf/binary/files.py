"""Reading a file that a player named."""

from pathlib import Path

from ttdlike.errors import GameError
from ttdlike.language import tr


def read_limited(path: Path, max_mebibytes: int) -> bytes:
    limit = max_mebibytes << 20
    try:
        if path.exists() and not path.is_file():  # Reading a pipe or a device might never end.
            raise GameError(tr("{path}: cannot be read: not an ordinary file", path=path))
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise GameError(
            tr("{path}: cannot be read: {cause}", path=path, cause=error.strerror)
        ) from error
    if len(data) > limit:
        raise GameError(
            tr("{path}: is larger than the limit of {most} MiB", path=path, most=max_mebibytes)
        )
    return data
