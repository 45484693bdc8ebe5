"""An isometric transport game about trolleybuses. docs/architecture.md is the map."""

__version__ = "0.1.0"
