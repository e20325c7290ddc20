"""Runs a bot's file in this process, behind the line protocol of `exec:` agents."""

import os
import sys
import threading
import time
from collections.abc import Callable
from pathlib import Path
from types import ModuleType

from .failure import BadInput
from .games import read_state
from .state import State

READY = "ready"


def serve(file: Path) -> None:
    """Answers each `go` on standard input, until that ends."""
    threading.Thread(target=_exit_with, args=(os.getppid(),), daemon=True).start()
    # The real output is kept for moves, and whatever the bot prints goes to standard error.
    answers = os.fdopen(os.dup(sys.stdout.fileno()), "w", buffering=1)
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    sys.stdout = sys.stderr
    best_move = _load(file)
    print(READY, file=answers)

    told: dict[str, str] = {}
    for line in sys.stdin:
        word, _, rest = line.strip().partition(" ")
        told[word] = rest
        if word == "go":
            turn, left_ms, *_ = rest.split()
            state = read_state(
                told["game"],
                told["position"],
                seat=int(told["seat"]),
                legal=told["legal"].split(),
                time_left=int(left_ms) / 1000,
            )
            print("move", turn, *str(best_move(state)).split(), file=answers)


def _load(file: Path) -> Callable[[State], object]:
    sys.path.insert(0, str(file.resolve().parent))
    # It stays among the modules, where pickle and multiprocessing look for what it defines.
    is_free = file.stem.isidentifier() and file.stem not in {*sys.modules, *sys.stdlib_module_names}
    name = file.stem if is_free else "bot_file"
    module = sys.modules[name] = ModuleType(name)
    module.__file__ = str(file)
    exec(compile(file.read_bytes(), file, "exec"), vars(module))
    best_move: Callable[[State], object] | None = vars(module).get("best_move")
    if not callable(best_move):
        raise BadInput(f"{file} has no function best_move; write `def best_move(state):` in it")
    return best_move


def _exit_with(parent: int) -> None:
    """A bot that is stuck in a loop never sees the end of its input."""
    while os.getppid() == parent:
        time.sleep(0.2)
    os._exit(1)
