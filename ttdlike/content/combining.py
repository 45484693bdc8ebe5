"""How OpenTTD's road and tram types share a tile, which here has only one type."""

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
    """The type that a shared tile would take, or its road and its track; none if it is refused."""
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
    """The types with the combination of these two among them, and its place."""
    for index, each in enumerate(types):
        if each.layers == (types[road].label, types[track].label):
            return types, index
    label = next(label for n in count(1) if types.find(label := f"+{n:03}") is None)
    return RoadTypes([*types, combined(label, types[road], types[track])]), len(types)


def layers_of(types: RoadTypes, index: int) -> tuple[int | None, int | None]:
    """Its road and its track."""
    if layers := types[index].layers:
        return types.find(layers[0]), types.find(layers[1])
    return (None, index) if types[index].is_track else (index, None)


def _crossing(types: RoadTypes, old: int, new: int) -> int | None:
    """A type that supports the other; failing that, OpenTTD's rule: one that powers the other's."""
    ranked = types.at_junction(old, new)
    for winner, loser in (ranked, ranked[::-1]):
        if types.supports(winner, loser):
            return winner
    for winner, loser in (ranked, ranked[::-1]):
        # Our tram types are roads too, which their own vehicles say nothing about.
        is_both = types[loser].is_track and not types[loser].bare_track
        if winner in types.powering(types[loser].label) and not is_both:
            return winner
    return None
