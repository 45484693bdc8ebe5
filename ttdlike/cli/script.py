"""Runs scripts. Each line is one JSON object, and gets one answer."""

from collections.abc import Iterator
from typing import Annotated, Any, TextIO, get_args

import msgspec
from msgspec import Meta

from ttdlike.actors.passing_time import advance
from ttdlike.cli.reports.catalogue import AnyReport
from ttdlike.cli.reports.report import Answer, Report
from ttdlike.commands.catalogue import AnyCommand
from ttdlike.commands.command import Command, Refusal
from ttdlike.commands.history import History, Redo, Undo
from ttdlike.commands.journal import MAX_WAIT_SECONDS
from ttdlike.errors import GameError
from ttdlike.world.world import World
from ttdlike.worldgen.editing import EditorCommand

MAX_LINE_CHARACTERS = 1_000_000


class Wait(Command, frozen=True, tag="wait"):
    seconds: Annotated[float, Meta(ge=0, le=MAX_WAIT_SECONDS)]


_VERBS: dict[str, dict[str, Any]] = {
    verb: {kind.__struct_config__.tag: kind for kind in get_args(kinds)}
    for verb, kinds in (
        ("do", AnyCommand | EditorCommand | Redo | Undo | Wait),
        ("show", AnyReport),
    )
}


def run_script(world: World, script: TextIO) -> Iterator[Answer]:
    """A refused or malformed line changes nothing, and the script goes on."""
    history = History(world)
    for number, line in enumerate(iter(lambda: script.readline(MAX_LINE_CHARACTERS), ""), 1):
        if len(line) == MAX_LINE_CHARACTERS:
            raise GameError(f"line {number} is longer than {MAX_LINE_CHARACTERS:,} characters")
        if not line.strip():
            continue
        try:
            yield {"ok": True, **_answer(world, history, _parse(line.strip(), number))}
        except (Refusal, GameError) as error:
            yield {"ok": False, "error": str(error)}


def _parse(line: str, number: int) -> Command | Report:
    try:
        fields = msgspec.json.decode(line, type=dict[str, Any])
        for verb, kinds in _VERBS.items():
            if verb in fields:
                if (kind := kinds.get(str(fields[verb]))) is None:
                    raise ValueError(f'"{verb}" must be one of: {", ".join(kinds)}')
                parsed: Command | Report = msgspec.convert(fields, kind, strict=False)
                return parsed
        raise ValueError('it needs "do" or "show"')
    except (msgspec.DecodeError, ValueError, RecursionError) as error:
        raise GameError(f"Line {number}: {error}") from error


def _answer(world: World, history: History, line: Command | Report) -> Answer:
    if isinstance(line, Report):
        return line.answer(world)
    if line.company in world.rivals and not world.setup.sandbox:
        raise Refusal(f"Company {line.company} is played by the computer.")
    if isinstance(line, Wait):
        advance(world, round(line.seconds * 1000))
        return {"cost": 0}
    plan = history.execute(line)
    if isinstance(plan, Refusal):
        raise plan
    answer: Answer = {"cost": plan.cost}
    if plan.created:
        answer["id"] = plan.created
    if plan.side_effects:
        answer["notes"] = plan.side_effects
    return answer
