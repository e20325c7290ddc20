"""A bot thinks in a process of its own, so it cannot stall the connection and can be stopped."""

import asyncio
import contextlib
import math
import os
import signal
import sys
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from .failure import BadInput
from .lines import READY, SECONDS_TO_SAVE

UNTIMED_MS = 10_000
"""What a bot is told that it has at a table without a clock. It is not held to it."""


class Crashed(Exception):
    """The bot's process ended before it answered."""


class Thinkers:
    """The processes of one bot: one for each move that it is thinking about at once."""

    def __init__(
        self, file: Path, options: Sequence[str] = (), untimed_ms: int | None = None
    ) -> None:
        self._file, self._options, self._untimed_ms = file, options, untimed_ms or UNTIMED_MS
        self._idle: list[asyncio.subprocess.Process] = []
        self._loading: set[asyncio.subprocess.Process] = set()

    async def warm_up(self) -> None:
        """Loads the bot before any clock runs."""
        try:
            self._idle.append(await self._take_loaded())
        except Crashed:
            raise BadInput(f"{self._file} could not be loaded; the reason is above") from None

    async def best_move(self, game: str, table: dict[str, Any]) -> str:
        """The move of `answer`, without its comment."""
        return (await self.answer(game, table))[0]

    async def answer(self, game: str, table: dict[str, Any]) -> tuple[str, dict[str, object]]:
        """The bot's move and comment. If this is cancelled meanwhile, its process is killed."""
        turn, asked = table["turn"], time.monotonic()
        process = await self._take_loaded()
        left_ms = table["left_ms"][turn["seat"]]
        left_ms = self._untimed_ms if left_ms is None else left_ms
        question = (
            f"game {game}\nposition {table['position']}\nseat {turn['seat']}\n"
            f"legal {' '.join(turn['legal'])}\n"
            f"go {table['version']} {max(0, left_ms - int(1000 * (time.monotonic() - asked)))}\n"
        )
        try:
            assert process.stdin
            process.stdin.write(question.encode())
            said: dict[str, str] = {}
            while "move" not in said:
                word, _, *rest = (await _read_line(process)).split()
                said[word] = " ".join(rest)
        except BaseException:
            await _kill(process)
            # Its successor loads while the opponent thinks.
            if not self._idle:
                self._idle.append(await self._start())
            raise
        self._idle.append(process)
        return said["move"], _comment(said)

    def tell_result(self, record: dict[str, Any], seat: int, outcome: str) -> None:
        """Tells the process that will think next how a game ended."""
        if self._idle and (stdin := self._idle[-1].stdin):
            score = record["score"]
            news = (
                f"game {record['game']}\nposition {record['position']}\nseat {seat}\n"
                f"played {' '.join(record['moves'])}\n"
                f"result {outcome} {score[seat]} {score[1 - seat]}\n"
            )
            stdin.write(news.encode())

    async def close(self) -> None:
        """Ends the processes that are not thinking, after a moment in which they can save."""
        idle, self._idle = self._idle, []
        await asyncio.gather(*map(_close, idle))

    async def _take_loaded(self) -> asyncio.subprocess.Process:
        process = self._idle.pop() if self._idle else await self._start()
        try:
            while process in self._loading:
                if (await _read_line(process)).partition(" ")[0] == READY:
                    self._loading.remove(process)
        except asyncio.CancelledError:
            # It is spared, or a bot that loads for longer than a turn would never move again.
            self._idle.append(process)
            raise
        except Crashed:
            self._loading.remove(process)
            await _kill(process)
            raise
        return process

    async def _start(self) -> asyncio.subprocess.Process:
        pipe = asyncio.subprocess.PIPE
        command = (
            sys.executable,
            "-m",
            "cupmachine_bot",
            str(self._file.resolve()),
            *self._options,
        )
        # A session of its own can be killed whole, and does not report Ctrl-C a second time.
        process = await asyncio.create_subprocess_exec(
            *command, stdin=pipe, stdout=pipe, start_new_session=True
        )
        self._loading.add(process)
        return process


def _comment(said: dict[str, str]) -> dict[str, object]:
    """What spectators are shown. A number that the server could not read is left out."""
    comment: dict[str, object] = {}
    with contextlib.suppress(KeyError, ValueError):
        if math.isfinite(value := float(said["value"])):
            comment["value"] = value
    for count in ("depth", "nodes"):
        if said.get(count, "").isdecimal():
            comment[count] = min(int(said[count]), 2**32 - 1)
    if "line" in said:
        comment["line"] = said["line"].split()
    if "remark" in said:
        comment["remark"] = said["remark"]
    return comment


async def _read_line(process: asyncio.subprocess.Process) -> str:
    assert process.stdout
    try:
        line = await process.stdout.readline()
    except ValueError:
        raise Crashed("gave an answer far too long to be a move") from None
    if not line:
        raise Crashed("crashed")
    return line.decode(errors="replace").strip()


async def _close(process: asyncio.subprocess.Process) -> None:
    assert process.stdin
    process.stdin.close()
    try:
        with contextlib.suppress(asyncio.TimeoutError):
            await asyncio.wait_for(process.wait(), SECONDS_TO_SAVE)
    finally:
        await _kill(process)


async def _kill(process: asyncio.subprocess.Process) -> None:
    with contextlib.suppress(ProcessLookupError, PermissionError):
        if sys.platform == "win32":
            process.kill()
        else:
            os.killpg(process.pid, signal.SIGKILL)
    await process.communicate()
