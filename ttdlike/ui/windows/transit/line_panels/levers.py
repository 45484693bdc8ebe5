"""How a line is run: even spacing, its service levels, its colour and its livery."""

from functools import partial

from ttdlike.commands.transit.set_line import Service, SetLine
from ttdlike.content.prices import RESTING_PERCENT
from ttdlike.language import tr, translatable
from ttdlike.render.raster.colours import COLOURS, line_colour
from ttdlike.ui.kit import theme
from ttdlike.ui.kit.rows import chooser, labelled, switch
from ttdlike.ui.kit.widgets import Button, Label, Row, Widget, shortened
from ttdlike.ui.session import Session
from ttdlike.world.clock import Period, period_of_day
from ttdlike.world.lookup import model_of

SERVICE_PERCENTS = 0, 25, 50, 75, 100
# Each period's caption, and the same while it is on.
_PERIODS = {
    Period.RUSH: (translatable("Rush: {vehicles} run"), translatable("Rush (now): {vehicles} run")),
    Period.DAY: (translatable("Day: {vehicles} run"), translatable("Day (now): {vehicles} run")),
    Period.NIGHT: (
        translatable("Night: {vehicles} run"),
        translatable("Night (now): {vehicles} run"),
    ),
}


def service_level(line: int, period: Period, percent: int) -> SetLine:
    return SetLine(line, service=Service(**{period.name.lower(): percent}))


def lever_rows(session: Session, line: int) -> list[Widget]:
    on = bool(session.world.lines.even_spacing[line])
    toggle = partial(session.execute, SetLine(line, even_spacing=not on))
    hint = tr("A vehicle that is catching up with the one ahead waits at its stops")
    return [
        switch(tr("Even spacing"), "even_spacing", on, toggle, hint),
        *(_service_row(session, line, period) for period in Period),
        labelled(
            tr("Colour"), Row([_swatch(session, line, n) for n in range(len(COLOURS))], gap=2)
        ),
        *_livery_rows(session, line),
    ]


def _service_row(session: Session, line: int, period: Period) -> Widget:
    world, name = session.world, period.name.lower()
    level, size = world.lines.service.item(line, period), len(world.vehicles.of_line(line))
    buttons: list[Widget] = [
        Button(
            f"{percent}%",
            name=f"{name}_{percent}",
            compact=True,
            active=percent == level,
            width=44,
            action=partial(session.execute, service_level(line, period, percent)),
            tooltip=tr(
                "The share that runs. A resting vehicle costs {percent}% as much",
                percent=RESTING_PERCENT,
            ),
        )
        for percent in SERVICE_PERCENTS
    ]
    now = period == period_of_day(world)
    text = tr(_PERIODS[period][now], vehicles=-(-size * level // 100))
    return Row([Label(text, theme.TEXT if now else theme.QUIET, grow=True), *buttons], gap=2)


def _livery_rows(session: Session, line: int) -> list[Widget]:
    model = model_of(session.world, line)
    if len(model.liveries) < 2:
        return []
    names, worn = [each.name for each in model.liveries], session.world.lines.livery_name(line)
    steps = chooser(
        "livery",
        names.index(worn) if worn in names else 0,
        range(len(names)),
        lambda number: shortened(tr(names[number]), 24),
        lambda number: session.execute(SetLine(line, livery=names[number])),
    )
    steps.children[1].width = 170
    return [labelled(tr("Livery"), steps)]


def _swatch(session: Session, line: int, number: int) -> Widget:
    colour = COLOURS[number]
    choose = partial(session.execute, SetLine(line, colour=f"#{bytes(colour).hex()}"))
    text = "\N{BULLET}" * (colour == line_colour(session.world, line))
    return Button(
        text, name=f"colour_{number}", compact=True, colour=colour, width=20, action=choose
    )
