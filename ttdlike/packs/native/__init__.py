"""The game's own kind of pack: a manifest and PNG sheets, in a folder or a zip."""
