import numpy as np
import pygame
import pytest
from PIL import Image

from tests.packs.grf.openttd import TOWN_SET, TROLLEYBUS, grf
from tests.support import art
from ttdlike.cli.contact_sheet import page
from ttdlike.cli.contact_sheet.exhibit import Exhibit
from ttdlike.cli.contact_sheet.page import Card, Section, Shot, draw_page
from ttdlike.cli.contact_sheet.preview import sections_of
from ttdlike.cli.contact_sheet.proving_ground import ProvingGround
from ttdlike.cli.main import main
from ttdlike.errors import GameError
from ttdlike.packs.graphics.headings import HEADINGS, LEVEL_FRAME
from ttdlike.packs.library import Library
from ttdlike.queries.poses import Poses
from ttdlike.render.movers.figures import frames_of

MAGENTA = (255, 0, 255)


@pytest.fixture
def town_set(tmp_path):
    (path := tmp_path / "town.grf").write_bytes(grf(*TOWN_SET))
    return path


def native_pack(folder, group, name, count, more=""):
    """Each of its pictures is a magenta square."""
    sheet = Image.new("RGBA", (16 * count, 16))
    for number in range(count):
        sheet.paste(MAGENTA, (16 * number + 3, 3, 16 * number + 13, 13))
    sheet.save(folder / "a.png")
    (folder / "pack.toml").write_text(
        f'name = "A"\n[[sheet]]\ngroup = "{group}"\nfor = "{name}"\nfile = "a.png"\n'
        f"cell = [16, 16]\nanchor = [8, 12]\ncount = {count}\nzoom = 1\n{more}"
    )
    return Exhibit(folder)


def magenta_in(card):
    """For each picture of a card, whether it shows the pack's paint, in any light."""
    size = page.CARD_WIDTH // card.columns, card.cell_height
    found = []
    for shot in card.shots(1, size):
        red, green, blue = pygame.surfarray.array3d(shot.picture).T
        found.append(bool(((red > 60) & (green < 20) & (blue > 60)).any()))
    assert len(found) == card.cells
    return found


def test_a_grf_s_vehicles_and_roads_each_have_a_card(town_set):
    vehicles, roads = sections_of(Exhibit(town_set))[:2]
    assert len(vehicles.cards) == 2 and TROLLEYBUS in vehicles.cards[0].note
    assert {"SLOW", "WIRE", "TRAK"} <= {card.note[:4] for card in roads.cards}


def test_the_marks_give_every_heading_and_every_slope_with_the_poles_on_the_wire():
    ground, frames = ProvingGround(Library(), art(), "ELRD"), []
    for mark in ground.marks(HEADINGS):
        ground.portrait(1, mark, 1, (8, 8))
        poses = Poses(ground.world, ground.world.vehicles.on_road())
        assert np.isfinite(poses.poles().tips).all()
        frames.append(frames_of(poses.heading).item() - LEVEL_FRAME)
    assert sorted(frames[:HEADINGS]) == list(range(HEADINGS))
    climbs = [(pitch, turn) for pitch in (-2, 2) for turn in range(0, HEADINGS, 8)]
    assert sorted(divmod(frame, HEADINGS) for frame in frames[HEADINGS:]) == climbs


@pytest.mark.parametrize(
    ("heading", "group", "name", "count", "more", "pictures"),
    [
        ("Vehicles", "vehicle", "bus_square", 8, "", 16),
        ("Vehicles", "vehicle", "trolley_square", 32, "", 40),
        ("Roads and tracks", "road", "ELRD", 19, "", 1),
        ("Buildings", "building", "shop", 8, "adds = true\nwhen = { built_from = 2050 }", 16),
        ("Shelters", "shelter", "hut", 4, '[[shelter]]\nkey = "hut"', 6),
        ("Other pictures", "trees", "conifer", 4, "", 4),
        ("Other pictures", "depot", "ROAD", 6, "when = { built_before = 1900 }", 6),
    ],
)
def test_the_pack_s_own_paint_is_in_every_picture(
    tmp_path, heading, group, name, count, more, pictures
):
    (card,) = dict(sections_of(native_pack(tmp_path, group, name, count, more)))[heading]
    assert magenta_in(card) == [True] * pictures


BUS = '[[vehicle]]\nkey = "bus"\nname = "Bus"\nlike = "bus_square"\n'
SWITCH = '[[parameter]]\nkey = "snow"\nname = "Snow"\ndefault = false\n'


@pytest.mark.parametrize(
    ("more", "titles"),
    [
        (f'livery = "Night"\n{BUS}liveries = ["Day", "Night"]', ("Bus Day", "Bus Night")),
        (f"when = {{ built_before = 1950 }}\n{BUS}", ("Bus", "Bus built before 1950")),
        (f"when = {{ year_from = 1950 }}\n{BUS}", ("Bus", "Bus year from 1950")),
        (f"only_if = {{ snow = true }}\n{BUS}{SWITCH}", ("Bus", "Bus snow on")),
    ],
)
def test_each_look_of_a_vehicle_has_a_card(tmp_path, more, titles):
    ((_, cards),) = sections_of(native_pack(tmp_path, "vehicle", "bus", 8, more))
    assert tuple(card.title.replace("  \N{MIDDLE DOT} ", "") for card in cards) == titles
    assert [set(magenta_in(card)) for card in cards] == [{False}, {True}]


def test_what_has_no_pictures_or_is_switched_off_is_still_shown(tmp_path):
    flats = '[[building]]\nkey = "a"\nname = "Slab"\nlike = "flats"\n'
    (tmp_path / "pack.toml").write_text(
        f'name = "A"\n{SWITCH}{flats}{BUS}only_if = {{ snow = true }}'
    )
    titles = [card.title for _, cards in sections_of(Exhibit(tmp_path)) for card in cards]
    assert titles == ["Bus", "Slab"]


def test_the_command_draws_what_is_asked_for(town_set, tmp_path, capsys):
    words = ["pack", "preview", str(town_set), "-o", str(png := tmp_path / "a.png"), "--zoom", "1"]
    assert main([*words, "--only", "submarine"]) == 1
    assert "nothing in it matches 'submarine'" in capsys.readouterr().err and not png.exists()
    assert main([*words, "-o", str(tmp_path / "gone" / "a.png")]) == 1
    assert "there is no such folder" in capsys.readouterr().err
    assert main([*words, "--only", "vehicles TROLLEYBUS"]) == 0
    with Image.open(png) as image:
        assert image.width > page.CARD_WIDTH > image.height and len(image.getcolors(1 << 20)) > 500


def plain_cards(count, drawn):
    def shots(_, size):
        drawn.append(size)
        yield Shot(pygame.Surface(size))

    return [Section("Many", [Card("A", "", 1, 1, 40, shots)] * count)]


def test_hundreds_of_cards_stand_in_columns():
    width, height = draw_page("A", "", plain_cards(300, drawn := []), 1).size
    assert len(drawn) == 300 and width < height < 3 * width


def test_a_sheet_that_is_too_large_is_refused_before_anything_is_drawn():
    with pytest.raises(GameError, match="--only"):
        draw_page("A", "", plain_cards(5_000, drawn := []))
    assert not drawn
