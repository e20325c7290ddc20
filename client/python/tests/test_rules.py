"""The kit's rules against the reference games that also test the engine."""

import json
import unittest
from pathlib import Path

from cupmachine_bot import OtherGame, Sowing, read_state

FIXTURES = Path(__file__).parents[3] / "engine/tests/games/fixtures"
STARTS = {
    "kalah": "4,4,4,4,4,4 4,4,4,4,4,4 0,0 0",
    "bohnenspiel": "6,6,6,6,6,6 6,6,6,6,6,6 0,0 0 2,2 0 0",
}


def sowing(game: str, position: str) -> Sowing:
    state = read_state(game, position)
    assert isinstance(state, Sowing)
    return state


def perft(state: Sowing, depth: int) -> int:
    moves = state.available_moves()
    return len(moves) if depth == 1 else sum(perft(state.next_state(m), depth - 1) for m in moves)


class Rules(unittest.TestCase):
    def test_reference_games_agree_at_every_move(self) -> None:
        records = map(json.loads, (FIXTURES / "games.jsonl").read_text().splitlines())
        sown = [record for record in records if record["game"] in STARTS]
        self.assertEqual({record["game"] for record in sown}, set(STARTS))
        for record in sown:
            state = sowing(record["game"], STARTS[record["game"]])
            steps = zip(record["moves"], record["legal_counts"], record["movers"], strict=True)
            for move, legal_count, mover in steps:
                self.assertEqual((len(state.available_moves()), state.seat), (legal_count, mover))
                self.assertIsNone(state.winner)
                state = state.next_state(move)
                self.assertEqual(read_state(state.game, state.position), state)
            self.assertTrue(state.is_over)
            self.assertEqual((list(state.score), state.winner), (record["score"], record["winner"]))

    def test_move_counts_agree_to_depth_five(self) -> None:
        counts = json.loads((FIXTURES / "perft.json").read_text())
        for game, start in STARTS.items():
            self.assertEqual(perft(sowing(game, start), 5), counts[game][4])

    def test_an_empty_pit_is_captured_only_in_that_variant(self) -> None:
        for game, score in (("kalah:3x1", (0, 0)), ("kalah:3x1,capture=empty", (1, 0))):
            self.assertEqual(sowing(game, "1,0,2 2,0,1 0,0 0").next_state(1).score, score)

    def test_bohnenspiel_stops_at_its_last_move_and_nobody_gets_the_rest(self) -> None:
        state = sowing("bohnenspiel", "1,0,0,0,0,0 0,0,0,0,0,0 35,36 0 0,0 0 401").next_state(1)
        self.assertEqual((state.score, state.winner), ((35, 36), 1))

    def test_an_illegal_move_is_refused(self) -> None:
        for move in ("0", "7", "skip", -1):
            with self.assertRaisesRegex(ValueError, "not a legal move"):
                sowing("kalah", STARTS["kalah"]).next_state(move)

    def test_a_reversi_board_comes_as_rows(self) -> None:
        state = read_state("reversi:4x4", "-X---XX--XO----- O", seat=1, legal=["a1"])
        assert isinstance(state, OtherGame)
        self.assertEqual(state.board, ["-X--", "-XX-", "-XO-", "----"])
