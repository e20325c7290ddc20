"""Alpha-beta as it is taught, with a student's score function at its horizon."""

import math
from collections.abc import Callable

from .answer import Answer
from .lab import State


def alpha_beta(root: State, score: Callable[[State], float], depth: int) -> Answer:
    """Visits the same positions as the built-in `alphabeta` would with this score."""
    nodes = cutoffs = 0

    def search(state: State, depth: int, alpha: float, beta: float) -> tuple[float, int | None]:
        """The value for seat 0, and the move that earns it."""
        nonlocal nodes, cutoffs
        nodes += 1
        moves = state.available_moves() if depth else []
        if not moves:
            return score(state), None
        maximises = state.current_player == 0
        best, chosen = -math.inf if maximises else math.inf, moves[0]
        for move in moves:
            if alpha >= beta:
                cutoffs += 1
                break
            value, _ = search(state.next_state(move), depth - 1, alpha, beta)
            if maximises and value > best:
                best, chosen, alpha = value, move, max(alpha, value)
            elif not maximises and value < best:
                best, chosen, beta = value, move, min(beta, value)
        return best, chosen

    value, chosen = search(root, depth, -math.inf, math.inf)
    assert chosen is not None
    own_value = -value if root.current_player else value
    return Answer(root.move_text(chosen), own_value, depth=depth, nodes=nodes, cutoffs=cutoffs)
