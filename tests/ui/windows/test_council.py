import pygame
from msgspec.structs import replace

from tests.support import flat_world, wait
from tests.ui.test_legibility import assert_all_fits
from ttdlike.content.contracts import Stage
from ttdlike.sim.economy.council import rating
from ttdlike.ui.windows.company.league import LeagueWindow
from ttdlike.ui.windows.town.council import CouncilWindow
from ttdlike.world import tallying
from ttdlike.world.state.tallies import Tally


def test_the_council_explains_its_rating_and_its_offer_can_be_found_and_accepted(player):
    world = flat_world(towns=1, sandbox=False, population=1_500)
    world.setup = replace(world.setup, difficulty="normal", rivals=1)
    wait(world, 395)
    player.play(world)
    player.press(pygame.K_F12)
    texts = player.texts(CouncilWindow)
    points = [int(text) for text in texts if text.lstrip("+-").isdigit()]
    assert (
        f"{sum(points)} of 100" == f"{rating(world, 1, 1)} of 100" == player.widget("rating").text
    )
    assert "From 55" in texts

    def site_is_in_sight():
        session, site = player.session, world.tile_at(world.contracts.place.item(1))
        u, v = session.camera.tile_centre(world.tiles, site)
        return session.shows(site) and not session.desktop.covers((round(u), round(v)))

    player.session.look_at((0, 0))
    assert not site_is_in_sight()
    player.click("show_contract_1")
    assert site_is_in_sight()
    player.click("accept_contract_1")
    assert player.world.contracts.stage[1] == Stage.ACCEPTED
    amount = world.contracts.amount[1]
    assert player.widget("contract_1").text == f"0 of {amount} riders (40 months left)"
    player.session.desktop.resize((1024, 640))
    assert_all_fits(player.session.desktop)

    tallying.count(player.world, 1, 2, Tally.BOARDED, 1_234)
    wait(player.world, 30)
    player.press(pygame.K_F9)
    places = [text for text in player.texts(LeagueWindow) if "Company" in text]
    assert places == ["1. Company 2", "2. Company 1"]
