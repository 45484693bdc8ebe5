"""One game as it is being played: the world, and how the player is looking at it."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import pygame
from msgspec.structs import replace

from ttdlike.actors.passing_time import advance
from ttdlike.commands.command import Command, Plan, Refusal
from ttdlike.commands.history import History, Redo, Undo
from ttdlike.commands.journal import Journal
from ttdlike.content.shelters import STANDARD_SHELTER
from ttdlike.geometry.edges import Tile
from ttdlike.language import english, lend, tr
from ttdlike.packs.library import Library
from ttdlike.queries.lines.health import problem_of
from ttdlike.render.raster.camera import Camera
from ttdlike.render.view import MapView
from ttdlike.ui.host import Host
from ttdlike.ui.icons import Icons
from ttdlike.ui.keys import Control, spelt
from ttdlike.ui.kit import theme
from ttdlike.ui.kit.desktop import Desktop
from ttdlike.ui.kit.placing import nearest_room
from ttdlike.ui.kit.widgets import Action
from ttdlike.ui.messages import Messages
from ttdlike.ui.overlays.map_views import MapLayer
from ttdlike.ui.pacing import Pacer
from ttdlike.ui.subjects import Subject
from ttdlike.ui.tools.tool import Tool, tile_of
from ttdlike.world.availability import listed_types
from ttdlike.world.lookup import starting_view, trolley_types
from ttdlike.world.world import PLAYER, World

_FAST_FORWARD = 8
_SECONDS_WORTH_KEEPING = 30
_PLANS_KEPT = 32
_CLEAR_VIEW = 200  # pixels across, round a place that is being shown


def _plans(_: World) -> dict[tuple[Command, int, int], Plan | Refusal]:
    return {}


class Session:
    def __init__(self, world: World, library: Library, host: Host, size: tuple[int, int]) -> None:
        self.world, self.host = world, host
        self.messages = Messages(world)
        self.history, self.journal = History(world), Journal()
        # The interface fills this in, since the controls open the windows that ask for them.
        self.controls: Callable[[], list[Control]] = list
        self._take_art(library)
        self.view = MapView(world, self.art)
        self.pacer = Pacer(self.view.viewpoint)
        # Input moves this camera. What is drawn or pointed at on the map goes by `view.camera`.
        self.camera = Camera(size)
        self.camera.look_at(world.tiles, starting_view(world))
        self.desktop = Desktop(size)

        self.company = PLAYER
        self.path: Path | None = None
        self.edited = False
        self._kept_at = world.second
        self.paused = self.fast = self.one_way = self.shows_routes = False
        self.tool: Tool | None = None
        self.shelter = STANDARD_SHELTER.key  # for the stop tools
        self.layer: MapLayer | None = None
        self.asked_for: Subject | None = None  # the interface will open this subject's window
        self.just_shown: Tile | None = None  # that window must not hide this
        self.signs: list[tuple[pygame.Rect, Subject]] = []  # as last drawn
        self.warnings: list[tuple[pygame.Rect, Action]] = []  # as last drawn
        self.following = 0  # the vehicle that the camera follows, or 0

    def use_packs(self, library: Library, road_label: str = "") -> None:
        """Draw with these from now on. The world must have been fitted to them."""
        self._take_art(library, road_label)
        self.view.use_art(self.art)

    def _take_art(self, library: Library, road_label: str = "") -> None:
        world, self.library = self.world, library
        lend(library.translations())
        self.art = library.art(on_fault=partial(self.messages.notify, colour=theme.ALARM))
        self.icons = Icons(self.art)
        self.road_type = max(
            listed_types(world) or [0],
            key=lambda n: (world.road_types[n].label == road_label, n in trolley_types(world)),
        )

    @property
    def title(self) -> str:
        """A title for the game, used to name its files."""
        town = self.world.towns.title(1) if len(self.world.towns) > 1 else ""
        return "".join(filter(str.isalnum, town)) or english("Map")

    @property
    def unsaved(self) -> bool:
        """Whether leaving would lose anything. Watching a map that was never touched would not."""
        played_on = self.world.second - self._kept_at > _SECONDS_WORTH_KEEPING
        return self.edited or (played_on and self.path is not None)

    def mark_saved(self, path: Path) -> None:
        self.path, self.edited, self._kept_at = path, False, self.world.second

    def plan(self, command: Command) -> Plan | Refusal:
        """Plan a command for display only. Windows ask every frame, so a plan is kept a second."""
        known, key = self.world.cached(_plans), (command, self.company, self.world.second)
        if key not in known:
            if len(known) > _PLANS_KEPT:
                known.clear()
            known[key] = replace(command, company=self.company).plan(self.world)
        return known[key]

    def execute(self, command: Command, at: Tile | None = None) -> Plan | None:
        self.pacer.begin_work()
        self.journal.note(command := replace(command, company=self.company))
        plan = self.history.execute(command)
        if isinstance(plan, Refusal):
            self.messages.notify(plan.reason, theme.ALARM, plan.tile)
            self.messages.cues.append("refusal")
            return None
        self.edited = True
        if isinstance(command, Undo | Redo) and plan.side_effects:
            self.messages.notify(" ".join(plan.side_effects))
        self.view.chunks.invalidate(plan.tiles)
        self.messages.cues += ["building"] * bool(plan.tiles)
        if at and plan.cost and not self.world.setup.sandbox:
            self.messages.float_money(-plan.cost, at)
        return plan

    def put_down(self, *tools: Tool) -> None:
        """Put down the tool in hand, if it is one of these."""
        self.tool = None if self.tool in tools else self.tool

    @property
    def is_running(self) -> bool:
        return not self.paused and not self.desktop.modal

    def key_of(self, name: str) -> str:
        """The keys of a control, for a sentence."""
        control = next(each for each in self.controls() if each.name == name)
        return spelt(self.host.settings, control) or tr("its button")

    def pass_time(self, millis: int) -> None:
        if self.is_running:
            self.journal.note(passed := millis * (_FAST_FORWARD if self.fast else 1))
            self.view.chunks.invalidate(advance(self.world, passed))
        self.messages.age(millis)
        self.messages.take_events(self.company, self.shows)

    def shows(self, tile: Tile) -> bool:
        pixel = self.camera.tile_centre(self.world.tiles, tile)
        return pygame.Rect((0, 0), self.camera.size).collidepoint(pixel)

    def opener(self, subject: Subject) -> Action:
        """An action that opens a subject's window, so that windows need not import each other."""
        return partial(setattr, self, "asked_for", subject)

    def tile_in_the_middle(self) -> Tile | None:
        width, height = self.camera.size
        middle = self.camera.pick(self.world.tiles, (width / 2, height / 2))
        return tile_of(middle) if middle else None

    def look_at(self, tile: Tile) -> None:
        """Bring a tile to the middle of the screen, or as near to it as the windows leave room."""
        self.following, self.just_shown = 0, tile
        self.camera.look_at(self.world.tiles, tile)
        screen, side = pygame.Rect((0, 0), self.camera.size), self.desktop.theme.px(_CLEAR_VIEW)
        middle = pygame.Rect(0, 0, side, side).move_to(center=screen.center)
        if room := nearest_room(middle, self.desktop.lasting_rects(), screen, 0):
            self.camera.pan(self.world.tiles, middle.x - room.x, middle.y - room.y)

    def go_to_problem(self, line: int) -> None:
        self.asked_for = Subject("line", line)
        if (problem := problem_of(self.world, line)) and problem.tiles:
            self.look_at(problem.tiles[0])
