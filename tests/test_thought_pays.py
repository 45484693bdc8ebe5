"""Whole games by scripted players, in a town of 3,000."""

from tests.scripted_players import CarefulPlayer, CarelessPlayer, PlainPlayer, new_game, play
from tests.support import long_seeds, wait
from ttdlike.sim.economy.council import rating
from ttdlike.sim.economy.finances import worth
from ttdlike.sim.economy.performance import last_day, performance_of
from ttdlike.world.clock import MONTH_SECONDS, MONTHS_IN_A_DAY
from ttdlike.world.invariants import check
from ttdlike.world.world import PLAYER

FIVE_SEEDS = long_seeds(1, 2, 3, 4, 5)


@FIVE_SEEDS
def test_in_ten_years_a_careful_player_is_worth_twice_a_plain_one(seed):
    plain, careful = (
        play(kind(new_game(seed, "normal")), 120) for kind in (PlainPlayer, CarefulPlayer)
    )
    assert plain.lines.passengers.sum() > 10_000
    start = careful.setup.terms.starting_money
    assert worth(careful, PLAYER) >= max(2 * worth(plain, PLAYER), start)
    check(careful)


@FIVE_SEEDS
def test_on_hard_a_careless_player_fails_where_a_careful_one_does_not(seed):
    careless, careful = (
        play(kind(new_game(seed, "hard")), 60) for kind in (CarelessPlayer, CarefulPlayer)
    )
    assert careless.companies.bankrupt[PLAYER] and careless.lines.passengers.any()
    assert not careful.companies.bankrupt[PLAYER] and worth(careful, PLAYER) > 0


@FIVE_SEEDS
def test_a_network_left_alone_for_twenty_years_loses_share_and_rating(seed):
    def standing():
        return performance_of(world, last_day(world)).transit_percent, rating(world, 1, PLAYER)

    world = play(CarefulPlayer(new_game(seed, "normal")), MONTHS_IN_A_DAY + 10)
    share, rated = standing()
    wait(world, 20 * 12 * MONTH_SECONDS)
    share_now, rated_now = standing()
    assert share_now < 0.8 * share and rated_now <= rated - 5
    assert not world.companies.bankrupt[PLAYER]
    check(world)
