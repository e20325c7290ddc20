"""The engine's binding and its environments. `.ci/run` builds the binding."""

import json
import pickle
import random
import sys
import unittest
import warnings
from unittest import mock

from cupmachine_engine import Game, gymnasium, pettingzoo
from gymnasium.utils.env_checker import check_env
from offline import Offline
from pettingzoo.test.api_test import api_test
from pettingzoo.test.seed_test import seed_test
from test_rules import FIXTURES

from cupmachine_bot import OtherGame, read_state
from cupmachine_bot.state import rules_of

TUTORIAL_BOT = """
def best_move(state):
    return max(state.available_moves(), key=lambda move: state.next_state(move).score[state.seat])
"""
RULES = """
name: Hoppers
board:
  O O O
  . . .
  X X X
move: X . -> . X forward
win: X edge forward
stuck: lose
"""


class Rules(unittest.TestCase):
    def test_reference_games_agree_at_every_move(self) -> None:
        for record in map(json.loads, (FIXTURES / "games.jsonl").read_text().splitlines()):
            state = Game(record["game"]).start()
            steps = zip(record["moves"], record["legal_counts"], record["movers"], strict=True)
            for move, legal_count, mover in steps:
                self.assertEqual((len(state.legal_actions()), state.seat), (legal_count, mover))
                self.assertEqual(
                    state.after(state.game.actions.index(move)), state.next_state(move)
                )
                state = state.next_state(move)
            self.assertEqual((list(state.score), state.winner), (record["score"], record["winner"]))
            self.assertEqual(pickle.loads(pickle.dumps(state)), state)

    def test_the_kit_uses_the_engine_and_says_when_it_is_missing(self) -> None:
        self.assertEqual(read_state("sticks", "8").available_moves(), ["1", "2"])
        rules_of.cache_clear()
        with mock.patch.dict(sys.modules, cupmachine_engine=None):
            told = read_state("sticks", "8 0", legal=["1", "2"])
            assert isinstance(told, OtherGame)
            self.assertEqual(told.available_moves(), ["1", "2"])
            self.assertRaisesRegex(ImportError, "pip install", told.next_state, "1")
            self.assertRaisesRegex(ImportError, "pip", read_state("sticks", "8").available_moves)

    def test_an_illegal_action_is_refused(self) -> None:
        for action in (-1, 2, 300):
            self.assertRaisesRegex(ValueError, "legal", Game("sticks").start().after, action)


class EveryGame(Offline):
    def games(self) -> list[str]:
        return [row["game"] for row in self.cupmachine("rules")[0]]

    def test_the_environments_pass_their_libraries_own_tests(self) -> None:
        for game in self.games():
            with self.subTest(game), warnings.catch_warnings(), mock.patch("builtins.print"):
                # They advise against an observation with a mask, but for the games that they know.
                warnings.simplefilter("ignore")
                api_test(pettingzoo.env(game), num_cycles=200)
                seed_test(lambda game=game: pettingzoo.env(game), num_cycles=50)
                check_env(gymnasium.env(game, "greedy").unwrapped)

    def test_an_observation_tells_all_that_decides_the_legal_moves(self) -> None:
        chance = random.Random(1)
        for game in map(Game, self.games()):
            masks: dict[bytes, bytearray] = {}
            for _ in range(20):
                state = game.start()
                while not state.is_over:
                    seen, mask = bytes(state.observation(state.seat)), state.action_mask()
                    self.assertEqual(masks.setdefault(seen, mask), mask, state)
                    self.assertLessEqual(max(seen), game.observation_high)
                    state = state.after(chance.choice(state.legal_actions()))

    def test_a_trained_machine_is_an_opponent(self) -> None:
        self.cupmachine("train sticks:8 --opponent perfect --seat 0 --seed 1 --save machine.json")
        environment = gymnasium.Environment("sticks:8", f"machine:{self.folder}/machine.json", 1)
        environment.reset(seed=1)
        is_over = False
        while not is_over:
            _, reward, is_over, _, info = environment.step(0)
        self.assertEqual((reward, "illegal_action" in info), (-1, False))

    def test_the_tutorials_bot_plays_a_game_from_a_file(self) -> None:
        self.write("bot.py", TUTORIAL_BOT)
        self.write("mine.txt", RULES)
        [report], _ = self.cupmachine("arena file:mine.txt bot.py random --games 2")
        self.assertEqual(report["forfeits"], [0, 0])
        self.assertEqual(len(Game(f"file:{self.folder}/mine.txt").start().available_moves()), 3)
