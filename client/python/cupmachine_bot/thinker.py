"""A bot thinks in a process of its own, so it cannot stall the connection and can be stopped."""

import asyncio
import contextlib
import os
import signal
import sys
import time
from pathlib import Path
from typing import Any

from .failure import BadInput
from .lines import READY

UNTIMED_MS = 10_000
"""What a bot is told that it has at a table without a clock. It is not held to it."""


class Crashed(Exception):
    """The bot's process ended before it answered."""


class Thinkers:
    """The processes of one bot: one for each move that it is thinking about at once."""

    def __init__(self, file: Path) -> None:
        self._file = file
        self._idle: list[asyncio.subprocess.Process] = []
        self._loading: set[asyncio.subprocess.Process] = set()

    async def warm_up(self) -> None:
        """Loads the bot before any clock runs."""
        try:
            self._idle.append(await self._take_loaded())
        except Crashed:
            raise BadInput(f"{self._file} could not be loaded; the reason is above") from None

    async def best_move(self, game: str, table: dict[str, Any]) -> str:
        """The bot's answer. If this is cancelled while the bot thinks, the process is killed."""
        turn, asked = table["turn"], time.monotonic()
        process = await self._take_loaded()
        left_ms = table["left_ms"][turn["seat"]]
        left_ms = UNTIMED_MS if left_ms is None else left_ms
        question = (
            f"game {game}\nposition {table['position']}\nseat {turn['seat']}\n"
            f"legal {' '.join(turn['legal'])}\n"
            f"go {table['version']} {max(0, left_ms - int(1000 * (time.monotonic() - asked)))}\n"
        )
        try:
            assert process.stdin
            process.stdin.write(question.encode())
            line = await _read_line(process)
        except BaseException:
            await _kill(process)
            # Its successor loads while the opponent thinks.
            if not self._idle:
                self._idle.append(await self._start())
            raise
        self._idle.append(process)
        return " ".join(line.split()[2:])

    async def close(self) -> None:
        """Ends the processes that are not thinking."""
        while self._idle:
            await _kill(self._idle.pop())

    async def _take_loaded(self) -> asyncio.subprocess.Process:
        process = self._idle.pop() if self._idle else await self._start()
        try:
            while process in self._loading:
                if await _read_line(process) == READY:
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
        command = (sys.executable, "-m", "cupmachine_bot", str(self._file.resolve()))
        # A session of its own can be killed whole, and does not report Ctrl-C a second time.
        process = await asyncio.create_subprocess_exec(
            *command, stdin=pipe, stdout=pipe, start_new_session=True
        )
        self._loading.add(process)
        return process


async def _read_line(process: asyncio.subprocess.Process) -> str:
    assert process.stdout
    try:
        line = await process.stdout.readline()
    except ValueError:
        raise Crashed("gave an answer far too long to be a move") from None
    if not line:
        raise Crashed("crashed")
    return line.decode(errors="replace").strip()


async def _kill(process: asyncio.subprocess.Process) -> None:
    with contextlib.suppress(ProcessLookupError, PermissionError):
        if sys.platform == "win32":
            process.kill()
        else:
            os.killpg(process.pid, signal.SIGKILL)
    await process.communicate()
