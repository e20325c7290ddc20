"""Plays any game, badly: cupmachine-bot random_bot.py kalah"""

import random

from cupmachine_bot import State


def best_move(state: State) -> str:
    return random.choice(state.available_moves())
