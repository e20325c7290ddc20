"""The command `cupmachine-bot`."""

import argparse
import os
import re
import sys
from pathlib import Path

from . import lines
from .failure import BadInput, Failure
from .loading import USUAL_DEPTH

EXAMPLES = """\
examples:
  cupmachine-bot my_bot.py kalah --vs easy --games 10
  cupmachine-bot my_bot.py http://example.org:7878/r/kalah --tournament --name ada
  cupmachine arena kalah "exec:cupmachine-bot my_bot.py" greedy"""
MS_IN = {"ms": 1, "s": 1000, "m": 60_000}


def main() -> None:
    """Runs the command, and exits with 2 for bad input or 1 for another failure."""
    arguments = _parser().parse_intermixed_args()
    file, _, player = str(arguments.file).rpartition(":")
    if file.endswith(".py"):
        arguments.file, arguments.player = Path(file), player
    try:
        if not arguments.file.is_file():
            raise BadInput(f"there is no file {arguments.file}; give the path of your bot")
        if arguments.room is None:
            if sys.stdin.isatty():
                raise BadInput(f"name a room too, as in: cupmachine-bot {arguments.file} kalah")
            lines.serve(arguments.file, arguments.player, arguments.depth)
        else:
            _visit(arguments)
    except Failure as failure:
        print(f"error: {failure}", file=sys.stderr)
        sys.exit(failure.status)
    except KeyboardInterrupt:
        sys.exit(130)


def _visit(arguments: argparse.Namespace) -> None:
    # Imported late, so that a process which only thinks starts quickly.
    import asyncio

    from .address import Address
    from .link import Link
    from .thinker import Thinkers
    from .visit import Visit, Wishes

    own_terms = (arguments.seat is not None, arguments.clock, arguments.rated, arguments.games > 1)
    if arguments.tournament and (any(own_terms) or arguments.vs != "machine"):
        raise BadInput("a tournament sets its own opponents, games and clock; leave those out")
    terms = {"seat": arguments.seat, "clock": arguments.clock, "rated": arguments.rated}
    wishes = Wishes(arguments.vs, arguments.games, terms, arguments.json, arguments.tournament)
    address = Address.parse(arguments.room, arguments.server)
    link = Link(address, arguments.name or arguments.file.stem)
    options = [f"--depth={arguments.depth}"]
    options += [f"--player={arguments.player}"] if arguments.player else []
    asyncio.run(Visit(link, Thinkers(arguments.file, options, arguments.time), wishes).run())


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="cupmachine-bot",
        description="Play the function best_move(state) of a Python file.",
        epilog=EXAMPLES,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    add = parser.add_argument
    add("file", type=Path, help="the bot")
    add("room", nargs="?", help="a room's name or link; without one, it acts as an exec: agent")
    add("--vs", default="machine", metavar="WHOM", help="machine (the default), human or an agent")
    add("--games", type=_count, default=1, metavar="N", help="how many games [default: 1]")
    add("--player", metavar="CLASS", help="the class that plays, or score [default: the last]")
    add("--depth", type=_count, default=USUAL_DEPTH, metavar="N", help="for --player score")
    add("--tournament", action="store_true", help="play in the room's tournament, to its end")
    add("--name", help="the name that others see [default: the file's]")
    add("--seat", type=int, choices=(0, 1), help="0 moves first [default: the room chooses]")
    add("--clock", type=_clock, help="700ms/move, or 3+2 (minutes, and seconds added a move)")
    add("--time", type=_time, help="the bot's time_left where there is no clock [default: 10s]")
    add("--rated", action="store_true", help="ask for rated games")
    add("--json", action="store_true", help="print each game's record, one object a line")
    server = os.environ.get("CUPMACHINE_SERVER", "")
    add("--server", default=server, metavar="URL", help="[default: 127.0.0.1:7878]")
    return parser


def _count(typed: str) -> int:
    if not typed.strip().isdecimal() or int(typed) < 1:
        raise argparse.ArgumentTypeError("give a whole number from 1 up")
    return int(typed)


def _clock(typed: str) -> dict[str, dict[str, int]] | None:
    text = "".join(typed.lower().split())
    if text == "untimed":
        return None
    if text.endswith("/move"):
        return {"each_move": {"limit_ms": _milliseconds(text.removesuffix("/move"), "s")}}
    start, _, added = text.partition("+")
    start_ms, increment_ms = _milliseconds(start, "m"), _milliseconds(added or "0", "s")
    return {"total": {"start_ms": start_ms, "increment_ms": increment_ms}}


def _time(typed: str) -> int:
    try:
        return _milliseconds(typed.strip().lower(), "s")
    except argparse.ArgumentTypeError:
        raise argparse.ArgumentTypeError("write a time as 700ms, 30s or 2m") from None


def _milliseconds(text: str, usual_unit: str) -> int:
    if not (time := re.fullmatch(r"(\d*\.?\d+)(ms|s|m)?", text)):
        raise argparse.ArgumentTypeError("write a clock as 700ms/move, 3+2 or untimed")
    return round(float(time[1]) * MS_IN[time[2] or usual_unit])
