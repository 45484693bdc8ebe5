"""Combines a road type and a tram type into one. OpenTTD's tiles hold both, but ours hold one."""

from itertools import count

from ttdlike.content.road_types import RoadFlag, RoadType, RoadTypes

_MOST = 0xFFFF


def combined(label: str, road: RoadType, track: RoadType) -> RoadType:
    """A type that carries the vehicles of both, and is drawn as both."""
    limits = [each.speed_limit for each in (road, track) if each.speed_limit]
    flags = (road.flags | track.flags) & ~RoadFlag.TOWNS_BUILD.value
    if road.has(RoadFlag.ONLY_ONE_WAY):
        flags &= ~RoadFlag.NEVER_ONE_WAY.value
    return RoadType(
        label,
        f"{road.title} + {track.title}",
        flags=flags,
        minimum_speed=road.minimum_speed,
        speed_limit=min(limits, default=0),
        cost_factor=min(road.cost_factor + track.cost_factor, _MOST),
        upkeep_factor=min(road.upkeep_factor + track.upkeep_factor, _MOST),
        tractive_effort=road.tractive_effort,
        map_colour=track.map_colour,
        rating=max(road.rating, track.rating),
        lanes=road.lanes,
        painted_wire_mm=road.painted_wire_mm,
        from_openttd=True,
        hidden=True,
        layers=(road.label, track.label),
    )


def shared_layers(types: RoadTypes, existing: int, built: int) -> list[int]:
    """The type of a tile that two roads share: [type], [road, track], or [] if they cannot."""
    pair, (winner, loser) = (types[existing], types[built]), types.at_junction(existing, built)
    if types.supports(winner, loser) and not any(each.layers for each in pair):
        return [winner]
    if not any(each.from_openttd for each in pair):
        return []
    kept = []
    for old, new in zip(layers_of(types, existing), layers_of(types, built), strict=True):
        if old is None or new is None:
            kept += [each for each in (old, new) if each is not None]
        elif (both := _crossing(types, old, new)) is not None:
            kept.append(both)
        else:
            return []
    return kept


def with_combined(types: RoadTypes, road: int, track: int) -> tuple[RoadTypes, int]:
    """The list of types, with this combination added if it is new, and the combination's index."""
    for index, each in enumerate(types):
        if each.layers == (types[road].label, types[track].label):
            return types, index
    label = next(label for n in count(1) if types.find(label := f"+{n:03}") is None)
    return RoadTypes([*types, combined(label, types[road], types[track])]), len(types)


def layers_of(types: RoadTypes, index: int) -> tuple[int | None, int | None]:
    """A type's road layer and its track layer; None for a layer that it lacks."""
    if layers := types[index].layers:
        return types.find(layers[0]), types.find(layers[1])
    return (None, index) if types[index].is_track else (index, None)


def _crossing(types: RoadTypes, old: int, new: int) -> int | None:
    """Choose which of two types a shared tile takes; None if neither will do.

    A type that supports the other comes first. Failing that, OpenTTD's rule applies: take a type on
    which the other's vehicles have power.
    """
    ranked = types.at_junction(old, new)
    for winner, loser in (ranked, ranked[::-1]):
        if types.supports(winner, loser):
            return winner
    for winner, loser in (ranked, ranked[::-1]):
        # The game's own tram types are also roads, which would be lost if only trams were
        # considered.
        is_both = types[loser].is_track and not types[loser].bare_track
        if winner in types.powering(types[loser].label) and not is_both:
            return winner
    return None
