"""`pack check`: loads a pack, decodes every picture in it, and reports what is wrong."""

from collections.abc import Collection
from pathlib import Path

from ttdlike.content.packs import PackChoice
from ttdlike.errors import GameError
from ttdlike.packs.contents import read_pack
from ttdlike.packs.graphics.sheets import Offer, Sheet
from ttdlike.packs.library import Library, base_art
from ttdlike.packs.native.manifest import GROUP_SIZES, ROAD_GROUPS
from ttdlike.packs.native.png import is_opaque
from ttdlike.packs.native.png_sheets import PngSheet
from ttdlike.packs.reading.problems import Problems, plain
from ttdlike.packs.reading.toml_reader import suggestion
from ttdlike.packs.slots import Slot

# A blank picture in one of these leaves a hole in the map.
_NEVER_BLANK = ("road", "bridge", "building", "vehicle", "ground")


def check_pack(path: Path) -> Problems:
    contents = read_pack(path)
    problems = contents.problems
    library = Library([Slot(PackChoice(str(path)), contents.stamps, contents)])
    slot = library.slots[0]
    problems.errors += filter(None, [slot.fault])
    for report in library.reports(slot):
        (problems.warnings if report.enabled else problems.errors).extend(
            map(plain, report.warnings)
        )
    known = _known_names(library)
    for model in contents.models:
        if model.road_type not in known["road"]:
            problems.warn(f"{path}: vehicle {model.key}", f"no road type is {model.road_type!r}")
    for offer in library.offers_of(slot) or contents.offers:
        for sheet in offer.sheets:
            if isinstance(sheet, PngSheet):
                _check_names(sheet, known, problems)
                _check_painted(sheet, problems)
            else:
                _check_unpacking(offer, sheet, problems)
    return Problems(list(dict.fromkeys(problems.errors)), list(dict.fromkeys(problems.warnings)))


def _known_names(library: Library) -> dict[str, Collection[str]]:
    """The names that a sheet's `for` key may list, by group."""
    known: dict[str, Collection[str]] = {
        group: {name for offer in base_art() if offer.group == group for name in offer.names}
        for group in GROUP_SIZES
    }
    labels = {road.label for road in library.road_types()}
    known |= {group: {*known[group], *labels} for group in ROAD_GROUPS}
    sheets = (key for model in library.models() for key, _ in model.bodies)
    known["shelter"] = {shelter.key for shelter in library.shelters()}
    return known | {"vehicle": {*known["vehicle"], *sheets}}


def _check_names(sheet: PngSheet, known: dict[str, Collection[str]], problems: Problems) -> None:
    for name in sheet.entry.serves:
        if name not in known[sheet.group]:
            cause = f"`for` has {name!r}, which neither this pack nor the game knows"
            location = f"{sheet.location}: group {sheet.group}"
            problems.warn(location, cause + suggestion(name, known[sheet.group]))


def _check_painted(sheet: PngSheet, problems: Problems) -> None:
    for number in range(sheet.entry.count):
        try:
            image = sheet.sprite(number).image
        except GameError as error:
            problems.errors.append(plain(f"{error} (group {sheet.group})"))
            return
        location = f"{sheet.location}: group {sheet.group}, sprite {number}"
        if sheet.group in _NEVER_BLANK and not sheet.entry.when and not image.getbbox():
            problems.warn(location, "it is blank")
        elif sheet.group == "ground" and not is_opaque(image):
            problems.warn(location, "a texture should be opaque")
        elif sheet.group not in ("ground", "icon", "menu") and is_opaque(image):
            problems.warn(location, "it has no background; make that transparent or pure blue")


def _check_unpacking(offer: Offer, sheet: Sheet, problems: Problems) -> None:
    for number, index in enumerate(sheet.painted):
        try:
            sheet.cell(index)
        except GameError as error:
            where = f"group {sheet.group} for {', '.join(offer.names)}, sprite {number}"
            problems.errors.append(plain(f"{error} ({where})"))
