"""`ttdlike bench` is only worth reading if its buses really work. Nothing here is timed."""

from ttdlike.cli.bench import bus_grid, simulation_cost


def test_every_bus_on_the_benchmark_grid_moves_and_serves_stops():
    result = simulation_cost(bus_grid(100), warm_up=130)
    assert result["buses"] == result["moved"] == 100
    assert result["stops_served"] > 80
