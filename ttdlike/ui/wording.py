"""Words and colours for ages, travel, places and failed trips."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from ttdlike.content.travel import Age
from ttdlike.geometry.edges import Tile, tiles_apart
from ttdlike.language import tr, tr_count, translatable
from ttdlike.queries.travel.reasons import Hotspot, nearest_served_stop
from ttdlike.sim.citizens.passengers import PATIENCE_SECONDS
from ttdlike.world.clock import day_of
from ttdlike.world.lookup import building_at, nearest_town, street_name
from ttdlike.world.state.people import Failure
from ttdlike.world.state.tiles import Cover, tile_text
from ttdlike.world.state.transport import RoutePoint
from ttdlike.world.world import World

AGES = {
    Age.CHILD: translatable("Child"),
    Age.TEEN: translatable("Teen"),
    Age.YOUNG: translatable("Young adult"),
    Age.ADULT: translatable("Adult"),
    Age.SENIOR: translatable("Senior"),
}
WAYS = (
    translatable("Car"),
    translatable("Electric"),
    translatable("Taxi"),
    translatable("Bicycle"),
    translatable("Transit"),
    translatable("Walk"),
    translatable("Gave up"),
)
# A colour for each `Way`. They differ in lightness as well as hue, for the colour-blind.
WAY_COLOURS = (
    (150, 156, 170), (196, 160, 255), (244, 214, 70), (30, 150, 116), (60, 140, 236),
    (180, 226, 244), (204, 66, 40),
)  # fmt: skip


_NEAR_TILES = 4


class FailureWords(NamedTuple):
    title: str
    story: str  # about one citizen
    advice: str  # this and the story may name the `minutes` for which people wait


FAILURES = {
    Failure.UNRECORDED: FailureWords(
        translatable("Not recorded"),
        translatable("Public transport let them down, so they gave up."),
        translatable("The save kept no reason."),
    ),
    Failure.NO_STOP_NEAR_START: FailureWords(
        translatable("No stop near the start"),
        translatable("No line stops within their walk of where they set out, so they gave up."),
        translatable("Bring a line nearer to where they set out."),
    ),
    Failure.NO_STOP_NEAR_GOAL: FailureWords(
        translatable("No stop near the destination"),
        translatable("No line stops within their walk of where they were going, so they gave up."),
        translatable("Bring a line nearer to where they are going."),
    ),
    Failure.NO_CONNECTION: FailureWords(
        translatable("No connection"),
        translatable("No lines join the stops near the two ends, so they gave up."),
        translatable(
            "Both ends have stops, but no lines join them. Link the two, or make their lines meet."
        ),
    ),
    Failure.WAITED_TOO_LONG: FailureWords(
        translatable("Waited too long"),
        translatable("No vehicle came within {minutes} minutes, so they gave up."),
        translatable(
            "Nothing came for {minutes} minutes. Run more vehicles, or keep them out of jams."
        ),
    ),
    Failure.LEFT_BEHIND: FailureWords(
        translatable("Left behind by full vehicles"),
        translatable("No vehicle had room within {minutes} minutes, so they gave up."),
        translatable(
            "Every vehicle was full for {minutes} minutes. Run more of them, or larger ones."
        ),
    ),
    Failure.LINE_GONE: FailureWords(
        translatable("Their line stopped running"),
        translatable("The line that they needed has gone, so they gave up."),
        translatable("It was cut, changed or closed on their way. Mend it, or run another."),
    ),
    Failure.TOO_DEAR: FailureWords(
        translatable("The fare is too dear"),
        translatable("The fare was more than they would pay, so they gave up."),
        translatable(
            "They have a journey, but will not pay so much for it. "
            "Everyone will pay the usual fare."
        ),
    ),
}


def a_day(world: World) -> str:
    return tr_count(
        "A day is {count} month: the clock runs slower than the calendar.",
        "A day is {count} months: the clock runs slower than the calendar.",
        day_of(world).months,
    )


def advice_for(world: World, failure: Failure) -> str:
    advice, scale = tr(FAILURES[failure].advice, minutes=PATIENCE_SECONDS // 60), world.setup.scale
    if failure not in (Failure.NO_STOP_NEAR_START, Failure.NO_STOP_NEAR_GOAL):
        return advice
    walks = tr_count(
        "All will walk {count} tile to a stop, and none over {most}.",
        "All will walk {count} tiles to a stop, and none over {most}.",
        scale.sure_walk,
        most=scale.longest_walk,
    )
    return f"{walks} {advice}"


def story_of(failure: Failure) -> str:
    return tr(FAILURES[failure].story, minutes=PATIENCE_SECONDS // 60)


def duration(seconds: int) -> str:
    minutes, rest = divmod(seconds, 60)
    return (
        tr("{minutes} min {seconds} s", minutes=minutes, seconds=rest)
        if minutes
        else tr("{seconds} s", seconds=rest)
    )


def months_text(months: int) -> str:
    return tr_count("{count} month", "{count} months", months)


def demolition_warning(demolished: Iterable[str]) -> str:
    if not (names := ", ".join(demolished)):
        return ""
    return tr("Demolishes: {names}. That lowers your council rating.", names=names)


def compass_point(eighths: int) -> str:
    """A direction, counted clockwise from the right of the screen."""
    # Translators: eight points of the compass, shortened, with a comma between each and the next.
    return tr("E,SE,S,SW,W,NW,N,NE").split(",")[eighths]


def location_title(world: World, tile: Tile) -> str:
    """Name a tile by its district, if any, and its street or the way there from a stop or town."""
    stop, town = nearest_served_stop(world, tile), nearest_town(world, tile)
    landmarks = [(world.stops.title(stop), world.stops.tile(stop))] if stop else []
    landmarks += [(world.towns.title(town), world.towns.tile(town))] if town else []
    if not landmarks:
        return tr("Tile {tile}", tile=tile_text(tile))
    title = street_name(world, tile) or _from_nearest(landmarks, tile)
    district = world.tiles.district.item(tile)
    return f"{world.districts.title(district)}: {title}" if district else title


def waypoint_title(world: World, tile: Tile, route: Iterable[RoutePoint]) -> str:
    """Name a waypoint by its street, or by the way there from the nearest stop of its line."""
    stops = [(point, world.stops.tile(point)) for point in route if isinstance(point, int)]
    if (street := street_name(world, tile)) or not stops:
        return street or location_title(world, tile)
    stop, at = min(stops, key=lambda each: tiles_apart(each[1], tile))
    return _from_nearest([(short_stop_title(world, stop), at)], tile)


def _from_nearest(landmarks: Iterable[tuple[str, Tile]], tile: Tile) -> str:
    landmark, (x, y) = min(landmarks, key=lambda each: tiles_apart(each[1], tile))
    tiles, dx, dy = tiles_apart(tile, (x, y)), tile[0] - x, tile[1] - y
    bearing = compass_point(round(math.atan2(dx + dy, dy - dx) / math.tau * 8) % 8)
    return (
        tr_count(
            "{landmark}, {count} tile {bearing}",
            "{landmark}, {count} tiles {bearing}",
            tiles,
            landmark=landmark,
            bearing=bearing,
        )
        if tiles > _NEAR_TILES
        else tr("By {landmark}", landmark=landmark)
    )


def short_stop_title(world: World, stop: int) -> str:
    """A stop's title without its town's name, which would crowd out the rest in a narrow space."""
    title, town = world.stops.title(stop), nearest_town(world, world.stops.tile(stop))
    return title.removeprefix(f"{world.towns.title(town)} ") if town else title


def spot_title(world: World, spot: Hotspot) -> str:
    if spot.stop:
        return world.stops.title(spot.stop)
    if spot.other_end:
        stops = (nearest_served_stop(world, end) for end in (spot.tile, spot.other_end))
        return " \N{EN DASH} ".join(map(world.stops.title, stops))
    return location_title(world, spot.tile)


def building_title(world: World, place: int) -> str:
    state = world.tiles.get(world.tile_at(place))
    return (
        tr(building_at(world, world.tile_at(place)).title)
        if state.cover == Cover.BUILDING
        else tr("Empty plot")
    )
