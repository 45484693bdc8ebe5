"""One contract: its terms, its progress and its site."""

from functools import partial

import pygame

from ttdlike.commands.command import Refusal
from ttdlike.commands.company.accept_contract import AcceptContract
from ttdlike.content.contracts import Need, Stage
from ttdlike.content.prices import money_text
from ttdlike.language import tr, tr_count
from ttdlike.sim.citizens.matches import next_match
from ttdlike.sim.economy.contracts import months_allowed, months_left, penalty_for
from ttdlike.ui.kit import theme
from ttdlike.ui.kit.charts import meter
from ttdlike.ui.kit.widgets import Button, Column, Label, Row, Widget
from ttdlike.ui.overlays.marks import is_on_screen, outline_area
from ttdlike.ui.session import Session
from ttdlike.world.clock import MONTH_SECONDS, time_at
from ttdlike.world.contract_sites import text_of
from ttdlike.world.world import World


def card(session: Session, contract: int, width: int) -> Widget:
    world, contracts = session.world, session.world.contracts
    look = partial(session.look_at, world.tile_at(contracts.place.item(contract)))
    title = Row(
        [
            Label(tr(contracts.brief(contract).title), grow=True),
            Label(money_text(contracts.reward.item(contract)), theme.GOOD),
            Button(tr("Show"), name=f"show_contract_{contract}", compact=True, action=look),
        ]
    )
    text = f"{text_of(world, contract)} {_kick_off(world, contract)}".rstrip()
    terms = Label(text, theme.TEXT, theme.SMALL, width)
    rows = [title, terms, *_standing(session, contract, width)]
    return Column(rows, gap=3, padding=6, fill=theme.TITLE)


def outline_site(screen: pygame.Surface, session: Session, contract: int) -> None:
    contracts = session.world.contracts
    brief, (x, y) = contracts.brief(contract), session.world.tile_at(contracts.place.item(contract))
    if (far := brief.radius) >= 0 and is_on_screen(session, (x, y)):
        outline_area(screen, session, (x - far, y - far), (x + far, y + far), theme.ACTIVE)
        u, v = session.view.camera.tile_centre(session.world.tiles, (x, y))
        text = session.desktop.theme.text(tr(brief.title), theme.EDGE)
        session.desktop.board.put(text, theme.ACTIVE, midtop=(u, v))


def _kick_off(world: World, contract: int) -> str:
    contracts = world.contracts
    is_ahead = contracts.need[contract] == Need.MATCH and months_left(world, contract)
    if not is_ahead or not (match := next_match(world, contracts.town.item(contract))):
        return ""
    if match.kick_off <= world.second:
        return tr("The match is on now.")
    hour, minute = time_at(world, match.kick_off)
    time, months = f"{hour:02}:{minute:02}", -((world.second - match.kick_off) // MONTH_SECONDS)
    return tr_count(
        "Kick-off is at {time}, in {count} month.",
        "Kick-off is at {time}, in {count} months.",
        months,
        time=time,
    )


def _standing(session: Session, contract: int, width: int) -> list[Widget]:
    world, contracts = session.world, session.world.contracts
    left, fine = months_left(world, contract), money_text(penalty_for(world, contract))
    small = partial(Label, size=theme.SMALL, wrap=width, name=f"contract_{contract}")
    match contracts.stage[contract]:
        case Stage.OFFERED:
            allowed = months_allowed(world, contract)
            terms = tr_count(
                "You would have {count} month, or pay {fine}.",
                "You would have {count} months, or pay {fine}.",
                allowed,
                fine=fine,
            )
            terms += " " + tr_count(
                "The offer stands for {count} month.", "The offer stands for {count} months.", left
            )
            return [small(terms, theme.QUIET), _accept(session, contract, width)]
        case Stage.ACCEPTED if contracts.company[contract] != session.company:
            text = tr_count(
                "{company} holds this contract, with {count} month left.",
                "{company} holds this contract, with {count} months left.",
                left,
                company=world.companies.title(contracts.company.item(contract)),
            )
            return [small(text, theme.QUIET)]
        case Stage.ACCEPTED:
            text, done, whole = _progress(world, contract)
            time = tr_count("{count} month left", "{count} months left", left)
            return [small(f"{text} ({time})", theme.ACTIVE), meter(done, whole, theme.GOOD)]
        case Stage.MET:
            return [small(tr("Met, and paid"), theme.GOOD)]
    return [small(tr("Failed, for a fine of {fine}", fine=fine), theme.BAD)]


def _accept(session: Session, contract: int, width: int) -> Widget:
    if isinstance(plan := session.plan(command := AcceptContract(contract)), Refusal):
        return Label(plan.reason, theme.BAD, theme.SMALL, width)
    action, name = partial(session.execute, command), f"accept_contract_{contract}"
    return Button(tr("Accept"), name=name, colour=theme.PRIMARY, compact=True, action=action)


def _progress(world: World, contract: int) -> tuple[str, int, int]:
    """In words, and as a part of a whole."""
    contracts = world.contracts
    reached, amount = contracts.reached.item(contract), contracts.amount.item(contract)
    match contracts.brief(contract).measure:
        case "speed":
            timed = tr("{speed} km/h in the last rush", speed=reached)
            return timed if reached else tr("No rush timed yet"), reached, amount
        case "fumes":
            found = contracts.found.item(contract)
            return tr("Fumes at {level:,}", level=reached), max(found - reached, 0), found - amount
    text = tr_count(
        "{reached:,} of {count:,} rider", "{reached:,} of {count:,} riders", amount, reached=reached
    )
    return text, reached, amount
