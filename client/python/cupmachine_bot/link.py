"""One connection after another to a server, for as long as a visit lasts."""

import asyncio
import json
import random
import sys
from typing import Any, Protocol
from urllib.parse import urlsplit
from urllib.request import getproxies, proxy_bypass

from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException
from websockets.typing import Subprotocol

from .address import Address, TokenFile
from .failure import BadInput, Failure, printable

Fields = dict[str, Any]

SUBPROTOCOL = Subprotocol("cupmachine.v1.json")
PASSING_CODES = ("restarting", "storage_failed")
LONGEST_PAUSE_S = 2.0


class Listener(Protocol):
    """Whoever makes the visit."""

    def enter(self) -> None:
        """The server has said welcome, on the first connection or a later one."""

    def hear(self, name: str, fields: Any) -> None:
        """A reply or an event has come."""

    def refused(self, request: str | None, code: str, message: str) -> None:
        """A request, or the whole connection, was refused."""


class Link:
    """Says hello, passes messages both ways, and connects again after a drop."""

    def __init__(self, address: Address, name: str) -> None:
        self.address = address
        self.visitor: int | None = None
        self._name = name
        self._token = TokenFile(address, name)
        self._pause_s = 0.0
        self._last_id = 0
        self._unanswered: dict[int, str] = {}
        self._warnings: set[str] = set()
        self._outbox: asyncio.Queue[str] = asyncio.Queue()

    def send(self, request: str, /, **fields: object) -> None:
        """Queues a request. A drop loses it, so the listener asks again after it has entered."""
        self._last_id += 1
        self._unanswered[self._last_id] = request
        self._outbox.put_nowait(json.dumps({"id": self._last_id, "request": {request: fields}}))

    async def run(self, listener: Listener) -> None:
        """Goes on until it is cancelled, or the listener raises."""
        while True:
            try:
                await self._converse(listener)
            except (OSError, EOFError, asyncio.TimeoutError, WebSocketException) as cause:
                if self.visitor is None:
                    raise Failure(self._why_unreachable(cause)) from None
            except ImportError:
                raise Failure(
                    "a SOCKS proxy is set, and that needs one more package; run "
                    "`pip install 'python-socks[asyncio]'`, or name the server in no_proxy"
                ) from None
            if not self._pause_s:
                print("The connection was lost. Connecting again...", file=sys.stderr)
            self._pause_s = min(LONGEST_PAUSE_S, 2 * self._pause_s or 0.1)
            # At random, so that a class does not come back all at once.
            await asyncio.sleep(self._pause_s * random.uniform(0.5, 1))

    def _why_unreachable(self, cause: Exception) -> str:
        url = urlsplit(self.address.socket)
        kinds = (
            {"wss", "socks", "https"} if url.scheme == "wss" else {"ws", "socks", "https", "http"}
        )
        is_direct = self.address.is_local or proxy_bypass(url.netloc) or not kinds & {*getproxies()}
        remedy = (
            "start one with `cupmachine serve`, or name another with --server"
            if is_direct
            else f"a proxy is set, so check that, or go past it with no_proxy={url.hostname}"
        )
        return f"cannot reach a cupmachine server at {self.address.socket} ({cause}); {remedy}"

    async def _converse(self, listener: Listener) -> None:
        # The library answers the server's pings, and sends its own to notice a dead line.
        async with connect(
            self.address.socket,
            subprotocols=[SUBPROTOCOL],
            max_size=None,
            close_timeout=1,
            proxy=None if self.address.is_local else True,
        ) as socket:
            self._unanswered, self._outbox = {}, asyncio.Queue()
            self.send("hello", token=self._kept_token(), name=self._name)

            async def write() -> None:
                while True:
                    await socket.send(await self._outbox.get())

            writer = asyncio.create_task(write())
            try:
                async for frame in socket:
                    self._receive(json.loads(frame), listener)
            finally:
                writer.cancel()
                await asyncio.gather(writer, return_exceptions=True)

    def _receive(self, message: Fields, listener: Listener) -> None:
        if error := message.get("error"):
            if error["code"] in PASSING_CODES:
                raise ConnectionError(error["message"])
            request = self._answered(error)
            listener.refused(request, error["code"], printable(error["message"]))
        elif reply := message.get("reply"):
            self._answered(reply)
            ((name, fields),) = reply["body"].items()
            if name == "welcome":
                self._settle_in(fields)
                listener.enter()
            else:
                listener.hear(name, fields)
        elif event := message.get("event"):
            ((name, fields),) = event.items()
            listener.hear(name, fields)

    def _answered(self, answer: Fields) -> str | None:
        """Gives the request's name, and warns once of each of its fields that was ignored."""
        request = self._unanswered.pop(answer["id"], None)
        for field in answer.get("ignored", []):
            warning = printable(
                f"The server ignored `{field}` in `{request}`; check its name and its place."
            )
            if warning not in self._warnings:
                self._warnings.add(warning)
                print(warning, file=sys.stderr)
        return request

    def _settle_in(self, welcome: Fields) -> None:
        if self.visitor is not None and welcome["first_visit"]:
            raise Failure("the server came back with another database; start the bot again")
        self.visitor, self._pause_s = welcome["visitor"], 0.0
        self._kept_token(welcome["token"])

    def _kept_token(self, issued: str | None = None) -> str | None:
        try:
            if issued and issued != self._token.read():
                self._token.write(issued)
            return self._token.read()
        except OSError as cause:
            raise BadInput(
                f"cannot keep the bot's token ({cause}); set CUPMACHINE_HOME to a folder of yours"
            ) from None
