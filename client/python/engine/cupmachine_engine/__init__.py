"""The games, agents and machines of cupmachine.

>>> state = Game("sticks:5").start().next_state("2")
>>> state.position, state.available_moves()
('3 1', ['1', '2'])
"""

from ._native import Agent, Game, State

__all__ = ["Agent", "Game", "State"]
