"""Errors that end the command with a sentence, and no traceback."""

import re

# Joiners and a flag's tags are invisible, but Persian and emoji are misspelt without them.
SHAPERS = re.compile("[\u180e\u200c\u200d\U000e0020-\U000e007f]")


class Failure(Exception):
    """Something went wrong. The text gives the cause and the remedy."""

    status = 1


class BadInput(Failure):
    """A mistake in what the user typed or handed over."""

    status = 2


def printable(text: object) -> str:
    """Other people's text, without anything that a terminal would obey."""
    return "".join(
        letter if letter.isprintable() or SHAPERS.match(letter) else "?" for letter in str(text)
    )
