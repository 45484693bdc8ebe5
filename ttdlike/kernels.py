"""Inner loops that numba compiles.

A kernel is a plain function over arrays, integers and named tuples of them. Its machine code is
cached under a hash of its folder's sources and of the integers and enums that it names. So it may
call only kernels of its own folder, and any other constant must come from that folder too. numba is
imported when the first kernel is called, so a command that calls none never pays for it.
"""

import hashlib
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from enum import EnumMeta
from functools import cache, wraps
from pathlib import Path
from threading import Lock
from typing import Any, ParamSpec, TypeVar, cast

from ttdlike.folders import user_cache

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

_SOURCES: dict[Callable[..., Any], Callable[..., Any]] = {}  # by stand-in, and by compiled form
_OPTIONS: dict[Callable[..., Any], dict[str, bool]] = {}  # by source
_EXTENSIONS: list[Callable[[Any, Any], None]] = []  # that numba has yet to be taught
_ONE_THREAD = Lock()  # at a time may choose a folder for the cache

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


def extension(teach: Callable[[Any, Any], None]) -> None:
    """Teaches numba something new. It is given numba and LLVM's `ir` before they are next used."""
    _EXTENSIONS.append(teach)


def prefetch(array: Any, index: int) -> None:
    """In a kernel, start to fetch an element from memory, so that it is at hand when wanted."""


def sizes() -> dict[str, int]:
    """The bytecode of each kernel and inner part, by name: a guide to the work of compiling it."""
    return {_name_of(source): len(source.__code__.co_code) for source in _OPTIONS}


def can_cache() -> bool:
    return _is_writable(user_cache() / "kernels")


@contextmanager
def watching_the_compiler(
    begun: Callable[[str], object], finished: Callable[[str], object]
) -> Iterator[None]:
    """Hear the name of each kernel or inner part that is compiled, and not read from the cache."""
    from numba.core import event

    events: Any = event

    def tell(hearer: Callable[[str], object], news: Any) -> None:
        if (source := news.data["dispatcher"].py_func) in _OPTIONS:
            hearer(_name_of(source))

    class Listener(event.Listener):
        def on_start(self, news: Any) -> None:
            tell(begun, news)

        def on_end(self, news: Any) -> None:
            tell(finished, news)

    with events.install_listener("numba:compile", Listener()):
        yield


def _name_of(source: Callable[..., Any]) -> str:
    return f"{source.__module__}.{source.__name__}"


def _stand_in(
    source: Callable[Arguments, Result], options: dict[str, bool]
) -> Callable[Arguments, Result]:
    @wraps(source)
    def stand_in(*arguments: Arguments.args, **named: Arguments.kwargs) -> Result:
        with _ONE_THREAD:
            compiled = _compiled(source)
        return cast(Result, compiled(*arguments, **named))

    _SOURCES[stand_in], _OPTIONS[source] = source, options
    return stand_in


@cache
def _compiled(source: Callable[..., Any]) -> Any:
    import numba
    from llvmlite import ir  # type: ignore[import-untyped]

    while _EXTENSIONS:
        _EXTENSIONS.pop()(numba, ir)
    # Compiled code can only call compiled code, so its callees replace their stand-ins.
    for name, value in _globals_of(source):
        if callable(value) and value in _SOURCES:
            source.__globals__[name] = _compiled(_SOURCES[value])
    config: Any = numba.config
    folder = _hash_of(Path(source.__code__.co_filename).parent, bool(config.BOUNDSCHECK))
    constants = hashlib.sha256(repr(sorted(_constants_of(source))).encode()).hexdigest()[:8]
    place = user_cache() / "kernels" / folder / constants
    options: dict[str, Any] = _OPTIONS[source]
    # numba would fall back on `__pycache__`, where it misses changes to other files, or else fail.
    if "cache" in options and not _is_writable(place):
        options = options | {"cache": False}
    config.CACHE_DIR = str(place)
    compiled = numba.njit(nogil=True, **options)(source)
    if "forceinline" in options:
        _widen_integers(compiled)
    _SOURCES[compiled] = source
    return compiled


@extension
def _teach_prefetch(numba: Any, ir: Any) -> None:
    types, extending = numba.types, numba.extending
    word, pointer = ir.IntType(32), ir.IntType(8).as_pointer()

    @extending.type_callable(prefetch)  # type: ignore[untyped-decorator]
    def typed(_: Any) -> Any:
        return lambda array, index: types.void

    @extending.lower_builtin(prefetch, types.Array, types.Integer)  # type: ignore[untyped-decorator]
    def lowered(context: Any, builder: Any, signature: Any, given: Any) -> None:
        first = context.make_array(signature.args[0])(context, builder, given[0]).data
        shape = ir.FunctionType(ir.VoidType(), [pointer, word, word, word])
        instruction = builder.module.declare_intrinsic("llvm.prefetch", [pointer], shape)
        address = builder.bitcast(builder.gep(first, [given[1]]), pointer)
        # To read, into every level of the cache, as data.
        builder.call(instruction, [address, word(0), word(3), word(1)])


def _widen_integers(compiled: Any) -> None:
    """numba would compile a function again for each width of integer and each constant passed."""
    import numba

    types: Any = numba.types

    def widened(given: Any) -> Any:
        return types.int64 if isinstance(given, types.Integer) else types.unliteral(given)

    template = compiled.get_call_template
    compiled.get_call_template = lambda given, named: template(tuple(map(widened, given)), named)


def _is_writable(folder: Path) -> bool:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryFile(dir=folder, buffering=0) as trial:
            trial.write(b"\0")  # A full disk may still have room for an empty file.
    except OSError:
        return False
    return True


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
