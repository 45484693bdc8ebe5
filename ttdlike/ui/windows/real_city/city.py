"""The files of a real city, the square of it to play in, and how to start there."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import pygame
from msgspec.structs import replace

from ttdlike.cities.osm.extract import CREDIT
from ttdlike.cities.osm.survey import Survey
from ttdlike.cities.site import MAX_CITY_SIZE, Order
from ttdlike.cities.sorting import Sort, checked_sort, sort_of
from ttdlike.errors import GameError
from ttdlike.geometry.scale import TILE
from ttdlike.language import mid_sentence, tr, tr_as, tr_count, translatable
from ttdlike.ui.kit import theme
from ttdlike.ui.kit.rows import chooser, labelled, switch
from ttdlike.ui.kit.widgets import Button, Column, Label, Point, Row, Slide, Widget
from ttdlike.ui.session import Session
from ttdlike.ui.windows.dialogs import Dialog, alerting
from ttdlike.ui.windows.game.difficulty_wording import difficulty_title
from ttdlike.ui.windows.real_city.street_plan import CLOSEST_ZOOM, DragCanvas, StreetPlan
from ttdlike.ui.windows.real_city.waiting import WaitingDialog
from ttdlike.world.world import Setup

_SIZES = [size for size in (64, 128, 192, 256, 384, 512, 1024) if size <= MAX_CITY_SIZE]
_YEARS, _USUAL_YEAR = range(1930, 2031, 10), 2020
_PLAN, _SIDE = (520, 420), 300
_PLACE = re.compile(r"\s*(-?\d{1,2}(?:\.\d*)?)\s*[, ]\s*(-?\d{1,3}(?:\.\d*)?)\s*")
_SOURCES = {
    translatable("A map, from OpenStreetMap"): (
        translatable(
            "An .osm.pbf or .osm file. Use Export at openstreetmap.org for a small place, "
            "cut out a city at extract.bbbike.org, or take a region from "
            "download.geofabrik.de."
        )
    ),
    translatable("A timetable, if you like"): (
        translatable(
            "A GTFS zip, from the operator's open data page or mobilitydatabase.org. Without "
            "one, the lines are the routes that the map has."
        )
    ),
    translatable("Heights, if you like"): (
        translatable(
            "SRTM .hgt files, zipped or not, from viewfinderpanoramas.org or "
            "earthdata.nasa.gov. Without them the land is flat."
        )
    ),
}
_FILE_TITLES = {
    Sort.MAP: translatable("Map"),
    Sort.TIMETABLE: translatable("Timetable"),
    Sort.HEIGHTS: translatable("Heights"),
}
_MORE_FILES = translatable(
    "You may also drop a GTFS timetable (see mobilitydatabase.org) and SRTM heights (see "
    "viewfinderpanoramas.org)."
)
_INHERIT = translatable("Start with the real lines, stops and vehicles. Off, you start with none")
_KEEP_LEFT = translatable(
    "Off, traffic keeps to the side that the map tells of, or else to the right"
)


class CityDialog(Dialog):
    title = translatable("A real city")
    longest_text = 24

    def __init__(self, session: Session, setup: Setup) -> None:
        """`setup` has the rules that were chosen for a new game."""
        self._session, self._folder = session, session.host.saves.with_name("cities")
        self._kept = {
            path: sort for path in sorted(self._folder.glob("*")) if (sort := sort_of(path))
        }
        self._files: dict[Sort, list[Path]] = {sort: [] for sort in Sort}
        self._plan: StreetPlan | None = None
        self._inherits = True
        self._setup = replace(
            setup,
            size=min(setup.size, MAX_CITY_SIZE),
            year=_USUAL_YEAR if setup.year == Setup().year else setup.year,
        )

    @property
    def is_busy(self) -> bool:
        return bool(self._plan and self._plan.is_busy)

    def take(self, path: Path) -> None:
        desktop = self._session.desktop
        with alerting(desktop, tr("That file cannot be used")):
            if (sort := checked_sort(path)) == Sort.MAP:
                job = self._session.host.survey_city(path, self._setup.size)
                desktop.open(WaitingDialog(desktop, tr("The map"), job, partial(self._show, path)))
            else:
                others = self._files[sort] if sort == Sort.HEIGHTS else []
                self._files[sort] = list(dict.fromkeys([*others, path]))

    def update(self) -> None:
        # The wheel scrolls a window, and this one's list is of zooms.
        self.scroll = min(0, max(self.scroll, -CLOSEST_ZOOM))
        if self._plan and self._plan.zoom != -self.scroll:
            self._plan.look(-self.scroll)

    def content(self) -> Widget:
        start = Button(tr("Start (Enter)"), name="start_city", colour=theme.PRIMARY)
        start.action = self.accept if self._plan else None
        start.tooltip = "" if self._plan else tr("It needs a map first")
        setup, inherit = self._setup, partial(setattr, self, "_inherits", not self._inherits)
        keep_left = partial(self._set, "left_hand", not setup.left_hand)
        settings: list[Widget] = [
            *map(self._file_row, Sort),
            Widget(),
            self._setting(tr("Size"), "size", _SIZES, _side_text),
            self._setting(tr("Year"), "year", _YEARS, str),
            switch(tr("Inherit its network"), "inherit", self._inherits, inherit, tr(_INHERIT)),
            switch(tr("Keep left"), "keep_left", setup.left_hand, keep_left, tr(_KEEP_LEFT)),
            *([labelled(tr_as("of a map", "Middle"), self.text_box(200))] if self._plan else []),
            Label(self._terms(), theme.QUIET, theme.SMALL, _SIDE),
            Widget(grow=True),
            *([Label(tr(_MORE_FILES), theme.QUIET, theme.SMALL, _SIDE)] if self._plan else []),
            start,
        ]
        left = self._streets(self._plan) if self._plan else self._advice()
        return Row([left, Column(settings, width=_SIDE)], gap=16)

    def on_key(self, event: pygame.Event) -> bool:
        before = self.text
        super().on_key(event)
        if self._plan and self.text != before and (place := _PLACE.fullmatch(self.text)):
            self._plan.move_to(float(place[1]), float(place[2]))
            self._plan.look(self._plan.zoom)
        return True

    def accept(self) -> None:
        if not self._plan:
            return
        desktop, host, files = self._session.desktop, self._session.host, self._files
        with alerting(desktop, tr("No new game")):
            if not _PLACE.fullmatch(self.text):
                raise GameError(
                    tr("The middle must be a latitude and a longitude, as in 51.58, -3.")
                )
            gtfs, heights = next(iter(files[Sort.TIMETABLE]), None), tuple(files[Sort.HEIGHTS])
            order = Order(files[Sort.MAP][0], self._plan.at, gtfs, heights, self._inherits)
            job = host.import_city(order, self._setup)
            desktop.open(WaitingDialog(desktop, tr("Making the city"), job, host.play_city))

    def _show(self, path: Path, found: tuple[Survey, tuple[float, float]]) -> None:
        self._files[Sort.MAP], self.scroll = [path], 0
        self._plan = StreetPlan(*found, self._setup.size)
        self._note_place()

    def _drag(self, slide: Slide, to: Point) -> None:
        slide(to)
        self._note_place()

    def _note_place(self) -> None:
        assert self._plan
        self.text, self._typed = "{:.4f}, {:.4f}".format(*self._plan.at), False

    def _streets(self, plan: StreetPlan) -> Widget:
        def grab(point: Point) -> Slide:
            return partial(self._drag, plan.grab(point))

        def zoom_button(text: str, name: str, steps: int) -> Widget:
            action = partial(setattr, self, "scroll", self.scroll - steps)
            can = 0 <= plan.zoom + steps <= CLOSEST_ZOOM
            return Button(text, name=name, compact=True, width=32, action=action if can else None)

        below = [
            Label(tr("Drag the square to play in."), size=theme.SMALL, grow=True),
            Label(tr(CREDIT), theme.QUIET, theme.SMALL),
            zoom_button("\N{MINUS SIGN}", "plan_out", -1),
            zoom_button("+", "plan_in", 1),
        ]
        return Column([DragCanvas(_PLAN, plan.paint, grab, name="street_plan"), Row(below)])

    def _advice(self) -> Widget:
        wrap = _PLAN[0] - 32
        if self._files[Sort.TIMETABLE]:
            wanted = tr("That is a timetable. Now drop the city's map")
        elif self._files[Sort.HEIGHTS]:
            wanted = tr("Those are heights. Now drop the city's map")
        else:
            wanted = tr("Drop your city's files on this window")
        rows: list[Widget] = [Label(wanted, size=theme.LARGE, name="wanted")]
        for what, where in _SOURCES.items():
            source = [Label(tr(what), theme.ACTIVE), Label(tr(where), size=theme.SMALL, wrap=wrap)]
            rows.append(Column([*source], gap=2))
        kept = tr(
            "The game downloads nothing. It also offers the files in {folder}", folder=self._folder
        )
        rows.append(Label(kept, theme.QUIET, theme.SMALL, wrap))
        return Column(rows, gap=14, padding=16, fill=theme.EDGE, width=_PLAN[0])

    def _file_row(self, sort: Sort) -> Widget:
        files, name = self._files[sort], sort.name.lower()
        text = files[0].name if files else tr("None")
        if len(files) > 1:
            text = tr_count("{count} file", "{count} files", len(files))
        row = labelled(tr(_FILE_TITLES[sort]), Label(text, max_width=150, name=name))
        if files and sort != Sort.MAP:
            cross = Button("\N{MULTIPLICATION SIGN}", name=f"no_{name}", compact=True)
            cross.action, cross.tooltip = files.clear, tr("Do without")
            row.children.append(cross)
        # This comes last, so that it stays under the pointer from one click to the next.
        if kept := [path for path, its_sort in self._kept.items() if its_sort == sort]:
            after = kept.index(files[-1]) + 1 if files and files[-1] in kept else 0
            offer = Button(
                "\N{SINGLE RIGHT-POINTING ANGLE QUOTATION MARK}", name=f"next_{name}", compact=True
            )
            offer.action = partial(self.take, path := kept[after % len(kept)])
            offer.tooltip = tr("Use {file}", file=path.name)
            row.children.append(offer)
        return row

    def _terms(self) -> str:
        setup = self._setup
        rules = mid_sentence(tr("Sandbox") if setup.sandbox else difficulty_title(setup.difficulty))
        return tr(
            "The map is {size} x {size} tiles. Its rules are New game's: {rules}.",
            size=setup.size,
            rules=rules,
        )

    def _setting(
        self, caption: str, name: str, choices: Sequence[int], show: Callable[[int], str]
    ) -> Row:
        steps = chooser(name, getattr(self._setup, name), choices, show, partial(self._set, name))
        return labelled(caption, steps)

    def _set(self, name: str, value: int) -> None:
        self._setup = replace(self._setup, **{name: value})
        if self._plan and name == "size":
            self._plan.resize(value)


def _side_text(size: int) -> str:
    return tr("{km:.1f} km", km=size * TILE / 1000)
