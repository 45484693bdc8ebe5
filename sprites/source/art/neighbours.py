"""Conditions on a tile's arms and on the roads that they lead to."""

from collections.abc import Collection, Iterator, Mapping
from itertools import combinations
from typing import Literal

from sprites.source.art.road_layout import ROAD_ORDER, Layout
from ttdlike.geometry.edges import NE, NW, SE, SW
from ttdlike.packs.native.conditions import Condition

RAILED = ("TRAM", "ELTR")
ON_THE_LEFT = (Condition(traffic="left"),)

_NAMES: dict[int, Literal["NE", "SE", "SW", "NW"]] = {NE: "NE", SE: "SE", SW: "SW", NW: "NW"}


def suffix(edges: Collection[int]) -> str:
    return "_".join(name.lower() for edge, name in _NAMES.items() if edge in edges)


def leading_to(
    wanted: Mapping[int, tuple[str, ...]], refused: Mapping[int, tuple[str, ...]]
) -> Condition:
    """A tile with just the arms that are named, each with labels wanted or refused beyond it."""
    return Condition(
        pieces=frozenset(_NAMES[arm] for arm in (*wanted, *refused)),
        ne=wanted.get(NE, ()),
        se=wanted.get(SE, ()),
        sw=wanted.get(SW, ()),
        nw=wanted.get(NW, ()),
        ne_not=refused.get(NE, ()),
        se_not=refused.get(SE, ()),
        sw_not=refused.get(SW, ()),
        nw_not=refused.get(NW, ()),
    )


def partial_tracks() -> Iterator[tuple[Layout, tuple[Condition, ...]]]:
    """Each track that leaves out some arms of a junction, and the tiles on which it is laid."""
    for arms in (*combinations(_NAMES, 2), *combinations(_NAMES, 3)):
        track = Layout(arms)
        bare = (set(each.arms) - set(arms) for each in ROAD_ORDER if has_spare_arms(each, track))
        railed = dict.fromkeys(arms, RAILED)
        yield track, tuple(leading_to(railed, dict.fromkeys(rest, RAILED)) for rest in bare)


def has_spare_arms(layout: Layout, track: Layout) -> bool:
    return set(layout.arms) > set(track.arms)
