"""Bots and score functions that are written for the lab's interface."""

import json
import unittest

import course
from offline import Offline
from test_rules import FIXTURES, STARTS

from cupmachine_bot import lab, read_state

# As the lab hands it out, with a window, and with the student's own score.
OWN_GAME = """
import pygame
from enum import Enum
from settings import PLAYER_0_STORE
class Objective(Enum):
    MAX = "max"
    MIN = "min"
class State:
    def available_moves(self):
        raise NotImplementedError
    @property
    def score(self):
        return -self.pits[PLAYER_0_STORE]
WINDOW = pygame.display.set_mode((800, 600))
"""


class Rules(unittest.TestCase):
    def test_reference_games_agree_at_every_move(self) -> None:
        records = map(json.loads, (FIXTURES / "games.jsonl").read_text().splitlines())
        games = [record for record in records if record["game"] == "kalah"]
        self.assertTrue(games)
        for record in games:
            state = lab.state_of(read_state("kalah", STARTS["kalah"]))
            for move, count in zip(record["moves"], record["legal_counts"], strict=True):
                self.assertEqual(len(state.available_moves()), count)
                self.assertIsNone(state.check_victory())
                state = state.copy().next_state(int(move) - 1 + 7 * state.current_player)
            winner = -1 if record["winner"] is None else record["winner"]
            self.assertEqual((state.available_moves(), state.check_victory()), ([], winner))
            self.assertEqual(state.score, record["score"][0] - record["score"][1])


class Bots(Offline):
    def test_each_class_of_a_file_plays_from_both_seats(self) -> None:
        self.write("ai.py", course.LAB)
        [report], _ = self.cupmachine("arena kalah ai.py ai.py:First --games 2")
        self.assertEqual(report["forfeits"], [0, 0])
        for agent, move in (("ai.py", "3"), ("ai.py:First", "1")):
            [thought], _ = self.cupmachine(f"think kalah --moves 1 --agent {agent}")
            self.assertEqual(thought["move"], move)

    def test_a_students_own_score_replaces_the_usual_one(self) -> None:
        self.write("ai.py", course.LAB)
        [usual], _ = self.cupmachine("think kalah --agent ai.py")
        self.write("game.py", OWN_GAME)
        [own], _ = self.cupmachine("think kalah --agent ai.py")
        self.assertEqual((usual["move"], own["move"]), ("3", "1"))

    def test_compare_takes_classes_and_a_score_function(self) -> None:
        self.write("ai.py", course.LAB)
        self.write("lead.py", "def score(state):\n    return state.score")
        agents = "alphabeta:eval=score lead.py:score ai.py"
        rows, _ = self.cupmachine(f"compare kalah:3x3 --depths 4 --agents {agents}")
        built_in, scored, *classes = rows
        for field in ("move", "value", "nodes", "cutoffs"):
            self.assertEqual(scored[field], built_in[field], field)
        self.assertEqual([row["agent"] for row in classes], ["ai.py:First", "ai.py:Greedy"])
