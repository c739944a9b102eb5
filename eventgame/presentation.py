"""How a kind is shown: its pages, its terminal drawing, its part of a report, its flags and its subcommands.

A kind names a `Presentation` in the entry point group `eventgame.presentations`. Every command reads them all, so one
holds only paths and names. What they point to is imported when it is needed. See docs/presentation.md.
"""

import functools
import pkgutil
from collections.abc import Mapping, Sequence
from importlib import metadata
from pathlib import Path
from typing import Any, NamedTuple

__all__ = ["Drawing", "Flag", "Presentation", "Subcommand"]


class Flag(NamedTuple):
    """A flag of `play` and `connect` that sets the match's option of the same name.

    One that `is_setup` does so only for a client. On a command that runs the game itself, such as `play` or `serve`,
    it takes names or files, may be repeated, and goes to `Game.read_setup`.
    """

    name: str
    help: str
    value_type: type = str  # or int, or bool for a flag with no value
    is_setup: bool = False
    typical_keys: Sequence[str] = ()  # of the files that it takes, by which one that is named as a game is noticed


class Subcommand(NamedTuple):
    name: str
    help: str
    command: str  # "module:name" of a click command


class Presentation(NamedTuple):
    pages: Path | None = None  # a folder of files for browsers
    terminal: str | None = None  # "module:name" of a subclass of `Drawing`
    report: str | None = None  # "module:name" of a subclass of `eventgame.report.Segment`
    flags: Sequence[Flag] = ()
    subcommands: Sequence[Subcommand] = ()
    is_default: bool = False  # it is listed first, and reads the game files that have no `kind` key
    typical_key: str | None = None  # a key that only its files have, by which a forgotten `kind` is noticed
    schema: str | None = None  # "module:name" of a function that gives the JSON Schema of its files, with a `title`


class Drawing:
    """What the terminal shows of a kind beside its narration. It is given only views. This one shows nothing."""

    def board(self, view: dict[str, Any], before: dict[str, Any] | None, width: int, colour: bool) -> str:
        """A picture of the view. `before` is the view that it replaces, or none if the player is to see everything.

        The text is printed as it is, so pass other people's words through `eventgame.text.one_line`.
        """
        return ""

    def heading(self, view: dict[str, Any]) -> str | None:
        """A line that is to be bold wherever the narration has it."""
        return None

    def completions(self, view: dict[str, Any], first: bool) -> Sequence[str]:
        """What the player might type as the `first` word of a line, or as a later one."""
        return ()

    def claims(self, view: dict[str, Any], word: str) -> bool:
        """Whether a word such as "exit" means something in the game, so that the terminal must pass it on."""
        return False


@functools.cache
def installed() -> Mapping[str, Presentation]:
    """By kind, the default one first."""
    found = {entry.name: entry.load() for entry in metadata.entry_points(group="eventgame.presentations")}
    return dict(sorted(found.items(), key=lambda item: (not item[1].is_default, item[0])))


def of_kind(kind: str) -> Presentation:
    return installed().get(kind, Presentation())


def drawing_for(kind: str) -> Drawing:
    name = of_kind(kind).terminal
    return Drawing() if name is None else pkgutil.resolve_name(name)()
