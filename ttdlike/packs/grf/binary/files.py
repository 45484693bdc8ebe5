"""Reading a file that a player named."""

from pathlib import Path

from ttdlike.errors import GameError


def read_limited(path: Path, max_mebibytes: int) -> bytes:
    limit = max_mebibytes << 20
    try:
        if path.exists() and not path.is_file():  # Reading a pipe or a device might never end.
            raise GameError(f"{path}: cannot be read: not an ordinary file")
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise GameError(f"{path}: cannot be read: {error.strerror}") from error
    if len(data) > limit:
        raise GameError(f"{path}: is larger than the limit of {max_mebibytes} MiB")
    return data
