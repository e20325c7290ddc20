"""Lets a language model play any game, and shows its remarks to spectators.

    export OPENAI_BASE_URL=http://127.0.0.1:11434/v1 OPENAI_MODEL=NAME    # and OPENAI_API_KEY
    cupmachine play tictactoe --vs easy --agent language_model.py --time 2m

Any address that offers OpenAI's chat completions will do. `cupmachine` must be on the PATH.
"""

import json
import os
import random
import re
import subprocess
import sys
import urllib.error
import urllib.parse
import urllib.request

from cupmachine_bot import Answer, State

ATTEMPTS = 3
SPARE_SECONDS = 0.5
FORM = "Answer in two lines.\nREMARK: one short sentence for the spectators\nMOVE: one of {}"
ADDRESS = os.environ.get("OPENAI_BASE_URL", "").rstrip("/")
MODEL = os.environ.get("OPENAI_MODEL")
if not (ADDRESS and MODEL):
    sys.exit("Set OPENAI_BASE_URL and OPENAI_MODEL, and OPENAI_API_KEY if the address needs one.")


def best_move(state: State) -> Answer:
    legal = {move.lower(): move for move in state.available_moves()}
    form = FORM.format(" ".join(legal.values()))
    question = f"{describe(state)}\nYou are the {('first', 'second')[state.seat]} player. {form}"
    messages = [{"role": "user", "content": question}]
    for _ in range(ATTEMPTS):
        try:
            reply = complete(messages, max(state.time_left - SPARE_SECONDS, 0.01))
        except TimeoutError:
            print("The model ran out of time; allow it more with --time.")
            break
        move = field("MOVE", reply).strip("*`'\". ").lower()
        if move in legal:
            return Answer(legal[move], remark=field("REMARK", reply))
        messages.append({"role": "assistant", "content": reply})
        messages.append({"role": "user", "content": f"That is not a legal move. {form}"})
    remark = "The model named no legal move in time, so this one is random."
    return Answer(random.choice(state.available_moves()), remark=remark)


def describe(state: State) -> str:
    """The rules, and a picture of the board."""
    command = ["cupmachine", "rules", state.game, f"--position={state.position}"]
    return subprocess.check_output(command, encoding="utf-8")


def complete(messages: list[dict[str, str]], seconds: float) -> str:
    body = json.dumps({"model": MODEL, "messages": messages}).encode()
    headers = {"Content-Type": "application/json"}
    if key := os.environ.get("OPENAI_API_KEY"):
        headers["Authorization"] = f"Bearer {key}"
    request = urllib.request.Request(f"{ADDRESS}/chat/completions", body, headers)
    is_local = urllib.parse.urlsplit(ADDRESS).hostname in ("127.0.0.1", "::1", "localhost")
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({} if is_local else None))
    try:
        with opener.open(request, timeout=seconds) as response:
            return json.load(response)["choices"][0]["message"]["content"] or ""
    except urllib.error.URLError as cause:
        sys.exit(f"{ADDRESS} did not answer ({cause}); check the address, the model and the key.")


def field(name: str, reply: str) -> str:
    """The last one, since a model may think aloud before it answers."""
    found = re.findall(rf"\b{name}[* ]*:[* ]*(.*)", reply, re.IGNORECASE)
    return found[-1].strip() if found else ""
