"""Finds the texts in the source, and brings the catalogues up to date with them."""

import io
from functools import cache
from pathlib import Path

from babel.messages import Catalog, extract, mofile, pofile

from ttdlike.language import CATALOGUES, DOMAIN, ENGLISH, LANGUAGES

ROOT = Path(__file__).parents[2]
TRANSLATED = [code for code in LANGUAGES if code != ENGLISH]
KEYWORDS = {"tr": None, "translatable": None, "tr_count": (1, 2), "tr_as": ((1, "c"), 2)}


def sources():
    return sorted([*ROOT.glob("ttdlike/**/*.py"), *ROOT.glob("saves/source/**/*.py")])


@cache
def template():
    found = Catalog()
    for path in sources():
        if b"ttdlike.language" in (source := path.read_bytes()):
            texts = extract.extract("python", io.BytesIO(source), KEYWORDS, ["Translators:"])
            for _, text, comments, meaning in texts:
                place = path.relative_to(ROOT).as_posix(), None
                found.add(text, locations=[place], auto_comments=comments, context=meaning)
    return found


def path_of(code, suffix=".po"):
    return CATALOGUES / code / "LC_MESSAGES" / f"{DOMAIN}{suffix}"


def read(code):
    with path_of(code).open("rb") as file:
        return pofile.read_po(file, abort_invalid=True)


def compiled(catalogue):
    mofile.write_mo(file := io.BytesIO(), catalogue)
    return file.getvalue()


def write(code, catalogue):
    catalogue.update(template(), no_fuzzy_matching=True, update_creation_date=False)
    with path_of(code).open("wb") as file:
        pofile.write_po(file, catalogue, width=100, ignore_obsolete=True, include_lineno=False)
    path_of(code, ".mo").write_bytes(compiled(read(code)))


def untranslated(catalogue):
    return [
        each.id for each in catalogue if each.id and (each.fuzzy or not all(forms(each.string)))
    ]


def forms(text):
    return [text] if isinstance(text, str) else list(text or [""])
