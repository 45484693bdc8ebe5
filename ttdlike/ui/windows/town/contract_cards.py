"""One contract: its terms, its progress and its site."""

from functools import partial

import pygame

from ttdlike.commands.command import Refusal
from ttdlike.commands.company.accept_contract import AcceptContract
from ttdlike.content.contracts import Need, Stage
from ttdlike.content.prices import money_text
from ttdlike.sim.citizens.matches import next_match
from ttdlike.sim.economy.contracts import months_allowed, months_left, penalty_for
from ttdlike.ui.kit import theme
from ttdlike.ui.kit.charts import meter
from ttdlike.ui.kit.widgets import Button, Column, Label, Row, Widget
from ttdlike.ui.overlays.marks import is_on_screen, outline_area
from ttdlike.ui.session import Session
from ttdlike.ui.wording import months_text
from ttdlike.world.clock import MONTH_SECONDS, time_at
from ttdlike.world.contract_sites import text_of
from ttdlike.world.world import World


def card(session: Session, contract: int, width: int) -> Widget:
    world, contracts = session.world, session.world.contracts
    look = partial(session.look_at, world.tile_at(contracts.place.item(contract)))
    title = Row(
        [
            Label(contracts.brief(contract).title, grow=True),
            Label(money_text(contracts.reward.item(contract)), theme.GOOD),
            Button("Show", name=f"show_contract_{contract}", compact=True, action=look),
        ]
    )
    terms = Label(
        text_of(world, contract) + _kick_off(world, contract), theme.TEXT, theme.SMALL, width
    )
    rows = [title, terms, *_standing(session, contract, width)]
    return Column(rows, gap=3, padding=6, fill=theme.TITLE)


def outline_site(screen: pygame.Surface, session: Session, contract: int) -> None:
    contracts = session.world.contracts
    brief, (x, y) = contracts.brief(contract), session.world.tile_at(contracts.place.item(contract))
    if (far := brief.radius) >= 0 and is_on_screen(session, (x, y)):
        outline_area(screen, session, (x - far, y - far), (x + far, y + far), theme.ACTIVE)
        u, v = session.camera.tile_centre(session.world.tiles, (x, y))
        text = session.desktop.theme.text(brief.title, theme.EDGE)
        session.desktop.board.put(text, theme.ACTIVE, midtop=(u, v))


def _kick_off(world: World, contract: int) -> str:
    contracts = world.contracts
    is_ahead = contracts.need[contract] == Need.MATCH and months_left(world, contract)
    if not is_ahead or not (match := next_match(world, contracts.town.item(contract))):
        return ""
    if match.kick_off <= world.second:
        return " The match is on now."
    hour, minute = time_at(world, match.kick_off)
    wait = months_text(-((world.second - match.kick_off) // MONTH_SECONDS))
    return f" Kick-off is at {hour:02}:{minute:02}, in {wait}."


def _standing(session: Session, contract: int, width: int) -> list[Widget]:
    world, contracts = session.world, session.world.contracts
    left, fine = months_text(months_left(world, contract)), money_text(penalty_for(world, contract))
    small = partial(Label, size=theme.SMALL, wrap=width, name=f"contract_{contract}")
    match contracts.stage[contract]:
        case Stage.OFFERED:
            allowed = months_text(months_allowed(world, contract))
            terms = f"You would have {allowed}, or pay {fine}. The offer stands for {left}."
            return [small(terms, theme.QUIET), _accept(session, contract, width)]
        case Stage.ACCEPTED if contracts.company[contract] != session.company:
            holder = world.companies.title(contracts.company.item(contract))
            return [small(f"{holder} holds this contract, with {left} left.", theme.QUIET)]
        case Stage.ACCEPTED:
            text, done, whole = _progress(world, contract)
            bar = meter(done, whole, theme.GOOD)
            return [small(f"{text}, with {left} left", theme.ACTIVE), bar]
        case Stage.MET:
            return [small("Met, and paid", theme.GOOD)]
    return [small(f"Failed, for a fine of {fine}", theme.BAD)]


def _accept(session: Session, contract: int, width: int) -> Widget:
    if isinstance(plan := session.plan(command := AcceptContract(contract)), Refusal):
        return Label(plan.reason, theme.BAD, theme.SMALL, width)
    action, name = partial(session.execute, command), f"accept_contract_{contract}"
    return Button("Accept", name=name, colour=theme.PRIMARY, compact=True, action=action)


def _progress(world: World, contract: int) -> tuple[str, int, int]:
    """In words, and as a part of a whole."""
    contracts = world.contracts
    reached, amount = contracts.reached.item(contract), contracts.amount.item(contract)
    match contracts.brief(contract).measure:
        case "speed":
            timed = f"{reached} km/h in the last rush" if reached else "No rush timed yet"
            return timed, reached, amount
        case "fumes":
            found = contracts.found.item(contract)
            return f"Fumes at {reached:,}", max(found - reached, 0), found - amount
    return f"{reached:,} of {amount:,} riders", reached, amount
