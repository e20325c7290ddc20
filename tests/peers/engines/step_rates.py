"""Steps a CPU-second of random play from Python, for cupmachine and its peers in turn.

It needs the binding: pip install ./client/python/engine. Each figure is the median of five rounds.
"""

import random
import statistics
import time
from collections.abc import Callable
from functools import partial
from typing import Any

import pyspiel
from cupmachine_engine import Game, pettingzoo
from open_spiel.python import rl_environment
from pettingzoo.classic import connect_four_v3

ROUNDS = 5
SECONDS = 0.4
OPENSPIEL_NAMES = {"connect4": "connect_four", "kalah": "mancala", "reversi": "othello"}

Play = Callable[[], int]
"""Plays one game, and gives the number of its moves."""


def in_pettingzoo(environment: Any) -> int:
    environment.reset()
    steps = 0
    for _ in environment.agent_iter():
        seen, _, is_over, _, _ = environment.last()
        environment.step(None if is_over else random.choice(seen["action_mask"].nonzero()[0]))
        steps += not is_over
    return steps


def in_openspiel_environment(environment: Any) -> int:
    now, steps = environment.reset(), 0
    while not now.last():
        legal = now.observations["legal_actions"][now.observations["current_player"]]
        now = environment.step([random.choice(legal)])
        steps += 1
    return steps


def with_our_states(game: Any) -> int:
    state, steps = game.start(), 0
    while legal := state.legal_actions():
        state = state.after(random.choice(legal))
        steps += 1
    return steps


def with_openspiel_states(game: Any) -> int:
    state, steps = game.new_initial_state(), 0
    while legal := state.legal_actions():
        state.apply_action(random.choice(legal))
        steps += 1
    return steps


def rate(play: Play) -> float:
    began, steps = time.process_time(), 0
    while (seconds := time.process_time() - began) < SECONDS:
        steps += sum(play() for _ in range(10))
    return steps / seconds


def race(work: str, ours: Play, peers: dict[str, Play]) -> None:
    plays = {"cupmachine": ours, **peers}
    rounds = [[rate(play) for play in plays.values()] for _ in range(ROUNDS)]
    rates = [statistics.median(each) for each in zip(*rounds, strict=True)]
    for name, own in zip(plays, rates, strict=True):
        lead = f"  {rates[0] / own:.1f}x" if name in peers else ""
        print(f"{work:24} {name:28} {own:10,.0f}{lead}", flush=True)


def main() -> None:
    race(
        "connect4, environment",
        partial(in_pettingzoo, pettingzoo.env("connect4")),
        {
            "PettingZoo": partial(in_pettingzoo, connect_four_v3.env()),
            "PettingZoo, without wrappers": partial(in_pettingzoo, connect_four_v3.raw_env()),
            "OpenSpiel's rl_environment": partial(
                in_openspiel_environment, rl_environment.Environment("connect_four")
            ),
        },
    )
    for spec, name in OPENSPIEL_NAMES.items():
        theirs = partial(with_openspiel_states, pyspiel.load_game(name))
        race(f"{spec}, states", partial(with_our_states, Game(spec)), {"OpenSpiel": theirs})


if __name__ == "__main__":
    main()
