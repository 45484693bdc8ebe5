"""Which road types and vehicle models have been invented, and which are on sale."""

from datetime import MAXYEAR
from operator import itemgetter

from ttdlike.content.models import MODELS, AnyKind, Model
from ttdlike.content.road_types import RoadFlag
from ttdlike.world.clock import day_number, today
from ttdlike.world.world import World

# The capacities that fit, against that of the game's own model or of the one being replaced.
_SMALLEST_NEW_PERCENT, _SMALLEST_RENEWED_PERCENT, _LARGEST_PERCENT = 50, 75, 200


def invented_types(world: World, day: int) -> set[int]:
    """The road types that exist on a day.

    A type appears once its date has come and the types that it requires exist. It also appears with
    any type that introduces it.
    """
    types, found = world.road_types, set[int]()
    while True:
        due = {
            index
            for index, road in enumerate(types)
            if road.introduction_day <= day and found.issuperset(map(types.find, road.requires))
        }
        brought = {types.find(label) for index in found for label in types[index].introduces}
        if not (fresh := due.union(index for index in brought if index is not None) - found):
            return found
        found |= fresh


def buildable_types(world: World) -> list[int]:
    """The road types on offer today, in the order of the dropdown."""
    types = world.road_types
    offered = range(len(types)) if world.setup.sandbox else invented_types(world, day_number(world))
    return sorted(offered, key=lambda index: (types[index].sort_order, index))


def listed_types(world: World) -> list[int]:
    """The buildable road types that the dropdown shows, which leaves out the hidden ones."""
    return [index for index in buildable_types(world) if not world.road_types[index].hidden]


def town_road_type(world: World) -> int:
    """The best-rated road type that towns build. Even in a sandbox, it must have been invented."""
    types = world.road_types
    invented = sorted(invented_types(world, day_number(world))) or [0]
    usable = [index for index in invented if not types[index].has(RoadFlag.ONLY_ONE_WAY)]
    flagged = [index for index in usable if types[index].has(RoadFlag.TOWNS_BUILD)]
    return max(flagged or usable[:1] or [0], key=lambda index: types[index].rating)


def models_on_sale(world: World, kind: AnyKind, years_ahead: int = 0) -> list[int]:
    """The models of a kind that are on sale, oldest first.

    The last of those for a type of road stays on sale until there is another.
    """
    year, models = today(world).year + years_ahead, world.models
    invented = _invented_models(world, kind, year)
    ends = {index: models[index].last_year or MAXYEAR for index in invented}
    latest = {
        models[index].road_type: end for index, end in sorted(ends.items(), key=itemgetter(1))
    }
    return [
        index
        for index in invented
        if world.setup.sandbox or ends[index] >= min(year, latest[models[index].road_type])
    ]


def models_to_order(world: World, kind: AnyKind) -> list[int]:
    """The models that a command may buy.

    With no difficulty the game's own stay on sale, so that a script works in any year. One that a
    manifest adds has only the years that its author gave it.
    """
    on_sale, models = models_on_sale(world, kind), world.models
    if world.setup.difficulty:
        return on_sale
    listed, invented = set(on_sale), _invented_models(world, kind, today(world).year)
    return [i for i in invented if i in listed or models[i].like in ("", models[i].key)]


def _invented_models(world: World, kind: AnyKind, year: int) -> list[int]:
    found = [
        (model.year, index)
        for index, model in enumerate(world.models)
        if model.kind == kind
        and not model.withdrawn
        and (model.year <= year or world.setup.sandbox)
    ]
    return [index for _, index in sorted(found)]


def usual_model(world: World, on_sale: list[int]) -> int:
    """A new line's model: the newest that is as plain as the game's own, and of about its size."""
    year = MAXYEAR if world.setup.sandbox else today(world).year
    standard = _standard_model(world.models[on_sale[0]].kind, year)

    def merit(index: int) -> tuple[int, ...]:
        model = world.models[index]
        plain = not model.battery_kwh, model.road_type == standard.road_type
        fit = -_misfit(model, standard, _SMALLEST_NEW_PERCENT)
        return *plain, fit, not model.sections, model.year, not model.variant_of

    return max(reversed(on_sale), key=merit)


def successor(world: World, model: int) -> int:
    """The newest model of a fitting size and shape for the same roads; this one if none is newer.

    One that can no longer be bought gives way to whichever on its roads comes nearest to that.
    """
    models, old = world.models, world.models[model]
    offered = [i for i in models_to_order(world, old.kind) if models[i].road_type == old.road_type]

    def merit(index: int) -> tuple[int, ...]:
        new = models[index]
        fit = -_misfit(new, old, _SMALLEST_RENEWED_PERCENT)
        same_shape = bool(new.sections) == bool(old.sections)
        return fit, same_shape, new.year, -abs(new.capacity - old.capacity)

    return max(offered if is_discontinued(world, model) else [model, *offered], key=merit)


def _standard_model(kind: AnyKind, year: int) -> Model:
    """The game's own rigid model of the time."""
    plain = [m for m in MODELS if m.kind == kind and not m.sections and not m.battery_kwh]
    return next((model for model in reversed(plain) if model.year <= year), plain[0])


def _misfit(model: Model, pattern: Model, least_percent: int) -> int:
    """How far a model's capacity is outside the range that can take the place of `pattern`."""
    capacity, least = 100 * model.capacity, least_percent * pattern.capacity
    return max(least - capacity, capacity - _LARGEST_PERCENT * pattern.capacity, 0)


def is_discontinued(world: World, model: int) -> bool:
    """Whether a model can no longer be bought, because later ones have taken its place."""
    kind = world.models[model].kind
    was_sold = model in _invented_models(world, kind, today(world).year)
    return was_sold and model not in models_to_order(world, kind)


def shelters_on_sale(world: World, drive_in: bool, for_goods: bool) -> list[int]:
    """The shelters that such a stop may be given today, the standard one first."""
    year = today(world).year
    return [
        index
        for index, shelter in enumerate(world.shelters)
        if shelter.suits(drive_in, for_goods)
        and not shelter.withdrawn
        and (world.setup.sandbox or shelter.year <= year <= (shelter.last_year or MAXYEAR))
    ]
