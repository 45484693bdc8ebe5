"""Names what a file holds that the game does not use, so that nothing is dropped silently."""

from ttdlike.language import tr, translatable
from ttdlike.packs.grf.binary.actions import Action

_FEATURES = {
    0x00: translatable("trains"),
    0x02: translatable("ships"),
    0x03: translatable("aircraft"),
    0x04: translatable("railway stations"),
    0x05: translatable("canals"),
    0x06: translatable("bridge designs"),
    0x07: translatable("houses"),
    0x09: translatable("industries"),
    0x0A: translatable("industries"),
    0x0B: translatable("cargos"),
    0x0C: translatable("sounds"),
    0x0D: translatable("airports"),
    0x0E: translatable("signals"),
    0x0F: translatable("objects"),
    0x10: translatable("rail types"),
    0x11: translatable("airports"),
    0x15: translatable("badge icons"),
}
_ACTIONS: dict[int, str] = {
    Action.TOWN_NAMES: translatable("town names"),
    Action.SOUNDS: translatable("sounds"),
    Action.FONTS: translatable("fonts"),
}


def feature_content(feature: int) -> str:
    return tr(_FEATURES[feature]) if feature in _FEATURES else tr("unknown features")


def action_content(action: int) -> str:
    return tr(_ACTIONS[action]) if action in _ACTIONS else tr("unknown actions")
