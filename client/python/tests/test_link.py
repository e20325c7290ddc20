"""What the kit tells its user of the server's answers."""

import os
import sys
import unittest
from unittest import mock

from served import KIT, Served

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


class Proxies(Served):
    def play(self, server: str, proxy: str) -> tuple[int, str]:
        """The proxy's address is the server's, which is no proxy."""
        variables = {"https_proxy": f"{proxy}://{self.address}", "no_proxy": "", "NO_PROXY": ""}
        command = [sys.executable, "-m", "cupmachine_bot", KIT / "examples/random_bot.py", "sticks"]
        with mock.patch.dict(os.environ, variables):
            bot = self.start(*command, "--server", server)
        errors = bot.communicate(timeout=60)[1]
        return bot.returncode, errors

    def test_this_computer_is_reached_without_the_proxy(self) -> None:
        for proxy in ("http", "socks5h"):
            self.assertEqual(self.play(self.address, proxy), (0, ""))

    def test_a_proxy_that_fails_is_named_as_the_cause(self) -> None:
        for proxy in ("http", "socks5h"):
            status, errors = self.play("wss://class.invalid", proxy)
            self.assertEqual((status, len(errors.splitlines())), (1, 1), errors)
            self.assertIn("no_proxy", errors)
