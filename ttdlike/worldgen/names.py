"""Names for towns."""

from ttdlike.world.chance import roll_one

_FIRST = (
    "Alder", "Amber", "Ash", "Barley", "Birch", "Bram", "Brook", "Copper", "Cran", "Dun", "Elder",
    "Fair", "Fern", "Glen", "Hazel", "Heron", "Ivy", "Kings", "Lark", "Linden", "Marl", "Mill",
    "Nether", "Oak", "Otter", "Pen", "Reed", "Rush", "Stone", "Thorn", "Wheat", "Willow",
)  # fmt: skip
_SECOND = (
    "bourne", "bridge", "bury", "by", "combe", "cote", "dale", "field", "ford", "gate", "ham",
    "haven", "hurst", "mead", "mere", "minster", "stead", "stow", "thorpe", "ton", "well", "wick",
    "worth",
)  # fmt: skip
_PREFIXES = ("", "New ", "Great ", "Little ", "Upper ")


def town_name(seed: int, number: int) -> str:
    """A town's name, which is different for every `number` up to a few thousand."""
    # The two lists' lengths share no factor, so stepping through both visits every pair.
    prefix, pair = divmod(number, len(_FIRST) * len(_SECOND))
    pair += roll_one(len(_FIRST) * len(_SECOND), "names", seed)
    return _PREFIXES[prefix] + _FIRST[pair * 7 % len(_FIRST)] + _SECOND[pair * 5 % len(_SECOND)]
