from tests.support import do, refused, shuttle
from ttdlike.commands.transit import substations
from ttdlike.commands.transit.substations import BuildSubstation


def test_at_the_limit_on_substations_one_may_still_be_rebuilt(monkeypatch):
    monkeypatch.setattr(substations, "MAX_SUBSTATIONS", 1)
    do(world := shuttle(), BuildSubstation((12, 10)))
    assert "at most 1 " in refused(world, BuildSubstation((14, 10))).reason
    rebuilt = do(world, BuildSubstation((12, 10), 1_200)).created
    assert world.substations.limit[rebuilt] == 1_200
