"""The names of a real city's streets, when the view is close."""

import numpy as np
import pygame

from ttdlike.arrays import Ints
from ttdlike.ui.kit import theme
from ttdlike.ui.kit.placing import Signboard
from ttdlike.ui.session import Session
from ttdlike.world.caches import Edit, kept_until
from ttdlike.world.world import World

_LEAST_ZOOM = 1.0
_CELL_TILES, _LEAST_TILES = 12, 3  # a street has a sign in each cell that holds this much of it
_ENAMEL, _LETTERS = (226, 230, 222), (24, 44, 84)


def draw_street_signs(board: Signboard, session: Session) -> None:
    """They come last, and only where there is room. A tool in hand has the street to itself."""
    world, camera, look = session.world, session.view.camera, session.desktop.theme
    if camera.zoom < _LEAST_ZOOM or len(world.street_tiles) < 2 or session.tool:
        return
    x, y, streets = world.cached(_signposts)
    screen, taken = pygame.Rect((0, 0), camera.size), session.desktop.rects() + board.signs
    for post in np.flatnonzero(camera.sees(x, y, world.tiles.height[x, y])).tolist():
        name = world.streets.title(streets.item(post))
        text = look.text(name, _LETTERS, theme.SMALL - 2, max_width=220)
        across, down = camera.tile_centre(world.tiles, (x.item(post), y.item(post)))
        sign = look.sign_round(text).move_to(midtop=(across, down + look.px(6)))
        if screen.contains(sign) and sign.inflate(look.px(24), look.px(24)).collidelist(taken) < 0:
            taken.append(board.put_on_top(text, _ENAMEL, center=sign.center))


@kept_until(Edit.ROADS)
def _signposts(world: World) -> tuple[Ints, Ints, Ints]:
    """The x, y and street of each sign. Those of the longest stretches come first."""
    places, streets = world.street_tiles.place[1:], world.street_tiles.street[1:]
    paved = world.tiles.road.ravel()[places] != 0
    (x, y), streets = np.divmod(places[paved], world.size), streets[paved].astype(np.int64)
    stretches = (streets * world.size + x // _CELL_TILES) * world.size + y // _CELL_TILES
    order = np.argsort(stretches, kind="stable")
    _, first, counts = np.unique(stretches[order], return_index=True, return_counts=True)
    longest = np.argsort(-counts, kind="stable")[: (counts >= _LEAST_TILES).sum()]
    middles = order[(first + counts // 2)[longest]]
    return x[middles], y[middles], streets[middles]
