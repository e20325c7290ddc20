"""The rules of Kalah and Bohnenspiel."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass

from .state import State

Row = tuple[int, ...]

SKIP = "skip"
LAST_PLY = 402


@dataclass(frozen=True)
class Sowing(State):
    """What the two games share, so that one search can play both."""

    board: tuple[Row, Row]
    """Each seat's pits, in sowing order: the move "1" sows `board[seat][0]`."""
    score: tuple[int, int]
    """Each seat's store."""

    @property
    def is_over(self) -> bool:
        """Whether the game has ended."""
        return not self.available_moves()

    @property
    def winner(self) -> int | None:
        """The seat that has won. None for a draw, or while the game goes on."""
        first, second = self.score
        return int(second > first) if first != second and self.is_over else None

    @property
    def position(self) -> str:
        return " ".join([*map(_listed, (*self.board, self.score)), str(self.seat)])

    def available_moves(self) -> list[str]:
        return [str(pit) for pit, seeds in enumerate(self.board[self.seat], 1) if seeds]

    def next_state(self, move: str | int) -> "Sowing":
        """The state after a legal move. Its `seat` says who moves next, which may be the same."""
        legal = self.available_moves()
        if str(move) not in legal:
            raise ValueError(f"{move!r} is not a legal move in {self.position}; these are: {legal}")
        return self._after(str(move))

    @abstractmethod
    def _after(self, move: str) -> "Sowing": ...


@dataclass(frozen=True)
class Kalah(Sowing):
    """A position of Kalah, on a board of any size."""

    def _after(self, move: str) -> "Kalah":
        me, store = self.seat, len(self.board[0])
        ring = [*self.board[me], self.score[me], *self.board[1 - me]]
        last = _sow(ring, int(move) - 1)
        opposite = 2 * store - last
        if last < store and ring[last] == 1 and (ring[opposite] or "capture=empty" in self.game):
            ring[store] += ring[last] + ring[opposite]
            ring[last] = ring[opposite] = 0

        own, far = tuple(ring[:store]), tuple(ring[store + 1 :])
        mine, theirs = ring[store], self.score[1 - me]
        if not (any(own) and any(far)):
            mine, theirs = mine + sum(own), theirs + sum(far)
            own = far = (0,) * store
        board, score = ((far, own), (theirs, mine)) if me else ((own, far), (mine, theirs))
        return Kalah(self.game, me if last == store else 1 - me, self.deadline, board, score)


@dataclass(frozen=True)
class Bohnenspiel(Sowing):
    """A position of Bohnenspiel."""

    skips: tuple[int, int]
    """How many skips each seat has left."""
    just_skipped: bool
    """Whether the last move was a skip, which forbids another."""
    plies: int
    """How many moves have been made. The game stops at 402."""

    @property
    def position(self) -> str:
        return f"{super().position} {_listed(self.skips)} {int(self.just_skipped)} {self.plies}"

    def available_moves(self) -> list[str]:
        if self.plies >= LAST_PLY:
            return []
        may_skip = self.skips[self.seat] and not self.just_skipped
        return super().available_moves() + ([SKIP] if may_skip else [])

    def _after(self, move: str) -> "Bohnenspiel":
        me, other, pits = self.seat, 1 - self.seat, len(self.board[0])
        ring, score, skips = [*self.board[0], *self.board[1]], list(self.score), list(self.skips)
        if move == SKIP:
            skips[me] -= 1
        else:
            last = _sow(ring, me * pits + int(move) - 1)
            while ring[last] in (2, 4, 6):
                score[me] += ring[last]
                ring[last] = 0
                last = (last - 1) % len(ring)

        may_skip = skips[other] and move != SKIP
        is_stuck = not may_skip and not any(ring[other * pits : (other + 1) * pits])
        if is_stuck and self.plies + 1 < LAST_PLY:
            score[me] += sum(ring)
            ring = [0] * len(ring)
        return Bohnenspiel(
            self.game,
            other,
            self.deadline,
            board=(tuple(ring[:pits]), tuple(ring[pits:])),
            score=(score[0], score[1]),
            skips=(skips[0], skips[1]),
            just_skipped=move == SKIP,
            plies=self.plies + 1,
        )


def _sow(ring: list[int], start: int) -> int:
    """Empties a pit round the ring, and returns where the last seed fell."""
    hand, ring[start] = ring[start], 0
    for place in range(start + 1, start + hand + 1):
        ring[place % len(ring)] += 1
    return (start + hand) % len(ring)


def _listed(numbers: Sequence[int]) -> str:
    return ",".join(map(str, numbers))
