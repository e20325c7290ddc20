"""MCTS simulations a CPU-second from the start, for cupmachine and its peers in turn.

Its argument is the cupmachine binary. Each figure is the median of five rounds on one thread.
"""

import json
import math
import resource
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial

import pyspiel
import rust_reversi

ROUNDS = 5
SIMULATIONS = 100_000

Timer = Callable[[int], float]
"""Given a seed, the processor seconds that SIMULATIONS take."""


def cupmachine(game: str, seed: int) -> float:
    """The time of the whole process, its start included."""
    command = [sys.argv[1], "think", game, f"--agent=mcts:sims={SIMULATIONS}", "--json"]
    before = children_seconds()
    answer = subprocess.run([*command, f"--seed={seed}"], check=True, capture_output=True)
    assert json.loads(answer.stdout)["nodes"] == SIMULATIONS
    return children_seconds() - before


def children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def openspiel(name: str, seed: int) -> float:
    rules = pyspiel.load_game(name)
    rollouts = pyspiel.RandomRolloutEvaluator(1, seed)
    bot = pyspiel.MCTSBot(rules, rollouts, math.sqrt(2), SIMULATIONS, 4000, False, seed, False)
    before = time.process_time()
    root = bot.mcts_search(rules.new_initial_state())
    assert root.explore_count == SIMULATIONS
    return time.process_time() - before


def reversi_crate(visits_before_expanding: int, _seed: int) -> float:
    search = rust_reversi.MctsSearch(SIMULATIONS, 1.0, visits_before_expanding)
    before = time.process_time()
    search.get_move(rust_reversi.Board())
    return time.process_time() - before


PEERS: dict[str, dict[str, Timer]] = {
    "kalah": {"OpenSpiel": partial(openspiel, "mancala")},
    "dots:3x3": {"OpenSpiel": partial(openspiel, "dots_and_boxes(num_rows=3,num_cols=3)")},
    "connect4": {"OpenSpiel": partial(openspiel, "connect_four")},
    "breakthrough:6x6": {"OpenSpiel": partial(openspiel, "breakthrough(rows=6,columns=6)")},
    "reversi": {
        "rust-reversi, expanding at 1": partial(reversi_crate, 1),
        "rust-reversi, expanding at 10": partial(reversi_crate, 10),
    },
}


def main() -> None:
    for game, peers in PEERS.items():
        timers: dict[str, Timer] = {"cupmachine": partial(cupmachine, game), **peers}
        rounds = [[timer(seed) for timer in timers.values()] for seed in range(ROUNDS)]
        rates = [SIMULATIONS / statistics.median(times) for times in zip(*rounds, strict=True)]
        for name, rate in zip(timers, rates, strict=True):
            lead = f"  {rates[0] / rate:.1f}x" if name in peers else ""
            print(f"{game:16} {name:30} {rate:10,.0f}{lead}", flush=True)


if __name__ == "__main__":
    main()
