"""The game's sounds, made from sine waves and noise. Each is mono, from -1 to 1."""

from collections.abc import Callable

import numpy as np

from ttdlike.arrays import Floats

RATE = 22_050
MOTOR_PITCHES = 12


def motor(pitch: int) -> Floats:
    """A one-second loop of an electric motor: the whine of gears over the hum of the supply."""
    t, hertz = _time(1), round(150 * 1.16**pitch)
    whine = _sine(hertz, t) + 0.4 * _sine(2 * hertz, t) + 0.15 * _sine(3 * hertz + 2, t)
    return 0.16 * whine * (1 + 0.1 * _sine(6, t)) + 0.08 * _sine(100, t) + 0.1 * _noise(1, 60, 420)


def diesel(pitch: int) -> Floats:
    t, hertz = _time(1), 26 + 3 * pitch
    firing: Floats = sum((_sine(hertz * n, t) / n for n in range(1, 9)), 0 * t)
    return np.asarray(0.22 * firing + 0.12 * _noise(1, 80, 700) * (1 + _sine(hertz, t)))


def _doors() -> Floats:
    t = _time(0.8)
    hiss = _noise(0.8, 1_800, 7_000) * np.minimum(t / 0.03, 1) * _fading(t, 0, 0.16)
    return np.asarray(0.3 * hiss + 0.5 * _sine(95, t) * _fading(t, 0.55, 0.035))


def _switch() -> Floats:
    """Two clicks, as one collector shoe and then the other crosses a switch in the wires."""
    t = _time(0.25)
    ring = _noise(0.25, 1_500, 6_000) + 0.7 * _sine(2_350, t)
    return 0.35 * ring * (_fading(t, 0, 0.008) + 0.8 * _fading(t, 0.07, 0.008))


def _building() -> Floats:
    t = _time(0.45)
    blows: Floats = sum((_fading(t, at, 0.025) for at in (0, 0.11, 0.22)), 0 * t)
    return np.asarray(0.4 * blows * (_sine(170, t) + _noise(0.45, 300, 2_400)))


def _chime(*hertz: int, gap: float, ring: float, loudness: float) -> Floats:
    t = _time(len(hertz) * gap + 5 * ring)
    notes = (
        (_sine(each, t) + 0.25 * _sine(each * 2.76, t)) * _fading(t, n * gap, ring)
        for n, each in enumerate(hertz)
    )
    return loudness * sum(notes, 0 * t)


CUES: dict[str, Callable[[], Floats]] = {
    "doors": _doors,
    "switch": _switch,
    "building": _building,
    "cash": lambda: _chime(1_568, 2_093, gap=0.07, ring=0.09, loudness=0.16),
    "refusal": lambda: _chime(220, 175, gap=0.11, ring=0.06, loudness=0.35),
    "fanfare": lambda: _chime(523, 659, 784, 1_047, gap=0.16, ring=0.3, loudness=0.25),
}


def _time(seconds: float) -> Floats:
    return np.arange(round(seconds * RATE)) / RATE


def _sine(hertz: float, t: Floats) -> Floats:
    return np.sin(2 * np.pi * hertz * t)


def _fading(t: Floats, start: float, seconds: float) -> Floats:
    """A decaying envelope. It takes two milliseconds to rise, because a jump would click."""
    since = (t - start).clip(0)
    envelope: Floats = np.minimum(since / 0.002, 1) * np.exp(-since / seconds)
    return envelope


def _noise(seconds: float, lowest: int, highest: int) -> Floats:
    """Noise between two frequencies. It is made from its spectrum, so that it loops cleanly."""
    count = len(_time(seconds))
    hertz = np.fft.rfftfreq(count, 1 / RATE)
    phases = np.exp(2j * np.pi * np.random.default_rng(lowest).random(len(hertz)))
    samples = np.fft.irfft(phases * ((hertz >= lowest) & (hertz <= highest)), count)
    scaled: Floats = samples / abs(samples).max()
    return scaled
