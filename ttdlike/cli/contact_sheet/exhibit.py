"""The pack that is on show, with all that any setting of its parameters would add."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from msgspec.structs import asdict

from ttdlike.packs.graphics.art import Art
from ttdlike.packs.graphics.repainting import carried_over
from ttdlike.packs.graphics.sheets import Offer, Sheet
from ttdlike.packs.library import Library, base_art
from ttdlike.packs.native.png_sheets import PngSheet


class Exhibit:
    def __init__(self, path: Path) -> None:
        library = Library.of([path])
        (slot,) = library.slots
        self.usual_offers = library.offers_of(slot)  # with its parameters left alone
        if slot.contents and (definitions := slot.contents.definitions):
            everything = definitions.everything()._asdict()
            slot = replace(slot, contents=replace(slot.contents, definitions=None, **everything))
        self.library, self.slot = Library([slot], library), slot
        self.offers = self.library.offers_of(slot)
        self.art = art_of(self.usual_offers)


def art_of(offers: list[Offer]) -> Art:
    return Art([*base_art(), *carried_over(offers), *offers])


def circumstance(sheet: Sheet) -> str:
    """When a manifest's sheet is used, in the manifest's words; empty if it always is."""
    if not isinstance(sheet, PngSheet):
        return ""
    entry = sheet.entry
    when = (
        _in_words({key: value for key, value in asdict(each).items() if value})
        for each in entry.conditions
    )
    zones = _in_words({"zones": entry.zones} if entry.zones else {})
    return ", ".join(filter(None, [" or ".join(when), zones, _in_words(entry.only_if)]))


def _in_words(table: Mapping[str, object]) -> str:
    def words(value: object) -> str:
        if isinstance(value, bool):
            return "on" if value else "off"
        return " ".join(map(str, value)) if isinstance(value, tuple | list) else str(value)

    return ", ".join(f"{key.replace('_', ' ')} {words(value)}" for key, value in table.items())
