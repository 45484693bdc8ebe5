"""Charts of how citizens travel."""

from functools import partial

from ttdlike.content.travel import Age
from ttdlike.language import number, tr, translatable
from ttdlike.persist.exports import export_travel
from ttdlike.ui import wording
from ttdlike.ui.dates import short_month_text
from ttdlike.ui.kit import theme
from ttdlike.ui.kit.charts import Shares, Stacks, legend
from ttdlike.ui.kit.widgets import Column, Label, Row, Widget
from ttdlike.ui.kit.window import Window
from ttdlike.ui.session import Session
from ttdlike.ui.windows.details import export_button, heading
from ttdlike.ui.windows.network.reasons import reasons_button
from ttdlike.world.clock import today
from ttdlike.world.lookup import trips_by_month

_MONTHS_CHARTED = 60


class TravelWindow(Window):
    title = translatable("How people travel")

    def __init__(self, session: Session) -> None:
        self._session = session

    def content(self) -> Widget:
        world = self._session.world
        months = trips_by_month(world)[-_MONTHS_CHARTED:].sum(1).tolist()
        ends = (
            short_month_text(today(world, len(months))),
            short_month_text(today(world, min(len(months), 1))),
        )
        why = reasons_button(self._session, tr("Why do they give up?"), "chart_reasons")
        why.grow = True
        export = export_button(self._session, partial(export_travel, world))
        return Column(
            [
                heading(tr("By age, since the start")),
                *map(self._bar, Age),
                heading(tr("Trips each month")),
                Stacks(months, wording.WAY_COLOURS, _MONTHS_CHARTED, ends),
                legend([*map(tr, wording.WAYS)], wording.WAY_COLOURS),
                Row([why, export]),
            ]
        )

    def _bar(self, age: Age) -> Widget:
        counts = self._session.world.ages.ended[age].tolist()
        figures = "\n".join(
            f"{tr(way)}: {number(n)}" for way, n in zip(wording.WAYS, counts, strict=True)
        )
        bar = Shares(counts, wording.WAY_COLOURS, grow=True, tooltip=figures)
        return Row([Label(tr(wording.AGES[age]), theme.QUIET, width=120), bar])
