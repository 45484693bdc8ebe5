"""Gathers a pack's cards into its contact sheet."""

from pathlib import Path

from ttdlike.cli.contact_sheet.buildings import building_cards
from ttdlike.cli.contact_sheet.page import Card, Section, draw_page
from ttdlike.cli.contact_sheet.pictures import picture_cards
from ttdlike.cli.contact_sheet.roads import road_cards
from ttdlike.cli.contact_sheet.vehicles import vehicle_cards
from ttdlike.errors import GameError
from ttdlike.packs.library import Library
from ttdlike.render.photograph import save_png, to_image


def write_preview(pack: Path, output: Path, only: str = "", zoom: int | None = None) -> None:
    library = Library.of([pack])
    (slot,) = library.slots
    sections = sections_of(library, only)
    counts = [f"{heading}: {len(cards)}" for heading, cards in sections]
    counts += [
        str(library.price_factors[report.file])
        for report in library.reports(slot)
        if report.vehicles
    ]
    about = "  \N{MIDDLE DOT}  ".join([slot.path.name, *(counts or ["It has nothing to show"])])
    if only and not sections:
        raise GameError(f"{pack}: nothing in it matches {only!r}")
    save_png(to_image(draw_page(library.title(slot), about, sections, zoom)), output)


def sections_of(library: Library, only: str = "") -> list[Section]:
    """The cards of a library's last pack, leaving out those whose labels lack a word of `only`."""
    slot, art = library.slots[-1], library.art()

    def is_wanted(heading: str, card: Card) -> bool:
        labels = f"{heading} {card.title} {card.note}".casefold()
        return all(word in labels for word in only.casefold().split())

    everything = {
        "Vehicles": vehicle_cards(library, slot, art),
        "Roads and tracks": road_cards(library, slot, art),
        "Buildings": building_cards(library, slot),
        "Other pictures": picture_cards(library, slot),
    }
    return [
        Section(heading, wanted)
        for heading, cards in everything.items()
        if (wanted := [card for card in cards if is_wanted(heading, card)])
    ]
