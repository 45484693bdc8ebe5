"""The `ttdlike` command. pygame is imported only by the commands that draw."""

import gc
import io
import json
import os
import sys
from argparse import Namespace
from functools import cache
from pathlib import Path

import msgspec
from msgspec.structs import replace

from ttdlike.app.games import Game, new_game, open_game, real_game
from ttdlike.cities.site import Order
from ttdlike.cities.sorting import explaining_mix_ups
from ttdlike.cli import arguments, pack_tools
from ttdlike.cli.script import run_script
from ttdlike.errors import GameError
from ttdlike.packs.library import Library
from ttdlike.persist.format import THUMBNAIL_SIZE
from ttdlike.persist.save import save
from ttdlike.render.overview import overview
from ttdlike.world.lookup import starting_view
from ttdlike.world.state.tiles import tile_text
from ttdlike.world.world import Setup, World
from ttdlike.worldgen.generate import Landscape


def main(words: list[str] | None = None) -> int:
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    options = arguments.parse(sys.argv[1:] if words is None else words)
    try:
        _COMMANDS[options.command](options)
    except GameError as error:
        print(f"ttdlike: {error}", file=sys.stderr)
        return 1
    except OSError as error:
        if not isinstance(error, BrokenPipeError):
            print(
                f"ttdlike: {error.filename or 'standard output'}: {error.strerror}", file=sys.stderr
            )
        # Without this, Python would complain again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0


def _play(options: Namespace) -> None:
    from ttdlike.ui.kit.display import open_window

    # Starting makes many objects and little garbage. The collector is back once kernels are ready.
    gc.disable()
    try:
        open_window()  # before the rest of the game is imported
        from ttdlike.app.loop import play

        play(options.save, options.pack)
    finally:
        gc.enable()


def _setup(options: Namespace) -> Setup:
    # The options are named after the fields.
    given = vars(options)
    setup = Setup(**{name: given[name] for name in Setup.__struct_fields__ if name in given})
    power, responsive = setup.terms.has_power, bool(setup.difficulty)
    return replace(setup, power=setup.power or power, responsive=setup.responsive or responsive)


def _new(options: Namespace) -> None:
    landscape = Landscape(**{name: getattr(options, name) for name in Landscape.__struct_fields__})
    game = new_game(_setup(options), landscape, Library.of(options.pack), options.heightmap)
    _save(_warned(game).world, options.output)


def _import(options: Namespace) -> None:
    order = Order(options.osm, options.at, options.gtfs, tuple(options.elevation), options.lines)
    _check_output(options.output, [order.osm, *order.elevation, *filter(None, [order.gtfs])])
    with explaining_mix_ups(order):
        game, summary = real_game(order, _setup(options), Library.of(options.pack))
    _save(_warned(game).world, options.output)
    place = game.world.real_place
    assert place is not None
    if options.json:
        about = {"left_hand": game.world.setup.left_hand, **msgspec.to_builtins(place)}
        print(json.dumps(about | msgspec.to_builtins(summary)))
        return
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # the terminal may lack the place's own script
    for heading, lines in (("Made", summary.made_lines()), ("Left out", summary.left_out_lines())):
        if lines:
            print(heading, *lines, sep="\n  ")
    print(*summary.notes, place.credit, sep="\n")


def _check_output(output: Path, sources: list[Path]) -> None:
    """Before the work, which takes minutes for a country."""
    if output.is_dir():
        raise GameError(f"{output}: cannot save: that is a folder")
    if not output.parent.is_dir():
        raise GameError(f"{output}: cannot save: there is no folder {output.parent}")
    if output.exists() and any(each.exists() and output.samefile(each) for each in sources):
        raise GameError(f"{output}: cannot save over a file that is being imported")


def _run(options: Namespace) -> None:
    world = _warned(open_game(options.save, options.pack)).world
    if options.script is not None:
        _print_answers(world, options.script)
    if options.output:
        _save(world, options.output)


def _save(world: World, path: Path) -> None:
    save(world, path, overview(world, THUMBNAIL_SIZE).tobytes())


def _print_answers(world: World, script: str) -> None:
    name = "standard input" if script == "-" else script
    try:
        source = 0 if script == "-" else script
        lines = open(source, encoding="utf-8-sig", closefd=script != "-")  # noqa: SIM115
    except OSError as error:
        raise GameError(f"{name}: cannot read: {error.strerror}") from error
    try:
        with lines:
            for answer in run_script(world, lines):
                print(json.dumps(answer), flush=True)
    except UnicodeDecodeError as error:
        raise GameError(f"{name}: not UTF-8 text; save it as UTF-8") from error
    except GameError as error:
        raise GameError(f"{name}: {error}") from error


def _screenshot(options: Namespace) -> None:
    from ttdlike.render.photograph import photograph, save_png, to_image, whole_map

    world, library, _ = _warned(open_game(options.save, options.pack))
    tile = options.at or starting_view(world)
    if not world.tiles.contains(tile):
        side = world.size
        raise GameError(f"{options.save}: tile {tile_text(tile)} is off this {side}x{side} map")
    art = library.art(on_fault=cache(_warn))
    if options.whole:
        picture = whole_map(world, art)
    else:
        picture = to_image(photograph(world, art, tile, options.zoom, options.size))
    save_png(picture, options.output, world)


def _bench(options: Namespace) -> None:
    from ttdlike.cli.bench.comparison import run
    from ttdlike.cli.bench.peers import Peers

    run(
        Peers(options.peer, options.sumo, options.baseline, tuple(options.osm)),
        options.full,
        options.json,
        options.only,
    )


def _warned(game: Game) -> Game:
    for warning in game.warnings:
        _warn(warning)
    return game


def _warn(warning: str) -> None:
    print(f"ttdlike: warning: {warning}", file=sys.stderr)


_COMMANDS = {
    "play": _play,
    "new": _new,
    "import": _import,
    "run": _run,
    "screenshot": _screenshot,
    "pack": pack_tools.run,
    "bench": _bench,
}
