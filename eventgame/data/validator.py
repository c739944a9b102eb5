"""Checks the tables of a game file. It goes on past each mistake, so that an author is told of them all at once."""

from collections.abc import Collection
from typing import Any, TypeVar

import attrs

from eventgame.data.source import Problem, Source, Where, suggest
from eventgame.data.vocabulary import Data

T = TypeVar("T")

_TYPE_NAMES: dict[type, str] = {
    str: "a string",
    int: "a whole number",
    float: "a fraction",
    bool: "true or false",
    list: "a list",
    dict: "a table",
}


def type_name(value: object) -> str:
    return str(value).lower() if isinstance(value, bool) else _TYPE_NAMES.get(type(value), "a date or time")


def printable(text: str) -> str:
    return "".join(character if character.isprintable() else ascii(character)[1:-1] for character in text)


def quoted(word: str) -> str:
    """An author's word in a message, cut short if it is long."""
    return f'"{printable(word[:60])}{"..." if len(word) > 60 else ""}"'


class Validator:
    """One pass over one file. Its `problems` are for `Malformed`."""

    def __init__(self, source: Source, max_entries: int) -> None:
        self.source = source
        self.problems: list[Problem] = []
        self._max_entries = max_entries

    def complain(self, where: Where, message: str) -> None:
        problem = self.source.problem(where, message)
        self.problems.append(attrs.evolve(problem, message=printable(problem.message)))  # a key may hold anything

    def suggest(self, word: str, choices: Collection[str]) -> str:
        return suggest(word, choices)

    def typed(self, where: Where, value: Any, wanted: type[T]) -> T | None:
        """The value, if it is of exactly this type. None stands for a missing value, and is not complained of."""
        if type(value) is wanted:
            return value
        if value is not None:
            advice = " Put it in quotes." if wanted is str and not isinstance(value, list | dict) else ""
            self.complain(where, f"must be {_TYPE_NAMES[wanted]}, not {type_name(value)}.{advice}")
        return None

    def check_size(self, where: Where, entries: Collection[object]) -> bool:
        if len(entries) > self._max_entries:
            self.complain(where, f"may have at most {self._max_entries:,} entries, not {len(entries):,}.")
        return len(entries) <= self._max_entries

    def check_keys(self, where: Where, table: Data, known: Collection[str], required: Collection[str] = ()) -> None:
        """A required key that was only misspelt is not also called missing."""
        suggested = ""
        for key in [key for key in table if key not in known][: self._max_entries]:
            advice = self.suggest(key, known) or f" The keys here are {', '.join(known)}."
            suggested += advice
            self.complain((*where, key), f"unknown key {quoted(key)}.{advice}")
        for key in required:
            if table.get(key) is None and f'"{key}"?' not in suggested:
                self.complain(where, f'the key "{key}" is missing.')
