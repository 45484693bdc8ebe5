"""Disjoint sets."""

from collections.abc import Hashable
from typing import Generic, TypeVar

Item = TypeVar("Item", bound=Hashable)


class Groups(Generic[Item]):
    def __init__(self) -> None:
        self._above: dict[Item, Item] = {}

    def leader(self, item: Item) -> Item:
        above = self._above
        while item in above:
            above[item] = above.get(above[item], above[item])
            item = above[item]
        return item

    def join(self, a: Item, b: Item) -> bool:
        """False if they were together already."""
        a, b = self.leader(a), self.leader(b)
        if a != b:
            self._above[a] = b
        return a != b
