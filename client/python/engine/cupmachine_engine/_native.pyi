from typing import SupportsIndex, final

@final
class Game:
    """The rules of one game. A bad spec, position, move or action raises ValueError."""

    def __new__(cls, spec: str) -> Game:
        """From a spec such as `kalah:4x3`, or `file:PATH` for a rules file or a graph."""
    @property
    def spec(self) -> str: ...
    @property
    def rules(self) -> str:
        """The rules in words."""
    @property
    def seats(self) -> int:
        """How many play: 1 or 2."""
    @property
    def actions(self) -> tuple[str, ...]:
        """The move that each action stands for."""
    @property
    def observation_shape(self) -> tuple[int, ...]: ...
    @property
    def observation_high(self) -> int:
        """No cell of an observation is higher."""
    def start(self) -> State: ...
    def state(self, position: str) -> State:
        """The state at a position's text."""

@final
class State:
    """A position. It never changes, and can be the key of a dictionary."""

    @property
    def game(self) -> Game: ...
    @property
    def seat(self) -> int:
        """Who is to move. Seats need not alternate."""
    @property
    def position(self) -> str: ...
    @property
    def score(self) -> tuple[int, int]:
        """Each seat's points. A game without points gives its winner 1 at the end."""
    @property
    def is_over(self) -> bool: ...
    @property
    def winner(self) -> int | None:
        """None for a draw, for a lone player who failed, and while the game goes on."""
    def available_moves(self) -> list[str]: ...
    def next_state(self, move: str | int, /) -> State:
        """The state after a move, given by its name."""
    def legal_actions(self) -> list[int]: ...
    def after(self, action: SupportsIndex, /) -> State:
        """The state after a move, given by its place in `Game.actions`."""
    def action_mask(self) -> bytearray:
        """1 for each legal action."""
    def observation(self, seat: int, /) -> bytearray:
        """The position as that seat sees it, to be read in `Game.observation_shape`."""

@final
class Agent:
    """A built-in agent such as `hard`, or `machine:FILE`."""

    def __new__(cls, game: Game, spec: str) -> Agent: ...
    def choose(self, state: State, seed: int | None = None) -> int:
        """Its action."""
