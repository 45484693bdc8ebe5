"""Draws the bundled sprite pack: `python -m sprites.source [module or sheet name ...]`.

Every module in `art/` that has a `sheets()` function adds its sheets to the pack:

    FRAME = Frame(size=(256, 200), anchor=(128, 60))

    def sheets() -> list[Sheet]:
        return [Sheet("hut", "building", FRAME, 4, _draw, serves=("cottage",))]

    def _draw(index: int) -> Picture:
        hut = box((6, 6, 0), (14, 14, 3), _walls) + roof((5, 5, 3), (15, 15, 6), paint("#b53"))
        return render(hut.turned(index * 90, about=(10, 10)), FRAME)

    def _walls(points: Floats, normals: Floats) -> Floats:
        x, y, z = points.T
        return layers(paint("#eed"), (between(z, 1, 2) & ((x + y) % 2 < 1), paint("#246")))

Models are in metres, and their origin lands on the frame's anchor. A shader sees points and
normals as they were before the model was turned or moved. A sheet's `draw` may also return
a Pillow image, or None for a blank cell.

`shapes` makes solids, `model` joins and moves them, `paints` and `noise` colour them, `render`
lights them, and `sheet` and `build` write the pack.
"""
