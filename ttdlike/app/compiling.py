"""Gets every kernel ready before play, on two cores.

numba compiles one function at a time in a process. So once this one finds that it has to compile,
a child process compiles about half of the kernels into the cache, and this one reads them from
there. Whatever the child fails to leave in the cache is compiled here after all.
"""

import gc
import os
import subprocess
import sys
from concurrent.futures import CancelledError
from contextlib import suppress
from threading import Lock, Thread

from ttdlike import kernels
from ttdlike.app.warm_up import WARM_UPS, blank_world

_CHILDS_PACKAGES = (
    "ttdlike.sim.journeys",
    "ttdlike.sim.roads",
    "ttdlike.queries",
    "ttdlike.geometry",
)
_SEARCHES_BEFORE_A_FULL_ONE = 100  # for garbage; Python's own figure is 10


class Compilation:
    """One thread calls `run`. Another may watch `share`, and `cancel`."""

    def __init__(self) -> None:
        self.has_compiled = False  # rather than found everything in the cache
        self._sizes = kernels.sizes()
        self._ready = dict.fromkeys(self._sizes, False)
        self._child: subprocess.Popen[str] | None = None
        self._listener = Thread(target=self._hear_the_child)
        self._cancelled, self._lock = False, Lock()

    @property
    def share(self) -> float:
        done = sum(size for name, size in self._sizes.items() if self._ready[name])
        return done / sum(self._sizes.values())

    def run(self) -> None:
        # The compiler makes millions of objects, and searching them for garbage slows it down.
        gc.disable()
        try:
            self._warm_up()
        finally:
            self.cancel()
            gc.enable()
        if self.has_compiled:
            gc.collect()
        # The collector would stall a frame now and then if it searched all that numba keeps.
        gc.freeze()
        # Baking makes many objects that last, which would set off a full search at each new zoom.
        gc.set_threshold(*gc.get_threshold()[:2], _SEARCHES_BEFORE_A_FULL_ONE)

    def cancel(self) -> None:
        """End the child at once. `run` ends when it next has something to compile."""
        with self._lock:
            self._cancelled = True
            if self._child:
                self._child.kill()

    def _warm_up(self) -> None:
        world = blank_world()
        with kernels.watching_the_compiler(self._begin, self._finish):
            for package in sorted(WARM_UPS, key=_CHILDS_PACKAGES.__contains__):
                if self._child and package in _CHILDS_PACKAGES:
                    self._listener.join()
                WARM_UPS[package](world)
                # What is read from the cache is not announced.
                self._ready |= {name: True for name in self._sizes if name.startswith(package)}

    def _begin(self, name: str) -> None:
        with self._lock:
            if self._cancelled:
                raise CancelledError
            is_first, self.has_compiled = not self.has_compiled, True
            if is_first and not name.startswith(_CHILDS_PACKAGES) and kernels.can_cache():
                with suppress(OSError):
                    self._child = _start_child()
                    self._listener.start()

    def _finish(self, name: str) -> None:
        self._ready[name] = True

    def _hear_the_child(self) -> None:
        assert self._child and self._child.stdout
        with self._child:
            for line in self._child.stdout:
                self._finish(line.strip())


def _start_child() -> subprocess.Popen[str]:
    # It must import the same code as this process, whatever lies in the current folder.
    return subprocess.Popen(
        [sys.executable, "-P", "-m", __name__],
        env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        text=True,
    )


def _compile_as_the_child() -> None:
    """Print the name of each function that is done. If the parent has gone, that ends this too."""
    gc.disable()
    world = blank_world()
    with kernels.watching_the_compiler(lambda _: None, lambda name: print(name, flush=True)):
        for package in _CHILDS_PACKAGES:
            WARM_UPS[package](world)
    # The parent is waiting, and tidying up takes a second.
    os._exit(0)


if __name__ == "__main__":
    _compile_as_the_child()
