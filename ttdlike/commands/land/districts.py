"""Painting districts, and what they encourage."""

from msgspec import field

from ttdlike.commands.command import Command, Plan, Refusal
from ttdlike.commands.names import LONGEST_NAME, checked_name
from ttdlike.geometry.edges import Area, Tile
from ttdlike.language import english, tr
from ttdlike.world.state.people import MAX_DISTRICTS
from ttdlike.world.state.table import pack_text

_CYCLING_ZONE = english("Cycling zone")


class PaintDistrict(Command, frozen=True, tag="paint_district"):
    """Add a rectangle to a district: to a new one if none is given, and to none for 0."""

    start: Tile = field(name="from")
    end: Tile = field(name="to")
    district: int | None = None

    undoable = False

    def draft(self, plan: Plan) -> None:
        district = self.district
        if district is None:
            district = _create(
                plan, english(f"District {len(plan.world.districts)}"), cycling=False
            )
        elif district:
            _check_exists(plan, district)
        _paint(plan, plan.area(self.start, self.end), district)


class SetDistrict(Command, frozen=True, tag="set_district"):
    district: int
    cycling: bool | None = None
    name: str | None = None
    no_wires: bool | None = None

    def draft(self, plan: Plan) -> None:
        _check_exists(plan, self.district)
        if self.cycling is not None:
            plan.set_row(plan.world.districts, self.district, cycling=self.cycling)
        if self.no_wires is not None:
            plan.require_sandbox(
                tr("You can ban or allow wires only in the editor or a sandbox game.")
            )
            plan.set_row(plan.world.districts, self.district, no_wires=self.no_wires)
        if self.name is not None:
            name = checked_name(self.name, LONGEST_NAME)
            plan.set_row(plan.world.districts, self.district, name=name)


class SetCycling(Command, frozen=True, tag="set_cycling"):
    """Put a rectangle in a district that encourages cycling, or in none."""

    start: Tile = field(name="from")
    end: Tile = field(name="to")
    on: bool = True

    undoable = False

    def draft(self, plan: Plan) -> None:
        districts, zone = plan.world.districts, 0
        if self.on:
            zones = (d for d in range(len(districts)) if districts.title(d) == _CYCLING_ZONE)
            zone = next((each for each in zones if districts.cycling[each]), 0)
            zone = zone or _create(plan, _CYCLING_ZONE, cycling=True)
        _paint(plan, plan.area(self.start, self.end), zone)


def _paint(plan: Plan, area: Area, district: int) -> None:
    if plan.world.districts.no_wires[plan.world.tiles.district[area]].any():
        plan.require_sandbox(
            tr("You can redraw a district that bans wires only in the editor or a sandbox game.")
        )
    plan.painted.append((area, district))


def _create(plan: Plan, name: str, cycling: bool) -> int:
    if len(plan.world.districts) > MAX_DISTRICTS:
        raise Refusal(tr("A map has at most {most} districts.", most=MAX_DISTRICTS))
    return plan.create(plan.world.districts, name=pack_text(name), cycling=cycling)


def _check_exists(plan: Plan, district: int) -> None:
    if not 0 < district < len(plan.world.districts):
        raise Refusal(tr("There is no district {district}.", district=district))
