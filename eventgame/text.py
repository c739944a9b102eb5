"""Helpers for plain text: making other people's words safe to print, counting, dates and tables."""

import datetime
import re
from collections.abc import Container, Iterator, Sequence

__all__ = ["clean", "one_line"]

# Control characters but the line feed, and the marks that reorder a line.
_UNSAFE = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def clean(text: str) -> str:
    """Text from a file, a player or a server, with whatever a terminal would obey spelled out instead."""
    return _UNSAFE.sub(lambda found: " " if found[0] == "\t" else ascii(found[0])[1:-1], text)


def one_line(text: object) -> str:
    """Other people's text, with no line break or run of spaces, and safe anywhere."""
    return clean(" ".join(str(text).split()))


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def aligned(rows: Sequence[Sequence[object]], right: Container[int] = ()) -> Iterator[str]:
    """The lines of a table. The columns whose indexes are in `right` are set to the right."""
    widths = [max(len(str(cell)) for cell in column) for column in zip(*rows, strict=True)]
    aligns = [str.rjust if index in right else str.ljust for index in range(len(widths))]
    for row in rows:
        cells = (align(str(cell), width) for align, cell, width in zip(aligns, row, widths, strict=True))
        yield "  ".join(cells).rstrip()


def when(at: int) -> str:
    """A time in milliseconds since 1970, to the minute."""
    try:
        return f"{datetime.datetime.fromtimestamp(at / 1000, datetime.UTC):%Y-%m-%d %H:%M} UTC"
    except (OverflowError, ValueError, OSError):
        return "an unknown time"


def minutes_and_seconds(milliseconds: int) -> str:
    """As a countdown shows it: "44:05", or "-0:20" in overtime."""
    minutes, seconds = divmod(abs(round(milliseconds / 1000)), 60)
    return f"{'-' * (milliseconds <= -500)}{minutes}:{seconds:02}"
