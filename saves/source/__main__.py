"""Rebuilds the bundled maps and the README's pictures: `python -m saves.source [map ...]`."""

import sys

from saves.source import maps, pictures

if __name__ == "__main__":
    for each in sys.argv[1:] or [*maps.MAPS, "pictures"]:
        if each == "pictures":
            pictures.draw(maps.SOURCE.parent.with_name("docs"))
        else:
            maps.build(each)
