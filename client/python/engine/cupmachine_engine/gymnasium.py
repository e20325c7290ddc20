"""Any game as a Gymnasium environment, against an agent or a machine."""

from collections.abc import Callable
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from . import _spaces
from ._native import Agent, Game, State
from ._spaces import INT8, UINT8

Observation = NDArray[np.uint8]
Info = dict[str, Any]

ID = "cupmachine/Game-v0"


class Environment(gymnasium.Env[Observation, np.int64]):
    """A win is worth 1, a draw 0 and a loss -1. An illegal action loses at once.

    `opponent` is an agent's spec, `machine:FILE`, or a function from a state to a move's name.
    Without a `seat`, each game draws one.
    """

    metadata = {"render_modes": _spaces.RENDER_MODES, "render_fps": 1}

    def __init__(
        self,
        game: str,
        opponent: str | Callable[[State], str | int] = "random",
        seat: int | None = None,
        render_mode: str | None = None,
    ) -> None:
        self.game = Game(game)
        if seat not in (None, *range(self.game.seats)):
            raise ValueError(f"{game} has no seat {seat!r}; give 0, or 1 in a game for two")
        self.game_state, self.seat, self._wanted_seat = self.game.start(), seat or 0, seat
        self._opponent = Agent(self.game, opponent) if isinstance(opponent, str) else opponent
        self._shape = self.game.observation_shape
        self.render_mode = _spaces.checked(render_mode)
        self.action_space = gymnasium.spaces.Discrete(len(self.game.actions))
        self.observation_space = _spaces.observation_space(self.game)

    def reset(
        self, *, seed: int | None = None, options: Info | None = None
    ) -> tuple[Observation, Info]:
        super().reset(seed=seed)
        if self._wanted_seat is None:
            self.seat = int(self.np_random.integers(self.game.seats))
        self.game_state = self._reply(self.game.start())
        return self._observe(), self._info()

    def step(self, action: np.int64 | int) -> tuple[Observation, float, bool, bool, Info]:
        # In a very short game, the opponent may have won before the first step.
        if not self.game_state.is_over:
            try:
                after = self.game_state.after(action)
            except ValueError:
                return self._observe(), -1.0, True, False, self._info() | {"illegal_action": True}
            self.game_state = self._reply(after)
        is_over = self.game_state.is_over
        reward = _spaces.reward(self.game_state, self.seat) if is_over else 0.0
        return self._observe(), reward, is_over, False, self._info()

    def action_masks(self) -> NDArray[np.int8]:
        """1 for each legal action, under the name that Stable-Baselines3's MaskablePPO asks for."""
        return np.frombuffer(self.game_state.action_mask(), INT8)

    def render(self) -> Any:
        return _spaces.text(self.game_state) if self.render_mode else None

    def _reply(self, state: State) -> State:
        while state.seat != self.seat and not state.is_over:
            if isinstance(self._opponent, Agent):
                seed = int(self.np_random.bit_generator.random_raw())
                state = state.after(self._opponent.choose(state, seed))
            else:
                state = state.next_state(self._opponent(state))
        return state

    def _observe(self) -> Observation:
        return np.ndarray(self._shape, UINT8, self.game_state.observation(self.seat))

    def _info(self) -> Info:
        return {"action_mask": self.action_masks(), "seat": self.seat}


def env(
    game: str, opponent: str | Callable[[State], str | int] = "random", **options: Any
) -> gymnasium.Env[Observation, np.int64]:
    """The same as `gymnasium.make("cupmachine/Game-v0", game=game, opponent=opponent, ...)`."""
    return gymnasium.make(ID, game=game, opponent=opponent, **options)


gymnasium.register(ID, f"{__name__}:Environment")
