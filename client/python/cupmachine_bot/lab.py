"""The interface of a common Kalah lab: what its bots import from `game`."""

import inspect
import sys
from collections.abc import Callable, Sequence
from enum import Enum
from typing import Any

from . import state as kit
from .answer import Answer
from .sowing import Kalah, Sowing


class Objective(Enum):
    """Seat 0 maximises the score, and seat 1 minimises it."""

    MAX = 0
    MIN = 1


class AI:
    """What a bot's class extends."""

    @staticmethod
    def best_move(current_state: "State", objective: Objective) -> int:
        """One of `current_state.available_moves()`."""
        raise NotImplementedError("the class has no best_move of its own")


class State:
    """A position of Kalah. `pits` goes round the board: seat 0's pits and store, then seat 1's."""

    captures_empty = False

    def __init__(self, pits: Sequence[int], current_player: int) -> None:
        self.pits = list(pits)
        self.current_player = current_player

    @property
    def score(self) -> float:
        """Seat 0's lead in the stores. Students replace it."""
        return self._lead()

    @property
    def current_players_store(self) -> int:
        """The mover's store, as an index of `pits`."""
        return len(self.pits) // 2 * (self.current_player + 1) - 1

    def copy(self) -> "State":
        """An equal state that can be changed apart from this one."""
        twin = object.__new__(type(self))
        twin.__dict__ = vars(self).copy()
        twin.pits = self.pits.copy()
        return twin

    def available_moves(self) -> list[int]:
        """The indices of the mover's filled pits. There are none at the end."""
        pits, half = self.pits, len(self.pits) // 2
        first = half * self.current_player
        return [] if self._is_over() else [p for p in range(first, first + half - 1) if pits[p]]

    def is_move_valid(self, pit: int) -> bool:
        """Whether it is one of the available moves."""
        return pit in self.available_moves()

    def next_state(self, pit: int) -> "State":
        """The state after a move. The same player may be to move again."""
        _Count.states += 1
        after = self.copy()
        pits, size = after.pits, len(self.pits)
        half = size // 2
        first = half * self.current_player
        store, other_store = first + half - 1, (first - 1) % size
        if not (first <= pit < store and pits[pit]):
            raise ValueError(f"{pit!r} is not one of the available moves {self.available_moves()}")
        hand, pits[pit] = pits[pit], 0
        while hand:
            pit = (pit + 1) % size
            if pit != other_store:
                pits[pit] += 1
                hand -= 1
        if pit != store:
            after.current_player = 1 - self.current_player
            opposite = size - 2 - pit
            if pits[pit] == 1 and first <= pit < store and (pits[opposite] or self.captures_empty):
                pits[store] += 1 + pits[opposite]
                pits[pit] = pits[opposite] = 0
        if after._is_over():
            empty = [0] * (half - 1)
            after.pits = [*empty, sum(pits[:half]), *empty, sum(pits[half:])]
        return after

    def check_victory(self) -> int | None:
        """The winner's seat, -1 for a tie, or None while the game goes on."""
        if not self._is_over():
            return None
        return -1 if self._lead() == 0 else int(self._lead() < 0)

    def move_text(self, pit: int) -> str:
        """The move as cupmachine writes it."""
        return str(pit % (len(self.pits) // 2) + 1)

    def _is_over(self) -> bool:
        half = len(self.pits) // 2
        return not (any(self.pits[: half - 1]) and any(self.pits[half:-1]))

    def _lead(self) -> int:
        return self.pits[len(self.pits) // 2 - 1] - self.pits[-1]


USUAL_SCORE = vars(State)["score"]


class _OtherState(State):
    """Any other game. A move is its place in the list of legal moves."""

    def __init__(self, state: Sowing | kit.OtherGame) -> None:
        super().__init__(_ring(state) if isinstance(state, Sowing) else [], state.seat)
        self._state = state

    def available_moves(self) -> list[int]:
        return list(range(len(self._state.available_moves())))

    def next_state(self, pit: int) -> State:
        _Count.states += 1
        return _OtherState(self._state.next_state(self.move_text(pit)))

    def move_text(self, pit: int) -> str:
        return self._state.available_moves()[pit]

    def _is_over(self) -> bool:
        return self._state.is_over

    def _lead(self) -> int:
        return self._state.score[0] - self._state.score[1]


class _Count:
    states = 0
    """How many the bot has made in this turn."""


def state_of(state: kit.State) -> State:
    """The lab's view of one of the kit's states."""
    if not isinstance(state, Kalah):
        assert isinstance(state, Sowing | kit.OtherGame)
        return _OtherState(state)
    own = State(_ring(state), state.seat)
    if "capture=empty" in state.game:
        own.captures_empty = True
    return own


def as_bot(player: Any) -> Callable[[kit.State], Answer]:
    """The kit's `best_move` for one of the lab's classes, or a module with such a function."""
    takes_self = "self" in inspect.signature(player.best_move).parameters
    best_move = (player() if takes_self else player).best_move
    # A submission may have an Objective of its own, and only that one's members equal the bot's.
    objectives = getattr(sys.modules.get("game"), "Objective", Objective)

    def answer(state: kit.State) -> Answer:
        own, _Count.states = state_of(state), 0
        pit = best_move(own.copy(), objectives.MIN if state.seat else objectives.MAX)
        legal = own.available_moves()
        if pit in legal:
            return Answer(own.move_text(int(pit)), nodes=1 + _Count.states)
        print(f"{player.__name__}.best_move returned {pit!r}, not one of {legal}", file=sys.stderr)
        # The lab's numbers are not the referee's, which must not take this for a move.
        return Answer(f"best_move()={pit!r}")

    return answer


def _ring(state: Sowing) -> list[int]:
    return [*state.board[0], state.score[0], *state.board[1], state.score[1]]
