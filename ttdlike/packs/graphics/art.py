"""Chooses, among the sheets of all a game's packs, the one for a thing on a tile."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cache, lru_cache

from ttdlike.errors import GameError
from ttdlike.packs.graphics.sheets import BLANK, Cell, Offer, Sheet
from ttdlike.packs.graphics.variables import NO_TILE, TileFacts

_CHOICES_KEPT = 1 << 14


class Art:
    """The sheets on offer, of which later ones override earlier ones.

    If `on_fault` is given, a corrupt picture is reported to it and drawn blank.
    """

    def __init__(
        self, offers: Iterable[Offer], on_fault: Callable[[str], object] | None = None
    ) -> None:
        self._offers: dict[tuple[str, str], list[Offer]] = defaultdict(list)
        self._sheets: set[Sheet] = set()
        for offer in offers:
            self._sheets.update(offer.sheets)
            for name in offer.names or ("",):
                self._offers[offer.group, name].insert(0, offer)
        self._on_fault = on_fault
        self._chosen = lru_cache(_CHOICES_KEPT)(self._choose)
        self._joined = cache(_Joined)

    def sheet(
        self,
        group: str,
        name: str = "",
        facts: TileFacts = NO_TILE,
        like: str = "",
        or_like: str = "",
    ) -> Sheet | None:
        """The sheet for `name` on such a tile; else for `like` or `or_like`; else a general one."""
        return self._chosen(group, (name, like, or_like), facts)

    def still_has(self, sheet: Sheet | None) -> bool:
        """Whether a sheet from an earlier `Art` is unchanged, so that its sprites can be kept."""
        return isinstance(sheet, _Joined) and self._sheets.issuperset(sheet.sheets)

    def _choose(self, group: str, names: tuple[str, ...], facts: TileFacts) -> Sheet | None:
        found = []
        keys = [(group, name) for name in dict.fromkeys((*filter(None, names), ""))]
        for offer in (offer for key in keys for offer in self._offers[key]):
            if sheet := offer.choose(facts):
                found.append(sheet)
                if not offer.adds:
                    break
        return self._joined(tuple(found), self._on_fault) if found else None


class _Joined(Sheet):
    """Several sheets joined end to end as one."""

    def __init__(self, sheets: tuple[Sheet, ...], on_fault: Callable[[str], object] | None) -> None:
        self._cells = [(sheet, index) for sheet in sheets for index in range(len(sheet))]
        super().__init__(sheets[0].group, len(self._cells))
        self.from_openttd = sheets[0].from_openttd
        self.sheets, self._on_fault, self._hash = sheets, on_fault, hash(sheets)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Joined) and other.sheets == self.sheets

    def __hash__(self) -> int:
        return self._hash

    def cell(self, index: int) -> Cell:
        sheet, number = self._cells[index]
        try:
            return sheet.cell(number)
        except GameError as error:
            if self._on_fault is None:
                raise
            self._on_fault(str(error))
            return BLANK
