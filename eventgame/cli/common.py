"""What the commands share: exit statuses, errors without tracebacks, and printing."""

import contextlib
import enum
import json
import os
import shlex
import shutil
import sys
import textwrap
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any

import click

from eventgame.data.source import Malformed, Source
from eventgame.engine import catalog
from eventgame.text import clean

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


def open_game(name: str, *, with_assets: bool = True) -> catalog.Offer:
    with reading_games():
        return catalog.open_game(name, with_assets=with_assets)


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
