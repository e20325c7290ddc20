"""OpenSpiel's MCTS as an exec: bot for kalah and reversi. Its argument is milliseconds a move."""

import math
import random
import sys
from typing import Any

import pyspiel

THEIR_NAMES = {"kalah": "mancala", "reversi": "othello"}
UNREACHED_SIMULATIONS = 10**9
MEMORY_MB = 1000


def actions_by_our_name(game: str, state: Any) -> dict[str, int]:
    """The legal actions. OpenSpiel numbers the second player's pits from 8."""
    if game == "kalah":
        return {str(action % 7): action for action in state.legal_actions()}
    return {state.action_to_string(action): action for action in state.legal_actions()}


def best_move(told: dict[str, str], seconds: float) -> str:
    game = told["game"]
    if game not in THEIR_NAMES or "played" not in told:
        sys.exit("this bot plays kalah and reversi, and needs the moves from the start")
    rules = pyspiel.load_game(THEIR_NAMES[game])
    state = rules.new_initial_state()
    for move in told["played"].split():
        state.apply_action(actions_by_our_name(game, state)[move])
    actions = actions_by_our_name(game, state)
    if set(actions) != set(told["legal"].split()) or state.current_player() != int(told["seat"]):
        sys.exit(f"OpenSpiel's rules differ from ours after {told['played']}")

    seed = random.getrandbits(31)
    bot = pyspiel.MCTSBot(
        rules,
        pyspiel.RandomRolloutEvaluator(1, seed),
        uct_c=math.sqrt(2),
        max_simulations=UNREACHED_SIMULATIONS,
        max_memory_mb=MEMORY_MB,
        solve=True,
        seed=seed,
        verbose=False,
        max_wall_clock_time=seconds,
    )
    chosen = bot.step(state)
    return next(name for name, action in actions.items() if action == chosen)


def main() -> None:
    seconds = int(sys.argv[1]) / 1000
    told: dict[str, str] = {}
    for line in sys.stdin:
        word, _, rest = line.strip().partition(" ")
        told[word] = rest
        if word == "go":
            print("move", rest.split()[0], best_move(told, seconds), flush=True)
            told.clear()


if __name__ == "__main__":
    main()
