"""The one root exception."""


class GameError(Exception):
    """Bad input. The message is for the player: it names the file or tile, and the cause."""
