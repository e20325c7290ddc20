"""Runs a bot's file in this process, behind the line protocol of `exec:` agents."""

import dataclasses
import os
import random
import sys
import threading
import time
import traceback
from pathlib import Path
from typing import TextIO

from .answer import Answer, Result
from .failure import Failure
from .games import read_state
from .loading import USUAL_DEPTH, Bot, load
from .state import State

READY = "ready"
SECONDS_TO_SAVE = 2
"""How long a bot has between the end of its input and its death."""


def serve(file: Path, player: str | None = None, depth: int = USUAL_DEPTH) -> None:
    """Answers each `go` on standard input, until that ends."""
    threading.Thread(target=_exit_with, args=(os.getppid(),), daemon=True).start()
    # The real output is kept for moves, and whatever the bot prints goes to standard error.
    answers = os.fdopen(os.dup(sys.stdout.fileno()), "w", 1, "utf-8", "replace")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    sys.stdout = sys.stderr
    # The real input is kept for turns, so a stray `input()` fails at its line and swallows none.
    turns = os.fdopen(os.dup(sys.stdin.fileno()), encoding="utf-8", errors="replace")
    with open(os.devnull) as nothing:
        os.dup2(nothing.fileno(), sys.stdin.fileno())
    if seed := os.environ.get("CUPMACHINE_SEED"):
        random.seed(seed)
    try:
        _converse(load(file, player, depth), turns, answers)
    except Failure:
        raise
    except Exception as crash:
        _show(crash)
        sys.exit(1)


def _converse(bot: Bot, turns: TextIO, answers: TextIO) -> None:
    print(READY, *bot.players, file=answers)
    told: dict[str, str] = {}
    for line in turns:
        word, _, rest = line.strip().partition(" ")
        told[word] = rest
        if word == "go":
            turn, left_ms, *_ = rest.split()
            answer = bot.best_move(_state(told, int(left_ms) / 1000))
            answers.write((answer if isinstance(answer, Answer) else Answer(answer)).lines(turn))
            told.pop("testing", None)
        elif word == "result" and bot.game_over:
            bot.game_over(_result(told))


def _state(told: dict[str, str], time_left: float) -> State:
    seat, legal = int(told["seat"]), told["legal"].split()
    state = read_state(told["game"], told["position"], seat=seat, legal=legal, time_left=time_left)
    return dataclasses.replace(state, testing=True) if "testing" in told else state


def _result(told: dict[str, str]) -> Result:
    seat, (outcome, own, other, *_) = int(told["seat"]), told["result"].split()
    score = (int(other), int(own)) if seat else (int(own), int(other))
    moves = tuple(told["played"].split())
    return Result(told["game"], seat, outcome, score, told["position"], moves)


def _show(crash: Exception) -> None:
    """Prints the traceback without the kit's own frames."""
    report, kit = traceback.TracebackException.from_exception(crash), os.path.dirname(__file__)
    report.stack[:] = [frame for frame in report.stack if not frame.filename.startswith(kit)]
    print(*report.format(), sep="", end="", file=sys.stderr)


def _exit_with(parent: int) -> None:
    """A bot that is stuck in a loop never sees the end of its input."""
    while os.getppid() == parent:
        time.sleep(0.2)
    time.sleep(SECONDS_TO_SAVE)
    os._exit(1)
