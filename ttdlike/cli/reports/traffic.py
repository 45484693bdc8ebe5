"""Reports on the traffic."""

from ttdlike.cli.reports.report import Answer, Report
from ttdlike.queries.flows import figures_of
from ttdlike.world.world import World


class ShowTraffic(Report, frozen=True, tag="traffic"):
    def answer(self, world: World) -> Answer:
        vehicles, flows = world.vehicles, []
        for flow in range(1, len(world.flows)):
            arrived, seconds, delay = figures_of(world, flow)
            flows.append(
                {
                    "id": flow,
                    "arrived": arrived,
                    "mean_seconds": seconds and round(seconds, 2),
                    "mean_delay_seconds": delay and round(delay, 2),
                }
            )
        return {"cars": len(vehicles.on_road()) - len(vehicles.in_service()), "flows": flows}
