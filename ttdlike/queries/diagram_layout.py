"""Lays a company's lines out as a printed transit map does: on a grid, at 45 and 90 degrees.

Stops of different lines that stand at one crossing become one station. Stations keep their order
across and down, but not their distances. Each link between two stations then takes the best of a
few shapes: the one that bends least and keeps clear of other stations and links.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise, starmap
from typing import NamedTuple, TypeAlias

from ttdlike.geometry.edges import Tile, tiles_apart
from ttdlike.queries.stop_ranks import stops_by_importance
from ttdlike.sim.lines.calls import lap_of
from ttdlike.world.lookup import lines_of, model_of
from ttdlike.world.world import World

Cell: TypeAlias = tuple[int, int]  # across and down

# Cells between neighbouring stations. Names are wide, so columns are further apart than rows.
COLUMN_PITCH, ROW_PITCH = 3, 2
_SAME_STATION_TILES, _SAME_RANK_TILES = 3, 2
_LONGEST_DETOUR = 1.4
_COST_OF_A_STATION, _COST_OF_AN_OVERLAP, _COST_OF_A_BEND = 40, 2, 3


@dataclass(eq=False)
class Station:
    name: str
    tile: Tile
    stops: list[int]
    lines: set[int]
    cell: Cell = (0, 0)
    ends_lines: list[int] = field(default_factory=list)


class Diagram(NamedTuple):
    stations: list[Station]  # the most important first
    paths: dict[int, list[Cell]]  # by line; each cell touches the one before


def diagram_of(world: World, company: int) -> Diagram:
    """Lay out a diagram of the company's passenger lines."""
    rounds = {
        line: [call.hop.stop for call in lap_of(world, line).calls] or world.lines.stop_list(line)
        for line in lines_of(world, company)
        if model_of(world, line).kind != "lorry"
    }
    rounds = {line: stops for line, stops in rounds.items() if len(set(stops)) > 1}
    stations = _placed(_stations(world, rounds))
    station_of = {stop: station for station in stations for stop in station.stops}
    router, paths = _Router({station.cell for station in stations}), {}
    for line, stops in rounds.items():
        visits = _without_short_cuts([station_of[stop] for stop in (*stops, stops[0])])
        paths[line] = router.path_through([station.cell for station in visits])
        links = {frozenset(pair) for pair in pairwise(visits)}
        for station, links_there in Counter(end for link in links for end in link).items():
            station.ends_lines += [line] * (links_there == 1)
    stations.sort(key=lambda station: -len(station.lines) - bool(station.ends_lines))
    return Diagram(stations, paths)


def _stations(world: World, rounds: dict[int, list[int]]) -> list[Station]:
    lines_at: dict[int, set[int]] = {}
    for line, stops in rounds.items():
        for stop in stops:
            lines_at.setdefault(stop, set()).add(line)
    routes = {line: {hop.lane.tile for hop in lap_of(world, line).hops} for line in rounds}
    stations: list[Station] = []
    for stop in dict.fromkeys([*stops_by_importance(world).tolist(), *lines_at]):
        if not (lines := lines_at.get(stop)):
            continue
        tile = world.stops.tile(stop)
        for station in stations:
            if tiles_apart(station.tile, tile) > 2 * _SAME_STATION_TILES or station.lines & lines:
                continue
            kerbs = [tile, *map(world.stops.tile, station.stops)]
            shared = set.intersection(*(routes[line] for line in station.lines | lines))
            reach, crossing = min(
                ((max(tiles_apart(at, kerb) for kerb in kerbs), at) for at in shared),
                default=(_SAME_STATION_TILES + 1, tile),
            )
            if reach <= _SAME_STATION_TILES:
                station.tile, station.lines = crossing, station.lines | lines
                station.stops.append(stop)
                break
        else:
            stations.append(Station(world.stops.title(stop), tile, [stop], lines))
    return stations


def _placed(stations: Sequence[Station]) -> list[Station]:
    """The map's y runs across and its x down, which turns the view on screen without a mirror.

    Stations that fall on one cell are a short walk apart. They are joined into an interchange,
    unless they are all that one of their lines has.
    """
    rows, columns = (_ranks([station.tile[axis] for station in stations]) for axis in (0, 1))
    cells = {s: (columns[s.tile[1]] * COLUMN_PITCH, rows[s.tile[0]] * ROW_PITCH) for s in stations}
    spread = Counter(line for line, _ in {(n, cells[s]) for s in stations for n in s.lines})
    placed: dict[Cell, Station] = {}
    for station, cell in cells.items():
        x, y = station.tile
        if first := placed.get(cell):
            lines = first.lines | station.lines
            if len(lines) > 1 and cells[first] == cell and all(spread[n] > 1 for n in lines):
                first.stops, first.lines = first.stops + station.stops, lines
                continue
            down, across = x - first.tile[0], y - first.tile[1]
            step = (0, _sign(down)) if abs(down) > abs(across) else (_sign(across) or 1, 0)
            while cell in placed:
                cell = cell[0] + step[0], cell[1] + step[1]
        station.cell, placed[cell] = cell, station
    return list(placed.values())


def _ranks(values: Sequence[int]) -> dict[int, int]:
    """Rank values so that near ones share a rank. Each rank centres on its commonest value."""
    middles: list[int] = []
    for value, _ in Counter(values).most_common():
        if all(abs(value - middle) > _SAME_RANK_TILES for middle in middles):
            middles.append(value)
    middles.sort()
    return {
        value: min(range(len(middles)), key=lambda rank: abs(middles[rank] - value))
        for value in set(values)
    }


def _without_short_cuts(visits: Sequence[Station]) -> list[Station]:
    """A line that misses some stops in one direction is drawn as it goes in the other."""
    kept = [visits[0]]
    for one, other in pairwise(visits):
        ends = [index for index, station in enumerate(visits) if station in (one, other)]
        ways = [visits[a : b + 1] for a, b in pairwise(ends) if visits[a] is not visits[b]]
        longest = _LONGEST_DETOUR * tiles_apart(one.tile, other.tile)
        way = max((way for way in ways if _tiles_along(way) <= longest), key=len, default=[one])
        kept += (way if way[0] is one else way[::-1])[1:]
    return kept


def _tiles_along(stations: Sequence[Station]) -> int:
    return sum(tiles_apart(one.tile, other.tile) for one, other in pairwise(stations))


class _Router:
    def __init__(self, stations: set[Cell]) -> None:
        self._stations = stations
        self._links: dict[tuple[Cell, Cell], list[Cell]] = {}
        self._steps: set[tuple[Cell, Cell]] = set()

    def path_through(self, stations: Sequence[Cell]) -> list[Cell]:
        path = [stations[0]]
        for one, other in pairwise(stations):
            if (one, other) not in self._links:
                link = min(_shapes(one, other), key=lambda shape: self._cost(path[-2:-1], shape))
                self._links[one, other], self._links[other, one] = link, link[::-1]
                self._steps.update(pairwise(link), pairwise(link[::-1]))
            path += self._links[one, other][1:]
        return path

    def _cost(self, coming_from: list[Cell], link: list[Cell]) -> int:
        headings = [(x - a, y - b) for (a, b), (x, y) in pairwise(coming_from + link)]
        # A bend of 45 degrees counts 1, and a sharper one counts more.
        bends = sum(starmap(tiles_apart, pairwise(headings)))
        return (
            len(link)
            + _COST_OF_A_BEND * bends
            + _COST_OF_A_STATION * len(self._stations.intersection(link[1:-1]))
            + _COST_OF_AN_OVERLAP * len(self._steps.intersection(pairwise(link)))
        )


def _shapes(one: Cell, other: Cell) -> Iterator[list[Cell]]:
    """Straights with a diagonal among them, corners, and bulges round what lies between."""
    across, down = other[0] - one[0], other[1] - one[1]
    diagonal = _sign(across), _sign(down)
    slant = min(abs(across), abs(down))
    spare = max(abs(across), abs(down)) - slant
    straight = (diagonal[0], 0) if abs(across) > abs(down) else (0, diagonal[1])
    sideways = diagonal[0] - straight[0], diagonal[1] - straight[1]
    plans = [
        [straight] * before + [diagonal] * slant + [straight] * (spare - before)
        for before in (spare // 2, spare, 0)
    ]
    if slant > 1:
        corner = [straight] * (spare + slant - 1) + [diagonal] + [sideways] * (slant - 1)
        plans += [corner, corner[::-1]]
    if not slant and spare > 2:
        for side in (1, -1):
            out, back = ((straight[0] or n, straight[1] or n) for n in (side, -side))
            plans.append([out, *[straight] * (spare - 2), back])
    for steps in plans:
        cells = [one]
        for step_across, step_down in steps:
            cells.append((cells[-1][0] + step_across, cells[-1][1] + step_down))
        yield cells


def _sign(number: int) -> int:
    return (number > 0) - (number < 0)
