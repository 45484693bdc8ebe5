"""A company's fare level, and the likely effect of changing it."""

from collections.abc import Callable, Iterator
from functools import partial

import pygame

from ttdlike.commands.company.set_fares import SetFares, highest_fare
from ttdlike.content import prices
from ttdlike.content.prices import USUAL_FARE_PERCENT, money_text
from ttdlike.language import number, tr, tr_count, translatable
from ttdlike.queries.travel.fare_forecast import Takings, forecast_fares
from ttdlike.ui.kit import theme
from ttdlike.ui.kit.rows import chooser, labelled
from ttdlike.ui.kit.slider import Slider
from ttdlike.ui.kit.widgets import Button, Column, Label, Row, Widget
from ttdlike.ui.kit.window import Window
from ttdlike.ui.session import Session
from ttdlike.ui.windows.details import fact
from ttdlike.world.caches import Edit, kept_until
from ttdlike.world.clock import month_number
from ttdlike.world.lookup import lines_of
from ttdlike.world.world import World

_WIDTH, _CELL = 360, 72
_LEVELS = range(0, prices.DEAREST_FARE_PERCENT + 1, 5)
_TYPICAL_TILES = 17
_ADVICE = translatable(
    "Above the usual fare some people give up, drive, or wait for a cheaper company. "
    "Below it, more ride."
)


@kept_until(Edit.LINES)
def _under_way(_: World) -> dict[object, Iterator[list[Takings] | None]]:
    return {}


class FaresWindow(Window):
    home = (1.0, 0.0)
    title = translatable("Fares")

    def __init__(self, session: Session) -> None:
        self._session, self._world = session, session.world
        self._chosen: int | None = None
        # The last forecast stays up while the next is made, so that the window keeps still.
        self._answered: object = None
        self._forecast: tuple[int, list[Takings]] | None = None

    @property
    def is_busy(self) -> bool:
        return self._answered != self._question

    def content(self) -> Widget:
        world, level, choose = self._world, self._level, partial(setattr, self, "_chosen")
        fare = (prices.BASE_FARE + _TYPICAL_TILES * prices.FARE_PER_TILE) * level // 100
        rows: list[Widget] = [
            labelled(
                tr("Of the usual fare"), chooser("fare", level, _LEVELS, "{}%".format, choose)
            ),
            Slider(level, _LEVELS, choose, USUAL_FARE_PERCENT, name="fare_slider"),
            fact(
                tr_count("A journey of {count} tile", "A journey of {count} tiles", _TYPICAL_TILES),
                money_text(fare),
            ),
            *(
                fact(
                    tr("{company} charges", company=world.companies.title(rival)),
                    f"{world.companies.fare_percent[rival]}%",
                )
                for rival in world.rivals
                if rival != self._session.company and lines_of(world, rival)
            ),
            Column(self._effect(), gap=3, padding=6, fill=theme.EDGE),
            Label(tr(_ADVICE), theme.QUIET, theme.SMALL, _WIDTH),
        ]
        button = Button(
            tr("You charge {percent}%", percent=level), name="set_fares", colour=theme.PRIMARY
        )
        if level > (most := highest_fare(world)):
            button.text = tr("The council allows {percent}% at most", percent=most)
        elif level != self._charged:
            button.text, button.action = tr("Charge {percent}%", percent=level), self._charge
        return Column([*rows, button], width=_WIDTH)

    def mark(self, screen: pygame.Surface) -> None:
        """Do one frame's share of the forecast."""
        if not self.is_busy:
            return
        question, work = self._question, self._world.cached(_under_way)
        if question not in work:
            work.clear()
            company = self._session.company
            work[question] = forecast_fares(self._world, company, self._charged, self._level)
        if answer := next(work[question]):
            work.clear()
            self._answered, self._forecast = question, (self._level, answer)

    @property
    def _charged(self) -> int:
        return int(self._world.companies.fare_percent[self._session.company])

    @property
    def _level(self) -> int:
        return self._charged if self._chosen is None else self._chosen

    @property
    def _question(self) -> object:
        """The forecast is made again whenever this changes."""
        world, company = self._world, self._session.company
        state = world.companies.fare_percent.tobytes(), len(lines_of(world, company))
        return company, self._level, state, month_number(world)

    def _charge(self) -> None:
        if self._session.execute(SetFares(self._level)):
            self._chosen = None

    def _effect(self) -> list[Widget]:
        if not self._forecast:
            return [Label(tr("Asking people\N{HORIZONTAL ELLIPSIS}"), theme.QUIET)]
        level, (now, then) = self._forecast
        if not now.rides and not then.rides:
            return [Label(tr("Nobody would ride your lines yet."), theme.QUIET)]
        likely = (
            tr("Likely, a month") if month_number(self._world) else tr("Likely, per 1,000 trips")
        )
        titles = (
            Label(text, theme.QUIET, theme.SMALL)
            for text in (tr("Now"), tr("At {percent}%", percent=level), "")
        )
        return [
            _row(Label(likely, theme.QUIET, theme.SMALL), *titles),
            _change("riders", tr("Riders"), now.rides, then.rides, number),
            _change("income", tr("Income"), now.fares, then.fares, money_text),
        ]


def _change(name: str, caption: str, now: float, then: float, show: Callable[[int], str]) -> Row:
    # The change is that between the figures shown, which are rounded as a forecast deserves.
    now, then = (round(float(f"{each:.3g}")) for each in (now, then))
    percent = round(100 * then / now) - 100 if now else 0
    ink = theme.GOOD if percent > 0 else theme.BAD
    change = Label(f"{percent:+}%" if percent else "", ink, name=f"change_{name}")
    return _row(Label(caption), Label(show(now)), Label(show(then)), change)


def _row(caption: Label, *cells: Label) -> Row:
    caption.grow = True
    return Row([caption, *(Row([Widget(grow=True), cell], width=_CELL) for cell in cells)], gap=0)


def fares_button(session: Session) -> Button:
    level = session.world.companies.fare_percent.item(session.company)
    return Button(
        tr("{percent}% of the usual   (change\N{HORIZONTAL ELLIPSIS})", percent=level),
        name="fares",
        action=lambda: session.desktop.open(FaresWindow(session)),
    )
