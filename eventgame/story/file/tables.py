"""Typed access to the TOML tables of a story. A wrong value is noted and stood in for, so that reading goes on."""

import re
from collections.abc import Callable, Collection, Iterator
from typing import Any, TypeVar

import attrs

from eventgame.data.source import Problem, Source, Where
from eventgame.data.vocabulary import Data
from eventgame.story.file.limits import MAX_ENTRIES
from eventgame.story.file.syntax import ID, Mistake, Scope, parse_condition, parse_effect, quoted
from eventgame.story.rules.conditions import ALWAYS, NEVER, Compare, Condition, atoms
from eventgame.story.rules.effects import Effect
from eventgame.story.rules.model import NO_TEXT, Text

T = TypeVar("T")

_SORTS: dict[type, str] = {
    str: "a string",
    int: "a whole number",
    float: "a fraction",
    bool: "true or false",
    list: "a list",
    dict: "a table",
}


def sort_of(value: object) -> str:
    return str(value).lower() if isinstance(value, bool) else _SORTS.get(type(value), "a date or time")


@attrs.define
class Reading:
    """One pass over one file."""

    source: Source
    scope: Scope
    problems: list[Problem] = attrs.Factory(list)

    def complain(self, where: Where, message: str) -> None:
        problem = self.source.problem(where, message)
        printable = "".join(c if c.isprintable() else ascii(c)[1:-1] for c in problem.message)
        self.problems.append(attrs.evolve(problem, message=printable))

    def check(self, where: Where, parse: Callable[..., T], *arguments: Any) -> T | None:
        """What `parse` returns, if it finds nothing wrong."""
        result = None
        try:
            result = parse(*arguments)
        except Mistake as mistake:
            self.scope.notes.append(str(mistake))
        notes, self.scope.notes = self.scope.notes, []
        for note in notes:
            self.complain(where, note)
        return None if notes else result

    def is_id(self, where: Where, word: str) -> bool:
        if ID.fullmatch(word):
            return True
        mended = re.sub("[^a-z0-9]+", "_", word[:60].lower()).strip("_")
        advice = f' Did you mean "{mended}"?' if ID.fullmatch(mended) else ""
        self.complain(where, f"{quoted(word)} cannot be an id: use a-z, 0-9 and _, starting with a letter.{advice}")
        return False

    def table(
        self, where: Where, value: object, keys: Collection[str] | None, required: Collection[str] = ()
    ) -> "Table":
        """A table with only these `keys`; with none, its keys are the author's to choose."""
        if not isinstance(value, dict):
            self.complain(where, f"must be a table, not {sort_of(value)}.")
            return Table(self, where, {})
        if len(value) > MAX_ENTRIES:
            self.complain(where, f"may have at most {MAX_ENTRIES:,} entries, not {len(value):,}.")
        misspelt = ""
        for key in value:
            if keys is not None and key not in keys:
                advice = self.scope.nearest(key, keys) or f" The keys here are {', '.join(keys)}."
                misspelt += advice
                self.complain((*where, key), f"unknown key {quoted(key)}.{advice}")
        for key in required:
            if key not in value and f'"{key}"?' not in misspelt:
                self.complain(where, f'the key "{key}" is missing.')
        return Table(self, where, value)

    def text(self, where: Where, value: object) -> Text:
        if isinstance(value, str):
            return Text(((ALWAYS, value.strip()),))
        if not isinstance(value, list) or not all(isinstance(entry, dict) for entry in value):
            self.complain(where, "must be a string, or a list of { when = ..., text = ... } tables.")
            return NO_TEXT
        tables = [self.table((*where, n), entry, ("when", "text"), ["text"]) for n, entry in enumerate(value)]
        return Text(tuple((table.condition("when", clocks=True), table.get("text", "").strip()) for table in tables))


@attrs.frozen
class Table:
    reading: Reading
    where: Where
    data: Data

    def __contains__(self, key: str) -> bool:
        return key in self.data

    def at(self, key: str) -> Where:
        return (*self.where, key)

    def complain(self, key: str, message: str) -> None:
        self.reading.complain(self.at(key), message)

    def get(self, key: str, default: T) -> T:
        """A value of the same type as `default`."""
        value: T = self.data.get(key, default)
        if type(value) is type(default):
            return value
        advice = " Put it in quotes." if isinstance(default, str) and not isinstance(value, list | dict) else ""
        self.complain(key, f"must be {_SORTS[type(default)]}, not {sort_of(value)}.{advice}")
        return default

    def number(self, key: str, default: int, low: int, high: int) -> int:
        if low <= (value := self.get(key, default)) <= high:
            return value
        self.complain(key, f"must be from {low} to {high:,}.")
        return default

    def words(self, key: str, default: str) -> str:
        """A name or a title."""
        if not (value := self.get(key, default).strip()) and key in self:
            self.complain(key, "must not be empty.")
        return value

    def id(self, key: str) -> str:
        value = self.get(key, "")
        if isinstance(self.data.get(key), str):
            self.reading.is_id(self.at(key), value)
        return value

    def checked(self, key: str, check: Callable[[str], object]) -> str:
        """A string that must name something, such as a room."""
        value = self.get(key, "")
        if isinstance(self.data.get(key), str):
            self.reading.check(self.at(key), check, value)
        return value

    def strings(self, key: str) -> Iterator[tuple[Where, str]]:
        """One string, or a list of them."""
        value = self.data.get(key, [])
        entries = [((*self.at(key), n), entry) for n, entry in enumerate(value)] if isinstance(value, list) else None
        for where, entry in [(self.at(key), value)] if entries is None else entries:
            if isinstance(entry, str):
                yield where, entry
            else:
                advice = "" if isinstance(entry, list | dict) else " Put it in quotes."
                self.reading.complain(where, f"must be a string, not {sort_of(entry)}.{advice}")

    def not_empty(self, key: str) -> None:
        if self.data.get(key) == []:
            self.complain(key, "must not be an empty list.")

    def table(self, key: str, keys: Collection[str] | None = None) -> "Table":
        return self.reading.table(self.at(key), self.data.get(key, {}), keys)

    def tables(self, key: str, keys: Collection[str], required: Collection[str] = ()) -> list["Table"]:
        """The entries of an [[array of tables]]."""
        entries = self.data.get(key, [])
        if not isinstance(entries, list):
            self.complain(key, f"must be a list of tables. Begin each with [[{key}]], in double brackets.")
            return []
        if len(entries) > MAX_ENTRIES:
            self.complain(key, f"may have at most {MAX_ENTRIES:,} entries, not {len(entries):,}.")
        return [self.reading.table((*self.at(key), n), entry, keys, required) for n, entry in enumerate(entries)]

    def text(self, key: str) -> Text:
        return self.optional_text(key) or NO_TEXT

    def optional_text(self, key: str) -> Text | None:
        return self.reading.text(self.at(key), self.data[key]) if key in self else None

    def condition(self, key: str, default: Condition = ALWAYS, *, clocks: bool = False) -> Condition:
        if key not in self:
            return default
        value, scope = self.data[key], self.reading.scope
        if not isinstance(value, str | bool):
            self.complain(key, f"must be a condition in a string, not {sort_of(value)}.")
            return NEVER
        text = value if isinstance(value, str) else str(value).lower()
        if (test := self.reading.check(self.at(key), parse_condition, text, scope)) is None:
            return NEVER
        for atom in atoms(test):
            if isinstance(atom, Compare) and (read := scope.variables[atom.variable]) and read.clock and not clocks:
                self.complain(key, f'"{read.id}" is a clock: only texts and losing endings may read it.')
        return Condition(test, text, self.at(key))

    def effects(self, key: str) -> tuple[Effect, ...]:
        scope = self.reading.scope
        parsed = [self.reading.check(where, parse_effect, text, scope) for where, text in self.strings(key)]
        return tuple(effect for effect in parsed if effect is not None)
