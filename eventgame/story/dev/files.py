"""Reads a story, and notices when a file that went into it has changed.

The files are those that the reader asked for, whether or not they were there. They are polled by path, so it makes no
difference how an editor saves, or whether the folder is on a network.
"""

import os
from collections.abc import Mapping
from pathlib import Path

import attrs
import trio

from eventgame.data.source import Malformed, Problem
from eventgame.engine import catalog
from eventgame.reducer import Rules
from eventgame.story.rules.model import Story

# Too short a wait to notice. Each look is one `stat` for each file, and Puffin Post has about 130.
_POLL_SECONDS = 0.05
# A change is read once the files have been still for this long.
_STILL_SECONDS = 0.03
# An editor may empty or delete a file before it writes it, so errors are believed only if they last this long.
_DOUBT_SECONDS = 0.25

Stamp = tuple[int, ...] | None  # none if there is no file
Problems = tuple[tuple[Problem, str], ...]  # each with the text of its line


@attrs.frozen(eq=False)
class Edition:
    story: Story  # as read from its file, with its pictures and sounds
    rules: Rules


@attrs.frozen
class Reading:
    """One attempt to read a story. It has an edition or problems."""

    stamps: Mapping[Path, Stamp]  # of each file, from just before it was read
    edition: Edition | None = None
    problems: Problems = ()


def read(path: Path) -> Reading:
    stamps = {path: _stamp(path)}
    try:
        source = catalog.read_source(path)
    except catalog.UnknownGame as error:
        return Reading(stamps, problems=((Problem(str(path), None, str(error).removeprefix(f"{path}: ")), ""),))
    except Malformed as error:
        return Reading(stamps, problems=tuple((problem, "") for problem in error.problems))
    contents = {source.name: source.text.encode()}

    def beside(name: str) -> bytes:
        stamps.setdefault(path.parent / name, _stamp(path.parent / name))
        contents[name] = source.beside(name)
        return contents[name]

    def line_of(problem: Problem) -> str:
        lines = contents.get(problem.file, b"").splitlines()
        return b"".join(lines[problem.line - 1 : problem.line]).decode(errors="replace") if problem.line else ""

    game = catalog.find_kind("story")
    try:
        story = game.read(attrs.evolve(source, beside=beside))
        rules = catalog.load_rules(game.kind, Rules.of(game, story).saved)
    except Malformed as error:
        return Reading(stamps, problems=tuple((problem, line_of(problem)) for problem in error.problems))
    except Exception as error:
        return Reading(stamps, problems=as_problems(path, error))
    return Reading(stamps, Edition(story, rules))


def as_problems(path: Path, error: Exception) -> Problems:
    """A fault of ours is shown as the file's errors are, since the author's game must outlast it."""
    message = f"eventgame met a fault of its own, which is worth reporting ({type(error).__name__}: {error})"
    return ((Problem(str(path), None, message), ""),)


async def read_when_changed(path: Path, last: Reading) -> Reading:
    """Wait for a change to any file of the last reading, and read the story again."""
    while _stamps_now(last) == last.stamps:  # noqa: ASYNC110
        await trio.sleep(_POLL_SECONDS)
    while True:
        seen = _stamps_now(last)
        await trio.sleep(_STILL_SECONDS)
        if seen != _stamps_now(last):
            continue
        last = read(path)
        if last.problems:
            await trio.sleep(_DOUBT_SECONDS)
        if _stamps_now(last) == last.stamps:
            return last


def _stamps_now(reading: Reading) -> dict[Path, Stamp]:
    return {path: _stamp(path) for path in reading.stamps}


def _stamp(path: Path) -> Stamp:
    try:
        found = os.stat(path)
    except (OSError, ValueError):
        return None
    return found.st_mtime_ns, found.st_ctime_ns, found.st_size, found.st_ino
