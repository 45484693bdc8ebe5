"""Opens every window and tab, each in a game that gives it something to show.

`python -m tests.ui.every_window FOLDER` draws them on contact sheets; see `--help`.
"""

import argparse
import importlib
import inspect
import os
import pkgutil
import re
import tempfile
from itertools import cycle
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pygame

from tests.cities.sketch import Sketch
from tests.packs.native.authoring import write_pack
from tests.packs.native.test_parameters import TUNABLE
from tests.support import do, town_with_line, wait
from tests.ui.conftest import Player
from ttdlike import language
from ttdlike.app.city_tasks import survey_city
from ttdlike.cities.summary import Omission, Summary
from ttdlike.commands.names import LONGEST_NAME
from ttdlike.commands.transit.lines import ReplaceVehicles
from ttdlike.content.scenarios import Goal
from ttdlike.folders import bundled
from ttdlike.language import tr
from ttdlike.queries.travel import surveys
from ttdlike.ui import windows
from ttdlike.ui.hints import ON_HAPPENING, Prompter
from ttdlike.ui.kit import theme
from ttdlike.ui.kit.window import Window
from ttdlike.ui.subjects import Subject
from ttdlike.ui.windows.details import Details
from ttdlike.ui.windows.dialogs import Alert, Dialog, Question
from ttdlike.ui.windows.game.new_game import NewGameDialog
from ttdlike.ui.windows.real_city.summary import MADE_TITLES, SummaryDialog
from ttdlike.ui.windows.real_city.waiting import WaitingDialog
from ttdlike.ui.windows.transit.models import ModelDialog
from ttdlike.ui.windows.transit.new_line import NewLineWindow
from ttdlike.world.state.table import pack_text
from ttdlike.worldgen.editing import SetScenario

# The names of the buttons that show another face of their own window.
TAB = re.compile(
    r"tab_.*|chapter_\d+|own_scenarios|ending_network|solver|shelter|road_type|view_.*"
)
LONG_NAMES = (
    "W" * LONGEST_NAME,
    "Південнозалізничний шляхопровід",
    "Hà Nội თბილისი 北京西站南广场东口",
)
_MOST_FRAMES = 400
NEED_A_SCENARIO = "Briefing", "GoalsWindow", "Ending"


def window_classes():
    for module in pkgutil.walk_packages(windows.__path__, f"{windows.__name__}."):
        importlib.import_module(module.name)
    found = [Window]
    for kind in found:
        found += kind.__subclasses__()
    ours = (kind for kind in found if kind.__module__.startswith(windows.__name__))
    return {kind.__name__: kind for kind in ours if kind not in (Dialog, Details)}


def every_view(player, long_names=False):
    """Yield a name and a window for each view, while that window is open."""
    for game in (_showcase, _race, _power, _ended):
        for label, action in game(player, _lengthen_names if long_names else lambda world: None):
            desktop = player.session.desktop
            desktop.close_all()
            player.session.tool = None
            player.app.settings.hints = False  # One would open in front of the window.
            if isinstance(opened := action(), Window) and opened not in desktop.windows:
                desktop.open(opened)
            _settle(player)
            window = desktop.windows[-1]
            name = "-".join(filter(None, (type(window).__name__, label)))
            yield name, window
            for tab in [w.name for w in desktop.tree_of(window).walk() if TAB.fullmatch(w.name)]:
                if (button := desktop.widget(tab)) and button.action and not button.active:
                    button.action()
                    _settle(player)
                    yield f"{name}-{tab}", desktop.windows[-1]
        for bar in [window for window in desktop.windows if window.bar]:
            desktop.close_all()
            yield type(bar).__name__ + game.__name__.replace("_", "-"), bar


def _showcase(player, rename):
    player.launch(bundled("saves") / "showcase.ttdlike")
    session, world, kinds = player.session, player.world, window_classes()
    world.districts.append(name=pack_text("Old town"))
    rename(world)
    do(world, ReplaceVehicles(1, "battery_long"))
    wait(world, 2)
    for name, kind in kinds.items():
        if takes_only_a_session(kind) and not kind.bar and name not in NEED_A_SCENARIO:
            yield "", lambda kind=kind: kind(session)
    yield from _subjects(player)
    stops = list(dict.fromkeys(world.lines.stop_list(1)))
    yield "stops", lambda: NewLineWindow(session, stops)
    yield "editing", lambda: NewGameDialog(session, editing=True)
    yield "", lambda: ModelDialog(session, "trolleybus", print)
    yield "found", lambda: _journey(player, kinds["JourneyWindow"], stops)
    yield "", lambda: _press(player, Subject("stop", 1), "rename")
    yield "", lambda: Alert(tr("Take note"), "\n\n".join([" ".join(LONG_NAMES * 2)] * 4))
    yield "", lambda: Question(" ".join(LONG_NAMES), tr("Quit without saving"), print)
    yield "", lambda: Prompter(session).give(max(ON_HAPPENING, key=lambda hint: len(hint.text)))
    yield from _real_city(player)
    pack = write_pack(player.saves.with_name("pack"), *TUNABLE)
    yield "pack", lambda: player.post(pygame.DROPFILE, file=str(pack))
    yield "", lambda: _press(player, kinds["PacksWindow"](session), "pack_1", "parameters")


def _race(player, rename):
    """A scenario with money, power, a council and a rival."""
    player.launch(bundled("saves") / "9_the_price_war.ttdlike")
    session, kinds = player.session, window_classes()
    rename(player.world)
    for name in ["Briefing", "Goals", "Finances", "Fares", "League", "Council", "Lines", "NewLine"]:
        yield "race", lambda name=name: (kinds.get(name) or kinds[f"{name}Window"])(session)
    yield "rival", lambda: _press(player, Subject("line", 1))


def _power(player, rename):
    player.launch(bundled("saves") / "8_thin_wire.ttdlike")
    rename(player.world)
    vehicle = int(player.world.vehicles.in_service()[0])
    for subject in (Subject("substation", 1), Subject("vehicle", vehicle)):
        yield "power", lambda subject=subject: _press(player, subject)


def _ended(player, rename):
    world = town_with_line(population=600)
    rename(world)
    amounts = ("share", 1), ("wait", 300), ("speed", 5), ("fumes", 10**6)
    goals = tuple(Goal(measure, n, over=1, stars=(n, n)) for measure, n in amounts)
    do(world, SetScenario(world.towns.title(1), goals, 1))
    wait(world, 61)
    player.play(world)
    yield "", lambda: window_classes()["Ending"](player.session)


def _subjects(player):
    world = player.world
    lights = next(
        x * world.size + y
        for x, y in np.ndindex(world.size, world.size)
        if world.tiles.road_at((x, y)).pieces == 0b1111
    )
    ids = {"vehicle": int(world.vehicles.in_service()[0]), "junction": lights}
    for kind in ("line", "vehicle", "stop", "depot", "town", "building", "citizen", "junction"):
        yield "", lambda kind=kind: _press(player, Subject(kind, ids.get(kind, 1)))


def _real_city(player):
    session = player.session
    job = SimpleNamespace(share=0.4, doing=tr("Loading"), is_done=False, close=lambda: None)
    yield "", lambda: WaitingDialog(session.desktop, tr("The map"), job, print)
    yield "", lambda: NewGameDialog(session).real_city()

    def with_a_map():
        path = Sketch().grid().write(player.saves.with_name(f"{LONG_NAMES[0]}.osm"))
        dialog = NewGameDialog(session).real_city()
        dialog._show(path, survey_city(path, 64, lambda *_: None))
        return dialog

    yield "map", with_a_map
    made = dict.fromkeys(MADE_TITLES, 12_345)
    summary = Summary(made, [Omission("bridges", 12, "too steep")] * 12, list(LONG_NAMES))
    yield "", lambda: SummaryDialog(player.world, summary)


def _journey(player, kind, stops):
    window = kind(player.session)
    for stop in stops[0], stops[-1]:
        window._pick(player.world.stops.tile(stop))
    return window


def _press(player, first, *buttons):
    """Open a window, or a subject's, and press those of the buttons that it has."""
    if isinstance(first, Window):
        player.session.desktop.open(first)
    else:
        player.session.asked_for = first
    for name in buttons:
        _settle(player)
        if button := player.widget(name):
            button.action()


def _settle(player):
    """Let the window describe itself, without the cost of drawing the map."""
    player.app._interface.update(0)
    player.session.desktop.lay_out()


def takes_only_a_session(kind):
    parameters = inspect.signature(kind).parameters.values()
    return [each.name for each in parameters if each.default is each.empty] == ["session"]


def _lengthen_names(world):
    names = cycle(LONG_NAMES)
    named = world.companies, world.towns, world.stops, world.depots, world.lines, world.districts
    for table in named:
        for row in range(1, len(table)):
            table.name[row] = pack_text(next(names))


def _picture(player, window):
    """The window once its forecasts, surveys and pictures are done."""
    screen, desktop = pygame.display.get_surface(), player.session.desktop
    for frame in range(_MOST_FRAMES):
        _settle(player)
        window.mark(screen)
        desktop.draw(screen)
        if frame and not window.is_busy and not surveys.are_busy(player.world):
            break
    _settle(player)
    screen.fill((70, 96, 70))
    desktop.draw(screen)
    return screen.subsurface(desktop.tree_of(window).rect.inflate(4, 4).clip(screen.get_rect()))


def _write_sheets(pictures, folder, scale):
    """Shelves of pictures, the tallest first, on pages that each suit one look."""
    look, gap = theme.Theme((10_000, 10_000), scale), round(20 * scale)
    size, pages = (look.px(1900), look.px(1300)), []
    left, top, bottom = 0, size[1], size[1]
    for name, picture in sorted(pictures.items(), key=lambda item: -item[1].height):
        if left + picture.width > size[0]:
            left, top = 0, bottom
        if top + gap + picture.height > size[1]:
            pages.append(pygame.Surface(size))
            left = top = bottom = 0
        pages[-1].blit(look.text(name, size=theme.SMALL), (left + 4, top + 3))
        placed = pages[-1].blit(picture, (left, top + gap))
        left, bottom = placed.right + gap // 2, max(bottom, placed.bottom)
    for number, page in enumerate(pages, 1):
        pygame.image.save(page, folder / f"sheet_{number}.png")


def main():
    parser = argparse.ArgumentParser(description="Draw every window, singly and on sheets.")
    parser.add_argument("folder", type=Path)
    parser.add_argument("--size", default="1280x720", help="of the screen")
    parser.add_argument("--language", choices=language.LANGUAGES, default=language.ENGLISH)
    parser.add_argument("--long-names", action="store_true")
    parser.add_argument("--only", default="", help="a pattern for the views' names")
    options, pictures = parser.parse_args(), {}
    options.folder.mkdir(parents=True, exist_ok=True)
    os.environ["SDL_VIDEODRIVER"] = "dummy"
    pygame.display.init()
    pygame.display.set_mode(tuple(map(int, options.size.split("x"))))
    language.speak(options.language)
    with tempfile.TemporaryDirectory() as home:
        player = Player(Path(home, "saves"))
        for name, window in every_view(player, options.long_names):
            if re.search(options.only, name, re.IGNORECASE):
                pictures[name] = _picture(player, window).copy()
                pygame.image.save(pictures[name], options.folder / f"{name}.png")
                if window.shrunk_to < 1:
                    print(f"{name} is shrunk to {window.shrunk_to:.0%}")
    _write_sheets(pictures, options.folder, player.session.desktop.theme.scale)


if __name__ == "__main__":
    main()
