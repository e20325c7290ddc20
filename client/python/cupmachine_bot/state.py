"""What a bot knows when it is to move, in any game."""

import math
import time
from abc import ABC, abstractmethod
from dataclasses import dataclass, field


@dataclass(frozen=True)
class State(ABC):
    """A position. It never changes, and can be the key of a dictionary."""

    game: str
    """The game's spec, such as `kalah:4x3`."""
    seat: int
    """Who is to move: 0 or 1."""
    deadline: float = field(compare=False, repr=False)
    """The `time.monotonic()` by which the answer is due."""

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
    """A position of a game whose rules the kit does not have."""

    text: str
    legal: tuple[str, ...]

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

    def available_moves(self) -> list[str]:
        return list(self.legal)
