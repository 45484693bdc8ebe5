import os

from hypothesis import HealthCheck, Phase, settings

os.environ["SDL_VIDEODRIVER"] = "dummy"

# The same examples on every run, so that a red build is always somebody's change.
# They are seeds, which shrinking cannot simplify.
settings.register_profile(
    "repeatable",
    phases=[Phase.explicit, Phase.generate],
    derandomize=True,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("repeatable")
