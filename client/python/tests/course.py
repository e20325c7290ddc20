"""Writes the 40 submissions of a mixed class: `python course.py FOLDER`."""

import sys
from pathlib import Path

SEARCH = """\
def best_move(state):
    return max(state.available_moves(), key=lambda move: value(state.next_state(move), {}, state))
def value(state, depth, root):
    if depth == 0 or state.is_over:
        return state.score[root.seat] - state.score[1 - root.seat]
    choose = max if state.seat == root.seat else min
    return choose(value(state.next_state(m), depth - 1, root) for m in state.available_moves())
"""
LAB = """\
from game import State, Objective

class First(AI):
    @staticmethod
    def best_move(current_state: State, objective: Objective) -> int:
        return current_state.available_moves()[0]

class Greedy(AI):
    @staticmethod
    def best_move(current_state: State, objective: Objective) -> int:
        choose = max if objective == Objective.MAX else min
        moves = current_state.available_moves()
        return choose(moves, key=lambda pit: current_state.next_state(pit).score)
"""
SHELL = """\
#!/bin/sh
while read -r word first rest; do
    case $word in
        legal) choice=$first ;;
        go) {} ;;
    esac
done
"""
LATE_IN_A_GAME = "if sum(state.score) > 30:"


def bot(deed: str, choice: str = "state.available_moves()[-1]") -> str:
    imports = "import os, random, subprocess, sys, time"
    return f"{imports}\ndef best_move(state):\n    {deed}\n    return {choice}\n"


SOUND = {
    **{f"search{n}.py": SEARCH.format(n % 3) for n in range(9)},
    **{f"chance{n}.py": bot("pass", "random.choice(state.available_moves())") for n in range(6)},
    **{f"lab{n}.py": LAB for n in range(4)},
    **{f"shell{n}": SHELL.format('echo "move $first $choice"') for n in range(3)},
    "Zoë & <Jo>/project/ai.py": LAB,
    "=cmd.py": "\ufeff" + bot("pass").replace("\n", "\r\n"),
    "slow.py": bot("time.sleep(0.01)"),
    "noisy.py": bot("print('thinking ' * 10_000)"),
    "littering.py": "import subprocess\nsubprocess.Popen(['sleep', '900'])\n" + bot("pass"),
}
FAULTY = {
    "crashing.py": (bot(f"{LATE_IN_A_GAME} 1 / 0"), "ZeroDivisionError"),
    "illegal.py": (bot(f"{LATE_IN_A_GAME} return 9"), "'9' is not a pit"),
    "exiting.py": (bot(f"{LATE_IN_A_GAME} os._exit(3)"), "ended before it answered"),
    "stalling.py": (bot("while sum(state.score) > 38: pass"), "gave no answer"),
}
BARRED = {
    "unparsable.py": ("def best_move(state)\n    pass\n", "SyntaxError"),
    "empty.py": ("", "no function best_move"),
    "importing.py": ("import no_such_package\n", "ModuleNotFoundError"),
    "endless.py": (bot("while True: pass"), "gave no answer"),
    "sleeping.py": (bot("time.sleep(900)"), "gave no answer"),
    "hoarding.py": (bot("hoard = bytearray(8 << 30)"), "MemoryError"),
    "spawning.py": (
        bot("[child.wait() for child in [subprocess.Popen(['sleep', '900']) for _ in range(30)]]"),
        "more than 16 processes",
    ),
    "flooding": (SHELL.format("yes thinking hard about this position"), "flooded"),
    "essay/report.txt": ("I ran out of time.\n", "no Python file or executable"),
}


def write(folder: Path) -> None:
    unsound = {name: source for name, (source, _) in (FAULTY | BARRED).items()}
    for name, source in (SOUND | unsound).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(source.encode())


if __name__ == "__main__":
    write(Path(sys.argv[1]))
