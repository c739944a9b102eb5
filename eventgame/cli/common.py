"""What the commands share: exit statuses, errors without tracebacks, and text that is safe on a terminal."""

import contextlib
import enum
import json
import os
import re
import shlex
import shutil
import sys
import textwrap
from collections.abc import Container, Iterator, Sequence
from pathlib import Path
from typing import IO, Any

import click

from eventgame.data.source import Malformed, Source
from eventgame.engine import catalog

# Control characters but the line feed, and the marks that reorder a line.
_UNSAFE = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
# Longer lines are hard to read, however wide the window.
_MAX_COLUMNS = 100


class Exit(enum.IntEnum):
    FINE = 0
    AT_FAULT = 1  # the thing examined
    BAD_CALL = 2  # or a malformed story or case
    UNDECIDED = 3


class Failure(click.ClickException):
    """Ends the command with a message on stderr and no traceback."""

    def __init__(self, message: str, status: Exit = Exit.BAD_CALL) -> None:
        super().__init__(message)
        self.exit_code = status  # type: ignore[misc]

    def show(self, file: IO[Any] | None = None) -> None:
        warn(self.message)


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


def warn(message: str) -> None:
    click.echo(clean(message), err=True)


def print_json(value: object) -> None:
    click.echo(json.dumps(value))


def program() -> str:
    """How to run us again from this directory: a virtual environment's `eventgame` is often not on the PATH."""
    script = Path(sys.argv[0])
    if script.name != "eventgame" or ((found := shutil.which("eventgame")) and script.samefile(found)):
        return "eventgame"
    return shlex.quote(min(str(script.absolute()), os.path.join(os.path.relpath(script.parent), script.name), key=len))


def has_colour() -> bool:
    return sys.stdout.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def columns() -> int:
    return max(20, min(shutil.get_terminal_size().columns, _MAX_COLUMNS))


def wrap(text: str, indent: str = "") -> str:
    """Clean text, folded to the terminal's width. Piped output is not folded, so that it can be searched."""
    lines = clean(text).split("\n")
    if not sys.stdout.isatty():
        return "\n".join(indent + line if line else "" for line in lines)
    wrapper = textwrap.TextWrapper(columns() - 1, indent, break_on_hyphens=False)
    folded = []
    for line in lines:
        wrapper.subsequent_indent = indent + " " * min(len(line) - len(line.lstrip()), 8)
        folded.append(wrapper.fill(line))
    return "\n".join(folded)


@contextlib.contextmanager
def reading_games() -> Iterator[None]:
    """Turns a missing or malformed game file into a `Failure`."""
    try:
        yield
    except (catalog.UnknownGame, Malformed) as error:
        raise Failure(str(error)) from None


def open_game(name: str) -> catalog.Offer:
    with reading_games():
        return catalog.open_game(name)


def read_source(path: Path) -> Source:
    with reading_games():
        return catalog.read_source(path)


def write_file(path: Path, data: bytes, *, overwrite: bool = False) -> None:
    try:
        with path.open("wb" if overwrite else "xb") as file:
            file.write(data)
    except FileExistsError:
        raise Failure(f"{path} exists already, and was left as it is. Choose another name.") from None
    except OSError as error:
        raise Failure(f"{path}: {error.strerror}") from None
