"""The groups of rows that `--only` chooses from. The parser imports this, so it imports nothing."""

GROUPS = (
    "buses",
    "many-buses",
    "cars",
    "power",
    "drawing",
    "start",
    "maps",
    "large-maps",
    "play",
    "memory",
    "city",
    "many-citizens",
    "rush",
    "import",
)
# These take minutes each, and run only with `--full`, with their peer, or when named.
HUGE = "many-buses", "cars", "large-maps", "memory", "city", "many-citizens", "rush"
