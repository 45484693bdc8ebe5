import numpy as np
import pytest
from PIL import Image

from ttdlike.packs.native.patchwork import Patchwork


@pytest.mark.parametrize("mode", ["RGBA", "P", "L"])
@pytest.mark.parametrize("painted", [np.s_[20:50, 30:41], np.s_[:, :], np.s_[:0, :0]])
def test_any_part_is_as_it_was_in_the_image(mode, painted):
    chance, pixels = np.random.default_rng(1), np.full((70, 83, 4), 9, np.uint8)
    pixels[painted] = chance.integers(0, 256, pixels[painted].shape)
    image = Image.fromarray(pixels).convert(mode)
    patchwork = Patchwork(image)
    for box in ((0, 0, 83, 70), (29, 17, 48, 64), (82, 69, 83, 70), (16, 32, 32, 48)):
        assert patchwork.crop(box).convert("RGBA") == image.crop(box).convert("RGBA")
