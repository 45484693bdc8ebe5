"""Reads a manifest's `when` conditions, and turns each into a chain."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import MAXYEAR
from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct
from msgspec.structs import asdict

from ttdlike.geometry.edges import NE, NW, SE, SW
from ttdlike.language import english, tr
from ttdlike.packs.graphics.chains import Link, Range, Switch, Term
from ttdlike.packs.graphics.variables import NO_ROAD, Variable, traffic_side
from ttdlike.packs.reading.problems import Mistake
from ttdlike.world.clock import new_years_day

NO_ROAD_NAME = english("no road")
NEIGHBOUR_KEYS = "ne", "se", "sw", "nw", "ne_not", "se_not", "sw_not", "nw_not"
TODAY = 0x23  # the variable in which a GRF finds the date
_EDGES = {"NE": NE, "SE": SE, "SW": SW, "NW": NW}

_Zone = Annotated[int, Meta(ge=0, le=4)]
_Year = Annotated[int, Meta(ge=1, le=MAXYEAR)]
_Labels: TypeAlias = tuple[Annotated[str, Meta(pattern=f"^(.{{4}}|{NO_ROAD_NAME})$")], ...]
Zones: TypeAlias = tuple[_Zone, _Zone]


class Condition(Struct, frozen=True, forbid_unknown_fields=True):
    """A condition on a tile. It holds when every field that is given matches."""

    zones: Zones | None = None
    pieces: frozenset[Literal["NE", "SE", "SW", "NW"]] = frozenset()
    built_from: _Year | None = None
    built_before: _Year | None = None
    year_from: _Year | None = None
    year_before: _Year | None = None
    traffic: Literal["left", "right"] | None = None
    ne: _Labels = ()
    se: _Labels = ()
    sw: _Labels = ()
    nw: _Labels = ()
    ne_not: _Labels = ()
    se_not: _Labels = ()
    sw_not: _Labels = ()
    nw_not: _Labels = ()

    def stated(self) -> set[str]:
        return {key for key, value in asdict(self).items() if value}

    def is_impossible(self) -> bool:
        return any(low > high for _, low, high in _bounds(self))

    def neighbours(self) -> Iterator[tuple[_Labels, _Labels]]:
        """The labels wanted and those refused, in the order of variable 46."""
        wanted = self.ne, self.se, self.sw, self.nw
        return zip(wanted, (self.ne_not, self.se_not, self.sw_not, self.nw_not), strict=True)


def label_ids(conditions: Sequence[Condition]) -> dict[str, int]:
    """A number for each label that the conditions name."""
    pairs = (pair for condition in conditions for pair in condition.neighbours())
    labels = {label for wanted, refused in pairs for label in wanted + refused} - {NO_ROAD_NAME}
    if len(labels) > NO_ROAD:
        raise Mistake(tr("`when` may name at most {most} labels", most=NO_ROAD))
    return {label: number for number, label in enumerate(sorted(labels))} | {NO_ROAD_NAME: NO_ROAD}


def as_chain(condition: Condition, ids: Mapping[str, int], then: Link) -> Link:
    """A chain that leads to `then` where the condition holds, and elsewhere to nothing."""
    for side, (wanted, refused) in enumerate(condition.neighbours()):
        neighbour = [Term(Variable.NEIGHBOURS, shift=8 * side, mask=0xFF)]
        if wanted:
            then = Switch(neighbour, [Range(ids[label], ids[label], then) for label in wanted])
        if refused:
            barred = [Range(ids[label], ids[label], None) for label in refused]
            then = Switch(neighbour, barred, default=then)
    for variable, low, high in _bounds(condition):
        then = Switch([Term(variable)], [Range(low, high, then)])
    return then


def _bounds(condition: Condition) -> Iterator[tuple[int, int, int]]:
    if condition.traffic:
        side = traffic_side(condition.traffic == "left")
        yield Variable.TRAFFIC_SIDE, side, side
    if condition.zones:
        yield Variable.ZONE, *condition.zones
    for variable, first, end in (
        (Variable.BUILT_DAY, condition.built_from, condition.built_before),
        (TODAY, condition.year_from, condition.year_before),
    ):
        if first or end:
            yield variable, new_years_day(first or 0), new_years_day(end) - 1 if end else 0xFFFFFFFF
    if condition.pieces:
        pieces = sum(1 << _EDGES[name] for name in condition.pieces)
        yield Variable.PIECES, pieces, pieces
