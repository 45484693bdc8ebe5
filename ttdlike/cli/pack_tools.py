"""`ttdlike pack`: tools for those who make packs."""

import json
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from ttdlike.errors import GameError
from ttdlike.packs.check import check_pack
from ttdlike.packs.grf.sortd.compiler import compile_source
from ttdlike.packs.info import pack_info
from ttdlike.packs.reading.problems import plain
from ttdlike.packs.slots import Slot, pack_path
from ttdlike.packs.template import KINDS, USUAL_KINDS, write_template


def add_to(parser: ArgumentParser) -> None:
    tools = parser.add_subparsers(dest="tool", required=True)

    def tool(name: str, summary: str, run: Callable[[Namespace], None]) -> ArgumentParser:
        added = tools.add_parser(name, help=summary, description=summary)
        added.set_defaults(run=run)
        return added

    template = tool("template", "write a working pack to edit, with guide sheets", _template)
    template.add_argument("folder", type=Path, metavar="DIR")
    template.add_argument(
        "--kind",
        action="append",
        choices=KINDS,
        help="what it starts with; may be repeated. Default: roads and a vehicle",
    )
    check = tool("check", "list every problem in a pack", _check)
    check.add_argument("path", type=Path, metavar="PATH")
    info = tool("info", "tell what packs define when loaded together, in this order", _info)
    info.add_argument("paths", nargs="+", type=Path, metavar="PATH")
    info.add_argument("--json", action="store_true")
    preview = tool("preview", "draw everything in a pack on one contact sheet", _preview)
    preview.add_argument("path", type=Path, metavar="PACK")
    preview.add_argument("-o", "--output", required=True, type=Path, metavar="PNG")
    preview.add_argument(
        "--only", default="", metavar="WORDS", help="just the things whose labels have these words"
    )
    preview.add_argument(
        "--zoom", type=int, choices=(1, 2, 4), help="default: 4, and less for a large pack"
    )
    compiler = tool("compile", "turn readable road-type source into a binary block", _compile)
    compiler.add_argument("source", type=Path, metavar="SOURCE")
    compiler.add_argument("-o", "--output", required=True, type=Path, metavar="GRF")


def run(options: Namespace) -> None:
    options.run(options)


def _template(options: Namespace) -> None:
    write_template(options.folder, options.kind or USUAL_KINDS)
    print(f"Paint the sheets in {options.folder}, and watch: ttdlike --pack {options.folder}")


def _check(options: Namespace) -> None:
    problems = check_pack(pack_path(options.path))
    for kind, lines in (("error", problems.errors), ("warning", problems.warnings)):
        for line in lines:
            print(f"{kind}: {line}")
    if problems.errors:
        more = len(problems.errors) - 1
        raise GameError(problems.errors[0] + f" (and {more} more)" * bool(more))
    print(f"{options.path} loads.")


def _info(options: Namespace) -> None:
    info = pack_info(list(map(Slot.at, options.paths)))
    print(json.dumps(info) if options.json else "\n".join(map(plain, _info_lines(info))))


def _info_lines(info: dict[str, list[dict[str, Any]]]) -> Iterator[str]:
    for pack in info["packs"]:
        yield f"{pack['name']} ({pack['file']})"
        for key in ("author", "version", "licence", "parameters", "buildings"):
            if value := pack.get(key):
                yield f"  {key}: {value if isinstance(value, str) else ', '.join(value)}"
        yield from (f"  warning: {line}" for line in pack["warnings"])
    yield f"Road and tram types: {len(info['road_types'])}"
    for road in info["road_types"]:
        speed = f"{road['speed_kmh']} km/h" if road["speed_kmh"] else "no speed limit"
        catenary = ", catenary" * road["catenary"]
        yield f"  {road['label']}  {road['name']}: {road['kind']}, {speed}{catenary}"
    yield f"Vehicles: {len(info['vehicles'])}"
    for each in info["vehicles"]:
        figures = f"{each['kind']} on {each['road_type']}, {each['speed_kmh']} km/h"
        yield f"  {each['key']}  {each['name']}: {figures}, carries {each['capacity']}"
    if info["shelters"]:
        yield f"Stop shelters: {len(info['shelters'])}"
        yield from (f"  {each['key']}  {each['name']}" for each in info["shelters"])


def _preview(options: Namespace) -> None:
    from ttdlike.cli.contact_sheet.preview import write_preview

    write_preview(options.path, options.output, options.only, options.zoom)


def _compile(options: Namespace) -> None:
    output: Path = options.output
    try:
        output.write_bytes(compile_source(options.source))
    except OSError as error:
        raise GameError(f"{output}: cannot write: {error.strerror}") from error
