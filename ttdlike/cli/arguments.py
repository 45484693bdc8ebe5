"""The command line's grammar."""

import re
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable
from datetime import MAXYEAR
from fractions import Fraction
from pathlib import Path
from typing import NoReturn

from ttdlike import __version__
from ttdlike.cities.site import MAX_CITY_SIZE
from ttdlike.cli import pack_tools
from ttdlike.cli.bench.groups import GROUPS
from ttdlike.content.difficulty import TERMS
from ttdlike.geometry.frame import MAX_LATITUDE
from ttdlike.geometry.projection import ZOOMS
from ttdlike.world.state.tiles import MAX_SIZE, MIN_SIZE
from ttdlike.world.world import MAX_RIVALS, MAX_SEED, MAX_TOWNS, Setup
from ttdlike.worldgen.generate import MAX_POPULATION, Landscape

_MAX_SCREENSHOT_SIDE = 8192


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message}\n")


def parse(words: list[str]) -> Namespace:
    parser = _Parser(
        prog="ttdlike",
        description="A trolleybus game. With no command, or just a save, it opens a window.",
    )
    parser.add_argument("--version", action="version", version=f"ttdlike {__version__}")
    commands = parser.add_subparsers(dest="command")

    def command(name: str, summary: str) -> ArgumentParser:
        added = commands.add_parser(name, help=summary, description=summary)
        added.add_argument(
            "--pack", action="append", default=[], type=Path, metavar="PATH",
            help="a pack: a folder, .zip, .grf or .tar; may be repeated",
        )  # fmt: skip
        return added

    play = command("play", "play in a window (the default)")
    play.add_argument("save", nargs="?", type=Path, metavar="SAVE")

    new = command("new", "make a map")
    new.add_argument("-o", "--output", required=True, type=Path, metavar="SAVE")
    new.add_argument("--seed", type=_within(0, MAX_SEED), default=Setup().seed)
    new.add_argument("--size", type=_within(MIN_SIZE, MAX_SIZE), default=Setup().size)
    new.add_argument("--towns", type=_within(0, MAX_TOWNS), help="default: as suits the size")
    new.add_argument("--population", type=_within(1, MAX_POPULATION), help="of the first town")
    new.add_argument("--hills", type=_within(0, 3), default=Landscape().hills, help="0 to 3")
    new.add_argument("--water", type=_within(0, 3), default=Landscape().water, help="0 to 3")
    new.add_argument("--rivers", action="store_true")
    new.add_argument(
        "--heightmap",
        type=Path,
        metavar="IMAGE",
        help="greys, with black for sea; or a .tar or .zip of one",
    )
    new.add_argument("--flat", action="store_true", help="level, dry, bare land")
    _add_rules(new)

    city = command("import", "make a map of a real place")
    city.add_argument("osm", type=Path, metavar="OSM", help=".osm.pbf, or .osm plain or compressed")
    city.add_argument("-o", "--output", required=True, type=Path, metavar="SAVE")
    city.add_argument(
        "--at", type=_lat_lon, metavar="LAT,LON", help="default: the middle of the built-up area"
    )
    city.add_argument("--size", type=_within(MIN_SIZE, MAX_CITY_SIZE), default=Setup().size)
    city.add_argument("--gtfs", type=Path, metavar="ZIP", help="a timetable, for the lines")
    city.add_argument(
        "--elevation", action="append", default=[], type=Path, metavar="FILE",
        help="an SRTM .hgt file, zipped or not; may be repeated",
    )  # fmt: skip
    city.add_argument("--no-lines", dest="lines", action="store_false", help="start with none")
    city.add_argument("--seed", type=_within(0, MAX_SEED), default=Setup().seed)
    _add_rules(city)
    city.add_argument("--json", action="store_true", help="print the summary as JSON")

    run = command("run", "apply a script, printing one JSON line for each of its lines")
    run.add_argument("save", type=Path, metavar="SAVE")
    run.add_argument("--script", metavar="FILE", help="- reads standard input")
    run.add_argument("-o", "--output", type=Path, metavar="SAVE")

    shot = command("screenshot", "draw the map as the game does")
    shot.add_argument("save", type=Path, metavar="SAVE")
    shot.add_argument("-o", "--output", required=True, type=Path, metavar="PNG")
    shot.add_argument("--at", type=_tile, metavar="X,Y", help="default: the first town")
    shot.add_argument("--zoom", type=_zoom, default=2.0, help="1/8, 1/4, 1/2, 1, 2 or 4")
    shot.add_argument("--size", type=_screen_size, default=(1280, 720), metavar="WxH")

    shot.add_argument("--whole", action="store_true", help="all of the map, at a zoom that fits")

    pack_tools.add_to(commands.add_parser("pack", help="tools for making packs"))

    bench = commands.add_parser("bench", help="measure the simulation and the drawing")
    bench.add_argument(
        "peer",
        nargs="?",
        type=Path,
        metavar="OPENTTD_BENCH",
        help="measure OpenTTD too, with this script; implies --full",
    )
    bench.add_argument(
        "--sumo", type=Path, metavar="SUMO_BENCH", help="measure SUMO too, with this script"
    )
    bench.add_argument(
        "--baseline",
        type=Path,
        metavar="EXE",
        help="measure an earlier release too, by its executable",
    )
    bench.add_argument(
        "--osm", action="append", default=[], type=Path, metavar="FILE",
        help="time the import of this real city too; may be repeated",
    )  # fmt: skip
    bench.add_argument("--full", action="store_true", help="with the huge cases, which take long")
    bench.add_argument(
        "--only", action="append", choices=GROUPS, help="a group of rows; may be repeated"
    )
    bench.add_argument("--json", action="store_true")

    if not words or words[0] not in (*commands.choices, "-h", "--help", "--version"):
        words = ["play", *words]
    return parser.parse_args(_with_places_joined(words))


def _add_rules(parser: ArgumentParser) -> None:
    parser.add_argument("--year", type=_within(1, MAXYEAR), default=Setup().year)
    parser.add_argument(
        "--sandbox", action="store_true", help="no limit on money, dates or companies"
    )
    parser.add_argument("--rivals", type=_within(0, MAX_RIVALS), default=0, help="0 to 3")
    parser.add_argument("--responsive", action="store_true", help="good service lowers car use")
    parser.add_argument("--power", action="store_true", help="wires need substations")
    parser.add_argument("--dewirement", action="store_true", help="poles may jump at switches")
    parser.add_argument("--left-hand", action="store_true", help="traffic keeps left")
    parser.add_argument(
        "--difficulty",
        choices=[name for name in TERMS if name],
        default="",
        help="default: no council's consent, and no model goes off sale",
    )


def _with_places_joined(words: list[str]) -> list[str]:
    """argparse takes `--at -33.9,18.4` for two options, and `--at 49.2, 7.4` for two values."""
    joined: list[str] = []
    for word in words:
        is_figure, last = re.match(r"-?[\d.]", word), joined[-1] if joined else ""
        if is_figure and last == "--at":
            joined[-1] += f"={word}"
        elif is_figure and last.startswith("--at=") and last.endswith(","):
            joined[-1] += word
        else:
            joined.append(word)
    return joined


def _lat_lon(text: str) -> tuple[float, float]:
    degrees = r"\s*([-+]?(?:\d+\.?\d*|\.\d+))\s*"
    match = re.fullmatch(f"{degrees},{degrees}", text.replace("\N{MINUS SIGN}", "-"))
    if not match:
        raise ArgumentTypeError(f"{text!r} is not a latitude and longitude such as 49.26,-123.10")
    lat, lon = float(match[1]), float(match[2])
    if abs(lat) > MAX_LATITUDE or abs(lon) > 180:
        raise ArgumentTypeError(
            f"in {text}, the latitude comes first and is within {MAX_LATITUDE} degrees of the "
            "equator; the longitude is from -180 to 180"
        )
    return lat, lon


def _within(least: int, most: int) -> Callable[[str], int]:
    def number(text: str) -> int:
        if not least <= int(text) <= most:
            raise ArgumentTypeError(f"{text} is not from {least} to {most}")
        return int(text)

    return number


def _tile(text: str) -> tuple[int, int]:
    if not (match := re.fullmatch(r"\[?\s*(\d{1,9})\s*,\s*(\d{1,9})\s*\]?", text)):
        raise ArgumentTypeError(f"{text!r} is not a tile such as 20,31")
    return int(match[1]), int(match[2])


def _screen_size(text: str) -> tuple[int, int]:
    if not (match := re.fullmatch(r"(\d+)\s*[xX]\s*(\d+)", text)):
        raise ArgumentTypeError(f"{text!r} is not a size such as 1280x720")
    side = _within(1, _MAX_SCREENSHOT_SIDE)
    return side(match[1]), side(match[2])


def _zoom(text: str) -> float:
    spellings = {name: zoom for zoom in ZOOMS for name in (str(Fraction(zoom)), str(zoom))}
    if (zoom := spellings.get(text.lower().removesuffix("x"))) is None:
        raise ArgumentTypeError(f"{text!r} is not one of 1/8, 1/4, 1/2, 1, 2 and 4")
    return zoom
