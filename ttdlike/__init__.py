"""An isometric transport game about trolleybuses. docs/architecture.md is the map."""
