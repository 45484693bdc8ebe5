"""The town's palette: walls, roofs, glass and paving."""

import numpy as np

from sprites.source.noise import smooth, speckle
from sprites.source.paints import Shader, brighten, mix, paint
from ttdlike.arrays import Floats


def plaster(colour: str) -> Shader:
    def shade(points: Floats, _normals: Floats) -> Floats:
        x, y, z = points.T
        return brighten(paint(colour), 0.975 + 0.05 * smooth((x + y) * 0.9, z * 0.6))

    return shade


def masonry(colour: str, length: float, height: float, contrast: float) -> Shader:
    def shade(points: Floats, _normals: Floats) -> Floats:
        x, y, z = points.T
        course = z / height
        tone = speckle((x + y) / length + np.floor(course) / 2, course) - 0.5
        return brighten(paint(colour), 1.02 + contrast * (tone - 0.6 * (course % 1 < 0.25)))

    return shade


def ribbed(colour: str, pitch: float = 0.6) -> Shader:
    """Upright boards or sheet metal; on a roof the ribs run down the slope."""

    def shade(points: Floats, normals: Floats) -> Floats:
        rib = _along_face(points, normals) / pitch
        return brighten(paint(colour), 0.99 + 0.06 * speckle(rib, rib) - 0.13 * (rib % 1 < 0.3))

    return shade


def tiles(dark: str, light: str) -> Shader:
    def shade(points: Floats, normals: Floats) -> Floats:
        along, course = _along_face(points, normals), points[:, 2] / 0.42
        tile = speckle(along / 0.45 + np.floor(course) / 2, course)
        weathering = smooth(along * 0.45, course * 0.3, 2)
        colour = mix(paint(dark), paint(light), 0.55 * tile + 0.45 * weathering)
        return brighten(colour, 1.07 - 0.2 * (course % 1) ** 2)

    return shade


def slabs(colour: str, size: float, contrast: float = 0.07) -> Shader:
    def shade(points: Floats, _normals: Floats) -> Floats:
        a, b = points[:, :2].T / size
        joint = (a % 1 < 0.14 / size) | (b % 1 < 0.14 / size)
        return brighten(paint(colour), 1 + contrast * (speckle(a, b) - 0.5 - 1.2 * joint))

    return shade


def grit(colour: str, contrast: float = 0.12) -> Shader:
    def shade(points: Floats, _normals: Floats) -> Floats:
        x, y, _ = points.T
        tone = 0.6 * speckle(x * 4, y * 4) + 0.4 * smooth(x * 0.5, y * 0.5) - 0.5
        return brighten(paint(colour), 1 + contrast * tone)

    return shade


def _along_face(points: Floats, normals: Floats) -> Floats:
    return np.where(np.abs(normals[:, 0]) > np.abs(normals[:, 1]), points[:, 1], points[:, 0])


OCHRE = plaster("#efbf66")
CREAM = plaster("#f7e8c2")
ROSE = plaster("#eeae9c")
BLUE = plaster("#aecde2")
SAGE = plaster("#bfd2a4")
APRICOT = plaster("#f2b27c")
WHITEWASH = plaster("#f8f3e6")
BRICK = masonry("#b4664a", 0.5, 0.25, 0.2)
YELLOW_BRICK = masonry("#dab478", 0.5, 0.25, 0.15)
SANDSTONE = masonry("#e4d2a8", 1.2, 0.6, 0.11)
PLINTH = masonry("#a39a8a", 0.9, 0.4, 0.18)
CONCRETE = plaster("#d8d5cc")
BOARDS = ribbed("#94683f", 0.45)
BROWN_BRICK = masonry("#b07e56", 0.5, 0.25, 0.2)
PRECAST = masonry("#cfc9bb", 3.2, 1.5, 0.1)
LARCH = ribbed("#d2a062", 0.35)
CHARCOAL = ribbed("#5c636d", 0.5)

RED_TILE = tiles("#96402f", "#c46646")
ORANGE_TILE = tiles("#a85836", "#cf8252")
BROWN_TILE = tiles("#6e4232", "#9c6446")
SLATE = tiles("#4a5568", "#6f7c90")
GREY_TILE = tiles("#6c6a68", "#96928a")
DARK_TILE = tiles("#5e4a40", "#8c7260")
THATCH = tiles("#8f784c", "#b89f68")
VERDIGRIS = ribbed("#62a08c", 0.7)
ZINC = ribbed("#939ea8", 0.9)
ROOFING_FELT = grit("#6f7072")
SEDUM = grit("#86a052", 0.35)
SOLAR = slabs("#28447e", 0.8, -0.5)

PAVING = slabs("#b8b1a0", 1.25)
SETTS = slabs("#ab9880", 0.625, 0.12)
BLOCK_PAVING = slabs("#b89484", 0.5, 0.14)
DECKING = slabs("#c08f6c", 0.8)
GRAVEL = grit("#c8b48a")
ASPHALT = grit("#62646a", 0.08)
YARD = slabs("#99958c", 4, 0.09)
LAWN = grit("#5a9038", 0.25)
SOIL = grit("#6d4d34", 0.25)
WATER = grit("#58aede", 0.2)

TRIM = paint("#fbf7ec")
TIMBER = paint("#5a3a26")
IRON = paint("#353c44")
STEEL = paint("#bcc4ca")
GOLD = paint("#f2c648", glow=0.4)

GREEN = paint("#2f7350")
RED = paint("#c23a30")
NAVY = paint("#2c4f88")
TEAL = paint("#23909a")
YELLOW = paint("#f2bb30")
WINE = paint("#822b42")
