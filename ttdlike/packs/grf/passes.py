"""Runs GRF files, which are small programs, in three passes.

Each pass covers every file before the next begins. That is how a file can test for one that comes
after it, or name a road type that a later one defines.
"""

from collections.abc import Container

from ttdlike.errors import GameError
from ttdlike.language import english, tr
from ttdlike.packs.grf.binary.actions import Action, Feature, next_action, open_action
from ttdlike.packs.grf.binary.cursor import Cursor
from ttdlike.packs.grf.binary.texts import ANY_LANGUAGE
from ttdlike.packs.grf.control.arithmetic import assign
from ttdlike.packs.grf.control.context import Context, Stage
from ttdlike.packs.grf.control.jumps import jump
from ttdlike.packs.grf.control.messages import complain, disable_others
from ttdlike.packs.grf.control.patches import patch
from ttdlike.packs.grf.pack import Pack, State
from ttdlike.packs.grf.roads.declarations import TYPE_FEATURES, Misdeclared
from ttdlike.packs.grf.stops.properties import read_stops
from ttdlike.packs.grf.unused import action_content, feature_content
from ttdlike.packs.grf.vehicles.properties import read_vehicles

# A file may jump back, so repeated work is capped. It counts bytes reread and records stepped over.
MAX_REPEATED_WORK = 1_000_000

_IN_INIT = {
    Action.PATCH,
    Action.IDENTITY,
    Action.SKIP_EARLY,
    Action.MESSAGE,
    Action.PARAMETER,
    Action.DISABLE_OTHERS,
}
_ACTIONS_RUN: dict[Stage, Container[int]] = {
    Stage.INIT: _IN_INIT,
    Stage.RESERVE: _IN_INIT | {Action.SKIP, Action.PROPERTIES},
    Stage.ACTIVATE: set(range(0x100)) - {Action.JUMP_LABEL, Action.METADATA, Action.COMMENT},
}
_JUMPS = {Action.SKIP, Action.SKIP_EARLY}
_WITH_PICTURES = {Feature.ROAD_VEHICLES, Feature.ROAD_STOPS, *TYPE_FEATURES}


def run_passes(context: Context) -> None:
    for stage in Stage:
        context.stage = stage
        for pack in context.packs:
            if pack.state is State.ACTIVE:
                pack.state = State.INITIALISED
        for pack in context.packs:
            try:
                _run_file(context, pack)
            except Misdeclared as fault:
                pack.disable(str(fault))


def _run_file(context: Context, pack: Pack) -> None:
    file, wanted = pack.file, _ACTIONS_RUN[context.stage]
    index = furthest = repeated = 0
    while index < len(file.records) and pack.enabled:
        body = open_action(file, index)
        if patched := pack.patched.get(index):
            body = Cursor(file.name, bytes(patched), 0, len(patched), origin=body.offset)
        action = body.byte()
        after = next_action(file, index, action, body)
        if index < furthest:
            repeated += body.remaining + after - index
            if repeated > MAX_REPEATED_WORK:
                raise body.error(english("the file jumps back without end"))
        furthest = max(furthest, after)
        if action in wanted:
            if action in _JUMPS:
                after = jump(context, pack, index, body)
            else:
                _run_action(context, pack, index, action, body)
        index = after


def _run_action(context: Context, pack: Pack, index: int, action: int, body: Cursor) -> None:
    match action:
        case Action.PICTURE_GROUP:
            if (feature := body.byte()) in _WITH_PICTURES:
                pack.groups.define_group(feature, body)
        case Action.PICTURE_SETS:
            if (feature := body.byte()) in _WITH_PICTURES:
                pack.groups.define_sets(feature, index, body)
        case Action.USE_GROUPS:
            _use_groups(pack, body.byte(), body)
        case Action.PROPERTIES:
            _set_properties(context, pack, body.byte(), body)
        case Action.REPLACE_BY_NUMBER:
            pack.originals.replace_by_number(index, body)
        case Action.REPLACE_BY_TYPE:
            pack.originals.replace_by_type(index, body)
        case Action.TEXTS:
            pack.texts.read(body)
        case Action.TRANSLATIONS:
            _translate(context, pack, body)
        case Action.PATCH:
            patch(context, pack, index + 1, body)
        case Action.PARAMETER:
            assign(context, pack, body)
        case Action.IDENTITY:
            pack.state = State.INITIALISED if context.stage is Stage.INIT else State.ACTIVE
        case Action.MESSAGE:
            complain(context, pack, index, body)
        case Action.DISABLE_OTHERS:
            disable_others(context, pack, body)
        case _:
            pack.unused.add(action_content(action))


def _translate(context: Context, pack: Pack, body: Cursor) -> None:
    """It changes what the player is shown of another file, and never what the game keeps."""
    try:
        other = context.find(body.dword())
        language = body.byte() if pack.identity.version >= 8 else ANY_LANGUAGE
        if other:
            other.texts.local.read_translation(language, body)
    except GameError:
        pack.warn(tr("a translation for another pack is cut short"))


def _set_properties(context: Context, pack: Pack, feature: int, body: Cursor) -> None:
    if feature == Feature.GLOBAL_TABLES:
        pack.label_lists.read(body, pack.warn)
    elif context.stage is Stage.RESERVE:
        if feature in TYPE_FEATURES:
            pack.types.reserve(Feature(feature), body, context.has_type)
    elif feature in TYPE_FEATURES:
        pack.types.edit(Feature(feature), body)
    elif feature == Feature.ROAD_VEHICLES:
        read_vehicles(body, pack.vehicles, pack.warn)
    elif feature == Feature.ROAD_STOPS:
        read_stops(body, pack.stops, pack.warn)
    elif feature == Feature.BADGES:
        pack.badges.read(body, pack.warn)
    else:
        pack.unused.add(feature_content(feature))


def _use_groups(pack: Pack, feature: int, body: Cursor) -> None:
    if feature in TYPE_FEATURES:
        pack.types.use_groups(Feature(feature), pack.groups.read_uses(body), body)
    elif feature == Feature.ROAD_VEHICLES:
        uses = pack.groups.read_uses(body)
        pack.groups.of_vehicles |= dict.fromkeys(uses.ids, uses)
    elif feature == Feature.ROAD_STOPS:
        uses = pack.groups.read_uses(body)
        pack.groups.of_stops |= dict.fromkeys(uses.ids, uses)
    else:
        pack.unused.add(feature_content(feature))
