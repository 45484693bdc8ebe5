import numpy as np

from tests.support import shuttle, wait
from ttdlike.world.chance import roll, weighted
from ttdlike.world.state.table import pack_text
from ttdlike.world.state.transport import Stops


def test_a_table_keeps_its_rows_as_it_grows():
    stops = Stops()
    ids = [stops.append(x=number, name=pack_text(f"Плац {number}")) for number in range(50)]
    assert ids == list(range(1, 51))
    assert stops.x.tolist() == [0, *range(50)]
    assert (stops.title(0), stops.title(50)) == ("", "Плац 49")


def test_the_digest_covers_every_column():
    world = shuttle()
    wait(world, 20)
    digests = [world.digest()]
    for part in world.parts().values():
        for array in part.arrays().values():
            array.flat[-1] += 1
            digests.append(world.digest())
    assert len(set(digests)) == len(digests) > 50


def test_a_roll_depends_on_its_topic_and_keys_alone():
    together = roll(1000, "topic", 7, np.arange(5))
    assert together.tolist() == [roll(1000, "topic", 7, key)[0] for key in range(5)]
    assert together.tolist() != roll(1000, "other", 7, np.arange(5)).tolist()


def test_weighted_draws_follow_their_weights():
    counts = np.bincount(weighted(np.array([0, 1, 3, 0]), "test", np.arange(40_000)), minlength=4)
    assert counts[0] == counts[3] == 0
    assert abs(counts[1] - 10_000) < 350
