"""Sets a line's name, its colour, and how it is run."""

from typing import Annotated

from msgspec import Meta, Struct

from ttdlike.commands.command import Command, Plan
from ttdlike.commands.names import LONGEST_NAME, checked_name
from ttdlike.commands.transit.lines import check_own_line

Percent = Annotated[int, Meta(ge=0, le=100)] | None


class Service(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """The percentage of a line's vehicles that run. A period that is left out keeps its level."""

    rush: Percent = None
    day: Percent = None
    night: Percent = None


class SetLine(Command, frozen=True, tag="set_line"):
    line: int
    name: str | None = None
    colour: Annotated[str, Meta(pattern=r"^#[0-9a-fA-F]{6}\Z")] | None = None
    even_spacing: bool | None = None
    service: Service | None = None

    def draft(self, plan: Plan) -> None:
        lines = plan.world.lines
        check_own_line(plan, self.line)
        if self.name is not None:
            plan.set_row(lines, self.line, name=checked_name(self.name, LONGEST_NAME))
        if self.colour is not None:
            plan.set_row(lines, self.line, colour=1 + int(self.colour[1:], 16))
        if self.even_spacing is not None:
            plan.set_row(lines, self.line, even_spacing=self.even_spacing)
        if self.service is not None:
            given = self.service.rush, self.service.day, self.service.night
            pairs = zip(lines.service[self.line].tolist(), given, strict=True)
            levels = [old if new is None else new for old, new in pairs]
            plan.set_row(lines, self.line, service=levels)
