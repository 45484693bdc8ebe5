"""Which side of the road a place drives on. Few extracts say, so each clue has a vote."""

from collections import Counter
from itertools import chain

import numpy as np

from ttdlike.arrays import Floats
from ttdlike.cities.osm.extract import Extract
from ttdlike.language import english

# ISO 3166 codes.
_KEEP_LEFT = english(
    "AG AI AU BB BD BM BN BS BT BW CC CK CX CY DM FJ FK GB GD GG GY HK ID IE IM IN JE JM JP KE KI "
    "KN KY LC LK LS MO MS MT MU MV MW MY MZ NA NF NP NR NU NZ PG PK PN SB SC SG SH SR SZ TC TH TK "
    "TL TO TT TV TZ UG UK VC VG VI WS ZA ZM ZW"
)
_COUNTRY_VOTES = 3
_WIDEST_DIVIDER = 2.0  # tiles
_MOST_SEGMENTS = 400  # of one street, since each is compared with all the others


def keeps_left(extract: Extract) -> bool | None:
    """None if the file does not tell."""
    votes = _COUNTRY_VOTES * _by_country(extract) + _by_roundabouts(extract) + _by_dividers(extract)
    return votes > 0 if votes else None


def _by_country(extract: Extract) -> int:
    # On a way, `driving_side` marks an exception to the country's rule.
    sides = {relation.tags.get("driving_side") for relation in extract.relations}
    if stated := ("left" in sides) - ("right" in sides):
        return stated
    tagged = chain((node.tags for node in extract.nodes.values()), (w.tags for w in extract.ways))
    codes = Counter(tags["addr:country"].upper() for tags in tagged if "addr:country" in tags)
    for code, _ in codes.most_common():
        if len(code) == 2:
            return 1 if code in _KEEP_LEFT.split() else -1
    return 0


def _by_roundabouts(extract: Extract) -> int:
    """Traffic that keeps left goes round them clockwise."""
    votes = 0
    for way in extract.ways_with("junction"):
        if way.tags["junction"] == "roundabout" and way.tags.get("oneway") != "-1":
            x, y = (way.points - way.points[0]).T
            votes += int(np.sign(x[1:] @ y[:-1] - x[:-1] @ y[1:]))
    return votes


def _by_dividers(extract: Extract) -> int:
    """It also has the other half of a dual carriageway on its right."""
    streets: dict[str, list[Floats]] = {}
    for way in extract.ways_with("highway"):
        if way.tags.get("oneway") == "yes" and "name" in way.tags:
            streets.setdefault(way.tags["name"], []).append(way.points @ (1, 1j))
    votes = 0
    for lines in streets.values():
        run = np.concatenate([np.diff(line) for line in lines])[:_MOST_SEGMENTS]
        start = np.concatenate([line[:-1] for line in lines])[:_MOST_SEGMENTS]
        ahead = np.exp(-1j * np.angle(run))[:, None]
        # Each segment's middle as seen from each other's start: so far ahead, and so far left.
        seen = (start + run / 2 - start[:, None]) * ahead
        beside = (
            (seen.real > 0) & (seen.real < abs(run)[:, None]) & (abs(seen.imag) < _WIDEST_DIVIDER)
        )
        oncoming = (run * ahead).real < -0.9 * abs(run)
        votes -= int(np.sign(np.sign(seen.imag[beside & oncoming]).sum()))
    return votes
