"""The groups of rows that `--only` chooses from. The parser imports this, so it imports nothing."""

GROUPS = "buses", "many-buses", "power", "drawing", "start", "maps", "large-maps", "play", "city"
# These take minutes each, and run only with `--full`, with a peer, or when named.
HUGE = "many-buses", "large-maps", "city"
