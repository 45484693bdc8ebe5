"""What one view shows, and what is baked for it next.

A view never shows a gap. It stays where it is until every chunk of the place where it is wanted
is baked, or has a stand-in. That mostly takes a frame or two at most, since much is baked ahead.
"""

import math
import time
from dataclasses import replace
from itertools import chain

from ttdlike.render.raster.camera import Camera
from ttdlike.render.raster.daylight import Light
from ttdlike.render.scene.baking import Chunk
from ttdlike.render.scene.chunks import Chunks, Key
from ttdlike.render.scene.moving import Ahead, Move, ahead_of, keys_seen_by, next_stop

SECONDS_TO_MOVE = 0.002  # before a frame is drawn: enough for the chunks that a pan brings in


class Viewpoint:
    def __init__(self, chunks: Chunks, is_main: bool) -> None:
        self._chunks, self._is_main = chunks, is_main
        self.camera = self._wanted = Camera((0, 0))
        self.shown: dict[Key, Chunk] = {}
        self._wanted_keys: list[Key] = []
        self._ahead = Ahead([], set())
        # It is seen through even if another place is wanted meanwhile, or a camera that kept
        # moving would never be seen to move.
        self._move: Move | None = None

    @property
    def is_sharp(self) -> bool:
        """Whether it shows the place that is wanted, with no stand-in."""
        return not (self._move or any(chunk.is_stand_in for chunk in self.shown.values()))

    @property
    def seconds_held(self) -> float:
        """How long it has been waiting to move."""
        return time.perf_counter() - self._move.began if self._move else 0.0

    @property
    def progress(self) -> float:
        """The share of the place that is wanted that is up to date."""
        keys = self._wanted_keys
        return 1 - sum(map(self._chunks.needs_baking, keys)) / len(keys)

    @property
    def has_work(self) -> bool:
        return bool(self._move or self._next_to_bake())

    def want(self, camera: Camera) -> None:
        if camera != self._wanted:
            self._wanted, self._wanted_keys = replace(camera), keys_seen_by(camera)
            self._chunks.fit(camera.size)
            self._ahead = ahead_of(camera, self._chunks.room, self._is_main)

    def follow(self, camera: Camera, light: Light, hurried: bool) -> None:
        """Move to the camera, unless the frame is hurried and that place is not ready."""
        self.want(camera)
        if not hurried:
            self.bake_in_view(math.inf, self._chunks.has_kernels)
        # A view of a new size has no old place in which to stay.
        may_stay = hurried and camera.size == self.camera.size
        if self._move and (not may_stay or camera == self.camera or self._move.is_outdated):
            self._move = None
        deadline = time.perf_counter() + SECONDS_TO_MOVE if may_stay else math.inf
        while self.camera != camera:
            if not self._move:
                end = self._wanted
                stop = next_stop(self._chunks, self.camera, end) if may_stay else end
                self._move = Move(self._chunks, stop, light, self.shown)
            if not self._move.is_ready_by(deadline):
                break
            self._arrive(self._move)
        self.shown = {key: self._chunks.get(key) or old for key, old in self.shown.items()}
        self._chunks.keep([*self.shown, *self._wanted_keys, *self._ahead.keys])

    def bake(self, deadline: float) -> None:
        """Get the next place ready; then bake what is in view, and then what may soon be."""
        if not self._move or self._move.is_ready_by(deadline):
            while time.perf_counter() < deadline and (key := self._next_to_bake()):
                self._bake(key, deadline, self._chunks.has_kernels)

    def bake_in_view(self, deadline: float, with_wires: bool) -> None:
        for key in self._wanted_keys:
            self._bake(key, deadline, with_wires)

    def _bake(self, key: Key, deadline: float, with_wires: bool) -> None:
        while self._chunks.needs_baking(key) and time.perf_counter() < deadline:
            self._chunks.bake_a_step(key, with_wires)

    def _arrive(self, move: Move) -> None:
        # Only what is in view needs a copy in the present light.
        for key in self.shown.keys() - move.ready.keys():
            self.shown[key].forget_light()
        self.camera, self.shown, self._move = move.camera, move.ready, None

    def _next_to_bake(self) -> Key | None:
        chunks, (ahead, near) = self._chunks, self._ahead
        # A growing town would outdate the far chunks all the time, so they are left stale.
        due = (key for key in ahead if key in near or not chunks.get(key))
        return next(filter(chunks.needs_baking, chain(self._wanted_keys, due)), None)
