"""Files as students really write them, behind the kit's line protocol."""

import subprocess
import sys

from offline import Offline
from served import KIT

TURN = "game kalah\nposition 4,4,4,4,4,4 4,4,4,4,4,4 0,0 0\nseat 0\nlegal 1 2 3 4 5 6\ngo 1 900\n"
LAB_FUNCTION = """
from game import State, Objective
def best_move(current_state, objective):
    return 1 if objective == Objective.MAX else 8
"""
LAB_CLASS = """
class Mine(AI):
    @staticmethod
    def best_move(current_state, objective):
        return best_move(current_state, objective) + 1
"""
HASHED_GAME = """
from enum import Enum
Objective = Enum("Objective", "MAX MIN")
class State:
    def __eq__(self, other):
        return self.pits == other.pits
    def __hash__(self):
        return hash(tuple(self.pits))
"""
TABLE_BOT = """
from game import State
def best_move(current_state, objective):
    return {current_state: 4}[current_state.copy()]
"""


class Files(Offline):
    def ask(self, source: str) -> subprocess.CompletedProcess[str]:
        self.write("bot.py", source)
        command = [sys.executable, "-m", "cupmachine_bot", str(self.folder / "bot.py")]
        return subprocess.run(
            command, cwd=KIT, input=TURN, capture_output=True, text=True, timeout=60, check=False
        )

    def test_the_labs_method_plays_without_its_class(self) -> None:
        self.assertIn("move 1 2\n", self.ask(LAB_FUNCTION).stdout)

    def test_a_helper_called_best_move_leaves_the_class_to_play(self) -> None:
        self.assertIn("move 1 3\n", self.ask(LAB_FUNCTION + LAB_CLASS).stdout)

    def test_a_students_own_equality_is_kept(self) -> None:
        self.write("game.py", HASHED_GAME)
        self.assertIn("move 1 5\n", self.ask(TABLE_BOT).stdout)

    def test_a_stray_input_fails_at_its_line(self) -> None:
        asked = self.ask("depth = input()\ndef best_move(state):\n    return 1")
        self.assertEqual(asked.returncode, 1)
        self.assertRegex(asked.stderr, r"(?s)line 1.*EOFError")
