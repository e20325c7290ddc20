"""A folder for each test, in which the real binary runs. `cargo build` must have run."""

import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path
from typing import Any

from served import BINARY


class Offline(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def write(self, name: str, source: str) -> None:
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / name).write_text(source)

    def cupmachine(self, arguments: str, **variables: str) -> tuple[list[Any], str]:
        """The JSON lines and the standard error of a command that succeeds."""
        finished = subprocess.run(
            [BINARY, *arguments.split(), "--json"],
            cwd=self.folder,
            env=os.environ | variables,
            capture_output=True,
            text=True,
            timeout=200,
        )
        self.assertEqual(finished.returncode, 0, finished.stderr)
        return [json.loads(line) for line in finished.stdout.splitlines()], finished.stderr
