"""Every text is marked and translated. `python -m tests.translation` lists what is to be done."""

from string import Formatter

import pytest

from tests.translation import catalogues
from tests.translation.unmarked import unmarked, unmarked_in
from ttdlike import language
from ttdlike.language import number, tr, tr_count

each_language = pytest.mark.parametrize("code", catalogues.TRANSLATED)


def keys_of(catalogue):
    return {(each.context, tuple(catalogues.forms(each.id))) for each in catalogue if each.id}


def blanks(text):
    return {(name, spec) for _, name, spec, _ in Formatter().parse(text) if name is not None}


def test_no_words_reach_a_player_unmarked():
    assert unmarked(catalogues.sources()) == []


@pytest.mark.parametrize(
    ("source", "fault"),
    [
        ("def f(): return Label('Close')", "unmarked"),
        ("def f(n): return f'{n} riders'", "unmarked"),
        ("def f(n): return tr('Ask {who}', who='the council')", "unmarked"),
        ("def f(n): return tr(f'{n} riders')", "f-string"),
        ("TITLE = tr('Close')", "on import"),
    ],
)
def test_the_search_finds_each_kind_of_fault(source, fault):
    assert any(fault in text for _, text in unmarked_in(source))


@each_language
def test_the_catalogue_has_just_the_texts_of_the_source_and_translates_them_all(code):
    catalogue = catalogues.read(code)
    assert keys_of(catalogue) ^ keys_of(catalogues.template()) == set()
    assert catalogues.untranslated(catalogue) == []
    assert catalogues.path_of(code, ".mo").read_bytes() == catalogues.compiled(catalogue)


@each_language
def test_a_translation_has_the_blanks_of_its_text_in_every_form(code):
    catalogue = catalogues.read(code)
    for each in filter(lambda each: each.id, catalogue):
        forms = catalogues.forms(each.string)
        assert len(forms) == (catalogue.num_plurals if each.pluralizable else 1), each.id
        assert all(blanks(form) == blanks(catalogues.forms(each.id)[-1]) for form in forms), each.id


def test_ukrainian_has_its_own_plurals_and_separators_and_leaves_names_alone():
    language.speak("uk")
    (month,) = (each.id for each in catalogues.template() if each.id[:1] == ("{count} month",))
    months = [tr_count(*month, count) for count in (1, 3, 11, 21)]
    assert months == ["1 місяць", "3 місяці", "11 місяців", "21 місяць"]
    assert number(1234.5, ",.1f") == "1\N{NO-BREAK SPACE}234,5"
    assert tr("{name}!", name="St. Mary's, {north}") == "St. Mary's, {north}!"
