"""Where a room is, and the token that a bot has there."""

import ipaddress
import os
import sys
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote, urlsplit

from .failure import BadInput

DEFAULT_PORT = 7878
SOCKET_SCHEMES = {"http": "ws", "ws": "ws", "https": "wss", "wss": "wss"}


@dataclass(frozen=True)
class Address:
    """A room, and the URL of its server's WebSocket."""

    socket: str
    room: str

    @staticmethod
    def parse(room: str, server: str) -> "Address":
        """Reads a room's name on `server`, or its link, which names a server itself."""
        room = room.strip()
        if "/r/" in room:
            server, _, room = room.rpartition("/r/")
            room = room.partition("?")[0].partition("/")[0]
        server = server.strip() or "127.0.0.1"
        is_bare = "://" not in server
        try:
            url = urlsplit(f"http://{server}" if is_bare else server)
            scheme, host = SOCKET_SCHEMES[url.scheme], url.netloc.lower()
            if not url.hostname:
                raise ValueError(server)
            if url.port is None and is_bare:
                host += f":{DEFAULT_PORT}"
        except (KeyError, ValueError):
            raise BadInput(
                f"{server!r} is not a server's address; write host:port or http(s)://host"
            ) from None
        return Address(f"{scheme}://{host}{url.path.rstrip('/').removesuffix('/ws')}/ws", room)

    @property
    def is_local(self) -> bool:
        """Whether the server is on this computer, where no proxy could reach it."""
        host = urlsplit(self.socket).hostname or ""
        try:
            number = ipaddress.ip_address(host)
        except ValueError:
            return host.rstrip(".").rpartition(".")[2] == "localhost"
        return number.is_loopback or number.is_unspecified


class TokenFile:
    """The secret by which a server knows the bot of one name. Only the user can read it."""

    def __init__(self, address: Address, name: str) -> None:
        server = quote(address.socket.replace("//localhost:", "//127.0.0.1:"), safe="")
        self._path = _home() / "bots" / server / f"{quote(name.lower(), safe='')}.token"

    def read(self) -> str | None:
        """The token, if the bot has been there before."""
        if not self._path.exists():
            return None
        return self._path.read_text("utf-8-sig", errors="replace").strip() or None

    def write(self, token: str) -> None:
        """Keeps the token for the next run."""
        self._path.parent.mkdir(parents=True, exist_ok=True)
        self._path.touch(mode=0o600)
        self._path.write_text(f"{token}\n")


def _home() -> Path:
    """The same folder as the `cupmachine` command uses."""
    if chosen := os.environ.get("CUPMACHINE_HOME"):
        return Path(chosen)
    usual = {"darwin": "Library/Application Support", "win32": "AppData/Roaming"}.get(sys.platform)
    data = Path.home() / usual if usual else os.environ.get("XDG_DATA_HOME")
    return Path(data or Path.home() / ".local/share") / "cupmachine"
