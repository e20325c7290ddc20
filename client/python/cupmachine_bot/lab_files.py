"""Provides the lab's modules `game` and `settings`, with what a student has added to their own."""

import ast
import os
import re
import sys
from pathlib import Path
from types import ModuleType

from . import lab

GAME_FILE = "game.py"
IMPORTS_GAME = re.compile(rb"\b(from\s+game\s+import|import\s+game)\b")
RULES = {*vars(lab.State)} - {"score"}
"""The parts of `State` that a student's own file cannot replace."""
EQUALITY = {"__eq__", "__hash__"}
"""What a student adds to `State` to keep a table of positions."""


def provide(file: Path, source: bytes) -> ModuleType | None:
    """The module `game`, if this file is written for the lab."""
    own_game = file.with_name(GAME_FILE)
    is_of_the_lab = not own_game.exists() or b"Objective" in own_game.read_bytes()
    if not (is_of_the_lab and (file == own_game or IMPORTS_GAME.search(source))):
        return None
    sizes = _sizes(os.environ.get("CUPMACHINE_GAME", ""))
    settings = _module(file.with_name("settings.py"), sizes)
    # The game being played decides the sizes, whatever the student last tried.
    vars(settings).update(sizes)
    game = _module(own_game, sizes | {"AI": lab.AI, "Objective": lab.Objective, "State": lab.State})
    for name, value in list(vars(game.State).items()):
        if name in EQUALITY or (name not in RULES and not name.startswith("__")):
            setattr(lab.State, name, value)
    vars(game)["State"] = lab.State
    return game


def _sizes(game: str) -> dict[str, object]:
    size = re.match(r"kalah:(\d+)x(\d+)", game)
    pits, seeds = map(int, size.groups()) if size else (6, 4)
    return {
        "SEEDS": seeds,
        "PITS_PER_PLAYER": pits,
        "TOTAL_PITS": 2 * pits + 2,
        "PLAYER_0_STORE": pits,
        "PLAYER_1_STORE": 2 * pits + 1,
    }


def _module(file: Path, given: dict[str, object]) -> ModuleType:
    """A module of these names, and of as much of the file as runs without the lab's window."""
    module = sys.modules[file.stem] = ModuleType(file.stem)
    vars(module).update(given)
    for statement in ast.parse(file.read_bytes(), file).body if file.exists() else []:
        if isinstance(statement, ast.Import) and statement.names[0].name == "pygame":
            continue
        try:
            exec(compile(ast.Module([statement], []), file, "exec"), vars(module))
        except (ImportError, NameError):
            if isinstance(statement, ast.ClassDef) and statement.name == "State":
                raise
    return module
