"""A bot that takes longer to load than a turn lasts."""

import asyncio
import tempfile
import unittest
from pathlib import Path

from cupmachine_bot.thinker import Thinkers

# It notes each load, finishes one only when told to, and answers with its time.
SLOW_BOT = """
import pathlib, time
here = pathlib.Path(__file__).parent
with open(here / "loads", "a") as loads:
    loads.write("x")
while not (here / "enough").exists():
    time.sleep(0.02)
def best_move(state):
    return state.time_left
"""
TABLE = {
    "version": 0,
    "position": "4,4,4,4,4,4 4,4,4,4,4,4 0,0 0",
    "turn": {"seat": 0, "legal": ["1"]},
    "left_ms": [60_000, None],
}


class Loading(unittest.IsolatedAsyncioTestCase):
    async def test_a_load_outlives_a_turn_and_is_taken_off_the_time_left(self) -> None:
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            (folder / "bot.py").write_text(SLOW_BOT)
            thinkers = Thinkers(folder / "bot.py")
            self.addAsyncCleanup(thinkers.close)

            missed = asyncio.create_task(thinkers.best_move("kalah", TABLE))
            while not (missed.done() or (folder / "loads").exists()):
                await asyncio.sleep(0.02)
            await asyncio.sleep(0.1)
            missed.cancel()
            await asyncio.gather(missed, return_exceptions=True)

            answer = asyncio.create_task(thinkers.best_move("kalah", TABLE))
            await asyncio.sleep(0)
            await asyncio.sleep(0.5)
            (folder / "enough").touch()
            self.assertLess(float(await answer), 59.6)
            self.assertEqual((folder / "loads").read_text(), "x")
