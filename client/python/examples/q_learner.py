"""Tabular Q-learning, for any small game. Race it against the machine:

cupmachine train sticks --opponent perfect --learner q_learner.py --runs 10 --svg race.svg
"""

import random
from collections import defaultdict

from cupmachine_bot import Result, State

RATE, DISCOUNT, EXPLORATION = 0.5, 0.95, 0.1

values: defaultdict[tuple[str, str], float] = defaultdict(float)
# The latest position and move of each seat, since in self-play it holds both.
pending: dict[int, tuple[str, str]] = {}


def best_move(state: State) -> str:
    moves = state.available_moves()
    random.shuffle(moves)
    best = max(moves, key=lambda move: values[state.position, move])
    if state.testing:
        return best
    learn(state.seat, DISCOUNT * values[state.position, best])
    move = moves[0] if random.random() < EXPLORATION else best
    pending[state.seat] = (state.position, move)
    return move


def game_over(result: Result) -> None:
    learn(result.seat, result.reward)


def learn(seat: int, target: float) -> None:
    """Moves the value of this seat's last move towards what has followed it."""
    if last := pending.pop(seat, None):
        values[last] += RATE * (target - values[last])
