"""The rows of a list of a line's stops and waypoints."""

from collections.abc import Callable, Sequence
from functools import partial

from ttdlike.language import tr, tr_as
from ttdlike.queries.lines.figures import CallFigures
from ttdlike.ui.kit import theme
from ttdlike.ui.kit.rows import link
from ttdlike.ui.kit.widgets import Action, Button, Label, Row, Widget
from ttdlike.ui.session import Session
from ttdlike.ui.subjects import Subject
from ttdlike.ui.windows.transit.line_panels.cells import cell, seconds_text
from ttdlike.ui.wording import waypoint_title
from ttdlike.world.state.transport import RoutePoint

_CELL, _GAP, _UP, _REMOVE = 52, 2, 24, 24
_WIDEST_NAME, _WIDEST_ALONE = 144, 212


def point_row(
    session: Session,
    points: Sequence[RoutePoint],
    position: int,
    reorder: Callable[[list[RoutePoint]], object] | None,
    remove: Action | None,
    cells: Sequence[Widget] = (),
) -> Widget:
    point, others = points[position], [*points[:position], *points[position + 1 :]]
    if isinstance(point, int):
        title = session.world.stops.title(point)
        title = tr("{stop} (again)", stop=title) if point in points[:position] else title
    else:
        title = "\N{BLACK DIAMOND} " + waypoint_title(session.world, point, points)
    name = link(title, partial(_go_to, session, point), f"point_{position}")
    name.max_width = _WIDEST_NAME if cells else _WIDEST_ALONE
    name.colour = theme.BUTTON if isinstance(point, int) else theme.TITLE
    up = Button("\N{UPWARDS ARROW}", name=f"earlier_stop_{position}", compact=True, width=_UP)
    up.tooltip = tr("Call here earlier")
    if reorder and position:
        up.action = partial(reorder, [*others[: position - 1], point, *others[position - 1 :]])
    cross = Button("\N{MULTIPLICATION SIGN}", name=f"remove_stop_{position}", compact=True)
    cross.action, cross.tooltip, cross.width = remove, tr("Take it off the line"), _REMOVE
    return Row([name, *cells, Widget(width=_GAP), up, cross], gap=3)


def column_titles(has_scrollbar: bool) -> Widget:
    columns = (
        (tr("Queue"), tr("Waiting for this line now, both ways")),
        (tr("Wait"), tr("The mean wait of those who boarded its last 21 departures each way")),
        (tr_as("how full", "Load"), tr("How full its last 21 departures were, the busier way")),
    )
    titles = [cell(title, _CELL, theme.QUIET, hint) for title, hint in columns]
    buttons = Widget(width=_GAP + _UP + _REMOVE + 6 + 16 * has_scrollbar)
    return Row([Label(tr("Stop"), theme.QUIET, theme.SMALL, grow=True), *titles, buttons], gap=3)


def stop_cells(calls: Sequence[CallFigures], queue: int, capacity: int) -> list[Widget]:
    """A stop's cells in the table, summed from the calls that the line makes there."""
    boarded = sum(call.boarded for call in calls)
    wait = sum(call.mean_wait_seconds * call.boarded for call in calls) / max(boarded, 1)
    percent = round(100 * max(call.mean_load for call in calls) / max(capacity, 1))
    left = sum(call.lately_left_behind for call in calls)
    crush = theme.BAD if left else theme.TEXT
    return [
        cell(str(queue), _CELL, theme.TEXT if queue else theme.QUIET),
        cell(seconds_text(wait) if wait else "", _CELL),
        cell(
            f"{percent}%",
            _CELL,
            crush,
            tr("{people:,} left behind lately", people=left) * bool(left),
        ),
    ]


def _go_to(session: Session, point: RoutePoint) -> None:
    if isinstance(point, int):
        session.asked_for = Subject("stop", point)
    session.look_at(session.world.stops.tile(point) if isinstance(point, int) else point)
