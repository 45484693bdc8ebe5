"""Finds the art modules, draws their sheets and writes the manifest."""

import importlib
import pkgutil
import sys
import time
import tomllib
from pathlib import Path

from sprites.source import art, winter
from sprites.source.sheet import Sheet, as_toml

_SPRITES = Path(__file__).parent.parent
_HEADER = "# Written by `python -m sprites.source`.\n"
_HEADS = {
    "base": 'name = "Base"\n',
    "winter": """name = "Winter"
description = "Snow on the land, the woods and the roofs"

[translation.uk]
"Winter" = "Зима"
"Snow on the land, the woods and the roofs" = "Сніг на землі, лісах та покрівлях"
""",
}


def build(names: list[str], pack: str = "base") -> bool:
    """Draw the named modules and sheets, or all. Returns whether nothing went wrong."""
    folder = _SPRITES / pack
    modules, broken = _discover()
    if pack == "winter":
        modules = {module: winter.sheets(sheets) for module, sheets in modules.items()}
    problems = [f"{module}: {error!r}" for module, error in broken.items()]
    known = {*modules, *broken, *(sheet.name for sheets in modules.values() for sheet in sheets)}
    problems += [f"{name}: no such module or sheet" for name in names if name not in known]

    folder.mkdir(exist_ok=True)
    for module, sheets in modules.items():
        for sheet in sheets:
            if not names or module in names or sheet.name in names:
                started = time.perf_counter()
                if clipped := sheet.write(folder):
                    problems.append(f"{sheet.name}: pictures {clipped} are cut off by their cells")
                print(f"{sheet.file:32}{time.perf_counter() - started:5.1f} s", flush=True)

    described = [sheet for sheets in modules.values() for sheet in sheets]
    _write_manifest(folder, described, keep_others=bool(broken))
    for problem in problems:
        print(problem, file=sys.stderr)
    return not problems


def _discover() -> tuple[dict[str, list[Sheet]], dict[str, Exception]]:
    modules, broken = {}, {}
    for found in pkgutil.iter_modules(art.__path__):
        try:
            module = importlib.import_module(f"{art.__name__}.{found.name}")
            modules[found.name] = list(getattr(module, "sheets", list)())
        except Exception as error:  # A mistake in one subject need not hold up the others.
            broken[found.name] = error
    return modules, broken


def _write_manifest(folder: Path, sheets: list[Sheet], keep_others: bool) -> None:
    """`keep_others` carries over old entries, for modules that could not describe their sheets."""
    manifest = folder / "pack.toml"
    entries: dict[str, dict[str, object]] = {}
    if keep_others and manifest.exists():
        previous = tomllib.loads(manifest.read_text("utf-8")).get("sheet", [])
        entries = {entry["file"]: entry for entry in previous}
    entries |= {sheet.file: sheet.entry() for sheet in sheets}
    # Later sheets win, so special cases must follow the sheets that they stand in for.
    files = sorted(entries, key=lambda file: ("when" in entries[file], file))
    tables = [as_toml(entries[file]) for file in files if (folder / file).exists()]
    manifest.write_text("\n".join([_HEADER + _HEADS[folder.name], *tables]), "utf-8")
