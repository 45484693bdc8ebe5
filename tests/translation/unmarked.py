"""Finds words in the source that could reach a player without being translated."""

import ast
import re

from tests.translation.catalogues import KEYWORDS, ROOT

# The command line speaks English. Proper names are state, and the rest is for programmers.
ALL_IN_ENGLISH = (
    "ttdlike/cli/",
    "ttdlike/language.py",
    "ttdlike/kernels.py",
    "ttdlike/world/invariants.py",
    "ttdlike/worldgen/names.py",
    "ttdlike/commands/transit/stop_names.py",
    "ttdlike/content/models.py",
    "ttdlike/render/lettering/",
    "ttdlike/persist/migrations.py",
    "ttdlike/packs/check.py",
    "ttdlike/packs/template.py",
    "ttdlike/packs/guide_sheets.py",
    "ttdlike/packs/graphics/sprite_names.py",
    "ttdlike/packs/grf/sortd/",
)
_MARKS = {*KEYWORDS, "english"}
# Their arguments are for Python or for programmers.
_PLUMBING = {"TypeVar", "ParamSpec", "compile", "AssertionError", "NotImplementedError", "cast"}
_PLUMBING |= {"roll"}  # whose words are only hashed
_BLANK = "\0"
_WORDS = re.compile(
    r"[^\W\d_]{2,}[,.:;]? +[\w\0]|[\w\0][,.:;]? +[^\W\d_]{2,}|^[A-Z][a-z]+(?:-[a-z]+)*[.:?!…]?$"
)


def unmarked_in(source):
    """Line numbers and faults."""
    return sorted(_faults(ast.parse(source)))


def unmarked(paths):
    names = (path.absolute().relative_to(ROOT).as_posix() for path in paths)
    return [
        f"{name}:{line}: {fault}"
        for name in names
        if name.startswith("ttdlike/") and not name.startswith(ALL_IN_ENGLISH)
        for line, fault in unmarked_in((ROOT / name).read_text("utf-8"))
    ]


def _faults(node, runs_on_import=True):
    children = list(ast.iter_child_nodes(node))
    if isinstance(node, ast.Assert) or (isinstance(node, ast.Expr) and _is_text(node.value)):
        return
    if isinstance(node, ast.Subscript) and getattr(node.value, "id", "") == "Literal":
        return
    if isinstance(node, ast.Call):
        name = getattr(node.func, "id", getattr(node.func, "attr", ""))
        if name in _PLUMBING:
            return
        if name in _MARKS:
            if runs_on_import and name.startswith("tr") and name != "translatable":
                yield node.lineno, "translated on import, before a language is chosen"
            if name != "english" and any(isinstance(each, ast.JoinedStr) for each in node.args):
                yield node.lineno, "an f-string cannot be looked up"
            children = [each for each in children if not _is_text(each)]
    elif _is_text(node):
        pieces = getattr(node, "values", [node])
        text = "".join(each.value if _is_text(each) else _BLANK for each in pieces)
        if _WORDS.search(text):
            yield node.lineno, f"unmarked: {text.replace(_BLANK, '{}')[:70]!r}"
        children = [each.value for each in pieces if isinstance(each, ast.FormattedValue)]
    annotations = [getattr(node, name, None) for name in ("annotation", "returns")]
    runs_on_import &= not isinstance(node, ast.FunctionDef | ast.Lambda)
    for child in children:
        if child not in annotations:
            yield from _faults(child, runs_on_import)


def _is_text(node):
    return isinstance(node, ast.JoinedStr) or isinstance(getattr(node, "value", None), str)
