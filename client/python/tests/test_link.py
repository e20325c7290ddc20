"""What the kit tells its user of the server's answers."""

import sys
import unittest

from served import Served

from cupmachine_bot.failure import printable

MISPLACING = """
import asyncio, os
from cupmachine_bot.address import Address
from cupmachine_bot.link import Link

link = Link(Address.parse("sticks", os.environ["CUPMACHINE_SERVER"]), "bot")

class Listener:
    def enter(self):
        link.send("enter", room="sticks")
        for key in "ab":
            link.send("sit", key=key, opponent="easy", rated=True)

    def hear(self, name, fields):
        if name == "seated" and fields["table"]["id"] == 2:
            os._exit(0)

asyncio.run(link.run(Listener()))
"""


class Ignored(Served):
    def test_a_misplaced_field_is_warned_of_once(self) -> None:
        _, errors = self.start(sys.executable, "-c", MISPLACING).communicate(timeout=60)
        self.assertEqual(errors.count("The server ignored `rated` in `sit`"), 1, errors)


class Printable(unittest.TestCase):
    def test_joiners_stay_and_escapes_go(self) -> None:
        joined = "a\u200cb \u2764\ufe0f\u200d\U0001f525"
        self.assertEqual(printable(f"{joined}\x1b\u202e"), f"{joined}??")
