"""What the two environments share."""

from typing import Any

import numpy as np
from gymnasium import spaces

from ._native import Game, State

UINT8, INT8 = np.dtype(np.uint8), np.dtype(np.int8)
RENDER_MODES = ["ansi"]


def observation_space(game: Game) -> spaces.Space[Any]:
    return spaces.Box(0, game.observation_high, game.observation_shape, np.uint8)


def reward(state: State, seat: int) -> float:
    """For a finished game: 1 for a win, 0 for a draw, and -1 for a loss or an unsolved puzzle."""
    if state.winner is None:
        return 0.0 if state.game.seats > 1 else -1.0
    return 1.0 if state.winner == seat else -1.0


def checked(render_mode: Any) -> str | None:
    if render_mode not in (None, *RENDER_MODES):
        raise ValueError(f"render_mode is None or 'ansi', not {render_mode!r}")
    return render_mode and str(render_mode)


def text(state: State) -> str:
    """The position, with each row and field on a line of its own."""
    return state.position.replace("/", "\n").replace(" ", "\n")
