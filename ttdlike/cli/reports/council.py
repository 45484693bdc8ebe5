"""Reports on how the companies stand with the councils, and with each other."""

from ttdlike.cli.reports.report import Answer, Report
from ttdlike.content.contracts import Need, Stage
from ttdlike.queries.league import league
from ttdlike.sim.economy.contracts import months_allowed, months_left, penalty_for
from ttdlike.world.contract_sites import text_of
from ttdlike.world.world import World


class ShowContracts(Report, frozen=True, tag="contracts"):
    def answer(self, world: World) -> Answer:
        contracts = world.contracts
        return {
            "contracts": [
                {
                    "id": contract,
                    "town": contracts.town.item(contract),
                    "need": Need(contracts.need.item(contract)).name.lower(),
                    "at": world.tile_at(contracts.place.item(contract)),
                    "text": text_of(world, contract),
                    "measure": contracts.brief(contract).measure,
                    "amount": contracts.amount.item(contract),
                    "reached": contracts.reached.item(contract),
                    "months": months_allowed(world, contract),
                    "months_left": months_left(world, contract),
                    "reward": contracts.reward.item(contract),
                    "penalty": penalty_for(world, contract),
                    "state": Stage(stage).name.lower(),
                    "company": contracts.company.item(contract) or None,
                }
                for contract, stage in enumerate(contracts.stage.tolist())
                if stage != Stage.LAPSED
            ]
        }


class ShowLeague(Report, frozen=True, tag="league"):
    def answer(self, world: World) -> Answer:
        return {"league": [standing._asdict() for standing in league(world)]}
