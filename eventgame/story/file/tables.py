"""Typed access to the TOML tables of a story. A wrong value is noted and stood in for, so that reading goes on."""

import itertools
import re
from collections.abc import Callable, Collection, Iterator
from typing import Any, TypeVar, cast

import attrs

from eventgame.data.keys import Keys
from eventgame.data.source import Source, Where
from eventgame.data.validator import Validator, quoted, type_name
from eventgame.data.vocabulary import Data
from eventgame.story.file.keys import PARTS, VARIANT
from eventgame.story.file.limits import MAX_ENTRIES
from eventgame.story.file.logic import parse_condition, parse_effect
from eventgame.story.file.scope import ID, NEEDS_FORMAT_2, Mistake, Scope, as_id
from eventgame.story.file.templates import parse_template
from eventgame.story.rules.conditions import ALWAYS, NEVER, Condition
from eventgame.story.rules.effects import Effect
from eventgame.story.rules.texts import NO_TEXT, Text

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
        result, outer, self.scope.notes = None, self.scope.notes, []  # a named condition is read inside another
        try:
            result = parse(*arguments)
        except Mistake as mistake:
            self.scope.notes.append(str(mistake))
        notes, self.scope.notes = self.scope.notes, outer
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

    def table(self, where: Where, value: object, keys: Keys | None) -> "Table":
        """A table with only those of these `keys` that its format has. With none, the author chooses its keys."""
        if (table := self.typed(where, value, dict)) is None:
            return Table(self, where, {})
        self.check_size(where, table)
        if keys is not None:
            newer = [name for name, key in keys.by_name.items() if key.since > self.scope.format]
            for name in (name for name in table if name in newer):
                self.needs_format_2((*where, name), f'"{name}"')
            table = {name: item for name, item in table.items() if name not in newer}
            self.check_keys(where, table, [name for name in keys.by_name if name not in newer], keys.required)
        return Table(self, where, table)

    def needs_format_2(self, where: Where, what: str) -> bool:
        """Complains, and is true, in a story of format 1."""
        if self.scope.format == 1:
            self.complain(where, f"{what} is part of format 2. {NEEDS_FORMAT_2}")
        return self.scope.format == 1

    def condition(self, where: Where, value: object, *, clocks: bool = False, depth: int = 0) -> Condition:
        if not isinstance(value, str | bool):
            self.complain(where, f"must be a condition in a string, not {type_name(value)}.")
            return NEVER
        text = value if isinstance(value, str) else str(value).lower()
        test = self.check(where, parse_condition, text, self.scope, clocks, depth)
        return NEVER if test is None else Condition(test, text, where)

    def text(self, where: Where, value: object, *, is_document: bool = False) -> Text:
        """A document keeps the spaces at the start of its first line, and has a line for each of its parts."""
        trim: Callable[[str], str] = _trim_lines if is_document else str.strip
        separator = None
        if isinstance(value, dict) and "parts" in value:
            if self.needs_format_2(where, '"parts"'):
                return NO_TEXT
            where, value = (*where, "parts"), self.table(where, value, PARTS).data["parts"]
            trim, separator = (_trim_lines, "\n") if is_document else (str, " ")
        if isinstance(value, str):
            variants = [(where, ALWAYS, trim(value))]
        elif isinstance(value, list) and all(isinstance(entry, dict) for entry in value):
            tables = [self.table((*where, n), entry, VARIANT) for n, entry in enumerate(value)]
            variants = [(t.at("text"), t.condition("when", clocks=True), trim(t.get("text", ""))) for t in tables]
        else:
            self.complain(where, "must be a string, or a list of { when = ..., text = ... } tables.")
            return NO_TEXT
        templates = [self.check(at, parse_template, words, self.scope) for at, _, words in variants]
        found = [each.placeholders for each in templates if each is not None and each.placeholders is not None]
        placeholders = tuple({each.name: each for each in itertools.chain(*found)}.values()) if found else None
        return Text(tuple((when, words) for _, when, words in variants), placeholders, separator)


def _trim_lines(text: str) -> str:
    return re.sub(r"\A\s*\n", "", text.rstrip())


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

    def percent(self, key: str, default: float) -> float:
        value = self.data.get(key, default)
        if type(value) in (int, float) and 0 <= value <= 100:
            return cast(float, value)
        self.complain(key, "must be a number from 0 to 100, in percent of the picture.")
        return default

    def entries(self, key: str) -> list[tuple[Where, Any]]:
        """One value, or a list of them."""
        value = self.data.get(key, [])
        if not isinstance(value, list):
            return [(self.at(key), value)]
        return [((*self.at(key), n), entry) for n, entry in enumerate(value)]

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
        for where, entry in self.entries(key):
            if (text := self.validator.typed(where, entry, str)) is not None:
                yield where, text

    def not_empty(self, key: str) -> None:
        if self.data.get(key) == []:
            self.complain(key, "must not be an empty list.")

    def table(self, key: str, keys: Keys | None = None) -> "Table":
        return self.validator.table(self.at(key), self.data.get(key, {}), keys)

    def tables(self, key: str, keys: Keys) -> list["Table"]:
        """The entries of an [[array of tables]]."""
        entries = self.data.get(key, [])
        if not isinstance(entries, list):
            heading = ".".join(part for part in self.at(key) if isinstance(part, str))
            self.complain(key, f"must be a list of tables. Begin each with [[{heading}]], in double brackets.")
            return []
        self.validator.check_size(self.at(key), entries)
        return [self.validator.table((*self.at(key), n), entry, keys) for n, entry in enumerate(entries)]

    def text(self, key: str) -> Text:
        return self.optional_text(key) or NO_TEXT

    def optional_text(self, key: str) -> Text | None:
        return self.validator.text(self.at(key), self.data[key]) if key in self else None

    def condition(self, key: str, default: Condition = ALWAYS, *, clocks: bool = False) -> Condition:
        if key not in self:
            return default
        return self.validator.condition(self.at(key), self.data[key], clocks=clocks)

    def effects(self, key: str) -> tuple[Effect, ...]:
        scope = self.validator.scope
        parsed = [self.validator.check(where, parse_effect, text, scope) for where, text in self.strings(key)]
        return tuple(effect for effect in parsed if effect is not None)
