"""Every message of the tests against the schema that a server gives out.

The frames are those that debug servers have left in `CUPMACHINE_FRAME_LOG`, so this runs last.
"""

import json
import os
import unittest
import urllib.request
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from jsonschema import Draft202012Validator
from served import KIT, Served

FRAME_LOG = os.environ.get("CUPMACHINE_FRAME_LOG")


def shape(value: Any) -> object:
    """All that the schema can tell apart. Frames of one shape stand or fall together."""
    if isinstance(value, dict):
        return tuple((name, shape(field)) for name, field in value.items())
    if isinstance(value, list):
        return len(value), frozenset(map(shape, value))
    return (value < 0, (value.bit_length() + 7) // 8) if type(value) is int else type(value)


class Schema(Served):
    def setUp(self) -> None:
        super().setUp()
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with direct.open(f"http://{self.address}/api/v1/schema") as response:
            schema = json.load(response)
        Draft202012Validator.check_schema(schema)
        self.validator = Draft202012Validator(schema)

    def validate(self, frames: Iterable[str]) -> int:
        shapes, count = set(), 0
        for message in map(json.loads, frames):
            count += 1
            if (found := shape(message)) not in shapes:
                shapes.add(found)
                self.assertTrue(self.validator.is_valid(message), message)
        print(f"{count} frames of {len(shapes)} shapes are valid")
        return count

    def test_the_golden_samples_are_valid(self) -> None:
        lines = (KIT / "../../protocol/tests/golden.txt").read_text().splitlines()
        self.assertGreater(self.validate(line for line in lines if line.startswith("{")), 80)

    @unittest.skipUnless(FRAME_LOG, "needs CUPMACHINE_FRAME_LOG, as in .ci/run")
    def test_the_frames_that_the_tests_exchanged_are_valid(self) -> None:
        logs = (log.read_text() for log in Path(FRAME_LOG or "").glob("*.jsonl"))
        # What follows the last newline was cut short when its server was killed.
        self.assertGreater(self.validate(line for log in logs for line in log.split("\n")[:-1]), 0)

    def test_wrong_messages_are_not(self) -> None:
        for frame in (
            '{"id":1,"request":{"move":{"table":1,"version":0,"move":3}}}',
            '{"id":1,"request":{"move":{"table":1,"move":"3"}}}',
            '{"id":-1,"request":{"ping":{}}}',
            '{"event":{"nothing":{}}}',
        ):
            self.assertFalse(self.validator.is_valid(json.loads(frame)), frame)
