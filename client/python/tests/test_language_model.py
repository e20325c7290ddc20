"""The language model's example, against a stand-in for the model."""

import json
import os
import re
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from unittest import mock

from served import BINARY, KIT, Served

EXAMPLE = KIT / "examples/language_model.py"


class Model(BaseHTTPRequestHandler):
    """At each turn it first names a move that is none, and then a legal one."""

    questions: list[str] = []

    def do_POST(self) -> None:
        messages = json.loads(self.rfile.read(int(self.headers["Content-Length"])))["messages"]
        self.questions.append(f"{self.path} {self.headers['Authorization']} {messages[0]}")
        legal = re.findall(r"one of (\S+)", messages[-1]["content"])[-1]
        text = f"Hmm.\nREMARK: Watch this.\n**MOVE:** {legal if len(messages) > 1 else 'z9'}."
        self.send_response(200)
        self.end_headers()
        self.wfile.write(json.dumps({"choices": [{"message": {"content": text}}]}).encode())

    def log_message(self, format: str, *args: object) -> None:
        pass


class LanguageModel(Served):
    def test_it_sees_the_rules_and_the_board_and_spectators_see_its_remarks(self) -> None:
        model = HTTPServer(("127.0.0.1", 0), Model)
        threading.Thread(target=model.serve_forever).start()
        self.addCleanup(model.server_close)
        self.addCleanup(model.shutdown)
        variables = {
            "OPENAI_BASE_URL": f"http://127.0.0.1:{model.server_port}/v1",
            "OPENAI_MODEL": "stand-in",
            "OPENAI_API_KEY": "key",
            "PATH": f"{BINARY.parent}{os.pathsep}{os.environ['PATH']}",
        }
        for command in (
            [sys.executable, "-m", "cupmachine_bot", EXAMPLE, "tictactoe"],
            [BINARY, "play", "tictactoe", "--agent", EXAMPLE],
        ):
            spectator = self.start(BINARY, "watch", "tictactoe", "--games=1")
            assert spectator.stdout
            spectator.stdout.readline()
            with mock.patch.dict(os.environ, variables):
                bot = self.start(*command, "--vs=random", "--time=2m", "--json")
            output, errors = bot.communicate(timeout=120)
            self.assertEqual(json.loads(output)["ending"], "played", errors)
            self.assertIn("remarks: Watch this.", spectator.communicate(timeout=120)[0])
        self.assertRegex(Model.questions[0], r"^/v1/chat/completions Bearer key .*a +b +c.*Legal")
