"""Brings the raw arrays of an older save up to date. Nothing here may call game code."""

from collections.abc import Callable
from typing import TypeAlias

import numpy as np

from ttdlike.arrays import Ints

Arrays: TypeAlias = dict[str, Ints]  # by "part/column.npy"


def upgrade(arrays: Arrays, version: int) -> None:
    """Raises ValueError if the arrays are not what a save of that version has."""
    try:
        for step in _STEPS[version - 1 :]:
            step(arrays)
    except LookupError as error:
        raise ValueError(f"it is not a whole save of format {version}") from error


def _to_format_2(arrays: Arrays) -> None:
    """Format 2 has steps of 200 ms rather than 100, and adds power, batteries and bans on wire."""
    for name in (
        "vehicles/dwell",
        "vehicles/waited",
        "trains/dwell",
        "cyclists/entered",
        "cyclists/leaves",
    ):
        if f"{name}.npy" in arrays:
            arrays[f"{name}.npy"] //= 2
    _add_columns(
        arrays,
        vehicles="poles:u1 poles_before:u1 poles_moved:i8 hurried:u1 charge:i4 "
        "speed_before:i4 amps:i4 sag:i2",
        districts="no_wires:u1",
        substations="x:i4 y:i4 owner:u1 limit:i4 amps:i4 strain:i4 off_until:i8 trips:i4",
    )


def _to_format_3(arrays: Arrays) -> None:
    """Format 3 adds names, service levels, a call log, whole journeys and reasons for giving up."""
    _add_columns(
        arrays,
        companies="name:u1:64",
        depots="name:u1:64",
        lines="name:u1:64 colour:i4 even_spacing:u1 service:u1:3 running:i4",
        calls="line:i4 stop:i4 kerb:i4 boarded:i8 alighted:i8 left_behind:i8 tiles:i4 run:i4 "
        "dwell:i4 hold:i4 departures:i8 left_at:i8:21 vehicle:i4:21 load:i4:21 boarders:i4:21 "
        "waited:i4:21 refused:i4:21 expected_run:i4 expected_dwell:i4 expected_hold:i4 "
        "expected_load_percent:i4 expected_wait_percent:i4",
        vehicles="hold:i4 off_duty:u1 last_call:i4 left_at:i8",
        citizens="legs:i4:10 walks:u1:6 rides_made:u1 fare_paid:i4 left_behind:u1 "
        "unserved_why:u1 unserved_stop:i4",
        ages="gave_up:i8:8",
        months="gave_up:i8:8",
    )
    arrays["lines/even_spacing.npy"][1:] = 1
    arrays["lines/service.npy"][1:] = 100
    lines, on_road = arrays["vehicles/line.npy"], arrays["vehicles/path.npy"][:, 1] != 0
    np.add.at(arrays["lines/running.npy"], lines[on_road & (lines != 0)], 1)

    unrecorded, abandoned, ways = 1, 6, 7
    arrays["citizens/unserved_why.npy"][arrays["citizens/unserved_until.npy"] != 0] = unrecorded
    arrays["ages/gave_up.npy"][:, unrecorded] = arrays["ages/ended.npy"][:, abandoned]
    arrays["months/gave_up.npy"][:, unrecorded] = arrays["months/ended.npy"][
        :, abandoned::ways
    ].sum(1)
    _give_passengers_legs(arrays)


def _give_passengers_legs(arrays: Arrays) -> None:
    """Give each passenger a journey.

    Format 2 kept only their present ride and their last stop. If no one line leads from the end of
    that ride to that stop, they plan again when they get off.
    """
    to_stop = 6
    ids = np.flatnonzero(arrays["citizens/activity.npy"] >= to_stop)
    stop, alight, last, goal = (
        arrays[f"citizens/{name}.npy"][ids] for name in ("stop", "alight", "last_stop", "goal")
    )
    alight = np.where(alight, alight, last)
    changes = alight != last
    arrays["citizens/alight.npy"][ids] = alight
    arrays["citizens/legs.npy"][ids, :4] = np.stack(
        [stop, alight, alight * changes, last * changes], 1
    )
    x, y = np.divmod(goal, len(arrays["tiles/road.npy"]))
    walk = abs(arrays["stops/x.npy"][last] - x) + abs(arrays["stops/y.npy"][last] - y)
    arrays["citizens/walks.npy"][ids, 1 + changes] = walk.clip(max=255)
    # Waiting passengers plan again from their place, so that must now be their stop's place.
    waiting = ids[arrays["citizens/activity.npy"][ids] == to_stop + 1]
    at = arrays["citizens/stop.npy"][waiting]
    arrays["citizens/place.npy"][waiting] = (
        arrays["stops/x.npy"][at] * len(arrays["tiles/road.npy"]) + arrays["stops/y.npy"][at]
    )


def _to_format_4(arrays: Arrays) -> None:
    """Format 4 adds traffic rules, nodes, lane changes and flows, and has longer paths.

    What nodes and second lanes take from the map is filled in after loading.
    """
    arrays["tiles/regulation.npy"] = np.zeros(arrays["tiles/road.npy"].shape, np.uint16)
    _number_nodes(arrays)
    _add_columns(
        arrays,
        nodes="road:i4 junction:u1 major:u1 regulation:u2 shift:i4 held:i4 lost:i4:4 passed:i4:4 "
        "delay:i4:4 flow:i4:4 hold_ups:i4:16",
        segments="beside:i4 onward:i4:4",
        flows="start:i4 goal:i4 per_hour:i4 waiting:i4 arrived:i8 millis:i8",
        vehicles="flow:i4 manoeuvre:u1 aside:i2 drift:i2 passing:i4",
    )
    braking_mm, deceleration = arrays["segments/braking.npy"].clip(0), 2_500.0
    arrays["segments/limit.npy"] = np.sqrt(2 * deceleration * braking_mm).astype(np.int32)
    arrays["vehicles/path.npy"] = np.pad(arrays["vehicles/path.npy"], ((0, 0), (0, 2)))
    arrays["vehicles/aims.npy"] = np.pad(arrays["vehicles/aims.npy"], ((0, 0), (0, 2)), "edge")


def _number_nodes(arrays: Arrays) -> None:
    """Nodes and lanes were numbered by their first segments, and some shapes changed lane.

    A shape that left the main lane now runs in the second throughout. One that rejoined it now
    runs in the main lane, which its vehicle had claimed.
    """
    x, y, level, shape = (arrays[f"segments/{name}.npy"] for name in ("x", "y", "level", "shape"))
    main_shapes, entry = 144, shape % 4
    side, kind = np.divmod((shape - main_shapes) // 12, 4)
    rise = np.where(shape < main_shapes, shape // 16, shape // 4) % 3 - 1
    calls, rejoins = kind == 2, kind == 3
    second = (shape >= main_shapes) & ~rejoins
    straight = (rise + 1) * 16 + (entry ^ 2) * 4 + entry
    beside = main_shapes + side * 24 + calls * 12 + (rise + 1) * 4 + entry
    shape[:] = np.select([shape < main_shapes, second], [shape, beside], straight)

    places = np.stack([x, y, level + np.minimum(rise, 0)], 1).astype(np.int32)
    nodes, numbers = np.unique(places[1:], axis=0, return_inverse=True)
    for name, column in zip(("x", "y", "level"), nodes.T, strict=True):
        arrays[f"nodes/{name}.npy"] = np.append(0, column).astype(np.int32)
    node = arrays["segments/node.npy"] = np.append(0, numbers + 1).astype(np.int32)
    arrays["segments/lane.npy"] = (8 * node + 2 * entry + second).astype(np.int32)


def _to_format_5(arrays: Arrays) -> None:
    """Format 5 adds what companies decide and are judged by."""
    _add_columns(
        arrays,
        tallies="month:i4 town:i4 company:u1 counts:i8:11",
        contracts="town:i4 need:u1 place:i4 found:i4 amount:i4 reward:i4 months:i4 stage:u1 "
        "company:u1 since:i4 until:i4 reached:i4 seconds:i8 metres:i8",
        companies="fare_percent:i4",
        lines="past_profits:i8:80",
    )
    arrays["companies/fare_percent.npy"][1:] = 100
    contracts, too_dear = 2, 8
    for name, position in (
        ("companies/this_month", contracts),
        ("statements/amounts", contracts),
        ("ages/gave_up", too_dear),
        ("months/gave_up", too_dear),
    ):
        arrays[f"{name}.npy"] = np.insert(arrays[f"{name}.npy"], position, 0, axis=1)


def _to_format_6(arrays: Arrays) -> None:
    """Format 6 adds what packs offer the player, and real places."""
    _add_columns(arrays, stops="shelter:i2", buildings="design:i2", lines="livery:u1:64")
    _add_columns(arrays, streets="name:u1:128", street_tiles="place:i4 street:i4")
    profits = "lines/past_profits.npy"
    arrays[profits] = np.pad(arrays[profits], ((0, 0), (0, 240)))


def _to_format_7(arrays: Arrays) -> None:
    """Format 7 has steps of 500 ms rather than 200, and doors that open between them."""
    _add_columns(arrays, vehicles="drawn_up:u1")
    for name in (
        *("vehicles/dwell", "vehicles/hold", "vehicles/waited", "vehicles/poles_moved"),
        *("trains/dwell", "cyclists/entered", "cyclists/leaves", "nodes/shift", "nodes/held"),
    ):
        if f"{name}.npy" in arrays:
            arrays[f"{name}.npy"] = arrays[f"{name}.npy"] * 2 // 5


def _add_columns(arrays: Arrays, **added: str) -> None:
    """Add columns of zeros to each part. A column is given as name:type or name:type:width."""
    for part, columns in added.items():
        rows = next((len(each) for name, each in arrays.items() if name.startswith(f"{part}/")), 1)
        for name, dtype, *width in (column.split(":") for column in columns.split()):
            arrays[f"{part}/{name}.npy"] = np.zeros((rows, *map(int, width)), dtype)


_STEPS: tuple[Callable[[Arrays], None], ...] = (
    _to_format_2,
    _to_format_3,
    _to_format_4,
    _to_format_5,
    _to_format_6,
    _to_format_7,
)
