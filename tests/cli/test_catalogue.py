"""Whoever adds a command or a report is told here where else it must be listed."""

import importlib
import io
import json
import pkgutil
from pathlib import Path

import pytest

from tests.support import flat_world
from ttdlike import commands, worldgen
from ttdlike.cli.reports.report import Report
from ttdlike.cli.script import run_script
from ttdlike.commands.command import Command

DOCS = Path(__file__).parents[2] / "docs" / "scripting.md"


def tags_under(base):
    for kind in base.__subclasses__():
        if not kind.__name__.startswith("_"):
            yield kind.__struct_config__.tag
        yield from tags_under(kind)


@pytest.mark.parametrize(("verb", "base"), [("do", Command), ("show", Report)])
def test_each_can_be_scripted_and_is_in_the_docs(verb, base):
    for package in (commands, worldgen):
        for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            importlib.import_module(module.name)
    (answer,) = run_script(flat_world(), io.StringIO(json.dumps({verb: "?"})))
    scriptable = answer["error"].partition("must be one of: ")[2].split(", ")
    assert sorted(tags_under(base)) == sorted(scriptable)
    assert [tag for tag in scriptable if f"`{tag}`" not in DOCS.read_text("utf-8")] == []
