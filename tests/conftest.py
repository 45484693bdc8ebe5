import os
import shutil

import pytest
from hypothesis import HealthCheck, Phase, settings

from ttdlike import language
from ttdlike.packs.template import write_template

os.environ |= {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy", "NUMBA_BOUNDSCHECK": "1"}
os.environ["LANGUAGE"] = os.environ["LANG"] = "C.UTF-8"  # for the games that tests start

# The same examples on every run, so that a red build is always somebody's change.
# They are seeds, which shrinking cannot simplify.
settings.register_profile(
    "repeatable",
    phases=[Phase.explicit, Phase.generate],
    derandomize=True,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.register_profile("thorough", settings.get_profile("repeatable"), max_examples=750)
settings.load_profile("repeatable")


def pytest_addoption(parser):
    parser.addoption("--sweep", action="store_true", help="with -m long: every seed, at full size")
    parser.addoption("--record", action="store_true", help="rewrite the recorded games' digests")


def pytest_collection_modifyitems(config, items):
    if not config.getoption("sweep"):
        config.hook.pytest_deselected(items=[i for i in items if i.get_closest_marker("sweep")])
        items[:] = [item for item in items if not item.get_closest_marker("sweep")]


@pytest.fixture(autouse=True)
def _no_packs_of_the_developers(monkeypatch, tmp_path_factory):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path_factory.getbasetemp() / "data"))


@pytest.fixture(autouse=True)
def _in_english(monkeypatch):
    monkeypatch.setattr("pygame.system.get_pref_locales", list)
    yield
    language.speak(language.ENGLISH)


@pytest.fixture(scope="session")
def _written_template(tmp_path_factory):
    write_template(folder := tmp_path_factory.mktemp("template"))
    return folder


@pytest.fixture
def template(_written_template, tmp_path):
    return shutil.copytree(_written_template, tmp_path / "mine")
