"""Sets a line's name, its colour and livery, and how it is run."""

from typing import Annotated

from msgspec import Meta, Struct

from ttdlike.commands.command import Command, Plan, Refusal
from ttdlike.commands.names import LONGEST_NAME, checked_name
from ttdlike.commands.transit.lines import check_own_line
from ttdlike.content.names import clean_name
from ttdlike.language import tr
from ttdlike.world.lookup import model_of
from ttdlike.world.state.table import pack_text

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
    livery: str | None = None

    def draft(self, plan: Plan) -> None:
        lines = plan.world.lines
        check_own_line(plan, self.line)
        if self.name is not None:
            plan.set_row(lines, self.line, name=checked_name(self.name, LONGEST_NAME))
        if self.colour is not None:
            plan.set_row(lines, self.line, colour=1 + int(self.colour[1:], 16))
        if self.livery is not None:
            plan.set_row(lines, self.line, livery=pack_text(self._checked_livery(plan)))
        if self.even_spacing is not None:
            plan.set_row(lines, self.line, even_spacing=self.even_spacing)
        if self.service is not None:
            given = self.service.rush, self.service.day, self.service.night
            pairs = zip(lines.service[self.line].tolist(), given, strict=True)
            levels = [old if new is None else new for old, new in pairs]
            plan.set_row(lines, self.line, service=levels)

    def _checked_livery(self, plan: Plan) -> str:
        model, name = model_of(plan.world, self.line), clean_name(self.livery or "")
        if name not in (names := [livery.name for livery in model.liveries]):
            known = (
                tr("It has: {names}.", names=", ".join(names))
                if names
                else tr("It comes in only one.")
            )
            reason = tr("The {model} has no livery {name!r}.", model=tr(model.name), name=name)
            raise Refusal(f"{reason} {known}")
        return name
