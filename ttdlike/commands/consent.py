"""What a change of tiles needs a council's consent for, and what it costs in a council's eyes."""

from collections import Counter

from ttdlike.geometry.edges import Tile
from ttdlike.language import tr, translatable
from ttdlike.sim.economy import council
from ttdlike.sim.economy.council import FREE_DEMOLITIONS, Deed
from ttdlike.world import tallying
from ttdlike.world.lookup import nearest_town
from ttdlike.world.state.regulations import Access
from ttdlike.world.state.tallies import Tally
from ttdlike.world.state.tiles import Cover, TileState
from ttdlike.world.world import World

_DEED_OF_ACCESS = {Access.BUS_LANE: Deed.BUS_LANE, Access.TRANSIT_ONLY: Deed.TRANSIT_ONLY}
_WORDS = {
    Deed.BUS_LANE: translatable(
        "The council of {town} rates you {rating}, and consents to a bus lane only from {needed}."
    ),
    Deed.TRANSIT_ONLY: translatable(
        "The council of {town} rates you {rating}, "
        "and consents to closing a street to cars only from {needed}."
    ),
    Deed.DEMOLITION: translatable(
        "The council of {town} rates you {rating}, and consents to demolishing more than "
        "{most} buildings in a year only from {needed}."
    ),
}


def objection(world: World, company: int, tiles: dict[Tile, TileState]) -> tuple[str, Tile] | None:
    """Why a council refuses these changes, and where."""
    if not any(council.rating_needed(world, deed) for deed in Deed):
        return None
    deeds: dict[tuple[int, Deed], Tile] = {}
    for tile, new in tiles.items():
        old = world.tiles.get(tile)
        # A road in the country is no council's affair.
        if new.regulation.access > old.regulation.access and old.zone and len(world.towns) > 1:
            deed = _DEED_OF_ACCESS[new.regulation.access]
            deeds.setdefault((nearest_town(world, tile), deed), tile)
    for town, razed in _demolitions(world, tiles).items():
        if razed > 0 and razed + council.lately_demolished(world, town, company) > FREE_DEMOLITIONS:
            first = next(t for t in tiles if world.tiles.cover[t] == Cover.BUILDING)
            deeds[town, Deed.DEMOLITION] = first
    for (town, deed), tile in deeds.items():
        rating, needed = council.rating(world, town, company), council.rating_needed(world, deed)
        if rating < needed:
            name, most = world.towns.title(town), FREE_DEMOLITIONS
            reason = tr(_WORDS[deed], town=name, rating=rating, needed=needed, most=most)
            advice = tr("Carry more of its people, or meet a contract.")
            return f"{reason} {advice}", tile
    return None


def note_demolitions(world: World, company: int, tiles: dict[Tile, TileState]) -> None:
    """Call this before the tiles change."""
    for town, razed in _demolitions(world, tiles).items():
        tallying.count(world, town, company, Tally.DEMOLISHED, razed)


def _demolitions(world: World, tiles: dict[Tile, TileState]) -> Counter[int]:
    """By town. A building that undo puts back counts as minus one."""
    razed: Counter[int] = Counter()
    for tile, new in tiles.items():
        stood = world.tiles.cover.item(tile) == Cover.BUILDING
        if change := stood - (new.cover == Cover.BUILDING):
            razed[nearest_town(world, tile)] += change
    return razed
