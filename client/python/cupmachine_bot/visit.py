"""A bot's stay in a room: it asks for games, plays them, and reports how they ended."""

import asyncio
import json
import secrets
from collections import Counter
from dataclasses import dataclass

from .failure import BadInput, Failure, printable
from .link import Fields, Link
from .seat import Seat
from .thinker import Thinkers

BAD_INPUT_CODES = ("bad_name", "bad_spec", "bad_value", "unknown_room", "unknown_tournament")
# The events that follow these tell the bot all that it needs.
HARMLESS_CODES = (
    "game_over",
    "illegal_move",
    "not_seated",
    "not_your_turn",
    "stale_version",
    "unknown_game",
    "unknown_table",
)
OUTCOMES = {"won": "win", "drew": "draw", "lost": "loss"}


@dataclass(frozen=True)
class Wishes:
    """What the command line asked for."""

    opponent: str
    games: int
    terms: Fields
    json: bool
    tournament: bool


class Finished(Exception):
    """The visit has nothing left to do."""


class Visit:
    """Keeps what must outlast a connection: the seats, and the key of the game asked for."""

    def __init__(self, link: Link, thinkers: Thinkers, wishes: Wishes) -> None:
        self._link, self._thinkers, self._wishes = link, thinkers, wishes
        self._game = ""
        self._seats: dict[int, Seat] = {}
        self._awaited_records: set[int] = set()
        self._reported: set[int] = set()
        self._results: Counter[str] = Counter()
        self._key = secrets.token_hex(8)
        self._is_paused = False
        self._tournament: int | None = None

    async def run(self) -> None:
        """Plays until the games asked for are over."""
        try:
            await self._thinkers.warm_up()
            await self._link.run(self)
        except Finished:
            tally = ", ".join(f"{word} {self._results[word]}" for word in ("won", "drew", "lost"))
            self._say(f"In all: {tally}.")
        finally:
            others = asyncio.all_tasks() - {asyncio.current_task()}
            for task in others:
                task.cancel()
            await asyncio.gather(*others, return_exceptions=True)
            await self._thinkers.close()

    def enter(self) -> None:
        seats = [{"table": table, "seat": seat.number} for table, seat in self._seats.items()]
        self._link.send("enter", room=self._link.address.room, resume_seats=seats)

    def hear(self, name: str, fields: Fields) -> None:
        match name:
            case "snapshot":
                self._catch_up(fields)
            case "seated":
                self._sit(fields)
            case "waiting":
                self._say("Waiting for an opponent...")
            case "table" if fields["id"] in self._seats:
                self._seats[fields["id"]].see(fields)
                self._end_pause()
            case "moved" if fields["table"] in self._seats:
                changed = ("version", "position", "turn", "left_ms")
                self._seats[fields["table"]].see({field: fields[field] for field in changed})
            case "finished":
                self._finish(fields["record"])
            case "game":
                self._finish(fields)
            case "ended":
                self._fetch_record(fields["table"])
            case "seat_taken":
                raise Failure("another bot of this name took the seat; give each its own --name")
            case "room":
                self._end_pause()
            case "tournament" if self._wishes.tournament:
                self._follow(fields)

    def refused(self, request: str | None, code: str, message: str) -> None:
        if code == "paused":
            self._is_paused = True
            self._say(f"Waiting: {message}")
        elif request == "resume":
            self._ask_for_game()
        elif code not in HARMLESS_CODES:
            raise (BadInput if code in BAD_INPUT_CODES else Failure)(message)

    def _catch_up(self, snapshot: Fields) -> None:
        is_first = not self._game
        self._game = snapshot["room"]["game"]
        if is_first:
            self._say(f"{snapshot['name']} plays {self._game} in room {snapshot['room']['name']}.")
        held = {seated["table"]["id"]: seated for seated in snapshot["seats"] if seated["held"]}
        for table in (self._seats.keys() | self._awaited_records) - held.keys():
            self._fetch_record(table)
        for seated in held.values():
            self._sit(seated)
        # A game that an earlier run of this bot left open comes before a new one.
        left_open = [seated for seated in snapshot["seats"] if _is_vacant(seated)]
        if self._wishes.tournament:
            self._link.send("join_tournament", id=self._tournament)
        if is_first and left_open and not self._wishes.tournament:
            self._link.send("resume", table=left_open[0]["table"]["id"], seat=left_open[0]["seat"])
        else:
            self._go_on()

    def _follow(self, tournament: Fields) -> None:
        if self._tournament is None:
            self._tournament = tournament["id"]
            self._say(f"Joined tournament {tournament['id']}, which is {tournament['state']}.")
        if tournament["id"] == self._tournament and tournament["state"] in (
            "finished",
            "cancelled",
        ):
            entrants = tournament["entrants"]
            own = [entrant for entrant in entrants if entrant["visitor"] == self._link.visitor]
            place = f" Place {own[0]['rank']} of {len(entrants)}." if own else ""
            self._say(f"The tournament is {tournament['state']}.{place}")
            raise Finished

    def _end_pause(self) -> None:
        if self._is_paused:
            self._is_paused = False
            self._go_on()

    def _go_on(self) -> None:
        for seat in self._seats.values():
            seat.repeat()
        if not (self._seats or self._awaited_records or self._wishes.tournament):
            self._ask_for_game()

    def _ask_for_game(self) -> None:
        wishes = self._wishes
        if len(self._reported) >= wishes.games:
            raise Finished
        self._link.send("sit", key=self._key, opponent=wishes.opponent, terms=wishes.terms)

    def _sit(self, seated: Fields) -> None:
        table = seated["table"]
        if table["id"] in self._seats:
            self._seats[table["id"]].see(table)
        else:
            self._seats[table["id"]] = Seat(
                self._link, self._thinkers, self._game, seated, self._wishes.tournament
            )

    def _fetch_record(self, table: int) -> None:
        self._awaited_records.add(table)
        self._link.send("get_game", id=table)

    def _finish(self, record: Fields) -> None:
        table = record["id"]
        if table not in self._seats and table not in self._awaited_records:
            return
        self._awaited_records.discard(table)
        if seat := self._seats.pop(table, None):
            seat.stop()
        if table not in self._reported:
            self._reported.add(table)
            self._report(record, record["visitors"].index(self._link.visitor))
        self._key = secrets.token_hex(8)
        self._go_on()

    def _report(self, record: Fields, seat: int) -> None:
        players, score, winner = record["players"], record["score"], record["winner"]
        is_draw = winner is None and len(players) > 1
        result = "won" if winner == seat else "drew" if is_draw else "lost"
        self._results[result] += 1
        self._thinkers.tell_result(record, seat, OUTCOMES[result])
        if self._wishes.json:
            print(json.dumps(record), flush=True)
        against = f" against {players[1 - seat]}" if len(players) > 1 else ""
        # The score of a game that was cut short says nothing about who won it.
        if record["ending"] == "played":
            self._say(f"Game {record['id']}: {result} {score[seat]}-{score[1 - seat]}{against}")
        else:
            self._say(f"Game {record['id']}: {result}{against} ({record['ending']})")

    def _say(self, text: str) -> None:
        if not self._wishes.json:
            print(printable(text), flush=True)


def _is_vacant(seated: Fields) -> bool:
    return seated["table"]["players"][seated["seat"]]["away_ms"] is not None
