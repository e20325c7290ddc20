"""Bots that hear their results, and save what they learn."""

import json
import shutil
import sys

from offline import Offline
from served import BINARY, KIT, Served

REMEMBERING_BOT = """
import atexit, json
heard = []
def best_move(state):
    return state.available_moves()[0]
def game_over(result):
    heard.append([result.outcome, result.seat, list(result.score), list(result.moves)])
@atexit.register
def save():
    with open("heard.json", "w") as file:
        json.dump(heard, file)
"""


class Training(Offline):
    def test_globals_last_through_an_arena_and_can_be_saved(self) -> None:
        self.write("bot.py", REMEMBERING_BOT)
        [report], _ = self.cupmachine("arena kalah bot.py random --games 6 --seed 1")
        outcomes = [heard[0] for heard in json.loads((self.folder / "heard.json").read_text())]
        self.assertEqual((len(outcomes), outcomes.count("loss")), (6, report["losses"]))

    def test_the_q_learner_learns_sticks_beside_the_machine(self) -> None:
        shutil.copy(KIT / "examples/q_learner.py", self.folder)
        curve, _ = self.cupmachine(
            "train sticks:8 --opponent perfect --test perfect --seat 0 --games 300 --runs 2 "
            "--test-games 100 --seed 1 --learner q_learner.py --svg race.svg"
        )
        self.assertLess(curve[0]["learner"]["highest"], 0.5)
        self.assertEqual(curve[-1]["learner"]["lowest"], 1)
        plot = (self.folder / "race.svg").read_text()
        self.assertEqual(plot.count("<polygon"), 2)
        self.assertIn("q_learner.py", plot)


class Online(Served):
    def test_each_result_is_told_by_the_kit_and_by_play(self) -> None:
        (self.folder / "bot.py").write_text(REMEMBERING_BOT)
        for command in (
            [sys.executable, "-m", "cupmachine_bot", "bot.py", "kalah"],
            [BINARY, "play", "kalah", "--agent=bot.py"],
        ):
            bot = self.start(*command, "--vs=hard", "--seat=1", "--games=2", "--json")
            records = map(json.loads, bot.communicate(timeout=120)[0].splitlines())
            expected = [["loss", 1, record["score"], record["moves"]] for record in records]
            self.assertEqual(len(expected), 2)
            self.assertEqual(json.loads((self.folder / "heard.json").read_text()), expected)
            (self.folder / "heard.json").unlink()
