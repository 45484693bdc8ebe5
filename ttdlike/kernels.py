"""Inner loops that numba compiles.

A kernel is a plain function over arrays, integers and named tuples of them. Its machine code is
cached under a hash of its folder's sources and of the integers and enums that it names. So it may
call only kernels of its own folder, and any other constant must come from that folder too. numba is
imported when the first kernel is called, so a command that calls none never pays for it.
"""

import hashlib
from collections.abc import Callable, Iterator
from enum import EnumMeta
from functools import cache, wraps
from pathlib import Path
from typing import Any, ParamSpec, TypeVar, cast

from ttdlike.folders import user_cache

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

_SOURCES: dict[Callable[..., Any], Callable[..., Any]] = {}  # by stand-in, and by compiled form
_OPTIONS: dict[Callable[..., Any], dict[str, bool]] = {}  # by source

# Without numba's reference counting, passing arrays from function to function costs nothing.
_UNCOUNTED = {"_nrt": False}


def kernel(source: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    return _stand_in(source, {"cache": True})


def hot_kernel(source: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """A kernel that neither makes nor returns an array."""
    return _stand_in(source, {"cache": True, **_UNCOUNTED})


def inner(source: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """A part of a `hot_kernel`. It is compiled into its callers, and Python must not call it."""
    unwrapped = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True}
    return _stand_in(source, {"forceinline": True, **unwrapped, **_UNCOUNTED})


def _stand_in(
    source: Callable[Arguments, Result], options: dict[str, bool]
) -> Callable[Arguments, Result]:
    @wraps(source)
    def stand_in(*arguments: Arguments.args, **named: Arguments.kwargs) -> Result:
        return cast(Result, _compiled(source)(*arguments, **named))

    _SOURCES[stand_in], _OPTIONS[source] = source, options
    return stand_in


@cache
def _compiled(source: Callable[..., Any]) -> Any:
    import numba

    # Compiled code can only call compiled code, so its callees replace their stand-ins.
    for name, value in _globals_of(source):
        if callable(value) and value in _SOURCES:
            source.__globals__[name] = _compiled(_SOURCES[value])
    config: Any = numba.config
    folder = _hash_of(Path(source.__code__.co_filename).parent, bool(config.BOUNDSCHECK))
    constants = hashlib.sha256(repr(sorted(_constants_of(source))).encode()).hexdigest()[:8]
    config.CACHE_DIR = str(user_cache() / "kernels" / folder / constants)
    options: dict[str, Any] = _OPTIONS[source]
    compiled = numba.njit(nogil=True, **options)(source)
    if "forceinline" in options:
        _widen_integers(compiled)
    _SOURCES[compiled] = source
    return compiled


def _widen_integers(compiled: Any) -> None:
    """numba would compile a function again for each width of integer and each constant passed."""
    import numba

    types: Any = numba.types

    def widened(given: Any) -> Any:
        return types.int64 if isinstance(given, types.Integer) else types.unliteral(given)

    template = compiled.get_call_template
    compiled.get_call_template = lambda given, named: template(tuple(map(widened, given)), named)


def _globals_of(source: Callable[..., Any]) -> Iterator[tuple[str, Any]]:
    return ((name, source.__globals__.get(name)) for name in source.__code__.co_names)


@cache
def _constants_of(source: Callable[..., Any]) -> frozenset[str]:
    found: set[str] = set()
    for name, value in _globals_of(source):
        if isinstance(value, int | EnumMeta):
            found.add(f"{name}={getattr(value, '__members__', value)}")
        elif callable(value) and value in _SOURCES:
            found |= _constants_of(_SOURCES[value])
    return frozenset(found)


@cache
def _hash_of(folder: Path, checks_bounds: bool) -> str:
    sources = b"".join(path.read_bytes() for path in sorted(folder.glob("*.py")))
    return hashlib.sha256(sources + bytes([checks_bounds])).hexdigest()[:16]
