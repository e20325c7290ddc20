"""Any game as a PettingZoo environment, in which the seats take turns."""

from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv

from . import _spaces
from ._native import Game
from ._spaces import INT8, UINT8

Observation = dict[str, NDArray[Any]]


class Environment(AECEnv[str, Observation, Any]):
    """A win is worth 1, a draw 0 and a loss -1. An illegal action ends the game with -1 and 0."""

    metadata = {
        "name": "cupmachine_v0",
        "render_modes": _spaces.RENDER_MODES,
        "is_parallelizable": False,
    }

    def __init__(self, game: str, render_mode: str | None = None) -> None:
        self.game = Game(game)
        self.game_state = self.game.start()
        self.render_mode = _spaces.checked(render_mode)
        self.possible_agents = [f"player_{seat}" for seat in range(self.game.seats)]
        self._seats = {agent: seat for seat, agent in enumerate(self.possible_agents)}
        self._shape, self._actions = self.game.observation_shape, len(self.game.actions)
        self.action_spaces = {agent: spaces.Discrete(self._actions) for agent in self._seats}
        self.observation_spaces = {agent: self._new_space() for agent in self._seats}
        self.reset()

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """No game has chance, so the seed changes nothing."""
        self.game_state, self._has_ended = self.game.start(), False
        agents = self.agents = self.possible_agents.copy()
        self.rewards = dict.fromkeys(agents, 0.0)
        self._cumulative_rewards = self.rewards.copy()
        self.terminations = dict.fromkeys(agents, False)
        self.truncations = self.terminations.copy()
        self.infos = {agent: {} for agent in agents}
        self.agent_selection = agents[self.game_state.seat]

    def observe(self, agent: str) -> Observation:
        state = self.game_state
        is_to_move = agent == self.agent_selection and not self._has_ended
        mask = state.action_mask() if is_to_move else bytearray(self._actions)
        return {
            "observation": np.ndarray(self._shape, UINT8, state.observation(self._seats[agent])),
            "action_mask": np.ndarray(self._actions, INT8, mask),
        }

    def step(self, action: int | None) -> None:
        if self._has_ended or action is None:
            return self._was_dead_step(action)
        try:
            state = self.game_state = self.game_state.after(action)
        except ValueError:
            self.infos[self.agent_selection]["illegal_action"] = True
            return self._end({self.agent_selection: -1.0})
        self.agent_selection = self.possible_agents[state.seat]
        if state.is_over:
            self._end({agent: _spaces.reward(state, seat) for agent, seat in self._seats.items()})

    def render(self) -> str | None:
        return _spaces.text(self.game_state) if self.render_mode else None

    def close(self) -> None:
        """It holds nothing to release."""

    def _end(self, rewards: dict[str, float]) -> None:
        self._has_ended = True
        self.terminations = dict.fromkeys(self.agents, True)
        self.rewards.update(rewards)
        self._cumulative_rewards.update(rewards)

    def _new_space(self) -> spaces.Space[Any]:
        mask = spaces.Box(0, 1, (self._actions,), np.int8)
        return spaces.Dict(observation=_spaces.observation_space(self.game), action_mask=mask)


def env(game: str, render_mode: str | None = None) -> Environment:
    """The environment of a game's spec, such as `connect4` or `file:mine.txt`."""
    return Environment(game, render_mode)
