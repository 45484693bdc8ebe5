"""Random commands of every kind, thrown at the showcase map while it runs."""

import random

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from tests.random_commands import random_command
from tests.support import art, few_examples, overlapping, poses, wait
from ttdlike.commands.command import Plan
from ttdlike.commands.history import History
from ttdlike.folders import bundled
from ttdlike.persist.load import load
from ttdlike.persist.save import save
from ttdlike.render.photograph import photograph
from ttdlike.world.invariants import check


@few_examples
@given(seed=st.integers(0, 2**32))
def test_nothing_breaks_and_a_reloaded_game_keeps_in_step(tmp_path_factory, seed):
    chance, path = random.Random(seed), tmp_path_factory.mktemp("saves") / "game"
    world, twin = (load(bundled("saves") / "showcase.ttdlike") for _ in range(2))
    done, histories = 0, [History(world), History(twin)]
    for turn in range(40):
        command, tile = random_command(world, chance)
        for each, history in zip((world, twin), histories, strict=True):
            plan = history.execute(command)
            wait(each, 0.7)
        done += isinstance(plan, Plan)
        check(world)
        assert np.isfinite(poses(world).poles().tips).all()
        assert not overlapping(world)
        if turn % 20 == 19:
            assert world.digest() == twin.digest()
            photograph(world, art(), tile, 1.0, (200, 200))
            save(twin, path)
            twin = load(path)
            histories = [History(world), History(twin)]
    assert done > 5
