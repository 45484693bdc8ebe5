"""Names what a file holds that the game does not use, so that nothing is dropped silently."""

from ttdlike.packs.grf.binary.actions import Action

_FEATURES = {
    0x00: "trains",
    0x02: "ships",
    0x03: "aircraft",
    0x04: "railway stations",
    0x05: "canals",
    0x06: "bridge designs",
    0x07: "houses",
    0x09: "industries",
    0x0A: "industries",
    0x0B: "cargos",
    0x0C: "sounds",
    0x0D: "airports",
    0x0E: "signals",
    0x0F: "objects",
    0x10: "rail types",
    0x11: "airports",
    0x15: "badge icons",
}
_ACTIONS: dict[int, str] = {
    Action.TOWN_NAMES: "town names",
    Action.SOUNDS: "sounds",
    Action.FONTS: "fonts",
    Action.TRANSLATIONS: "translations for other packs",
}


def feature_content(feature: int) -> str:
    return _FEATURES.get(feature, "unknown features")


def action_content(action: int) -> str:
    return _ACTIONS.get(action, "unknown actions")
