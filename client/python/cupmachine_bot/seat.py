"""One seat at one table, and the bot's thought about its turn there."""

import asyncio
import sys

from .failure import printable
from .link import Fields, Link
from .thinker import Crashed, Thinkers


class Seat:
    """Answers each version of the table at which it is to move, and no other."""

    def __init__(
        self, link: Link, thinkers: Thinkers, game: str, seated: Fields, in_tournament: bool
    ) -> None:
        self.number: int = seated["seat"]
        self.table: Fields = seated["table"]
        self._link, self._thinkers, self._game = link, thinkers, game
        self._in_tournament = in_tournament
        self._thought: asyncio.Task[None] | None = None
        self._answer: tuple[str, Fields] | None = None
        self._think()

    def see(self, changes: Fields) -> None:
        """Brings the table up to date. A thought about an earlier version is stopped."""
        is_new_version = changes["version"] != self.table["version"]
        self.table = self.table | changes
        if is_new_version:
            self.stop()
            self._think()

    def repeat(self) -> None:
        """Sends the answer again, in case it was lost or came during a pause."""
        if self._answer:
            request, fields = self._answer
            self._link.send(request, table=self.table["id"], **fields)

    def stop(self) -> None:
        """Drops the thought and the answer."""
        if self._thought and self._thought.cancel():
            self._report("was still thinking when its turn ended")
        self._thought = self._answer = None

    def _think(self) -> None:
        turn = self.table["turn"]
        if turn and turn["seat"] == self.number:
            self._thought = asyncio.create_task(self._answer_turn(self.table))

    async def _answer_turn(self, table: Fields) -> None:
        legal = table["turn"]["legal"]
        try:
            move, comment = await self._thinkers.answer(self._game, table)
        except Crashed as crash:
            self._give_up(str(crash), "crashed")
        else:
            if move.lower() in map(str.lower, legal):
                fields = {"version": table["version"], "move": move}
                self._answer = "move", fields | ({"comment": comment} if comment else {})
            else:
                self._give_up(f"answered {move[:40]!r}, not one of {' '.join(legal)}", move[:40])
        self.repeat()

    def _give_up(self, fault: str, nonsense: str) -> None:
        self._report(f"{fault}, at {self.table['position']}")
        # In a tournament the organiser has chosen what an illegal move costs.
        illegal = {"version": self.table["version"], "move": nonsense}
        self._answer = ("move", illegal) if self._in_tournament else ("resign", {})

    def _report(self, fault: str) -> None:
        print(printable(f"Game {self.table['id']}: the bot {fault}"), file=sys.stderr)
