"""What a bot knows when it is to move, in any game."""

import math
import time
from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import cupmachine_engine as engine


@dataclass(frozen=True)
class State(ABC):
    """A position. It never changes, and can be the key of a dictionary."""

    game: str
    """The game's spec, such as `kalah:4x3`."""
    seat: int
    """Who is to move: 0 or 1."""
    deadline: float = field(compare=False, repr=False)
    """The `time.monotonic()` by which the answer is due."""
    testing: bool = field(default=False, kw_only=True, compare=False, repr=False)
    """Whether `cupmachine train` is testing the bot, which should then not explore or learn."""

    @property
    def time_left(self) -> float:
        """Seconds until the answer is due. It counts down while the bot thinks."""
        return max(0.0, self.deadline - time.monotonic())

    @property
    @abstractmethod
    def position(self) -> str:
        """The position as one line, as `cupmachine think --position` reads it."""

    @abstractmethod
    def available_moves(self) -> list[str]:
        """The legal moves. There are none once the game is over."""


@dataclass(frozen=True)
class OtherGame(State):
    """A position of any game but the sowing ones. To look ahead it needs `cupmachine_engine`."""

    text: str
    legal: tuple[str, ...] | None = field(compare=False)
    """The legal moves, if the referee has told them."""

    @property
    def position(self) -> str:
        return self.text

    @property
    def board(self) -> list[str]:
        """In Reversi, the rows of `X`, `O` and `-`. Otherwise the fields of the position."""
        fields = self.text.split()
        if not self.game.startswith("reversi"):
            return fields
        size = math.isqrt(len(fields[0]))
        return [fields[0][start : start + size] for start in range(0, size * size, size)]

    @property
    def score(self) -> tuple[int, int]:
        """Each seat's points. A game without points gives its winner 1 at the end."""
        return self._rules.score

    @property
    def is_over(self) -> bool:
        """Whether the game has ended."""
        return self._rules.is_over if self.legal is None else not self.legal

    @property
    def winner(self) -> int | None:
        """The seat that has won. None for a draw, or while the game goes on."""
        return self._rules.winner if self.is_over else None

    def available_moves(self) -> list[str]:
        return self._rules.available_moves() if self.legal is None else list(self.legal)

    def next_state(self, move: str | int) -> "OtherGame":
        """The state after a legal move. Its `seat` says who moves next, which may be the same."""
        after = self._rules.next_state(move)
        state = OtherGame(self.game, after.seat, self.deadline, after.position, None)
        vars(state)["_rules"] = after
        return state

    @cached_property
    def _rules(self) -> "engine.State":
        return rules_of(self.game).state(self.text)


@cache
def rules_of(game: str) -> "engine.Game":
    """The engine's rules of a game. Without the engine, it says how to install that."""
    try:
        from cupmachine_engine import Game
    except ImportError:
        raise ImportError(
            f"the rules of {game:.30} need the package cupmachine-engine; from the top of "
            "cupmachine's repository, run: pip install ./client/python/engine"
        ) from None
    return Game(game)
