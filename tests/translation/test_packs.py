"""Packs' own translations are shown, and never kept."""

import pytest

from tests.packs.grf.openttd import (
    ROADS,
    STOPS,
    VEHICLES,
    answer,
    block,
    callbacks,
    grf,
    uses,
    word,
)
from tests.packs.native.authoring import game_with, write_pack
from ttdlike import language
from ttdlike.app.games import open_game
from ttdlike.folders import base_pack
from ttdlike.language import tr
from ttdlike.packs.contents import read_pack
from ttdlike.packs.library import Library
from ttdlike.persist.save import save

ANY, BRITISH, GERMAN, UKRAINIAN = 0x7F, 0x01, 0x02, 0x33
FATAL, WARNING = 3, 1
NATIVE = """description = "Buses for the night"
[[vehicle]]
key = "owl"
like = "trolley_classic"
name = "Night  owl"
[translation.uk]
"Mine" = "Мій пакет"
"Buses for the night" = "Нічні автобуси"
"Night  owl" = "Нічна сова"
"""


def spelt(text):
    return f"Þ{text}\0".encode()


def named(text, code):
    return bytes([4, VEHICLES, code, 1, 100]) + spelt(text)


def general(text_id, text, code):
    return bytes([4, VEHICLES, 0x80 | code, 1]) + word(text_id) + spelt(text)


def message(text, code, severity=WARNING):
    return bytes([0x0B, severity, code, 0xFF]) + spelt(text)


BUS = block(VEHICLES, 100, p06=1, p08=128, p0F=40)
LANE = block(ROADS, 1, p08=b"LANE", p1B=word(0xDC00))
TRANSLATED = (
    *(BUS, named("Нічна сова", UKRAINIAN), named("Night owl", BRITISH), named("Eule", GERMAN)),
    *(LANE, general(0xDC00, "Green lane", ANY), general(0xDC00, "Зелений провулок", UKRAINIAN)),
)


@pytest.fixture
def write(tmp_path):
    def write(*records, file="a.grf", **options):
        (tmp_path / file).write_bytes(grf(*records, **options))
        return tmp_path / file

    return write


def loaded_in(code, *paths):
    language.speak(code)
    library = Library.of(paths)
    language.lend(library.translations())
    return library


@pytest.mark.parametrize(
    ("code", "shown"),
    [("en", ["Night owl", "Green lane"]), ("uk", ["Нічна сова", "Зелений провулок"])],
)
def test_names_are_shown_in_the_language(write, code, shown):
    library = loaded_in(code, write(*TRANSLATED))
    assert [tr(library.models()[-1].name), library.road_types().named("LANE").title] == shown


def test_notes_and_shelters_are_translated_and_the_rest_is_english(write):
    records = (
        *(BUS, named("Night owl", ANY), callbacks(VEHICLES, 1, {0x23: answer(0)})),
        *(uses(VEHICLES, 100, 1), block(STOPS, 0, p08=b"MINE", p0A=word(0xDC00))),
        *(general(0xD000, "Quiet\rWarm", ANY), general(0xD000, "Тихий\rшвидкий", UKRAINIAN)),
        *(general(0xDC00, "Glass hut", ANY), general(0xDC00, "Скляна хатка", UKRAINIAN)),
    )
    library = loaded_in("uk", write(*records))
    model, shelter = library.models()[-1], library.shelters()[-1]
    assert (model.notes, shelter.name) == ("Quiet\nWarm", "Glass hut")
    shown = list(map(tr, (model.notes, shelter.name, model.name)))
    assert shown == ["Тихий\nшвидкий", "Скляна хатка", "Night owl"]


@pytest.mark.parametrize(("code", "shown"), [("en", "Green lane"), ("uk", "Провулок")])
def test_one_pack_translates_another(write, code, shown):
    translation = b"\x13TEST" + bytes([UKRAINIAN, 1]) + word(0xDC00) + spelt("Провулок")
    paths = (
        write(LANE, general(0xDC00, "Green lane", ANY)),
        write(translation, file="b.grf", grfid=b"MORE"),
    )
    library = loaded_in(code, *paths)
    lane = library.road_types().named("LANE")
    assert (lane.name, lane.title) == ("Green lane", shown)
    assert not library.warnings(library.slots[1])


@pytest.mark.parametrize(("code", "title"), [("en", "Test"), ("uk", "Проба")])
def test_a_packs_title_is_translated(write, code, title):
    note = b"\x14CINFOTNAME" + bytes([UKRAINIAN]) + spelt("Проба") + b"\0\0"
    library = loaded_in(code, write(notes=[note]))
    assert library.title(library.slots[0]) == title


@pytest.mark.parametrize(
    ("records", "said"),
    [
        ([message("Старе", UKRAINIAN), message("Alt", GERMAN), message("Old", ANY)], ["Старе"]),
        ([message("Old", ANY), message("Старе", UKRAINIAN)], ["Старе"]),
        ([message("Big", ANY), message("Старе", UKRAINIAN), message("Old", ANY)], ["Big", "Старе"]),
        ([message("Старе", UKRAINIAN, FATAL)], []),  # or it would load only in English
    ],
)
def test_a_message_is_given_once(write, records, said):
    library = loaded_in("uk", write(*records))
    assert [line.partition(": ")[2] for line in library.warnings(library.slots[0])] == said


def test_a_translation_that_inserts_itself_is_passed_over(write):
    endless = bytes([4, VEHICLES, 0x80 | UKRAINIAN, 1]) + word(0xDCDC) + b"\x81\xdc\xdc\0"
    lane = block(ROADS, 1, p08=b"LANE", p1B=word(0xDCDC))
    library = loaded_in("uk", write(lane, general(0xDCDC, "Green lane", ANY), endless))
    assert library.road_types().named("LANE").title == "Green lane"


def test_a_manifest_gives_translations(tmp_path):
    library = loaded_in("uk", write_pack(tmp_path / "mine", NATIVE))
    slot, model = library.slots[0], library.models()[-1]
    assert (library.title(slot), slot.contents.description) == ("Мій пакет", "Нічні автобуси")
    assert (model.name, tr(model.name)) == ("Night owl", "Нічна сова")
    assert not library.warnings(slot)


def test_a_stray_translation_is_warned_of(tmp_path):
    (warning,) = read_pack(write_pack(tmp_path, NATIVE, '"Lark" = "Жайвір"')).problems.warnings
    assert warning.endswith("nothing in the pack reads 'Lark'")


def test_a_pack_does_not_reword_the_game():
    language.speak("uk")
    before = tr("Cancel")
    language.lend({"Cancel": "Годі"})
    assert tr("Cancel") == before != "Cancel"


@pytest.mark.parametrize("is_native", [False, True])
def test_a_game_is_the_same_in_every_language(write, tmp_path, is_native):
    pack = write_pack(tmp_path / "mine", NATIVE) if is_native else write(*TRANSLATED)
    in_english = game_with(pack).world
    save(in_english, path := tmp_path / "game.ttdlike")
    loaded_in("uk", pack)
    reopened = open_game(path)
    assert not reopened.warnings
    assert in_english.digest() == game_with(pack).world.digest() == reopened.world.digest()


def test_the_bundled_winter_pack_is_translated():
    language.speak("uk")
    winter = read_pack(base_pack().with_name("winter"))
    assert (winter.name, winter.problems.warnings) == ("Зима", [])
