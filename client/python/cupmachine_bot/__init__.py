"""The state that a bot's `best_move(state)` is given. The command `cupmachine-bot` runs the bot.

>>> state = read_state("kalah", "4,4,4,4,4,4 4,4,4,4,4,4 0,0 0")
>>> state.next_state(3).score
(1, 0)
"""

from .answer import Answer, Result
from .games import read_state
from .sowing import Bohnenspiel, Kalah, Sowing
from .state import OtherGame, State

__all__ = ["Answer", "Bohnenspiel", "Kalah", "OtherGame", "Result", "Sowing", "State", "read_state"]
