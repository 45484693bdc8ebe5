import numpy as np
import pytest

from ttdlike.sim.electric import elimination
from ttdlike.sim.electric.substitution import find_sags, forks_of


@pytest.mark.parametrize("size", [1, 2, 7, 64, 150])
def test_it_agrees_with_lapack(size):
    chance = np.random.default_rng(size)
    links = np.triu(chance.random((size, size)) * (chance.random((size, size)) < 0.1), 1)
    links += links.T
    matrix, loads = np.diag(links.sum(1) + 0.1) - links, chance.normal(size=size)
    answer = pytest.approx(np.linalg.solve(matrix, loads))
    removals, ohms = elimination.factor(matrix)
    find_sags(forks_of(removals), ohms, loads, sag := np.empty(size))
    assert sag == answer
    assert elimination.solve(matrix, loads) == answer
