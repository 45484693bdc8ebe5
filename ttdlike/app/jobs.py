"""Runs long work in a child process, so that the window stays smooth and cancelling is instant.

A thread would do neither: `osmium` holds the interpreter for seconds at a time.
"""

import os
import pickle
import shutil
import subprocess
import sys
import tempfile
import weakref
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from threading import Thread
from typing import Any, Generic, TypeVar, cast

from ttdlike.errors import GameError
from ttdlike.language import speak, spoken, tr

Result = TypeVar("Result")


class ChildJob(Generic[Result]):
    """Calls `task(*arguments, progress)`, which has a temporary folder of its own."""

    def __init__(self, task: Callable[..., Result], *arguments: object) -> None:
        self.share, self.doing = 0.0, tr("Starting")
        self._outcome: Result | GameError = GameError(tr("The work stopped before it was done."))
        try:
            folder = tempfile.mkdtemp(prefix="ttdlike-")
            (request := Path(folder, "request")).write_bytes(
                pickle.dumps((task, arguments, spoken()))
            )
            # It must import the same code as this process, whatever lies in the current folder.
            self._child = subprocess.Popen(
                [sys.executable, "-P", "-m", __name__, request],
                env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path), "TMPDIR": folder},
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
            )
        except OSError as error:
            raise GameError(tr("Cannot start the work: {cause}.", cause=error.strerror)) from error
        # This is also called when the game exits.
        self._end = weakref.finalize(self, _end, self._child, folder)
        self._listener = Thread(target=self._listen, daemon=True)
        self._listener.start()

    @property
    def is_done(self) -> bool:
        return not self._listener.is_alive()

    def result(self) -> Result:
        if isinstance(self._outcome, GameError):
            raise self._outcome
        return self._outcome

    def close(self) -> None:
        self._end()

    def _listen(self) -> None:
        assert self._child.stdout
        with self._child.stdout as pipe, suppress(EOFError, pickle.UnpicklingError):
            while (message := pickle.load(pipe))[0] is not None:
                self.share, self.doing = message
            self._outcome = cast(Result, message[1])


def _end(child: "subprocess.Popen[bytes]", folder: str) -> None:
    child.kill()
    child.wait()
    shutil.rmtree(folder, ignore_errors=True)


def _work_as_the_child(request: Path) -> None:
    """Send a share and a caption as it goes, and at last None and the outcome."""

    def send(*message: Any) -> None:
        pickle.dump(message, pipe)
        pipe.flush()

    # pygame, for one, prints a greeting.
    pipe, sys.stdout = sys.stdout.buffer, sys.stderr
    task, arguments, language = pickle.loads(request.read_bytes())
    speak(language)
    with suppress(BrokenPipeError, KeyboardInterrupt):
        try:
            send(None, task(*arguments, send))
        except GameError as error:
            send(None, GameError(str(error)))


if __name__ == "__main__":
    _work_as_the_child(Path(sys.argv[1]))
