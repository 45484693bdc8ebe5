"""Names what a file holds that the game does not use, so that nothing is dropped silently."""

from ttdlike.packs.grf.actions import Action, Feature, read_actions
from ttdlike.packs.grf.container import GrfFile
from ttdlike.packs.grf.cursor import Cursor
from ttdlike.packs.grf.texts import GENERAL_TEXTS

_FEATURES: dict[int, str] = {
    Feature.ROAD_VEHICLES: "road vehicles",
    Feature.GLOBAL_TABLES: "global tables",
    Feature.ROAD_TYPES: "OpenTTD road types",
    Feature.TRAM_TYPES: "OpenTTD tram types",
}
_ACTIONS = {
    "pictures": (Action.REPLACE_BY_TYPE, Action.REPLACE_BY_NUMBER),
    "conditions and parameters": (
        Action.PATCH,
        Action.SKIP,
        Action.SKIP_EARLY,
        Action.PARAMETER,
        Action.DISABLE_OTHERS,
        Action.JUMP_LABEL,
    ),
    "messages": (Action.MESSAGE,),
    "town names": (Action.TOWN_NAMES,),
    "sounds": (Action.SOUNDS,),
    "fonts": (Action.FONTS,),
    "translations for other packs": (Action.TRANSLATIONS,),
}
_CONTENT: dict[int, str] = {
    action: content for content, actions in _ACTIONS.items() for action in actions
}


def unused_content(file: GrfFile) -> list[str]:
    found = {_unused(action, body) for action, body in read_actions(file)}
    return sorted((content for content in found if content), key=str.lower)


def _unused(action: int, body: Cursor) -> str | None:
    match action:
        case Action.IDENTITY | Action.METADATA | Action.COMMENT:
            return None
        case Action.PROPERTIES:
            feature = body.byte()
            if feature == Feature.SORTD:
                return None
            return _FEATURES.get(feature, "other OpenTTD features")
        case Action.PICTURE_SETS | Action.PICTURE_GROUP | Action.USE_GROUPS:
            return None if body.byte() == Feature.SORTD else "pictures"
        case Action.TEXTS:
            body.skip(1)  # feature
            return None if body.byte() & GENERAL_TEXTS else "vehicle names"
        case _:
            return _CONTENT.get(action, "unknown actions")
