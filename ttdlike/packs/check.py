"""`pack check`: loads a pack, decodes every picture in it, and reports what is wrong."""

from collections.abc import Collection
from pathlib import Path
from typing import TypeAlias

from ttdlike.content.models import Model, livery_key
from ttdlike.content.packs import PackChoice
from ttdlike.content.shelters import Shelter
from ttdlike.errors import GameError
from ttdlike.packs.contents import read_pack
from ttdlike.packs.graphics.sheets import Offer, Sheet
from ttdlike.packs.library import Library, base_art
from ttdlike.packs.native.additions import Additions
from ttdlike.packs.native.manifest import GROUP_SIZES, ROAD_GROUPS, SHELTER_COUNTS
from ttdlike.packs.native.png import is_opaque
from ttdlike.packs.native.png_sheets import PngSheet
from ttdlike.packs.reading.problems import Problems, plain
from ttdlike.packs.reading.toml_reader import suggestion, with_advice
from ttdlike.packs.slots import Slot

# A blank picture in one of these leaves a hole in the map.
_NEVER_BLANK = ("road", "bridge", "building", "vehicle", "ground")

_Names: TypeAlias = dict[str, Collection[str]]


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
    # What only other settings would add is checked too.
    added = contents.definitions.everything() if contents.definitions else Additions([], [], [], [])
    known = _known_names(library, added)
    for model in added.models:
        _check_model(f"{path}: vehicle {model.key}", model, known, added, problems)
    for shelter in added.shelters:
        _check_shelter(f"{path}: shelter {shelter.key}", shelter, added, problems)
    for offer in [
        *(each for report in library.reports(slot) for each in report.offers),
        *added.offers,
    ]:
        for sheet in offer.sheets:
            if isinstance(sheet, PngSheet):
                _check_names(sheet, known, problems)
                _check_painted(sheet, problems)
            else:
                _check_unpacking(offer, sheet, problems)
    return Problems(list(dict.fromkeys(problems.errors)), list(dict.fromkeys(problems.warnings)))


def _known_names(library: Library, added: Additions) -> _Names:
    """The names that a sheet's `for` key may list, by group."""
    known: _Names = {
        group: {name for offer in base_art() if offer.group == group for name in offer.names}
        for group in GROUP_SIZES
    }
    labels = {road.label for road in library.road_types()}
    known |= {group: {*known[group], *labels} for group in ROAD_GROUPS}
    models = [*library.models(), *added.models]
    sheets = (key for model in models for key, _ in model.bodies)
    liveries = (
        livery_key(key, each.name) for m in models for key, _ in m.bodies for each in m.liveries
    )
    return known | {
        "vehicle": {*known["vehicle"], *sheets},
        "livery": set(liveries),
        "building": {*known["building"], *(each.key for each in added.buildings)},
        "shelter": {*known["shelter"], *(s.key for s in (*library.shelters(), *added.shelters))},
    }


def _check_model(
    location: str, model: Model, known: _Names, added: Additions, problems: Problems
) -> None:
    if model.road_type not in known["road"]:
        problems.warn(location, f"no road type is {model.road_type!r}")
    painted = {name.partition("/")[::2] for offer in added.offers for name in offer.names}
    plain_ones = [
        repr(livery.name)
        for livery in model.liveries
        if not livery.colour and all((key, livery.name) not in painted for key, _ in model.bodies)
    ]
    if len(plain_ones) > 1:
        cause = "look the same; give each a `colour`, or a sheet with that `livery`"
        problems.warn(location, f"the liveries {' and '.join(plain_ones)} {cause}")


def _check_shelter(location: str, shelter: Shelter, added: Additions, problems: Problems) -> None:
    offers = (each for each in added.offers if each.group == "shelter")
    sheets = [
        s for each in offers if shelter.key in each.names or not each.names for s in each.sheets
    ]
    if shelter.drive_in and {len(sheet) for sheet in sheets} == {min(SHELTER_COUNTS)}:
        problems.warn(location, f"at a drive-in stop it needs a sheet of {max(SHELTER_COUNTS)}")


def _check_names(sheet: PngSheet, known: _Names, problems: Problems) -> None:
    entry, location = sheet.entry, f"{sheet.location}: group {sheet.group}"
    for name, offered_as in zip(entry.serves, entry.offered_as, strict=True):
        if name not in known[sheet.group]:
            cause = f"`for` has {name!r}, which neither this pack nor the game knows"
            problems.warn(location, with_advice(cause, suggestion(name, known[sheet.group])))
        elif entry.livery and offered_as not in known["livery"]:
            problems.warn(location, f"{entry.livery!r} is not among the `liveries` of {name}")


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
            sheet.unpack(index)
        except GameError as error:
            where = f"group {sheet.group} for {', '.join(offer.names)}, sprite {number}"
            problems.errors.append(plain(f"{error} ({where})"))
