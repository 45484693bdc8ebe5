import itertools
from pathlib import Path

import pytest

from tests.packs.grf.loading import load_road_types
from ttdlike.folders import bundled


@pytest.fixture
def save(tmp_path):
    """Writes bytes to a new file, and returns its path."""
    numbers = itertools.count(1)

    def save(data, suffix=".grf"):
        path = tmp_path / f"pack{next(numbers)}{suffix}"
        path.write_bytes(data)
        return path

    return save


@pytest.fixture
def bundled_roads():
    return load_road_types([bundled("grf") / "roads.grf"]).road_types


@pytest.fixture
def outside_packs():
    folder = Path(__file__).parents[3] / "../shared/newgrf/packs"
    if not folder.is_dir():
        pytest.skip("third-party packs are not in ../shared/newgrf/packs")
    return folder


@pytest.fixture
def junction():
    """The label that a shared tile takes, or None if building there is refused."""

    def junction(types, built, across):
        winner, other = types.at_junction(types.find(across), types.find(built))
        return types[winner].label if types.supports(winner, other) else None

    return junction
