"""Councils offer contracts for what their towns lack."""

import numpy as np

from ttdlike.content.contracts import Need, Stage
from ttdlike.content.prices import money_text
from ttdlike.language import tr
from ttdlike.queries.needs import Finding, finding
from ttdlike.world.clock import day_of, month_number
from ttdlike.world.contract_sites import are_within, text_of
from ttdlike.world.events import News
from ttdlike.world.lookup import largest_town
from ttdlike.world.world import World

_FIRST_MONTH, _MONTHS_BETWEEN_MEETINGS, _MONTHS_ON_OFFER = 6, 7, 14
_REWARD_STEP = 500


def take_turn(world: World) -> None:
    """Call this once a month. The largest town's council meets, and any that has a service."""
    if len(world.towns) < 2 or month_number(world) < _FIRST_MONTH:
        return
    largest = largest_town(world)
    for town in sorted({largest, *np.flatnonzero(world.towns.carried).tolist()} - {0}):
        if (month_number(world) - _FIRST_MONTH - town + 1) % _MONTHS_BETWEEN_MEETINGS == 0:
            _meet(world, town)


def _meet(world: World, town: int) -> None:
    """Offer the need that has gone longest without an offer, and has no contract open."""
    contracts = world.contracts
    last = np.zeros(len(Need), int)
    ids = np.flatnonzero(contracts.town == town)
    last[contracts.need[ids]] = ids
    # A match and a jam can be seen only at times, so they go first.
    for need in sorted(Need, key=lambda need: (need not in (Need.MATCH, Need.JAM), last[need])):
        is_open = contracts.stage[last[need]] in (Stage.OFFERED, Stage.ACCEPTED)
        if is_open or not (found := finding(world, town, need)):
            continue
        if not _was_just_passed_over(world, int(last[need]), found):
            _offer(world, town, need, found)
            return


def _was_just_passed_over(world: World, earlier: int, found: Finding) -> bool:
    contracts = world.contracts
    lately = month_number(world) < contracts.until[earlier] + _MONTHS_ON_OFFER
    radius = max(contracts.brief(earlier).radius, 0)
    same_site = are_within(world, contracts.place[earlier], found.place, radius)
    return bool(earlier and contracts.stage[earlier] == Stage.LAPSED and lately and same_site)


def _offer(world: World, town: int, need: Need, found: Finding) -> None:
    month, reward = month_number(world), found.reward // _REWARD_STEP * _REWARD_STEP
    contract = world.contracts.append(
        place=found.place,
        found=found.found,
        amount=found.amount,
        reward=reward,
        months=day_of(world).months + found.extra_months,
        town=town,
        need=need,
        stage=Stage.OFFERED,
        since=month,
        until=month + _MONTHS_ON_OFFER,
    )
    offer = tr("The council offers a contract of {reward}.", reward=money_text(reward))
    text = f"{offer} {text_of(world, contract)}"
    world.report(News(text, tile=world.tile_at(found.place)))
