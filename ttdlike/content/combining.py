"""Types that are made on demand, because a tile has only one type.

A *combined* type is an OpenTTD road type and tram type on one tile. A *fitted* type is a road that
has been given wire or track by a type that would have made it slower, slipperier or narrower.
"""

from itertools import count

from ttdlike.content.road_types import FITTED_NAMES, WIRED_ROAD, RoadFlag, RoadType, RoadTypes

_MOST = 0xFFFF


def combined(label: str, road: RoadType, track: RoadType) -> RoadType:
    """A type that carries the vehicles of both, and is drawn as both."""
    limits = [each.speed_limit for each in (road, track) if each.speed_limit]
    return RoadType(
        label,
        f"{road.english_title} + {track.english_title}",
        flags=_shared_flags(road, track),
        minimum_speed=road.minimum_speed,
        speed_limit=min(limits, default=0),
        cost_factor=min(road.cost_factor + track.cost_factor, _MOST),
        upkeep_factor=min(road.upkeep_factor + track.upkeep_factor, _MOST),
        tractive_effort=road.tractive_effort,
        map_colour=track.map_colour,
        rating=max(road.rating, track.rating),
        lanes=road.lanes,
        painted_wire_mm=road.painted_wire_mm,
        scenery=road.scenery and not track.is_wired,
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
    label = _unused_label(types)
    return RoadTypes([*types, combined(label, types[road], types[track])]), len(types)


def is_worse(new: RoadType, old: RoadType) -> bool:
    """Whether `new` has a lower speed limit, less grip or fewer lanes."""
    return is_slower(new, old) or new.tractive_effort < old.tractive_effort or new.lanes < old.lanes


def is_slower(new: RoadType, old: RoadType) -> bool:
    """A limit of 0 is no limit."""
    return bool(new.speed_limit) and not 0 < old.speed_limit <= new.speed_limit


def with_fitted(types: RoadTypes, old: int, new: int) -> tuple[RoadTypes, int]:
    """The types, including one that is `old` with the wire or track of `new`, and its index."""
    road, fitting = types[old], types[new]
    # A road that already has wire or track is fitted afresh from what lies under that.
    if under := road.surface or (road.layers and road.layers[0]):
        road = types.named(under)
    for index, each in enumerate(types):
        if (each.surface, each.like) == (road.label, fitting.label):
            return types, index
    has_wires = new in types.powering(WIRED_ROAD)
    plain = RoadType(road.label)
    fitted = RoadType(
        _unused_label(types),
        FITTED_NAMES[fitting.is_track, has_wires].format(road=road.english_title),
        flags=_shared_flags(road, fitting),
        minimum_speed=road.minimum_speed,
        speed_limit=(road if is_slower(fitting, road) else fitting).speed_limit,
        # The price of `fitting` includes a plain road, so only what is better than that is added.
        cost_factor=_sum(fitting.cost_factor, road.cost_factor - plain.cost_factor),
        upkeep_factor=_sum(fitting.upkeep_factor, road.upkeep_factor - plain.upkeep_factor),
        tractive_effort=max(road.tractive_effort, fitting.tractive_effort),
        map_colour=fitting.map_colour,
        rating=fitting.rating,
        lanes=max(road.lanes, fitting.lanes),
        like=fitting.label,
        from_openttd=road.from_openttd or fitting.from_openttd,
        hidden=True,
        surface=road.label,
    )
    return RoadTypes([*types, fitted]), len(types)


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


def _shared_flags(road: RoadType, added: RoadType) -> int:
    flags = (road.flags | added.flags) & ~RoadFlag.TOWNS_BUILD.value
    return flags & ~RoadFlag.NEVER_ONE_WAY.value if road.has(RoadFlag.ONLY_ONE_WAY) else flags


def _sum(factor: int, extra: int) -> int:
    return min(factor + max(0, extra), _MOST)


def _unused_label(types: RoadTypes) -> str:
    return next(label for n in count(1) if types.find(label := f"+{n:03}") is None)
