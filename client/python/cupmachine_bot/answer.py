"""What a bot may say beside its move, and what it hears at the end of a game."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Answer:
    """`best_move` may return this in place of a bare move. Spectators are shown the rest."""

    move: object
    value: float | None = None
    """The margin by which the bot expects to win; negative if it expects to lose."""
    line: Sequence[object] = ()
    """The play that it expects, starting with `move`."""
    remark: str = ""
    depth: int | None = None
    nodes: int | None = None
    cutoffs: int | None = None

    def lines(self, turn: str) -> str:
        """The answer in the protocol of `exec:` agents. The move comes last."""
        parts: dict[str, object] = {
            "value": self.value,
            "line": " ".join(map(str, self.line)) or None,
            "remark": self.remark or None,
            "depth": self.depth,
            "nodes": self.nodes,
            "cutoffs": self.cutoffs,
        }
        said = [(word, part) for word, part in parts.items() if part is not None]
        said.append(("move", self.move))
        return "".join(
            f"{word} {turn} {' '.join(str(part).split())[:1000]}\n" for word, part in said
        )


@dataclass(frozen=True)
class Result:
    """What a bot's `game_over` is given."""

    game: str
    seat: int
    outcome: str
    """`win`, `draw` or `loss`."""
    score: tuple[int, int]
    """Each seat's points."""
    position: str
    """The last position. After a forfeit it is not the end of the game."""
    moves: tuple[str, ...]

    @property
    def reward(self) -> int:
        """1 for a win, 0 for a draw and -1 for a loss."""
        return {"win": 1, "draw": 0, "loss": -1}[self.outcome]
