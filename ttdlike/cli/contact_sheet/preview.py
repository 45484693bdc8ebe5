"""Gathers a pack's cards into its contact sheet."""

from pathlib import Path

from ttdlike.cli.contact_sheet.buildings import building_cards
from ttdlike.cli.contact_sheet.exhibit import Exhibit
from ttdlike.cli.contact_sheet.page import Card, Section, draw_page, facts_line
from ttdlike.cli.contact_sheet.pictures import picture_cards
from ttdlike.cli.contact_sheet.roads import road_cards
from ttdlike.cli.contact_sheet.shelters import shelter_cards
from ttdlike.cli.contact_sheet.vehicles import vehicle_cards
from ttdlike.errors import GameError
from ttdlike.render.photograph import save_png, to_image


def write_preview(pack: Path, output: Path, only: str = "", zoom: int | None = None) -> None:
    # A large pack takes a minute to draw, so find this out first.
    if not output.parent.is_dir():
        raise GameError(f"{output}: cannot write: there is no such folder")
    exhibit = Exhibit(pack)
    library, slot, sections = exhibit.library, exhibit.slot, sections_of(exhibit, only)
    if only and not sections:
        raise GameError(f"{pack}: nothing in it matches {only!r}")
    counts = [
        f"{heading}: {len(cards)} card{'s' * (len(cards) > 1)}" for heading, cards in sections
    ]
    counts += [
        str(library.price_factors[report.file])
        for report in library.reports(slot)
        if report.vehicles
    ]
    credits = slot.contents.credits if slot.contents else ()
    about = facts_line(slot.path.name, *credits, *(counts or ["It has nothing to show"]))
    save_png(to_image(draw_page(library.title(slot), about, sections, zoom)), output)


def sections_of(exhibit: Exhibit, only: str = "") -> list[Section]:
    """A pack's cards, leaving out those whose labels lack a word of `only`."""

    def is_wanted(heading: str, card: Card) -> bool:
        labels = f"{heading} {card.title} {card.note}".casefold()
        return all(word in labels for word in only.casefold().split())

    everything = {
        "Vehicles": vehicle_cards(exhibit),
        "Roads and tracks": road_cards(exhibit),
        "Buildings": building_cards(exhibit),
        "Shelters": shelter_cards(exhibit),
        "Other pictures": picture_cards(exhibit),
    }
    return [
        Section(heading, wanted)
        for heading, cards in everything.items()
        if (wanted := [card for card in cards if is_wanted(heading, card)])
    ]
