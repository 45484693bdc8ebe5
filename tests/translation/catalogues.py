"""Finds the texts in the source, and brings the catalogues up to date with them."""

import ast
import io
import json
import re
import tomllib
from functools import cache
from pathlib import Path

from babel.messages import Catalog, mofile, pofile

from ttdlike.language import CATALOGUES, DOMAIN, ENGLISH, LANGUAGES

ROOT = Path(__file__).parents[2]
TRANSLATED = [code for code in LANGUAGES if code != ENGLISH]
KEYWORDS = {"tr": 1, "translatable": 1, "tr_count": 2, "tr_as": 2}  # how many texts each takes
_ROADS = ROOT / "grf" / "roads.toml"
_SCENARIO_TEXTS = "title", "idea", "briefing", "if_won", "if_lost"


def sources():
    return sorted([*ROOT.glob("ttdlike/**/*.py"), *ROOT.glob("saves/source/**/*.py")])


@cache
def template():
    found = Catalog()
    for path in sources():
        if "ttdlike.language" in (source := path.read_text("utf-8")):
            for meaning, text, comments in texts_in(source):
                place = path.relative_to(ROOT).as_posix(), None
                found.add(text, locations=[place], auto_comments=comments, context=meaning)
    for path, text in bundled_texts():
        found.add(text, locations=[(path.relative_to(ROOT).as_posix(), None)])
    return found


def texts_in(source):
    """Each marked text with its meaning and notes. Babel's own search misreads nested calls."""
    calls = (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call))
    lines = ["", *source.splitlines()]
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        name = getattr(call.func, "id", getattr(call.func, "attr", ""))
        texts = [each.value if isinstance(each, ast.Constant) else None for each in call.args]
        if name in KEYWORDS and all(texts := texts[: KEYWORDS[name]]):
            meaning = texts.pop(0) if name == "tr_as" else None
            notes = re.findall("# (Translators:.*)", lines[call.lineno - 1])
            yield meaning, tuple(texts) if name == "tr_count" else texts[0], notes


def bundled_texts():
    """The words in the bundled road types and scenarios, which the game stores in English."""
    for road in tomllib.loads(_ROADS.read_text("utf-8"))["road_type"]:
        yield from ((_ROADS, road[key]) for key in road if key == "name" or key.endswith("_text"))
    for path in sorted(ROOT.glob("saves/source/*.jsonl")):
        for command in map(json.loads, path.read_text("utf-8").splitlines()):
            if command.get("do") == "set_scenario":
                yield from ((path, command[key]) for key in _SCENARIO_TEXTS if key in command)


def path_of(code, suffix=".po"):
    return CATALOGUES / code / "LC_MESSAGES" / f"{DOMAIN}{suffix}"


def read(code):
    with path_of(code).open("rb") as file:
        return pofile.read_po(file, abort_invalid=True)


def compiled(catalogue):
    mofile.write_mo(file := io.BytesIO(), catalogue)
    return file.getvalue()


def write(code, catalogue):
    catalogue.update(template(), no_fuzzy_matching=True, update_creation_date=False)
    with path_of(code).open("wb") as file:
        pofile.write_po(file, catalogue, width=100, ignore_obsolete=True, include_lineno=False)
    path_of(code, ".mo").write_bytes(compiled(read(code)))


def untranslated(catalogue):
    return [
        each.id for each in catalogue if each.id and (each.fuzzy or not all(forms(each.string)))
    ]


def forms(text):
    return [text] if isinstance(text, str) else list(text or [""])
