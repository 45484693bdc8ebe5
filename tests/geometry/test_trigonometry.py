import math

import numpy as np
import pytest

from ttdlike.geometry.trigonometry import arctangent, cosine_and_sine


def test_the_series_agree_with_the_library_over_their_whole_ranges():
    angles = np.linspace(-math.tau, math.tau, 101)
    cosine, sine = cosine_and_sine(angles)
    assert cosine == pytest.approx(np.cos(angles), abs=1e-13)
    assert sine == pytest.approx(np.sin(angles), abs=1e-13)
    slopes = np.linspace(-2, 2, 41)
    assert list(map(arctangent, slopes)) == pytest.approx(np.arctan(slopes), abs=1e-14)
