"""The kit against a real server."""

import json
import subprocess
import sys
import time
from typing import Any

from served import BINARY, KIT, Served

COMMAND = [sys.executable, "-m", "cupmachine_bot"]
PATIENCE_S = 120
# At its third turn it says so, and thinks until it is told to stop.
PAUSING_BOT = """
import pathlib, time
turns = []
def best_move(state):
    turns.append(state)
    if len(turns) == 3:
        pathlib.Path("thinking").touch()
        while not pathlib.Path("enough").exists():
            time.sleep(0.02)
    return state.available_moves()[0]
"""


class Playing(Served):
    def bot(self, source: str, arguments: str) -> "subprocess.Popen[str]":
        (self.folder / "bot.py").write_text(source)
        return self.start(*COMMAND, "bot.py", *arguments.split(), "--json")

    def finish(self, process: "subprocess.Popen[str]") -> tuple[list[Any], str]:
        output, errors = process.communicate(timeout=PATIENCE_S)
        self.assertEqual(process.returncode, 0, errors)
        return [json.loads(line) for line in output.splitlines()], errors

    def await_thought(self) -> None:
        deadline = time.monotonic() + PATIENCE_S
        while not (self.folder / "thinking").exists():
            self.assertLess(time.monotonic(), deadline)
            time.sleep(0.02)

    def test_the_random_example_plays_every_kind_of_game(self) -> None:
        source = (KIT / "examples/random_bot.py").read_text()
        for room in ("sticks", "bohnenspiel", "reversi", "pegs"):
            records, _ = self.finish(self.bot(source, f"{room} --games 2"))
            self.assertEqual([record["ending"] for record in records], ["played"] * 2)

    def test_the_alphabeta_example_finds_a_win_as_an_exec_agent(self) -> None:
        agent = f"exec:'{sys.executable}' -m cupmachine_bot '{KIT}/examples/alphabeta_bot.py'"
        ask = (BINARY, "think", "kalah:3x1", "--json", "--agent")
        [found], _ = self.finish(self.start(*ask, agent))
        [solved], _ = self.finish(self.start(*ask, "perfect", "--all"))
        values = {view["move"]: view["value"] for view in solved["moves"]}
        self.assertEqual(values[found["move"]], solved["value"])

    def test_a_game_goes_on_after_the_server_is_killed_during_a_thought(self) -> None:
        bot = self.bot(PAUSING_BOT, "kalah --vs random --games 2")
        self.await_thought()
        self.server.kill()
        self.server.wait()
        (self.folder / "enough").touch()
        self.serve()
        records, errors = self.finish(bot)
        self.assertEqual([record["ending"] for record in records], ["played"] * 2)
        self.assertIn("Connecting again", errors)

    def test_a_thought_may_outlast_the_40_seconds_that_a_silent_client_has(self) -> None:
        bot = self.bot(PAUSING_BOT, "kalah --vs random")
        self.await_thought()
        time.sleep(46)
        (self.folder / "enough").touch()
        [record], errors = self.finish(bot)
        self.assertEqual((record["ending"], errors), ("played", ""))

    def test_a_faulty_bot_loses_each_game_and_plays_the_next(self) -> None:
        for body, clock, ending, saying in (
            ("while True: pass", "1s/move", "timeout", "still thinking"),
            ("1 / 0", "untimed", "resigned", "ZeroDivisionError"),
            ("return 9", "untimed", "resigned", "answered '9'"),
        ):
            source = f"def best_move(state):\n    {body}"
            bot = self.bot(source, f"kalah --vs random --games 2 --seat 0 --clock {clock}")
            records, errors = self.finish(bot)
            self.assertEqual([record["ending"] for record in records], [ending] * 2)
            self.assertIn(saying, errors)

    def test_a_bot_can_pickle_its_own_classes(self) -> None:
        source = (
            "import pickle\nclass Node: pass\ndef best_move(state):\n"
            "    pickle.loads(pickle.dumps(Node()))\n    return state.available_moves()[0]"
        )
        [record], _ = self.finish(self.bot(source, "kalah --vs random"))
        self.assertEqual(record["ending"], "played")

    def test_bad_input_is_explained(self) -> None:
        for source, room, saying in (
            ("def bestmove(state): pass", "kalah", "no function best_move"),
            (PAUSING_BOT, "nowhere", "nowhere"),
        ):
            bot = self.bot(source, room)
            self.assertIn(saying, bot.communicate(timeout=PATIENCE_S)[1])
            self.assertEqual(bot.returncode, 2)
