"""Inner loops that numba compiles.

A kernel is a plain function over arrays, integers and named tuples of them. It may call other
kernels of its own folder, and use constants from that folder only, because its machine code is
cached under a hash of that folder's sources. numba is imported when the first kernel is called,
so a command that calls none never pays for it.
"""

import hashlib
from collections.abc import Callable
from functools import cache, wraps
from pathlib import Path
from typing import Any, ParamSpec, TypeVar, cast

from ttdlike.folders import user_cache

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

_SOURCES: dict[Callable[..., Any], Callable[..., Any]] = {}  # by stand-in


def kernel(source: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    @wraps(source)
    def stand_in(*arguments: Arguments.args, **options: Arguments.kwargs) -> Result:
        return cast(Result, _compiled(source)(*arguments, **options))

    _SOURCES[stand_in] = source
    return stand_in


@cache
def _compiled(source: Callable[..., Any]) -> Any:
    import numba

    # Compiled code can only call compiled code, so its callees replace their stand-ins.
    for name in source.__code__.co_names:
        if callable(callee := source.__globals__.get(name)) and callee in _SOURCES:
            source.__globals__[name] = _compiled(_SOURCES[callee])
    config: Any = numba.config
    folder = Path(source.__code__.co_filename).parent
    config.CACHE_DIR = str(user_cache() / "kernels" / _hash_of(folder, bool(config.BOUNDSCHECK)))
    return numba.njit(cache=True, nogil=True)(source)


@cache
def _hash_of(folder: Path, checks_bounds: bool) -> str:
    sources = b"".join(path.read_bytes() for path in sorted(folder.glob("*.py")))
    return hashlib.sha256(sources + bytes([checks_bounds])).hexdigest()[:16]
