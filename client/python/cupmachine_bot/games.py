"""From a position's text to a state."""

import contextlib
import math
import time
from collections.abc import Iterable

from .sowing import Bohnenspiel, Kalah
from .state import OtherGame, State, rules_of


def read_state(
    game: str,
    position: str,
    *,
    seat: int = 0,
    legal: Iterable[str] | None = None,
    time_left: float = math.inf,
) -> State:
    """The state at a position. `seat` and `legal` serve where the rules are not installed."""
    deadline = time.monotonic() + time_left
    name = game.partition(":")[0]
    if name not in ("kalah", "bohnenspiel"):
        if legal is None:
            with contextlib.suppress(ImportError):
                known = rules_of(game).state(position)
                seat, position = known.seat, known.position
        return OtherGame(game, seat, deadline, position, None if legal is None else tuple(legal))
    try:
        fields = [tuple(map(int, field.split(","))) for field in position.split()]
        first, second, (store_0, store_1), (mover,), *more = fields
        shared = (game, mover, deadline, (first, second), (store_0, store_1))
        if name == "kalah":
            return Kalah(*shared)
        (skips_0, skips_1), (skipped,), (plies,) = more
        return Bohnenspiel(*shared, (skips_0, skips_1), bool(skipped), plies)
    except ValueError:
        raise ValueError(
            f"{position!r} is not a position of {game}; `cupmachine rules {name}` shows one"
        ) from None
