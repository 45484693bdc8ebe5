"""Plays the sounds of the player's actions, and of the vehicles near the middle of the view."""

from functools import cache
from itertools import product
from threading import Timer

import numpy as np
import pygame

from ttdlike.app import synthesis
from ttdlike.arrays import Floats, Ints
from ttdlike.geometry.scale import LEVEL, TILE
from ttdlike.render.movers.in_view import vehicles_in_view
from ttdlike.sim.electric.overhead import Overhead
from ttdlike.sim.roads.physics import Specs, kmh_to_speed
from ttdlike.ui.session import Session
from ttdlike.world.clock import STEP_MILLIS
from ttdlike.world.state.transport import REAR, PoleState

_LOUDNESS_BY_ZOOM = {1.0: 0.35, 2.0: 0.7, 4.0: 1.0}
_HIGHEST_PITCH_AT = kmh_to_speed(60)
_LATE_BY = STEP_MILLIS // 10  # keeps the listening out of the frame that holds a step
_SECONDS_TO_SETTLE = 0.3  # the game's first frames have enough to do
_CHANNELS = 16
_FADE_MILLIS = 180
_SAMPLES_A_BUFFER = 256  # A fade changes the volume once a buffer, and large steps would tick.


class Speaker:
    """Plays sounds through pygame's mixer. With no audio device it is silent."""

    def __init__(self) -> None:
        self._step = 0
        self._heard: dict[str, set[int]] = {"doors": set(), "switch": set()}
        self._motor: pygame.mixer.Sound | None = None
        try:
            pygame.mixer.init(synthesis.RATE, -16, 1, _SAMPLES_A_BUFFER, allowedchanges=0)
            pygame.mixer.set_num_channels(_CHANNELS)
        except (pygame.error, NotImplementedError):
            self.works = False
        else:
            self.works = True
            # Each takes milliseconds to make, which the frame that first plays it cannot spare.
            Timer(_SECONDS_TO_SETTLE, _make_samples).start()
        self._cue = cache(lambda name: pygame.mixer.Sound(buffer=_cue(name)))
        self._engine = cache(
            lambda electric, pitch: pygame.mixer.Sound(buffer=_engine(electric, pitch))
        )

    def play(self, session: Session) -> dict[str, float]:
        """Play this frame's sounds. Returns the cues that were started, with their loudness."""
        settings, cues = session.host.settings, dict.fromkeys(session.messages.cues, 1.0)
        volume = settings.volume / 100 * (self.works and not settings.muted)
        near = (
            _LOUDNESS_BY_ZOOM.get(session.view.camera.zoom, 0)
            * session.is_running
            * (not session.fast)
        )
        if not volume * near:
            self._run_motor(None, 0)
        elif self._step != (step := (session.world.millis - _LATE_BY) // STEP_MILLIS):
            self._step = step
            cues |= {
                name: near * each for name, each in self._listen(session, volume * near).items()
            }
        cues = {name: loudness * volume for name, loudness in cues.items() if loudness * volume}
        for name, loudness in cues.items():
            if (sound := self._cue(name)).get_num_channels() < 2:
                sound.set_volume(loudness)
                sound.play()
        return cues

    def _listen(self, session: Session, volume: float) -> dict[str, float]:
        world, vehicles = session.world, session.world.vehicles
        ids = vehicles_in_view(world, session.view.camera)
        ids = ids[vehicles.line[ids] != 0]
        nearness, specs = _nearness(session, ids), world.cached(Specs)
        at_switch = world.cached(Overhead).of_segments().switch[vehicles.path[ids, REAR]]
        on_wire = specs.has_poles[vehicles.model[ids]] & (
            vehicles.poles[ids] == PoleState.ON_WIRE.value
        )
        cues = {}
        for name, now in (("doors", vehicles.dwell[ids] > 0), ("switch", at_switch & on_wire)):
            fresh = now & ~np.isin(ids, list(self._heard[name]))
            cues[name], self._heard[name] = (
                float(nearness[fresh].max(initial=0)),
                set(ids[now].tolist()),
            )
        pace = np.minimum(vehicles.speed[ids] / _HIGHEST_PITCH_AT, 1)
        loudness = nearness * np.sqrt(pace)
        if not loudness.any():
            self._run_motor(None, 0)
            return cues
        loudest = loudness.argmax()
        pitch = round(pace.item(loudest) * (synthesis.MOTOR_PITCHES - 1))
        electric = bool(specs.electric[vehicles.model[ids[loudest]]])
        self._run_motor(self._engine(electric, pitch), volume * loudness.item(loudest))
        return cues

    def _run_motor(self, sound: pygame.mixer.Sound | None, loudness: float) -> None:
        """Loop a motor's sound, fading from the previous loop if the pitch has changed."""
        if sound:
            sound.set_volume(loudness)
        if sound is not self._motor:
            if self._motor:
                self._motor.fadeout(_FADE_MILLIS)
            if sound:
                sound.play(loops=-1, fade_ms=_FADE_MILLIS)
            self._motor = sound


def _nearness(session: Session, ids: Ints) -> Floats:
    """How near each vehicle is to the middle of the screen: 1 there, and 0 at the corners."""
    segments, rows = session.world.segments, session.world.vehicles.path[ids, REAR]
    x, y = (segments.x[rows] + 0.5) * TILE, (segments.y[rows] + 0.5) * TILE
    u, v = session.view.camera.to_screen(x, y, segments.level[rows] * LEVEL)
    width, height = session.view.camera.size
    nearness: Floats = (
        1 - np.hypot(u - width / 2, v - height / 2) * 2 / np.hypot(width, height)
    ).clip(0)
    return nearness


def _make_samples() -> None:
    for name in synthesis.CUES:
        _cue(name)
    for electric, pitch in product((True, False), range(synthesis.MOTOR_PITCHES)):
        _engine(electric, pitch)


@cache
def _cue(name: str) -> bytes:
    return _packed(synthesis.CUES[name]())


@cache
def _engine(electric: bool, pitch: int) -> bytes:
    return _packed((synthesis.motor if electric else synthesis.diesel)(pitch))


def _packed(samples: Floats) -> bytes:
    return bytes((samples.clip(-1, 1) * 32_767).astype(np.int16).tobytes())
