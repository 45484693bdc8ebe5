"""`ttdlike pack`: tools for those who make packs."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from ttdlike.errors import GameError
from ttdlike.packs.grf.compiler import compile_source


def add_to(parser: ArgumentParser) -> None:
    tools = parser.add_subparsers(dest="tool", required=True)
    compiler = tools.add_parser(
        "compile", help="turn readable road-type source into a binary block"
    )
    compiler.add_argument("source", type=Path, metavar="SOURCE")
    compiler.add_argument("-o", "--output", required=True, type=Path, metavar="GRF")


def run(options: Namespace) -> None:
    output: Path = options.output
    try:
        output.write_bytes(compile_source(options.source))
    except OSError as error:
        raise GameError(f"{output}: cannot write: {error.strerror}") from error
