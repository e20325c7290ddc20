"""Loads a bot's file, and finds what plays in it."""

import inspect
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType
from typing import Any

from . import lab, lab_files, search
from .answer import Result
from .failure import BadInput
from .state import State

SCORE = "score"
"""The player that searches with the file's score function."""
USUAL_DEPTH = 4


@dataclass(frozen=True)
class Bot:
    """A loaded file."""

    best_move: Callable[[State], object]
    game_over: Callable[[Result], object] | None
    players: list[str]
    """The classes that could play. The last one does."""


def load(file: Path, player: str | None, depth: int) -> Bot:
    """The function `best_move`, or else the last class that has one, unless `player` is named."""
    module = _run(file)
    found, game_over = vars(module), vars(module).get("game_over")
    if player == SCORE:
        score = _score_function(module)
        if not score:
            raise BadInput(f"{file} has no score; write `def score(state):` in it")
        return Bot(
            lambda state: search.alpha_beta(lab.state_of(state), score, depth), None, [SCORE]
        )
    classes = [name for name, value in found.items() if _is_player(value, module)]
    if player is None and callable(function := found.get("best_move")):
        if _takes(function, 1) or not (classes or _takes(function, 2)):
            return Bot(function, game_over, [])
        # With more arguments it is a class's helper, or else the lab's method without its class.
        if not classes:
            return Bot(lab.as_bot(module), game_over, [])
    if player is not None and player not in classes:
        others = f"; choose {', '.join(classes)}" if classes else ""
        raise BadInput(f"{file} has no class {player} with a best_move{others}")
    if not classes:
        hint = (
            f", or name {file}:{SCORE} to search with its score" if _score_function(module) else ""
        )
        raise BadInput(
            f"{file} has no function best_move; write `def best_move(state):` in it{hint}"
        )
    players = [player] if player else classes
    return Bot(lab.as_bot(found[players[-1]]), game_over, players)


def _run(file: Path) -> ModuleType:
    sys.path.insert(0, str(file.resolve().parent))
    source = file.read_bytes()
    game = lab_files.provide(file, source)
    if game and file.name == lab_files.GAME_FILE:
        return game
    # It stays among the modules, where pickle and multiprocessing look for what it defines.
    is_free = file.stem.isidentifier() and file.stem not in {*sys.modules, *sys.stdlib_module_names}
    name = file.stem if is_free else "bot_file"
    module = sys.modules[name] = ModuleType(name)
    module.__file__ = str(file)
    if game:
        vars(module)["AI"] = game.AI
    exec(compile(source, file, "exec"), vars(module))
    return module


def _takes(function: Callable[..., object], arguments: int) -> bool:
    try:
        inspect.signature(function).bind(*range(arguments))
    except (TypeError, ValueError):
        return False
    return True


def _is_player(value: Any, module: ModuleType) -> bool:
    return (
        isinstance(value, type)
        and value.__module__ == module.__name__
        and value.__name__ != "AI"
        and callable(getattr(value, "best_move", None))
        and not inspect.isabstract(value)
    )


def _score_function(module: ModuleType) -> Callable[[lab.State], float] | None:
    """A function `score`, or the property `score` of a class, or the one that `State` was given."""
    found = vars(module)
    own = [v for v in found.values() if isinstance(v, type) and v.__module__ == module.__name__]
    candidates = [found.get(SCORE), *(vars(owner).get(SCORE) for owner in reversed(own))]
    if vars(lab.State)[SCORE] is not lab.USUAL_SCORE:
        candidates.append(vars(lab.State)[SCORE])
    functions = (each.fget if isinstance(each, property) else each for each in candidates)
    return next((function for function in functions if callable(function)), None)
