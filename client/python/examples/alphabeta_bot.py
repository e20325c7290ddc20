"""Plays Kalah and Bohnenspiel, one move deeper at a time: cupmachine-bot alphabeta_bot.py kalah"""

import contextlib
import math

from cupmachine_bot import Sowing

DEEPEST = 30
LONGEST_THOUGHT_S = 0.5


class OutOfTime(Exception):
    pass


def best_move(state: Sowing) -> str:
    # Half of the time is kept back, for the network and for a busy computer.
    stop_at = state.time_left - min(state.time_left / 2, LONGEST_THOUGHT_S)
    moves = state.available_moves()
    with contextlib.suppress(OutOfTime):
        for depth in range(DEEPEST if len(moves) > 1 else 0):
            values = {
                move: value(state.next_state(move), state.seat, depth, -math.inf, math.inf, stop_at)
                for move in moves
            }
            moves.sort(key=values.__getitem__, reverse=True)
    return moves[0]


def value(state: Sowing, me: int, depth: int, alpha: float, beta: float, stop_at: float) -> float:
    """The lead that `me` can count on. Seats need not alternate, so it asks who is to move."""
    if state.time_left <= stop_at:
        raise OutOfTime
    if depth == 0 or state.is_over:
        return state.score[me] - state.score[1 - me]
    for move in state.available_moves():
        found = value(state.next_state(move), me, depth - 1, alpha, beta, stop_at)
        if state.seat == me:
            alpha = max(alpha, found)
        else:
            beta = min(beta, found)
        if alpha >= beta:
            break
    return alpha if state.seat == me else beta
