"""Typed access to the TOML tables of a story. A wrong value is noted and stood in for, so that reading goes on."""

from collections.abc import Callable, Collection, Iterator
from typing import Any, TypeVar

import attrs

from eventgame.data.source import Source, Where
from eventgame.data.validator import Validator, quoted, type_name
from eventgame.data.vocabulary import Data
from eventgame.story.file.limits import MAX_ENTRIES
from eventgame.story.file.syntax import ID, Mistake, Scope, as_id, parse_condition, parse_effect
from eventgame.story.rules.conditions import ALWAYS, NEVER, Compare, Condition, atoms
from eventgame.story.rules.effects import Effect
from eventgame.story.rules.model import NO_TEXT, Text

T = TypeVar("T")


class StoryValidator(Validator):
    """Also knows the story's ids, and reads its texts, conditions and effects."""

    def __init__(self, source: Source, scope: Scope) -> None:
        super().__init__(source, MAX_ENTRIES)
        self.scope = scope

    def suggest(self, word: str, choices: Collection[str]) -> str:
        return self.scope.nearest(word, choices)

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
        self.scope.bad_ids.add(mended := as_id(word))
        advice = f' Did you mean "{mended}"?' if ID.fullmatch(mended) else ""
        self.complain(where, f"{quoted(word)} cannot be an id: use a-z, 0-9 and _, starting with a letter.{advice}")
        return False

    def table(
        self, where: Where, value: object, keys: Collection[str] | None, required: Collection[str] = ()
    ) -> "Table":
        """A table with only these `keys`; with none, its keys are the author's to choose."""
        if (table := self.typed(where, value, dict)) is None:
            return Table(self, where, {})
        self.check_size(where, table)
        self.check_keys(where, table, table if keys is None else keys, required)
        return Table(self, where, table)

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
    validator: StoryValidator
    where: Where
    data: Data

    def __contains__(self, key: str) -> bool:
        return key in self.data

    def at(self, key: str) -> Where:
        return (*self.where, key)

    def complain(self, key: str, message: str) -> None:
        self.validator.complain(self.at(key), message)

    def get(self, key: str, default: T) -> T:
        """A value of the same type as `default`."""
        value = self.validator.typed(self.at(key), self.data.get(key), type(default))
        return default if value is None else value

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
            self.validator.is_id(self.at(key), value)
        return value

    def checked(self, key: str, check: Callable[[str], object]) -> str:
        """A string that must name something, such as a room."""
        value = self.get(key, "")
        if isinstance(self.data.get(key), str):
            self.validator.check(self.at(key), check, value)
        return value

    def strings(self, key: str) -> Iterator[tuple[Where, str]]:
        """One string, or a list of them."""
        value = self.data.get(key, [])
        entries = [((*self.at(key), n), entry) for n, entry in enumerate(value)] if isinstance(value, list) else None
        for where, entry in [(self.at(key), value)] if entries is None else entries:
            if (text := self.validator.typed(where, entry, str)) is not None:
                yield where, text

    def not_empty(self, key: str) -> None:
        if self.data.get(key) == []:
            self.complain(key, "must not be an empty list.")

    def table(self, key: str, keys: Collection[str] | None = None) -> "Table":
        return self.validator.table(self.at(key), self.data.get(key, {}), keys)

    def tables(self, key: str, keys: Collection[str], required: Collection[str] = ()) -> list["Table"]:
        """The entries of an [[array of tables]]."""
        entries = self.data.get(key, [])
        if not isinstance(entries, list):
            self.complain(key, f"must be a list of tables. Begin each with [[{key}]], in double brackets.")
            return []
        self.validator.check_size(self.at(key), entries)
        return [self.validator.table((*self.at(key), n), entry, keys, required) for n, entry in enumerate(entries)]

    def text(self, key: str) -> Text:
        return self.optional_text(key) or NO_TEXT

    def optional_text(self, key: str) -> Text | None:
        return self.validator.text(self.at(key), self.data[key]) if key in self else None

    def condition(self, key: str, default: Condition = ALWAYS, *, clocks: bool = False) -> Condition:
        if key not in self:
            return default
        value, scope = self.data[key], self.validator.scope
        if not isinstance(value, str | bool):
            self.complain(key, f"must be a condition in a string, not {type_name(value)}.")
            return NEVER
        text = value if isinstance(value, str) else str(value).lower()
        if (test := self.validator.check(self.at(key), parse_condition, text, scope)) is None:
            return NEVER
        for atom in atoms(test):
            if isinstance(atom, Compare) and (read := scope.variables[atom.variable]) and read.clock and not clocks:
                self.complain(key, f'"{read.id}" is a clock: only texts and losing endings may read it.')
        return Condition(test, text, self.at(key))

    def effects(self, key: str) -> tuple[Effect, ...]:
        scope = self.validator.scope
        parsed = [self.validator.check(where, parse_effect, text, scope) for where, text in self.strings(key)]
        return tuple(effect for effect in parsed if effect is not None)
