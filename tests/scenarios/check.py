"""Plays scenarios and prints each goal's figure: `python -m tests.scenarios.check 5 7 grid`.

Numbers choose scenarios, and `script`, `nothing` and `grid` choose players. By default it plays
every scenario by its script.
"""

import sys
import time

from tests.scenarios import players
from ttdlike.sim.economy.goals import months_taken, progress
from ttdlike.world.world import PLAYER


def check(name, player):
    world, began = players.opened(name), time.process_time()
    refused = getattr(players, player)(world, name) or []
    scenario = world.scenario
    print(
        f"{name}, {player}: {scenario.outcome}, {scenario.stars} stars, after "
        f"{months_taken(world, scenario)} months of {scenario.months}, with "
        f"${world.companies.money[PLAYER]:,} ({time.process_time() - began:.0f} s of CPU)"
    )
    if scenario.is_race:
        print(f"  {'months':14}{'':>8}   needs {scenario.race_months}")
    for goal in scenario.goals:
        print(f"  {goal.measure:14}{progress(world, goal)!s:>8}   needs {goal.amounts}")
    for refusal in refused:
        print(f"  refused: {refusal}")


if __name__ == "__main__":
    numbers = [word for word in sys.argv[1:] if word.isdigit()]
    for name in players.NAMES:
        if not numbers or name.split("_")[0] in numbers:
            for player in [word for word in sys.argv[1:] if not word.isdigit()] or ["script"]:
                check(name, player)
