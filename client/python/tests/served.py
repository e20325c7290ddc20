"""A real server for each test. `cargo build` must have run."""

import os
import socket
import subprocess
import tempfile
import unittest
from pathlib import Path

KIT = Path(__file__).parents[1]
BINARY = Path(os.environ.get("CARGO_TARGET_DIR", KIT.parents[1] / "target")) / "debug/cupmachine"


class Served(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.address = f"127.0.0.1:{free.getsockname()[1]}"
        self.server = self.serve()

    def start(self, *command: object) -> "subprocess.Popen[str]":
        own = {"CUPMACHINE_HOME": str(self.folder), "CUPMACHINE_SERVER": self.address}
        pipe, words = subprocess.PIPE, list(map(str, command))
        process = subprocess.Popen(
            words, cwd=self.folder, env=os.environ | own, stdout=pipe, stderr=pipe, text=True
        )
        self.addCleanup(process.__exit__, None, None, None)
        self.addCleanup(process.kill)
        return process

    def serve(self) -> "subprocess.Popen[str]":
        server = self.start(BINARY, "serve", "--listen", self.address)
        assert server.stdout
        self.assertIn("listening", server.stdout.readline())
        return server
