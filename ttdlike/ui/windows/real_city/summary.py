"""What an import made, and what it left out."""

from ttdlike.cities.summary import Summary
from ttdlike.language import number, tr, translatable
from ttdlike.ui.kit import theme
from ttdlike.ui.kit.widgets import Button, Column, Label, Row, Widget
from ttdlike.ui.windows.dialogs import Dialog
from ttdlike.world.world import World

_MADE_COLUMNS, _COLUMN_WIDTH, _GAP = 3, 250, 24
_WIDTH = _MADE_COLUMNS * (_COLUMN_WIDTH + _GAP) - _GAP
_ROWS = 8
MADE_TITLES = {
    "water_tiles": translatable("Water tiles"),
    "road_tiles": translatable("Road tiles"),
    "named_streets": translatable("Named streets"),
    "avenue_tiles": translatable("Avenue tiles"),
    "tram_track_tiles": translatable("Tram track tiles"),
    "trolley_wire_tiles": translatable("Trolley wire tiles"),
    "one_way_tiles": translatable("One way tiles"),
    "bus_lane_tiles": translatable("Bus lane tiles"),
    "transit_only_tiles": translatable("Transit only tiles"),
    "bridges": translatable("Bridges"),
    "tunnels": translatable("Tunnels"),
    "signals": translatable("Sets of signals"),
    "roads_added_to_join_streets_up": translatable("Roads added to join streets up"),
    "railway_tiles": translatable("Railway tiles"),
    "stops": translatable("Stops"),
    "depots": translatable("Depots"),
    "substations": translatable("Substations"),
    "turning_loops": translatable("Turning loops"),
    "trolleybus_lines": translatable("Trolleybus lines"),
    "bus_lines": translatable("Bus lines"),
    "tram_lines": translatable("Tram lines"),
    "vehicles": translatable("Vehicles"),
    "homes": translatable("Homes"),
    "shops": translatable("Shops"),
    "offices": translatable("Offices"),
    "works": translatable("Factories"),
    "schools": translatable("Schools"),
    "halls": translatable("Halls"),
    "districts": translatable("Districts"),
    "citizens": translatable("Citizens"),
}


class SummaryDialog(Dialog):
    def __init__(self, world: World, summary: Summary) -> None:
        self.title = world.towns.title(1) if len(world.towns) > 1 else tr("Your city")
        self._summary = summary
        self._credit = world.real_place.credit if world.real_place else ""

    def content(self) -> Widget:
        made = [
            Row([_small(tr(MADE_TITLES.get(what, what)), _COLUMN_WIDTH - 50), _count(count)])
            for what, count in self._summary.made.items()
            if count
        ]
        each = -(-len(made) // _MADE_COLUMNS)
        columns: list[Widget] = [
            Column([*made[n * each : (n + 1) * each]], gap=2, width=_COLUMN_WIDTH)
            for n in range(_MADE_COLUMNS)
        ]
        left_out: list[Widget] = [
            Row([_count(each.count), _small(f"{each.what}: {each.why}", _WIDTH - 70)])
            for each in self._summary.left_out
        ]
        notes = Label("\n".join(self._summary.notes), size=theme.SMALL, wrap=_WIDTH, name="notes")
        play = Button(tr("Play (Enter)"), name="play", colour=theme.PRIMARY, action=self.accept)
        credit = Label(tr(self._credit), theme.QUIET, theme.SMALL, grow=True)
        return Column(
            [
                Label(tr("Made"), theme.ACTIVE),
                Row(columns, gap=_GAP),
                notes,
                *[Label(tr("Left out"), theme.ACTIVE)] * bool(left_out),
                *self.page_of(left_out, lambda row: row, _ROWS, gap=2),
                Row([credit, play]),
            ],
            gap=8,
        )


def _small(text: str, widest: int) -> Label:
    return Label(text, theme.QUIET, theme.SMALL, max_width=widest, grow=True)


def _count(count: int) -> Widget:
    return Row([Widget(grow=True), Label(number(count), size=theme.SMALL)], gap=0, width=44)
