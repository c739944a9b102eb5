"""The ids that a story declares, for checking whatever names one."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping

import attrs

from eventgame.data.source import suggest
from eventgame.data.validator import quoted
from eventgame.languages import ENGLISH, Language
from eventgame.story.file.limits import MAX_SUGGESTIONS
from eventgame.story.rules.answers import decimal_mark, shaped_form
from eventgame.story.rules.codes import Code
from eventgame.story.rules.conditions import NEVER, Sum, Test, variables_in
from eventgame.story.rules.locks import Lock, Sort
from eventgame.story.rules.model import Variable
from eventgame.story.rules.secrets import Secret
from eventgame.story.rules.state import HERE, NOWHERE, PLAYER, UNDRAWN, Value

ID = re.compile(r"[a-z][a-z0-9_]*")
RESERVED = frozenset([PLAYER, HERE, NOWHERE, "and", "or", "not", "true", "false", "on", "to"])
NEEDS_FORMAT_2 = "Write format = 2 at the top of the file."


class Mistake(Exception):
    """A string cannot be read any further. The message is for the author."""


def as_id(word: str) -> str:
    """The id that an author most likely meant by a word that cannot be one."""
    return re.sub("[^a-z0-9]+", "_", word[:60].lower()).strip("_")


@attrs.define
class Scope:
    """The ids that a story declares. An unknown one is noted and reading goes on, so that all are reported."""

    fold: Callable[[str], str]
    format: int = 1
    language: Language = ENGLISH
    rooms: Collection[str] = ()
    things: Mapping[str, int] = attrs.Factory(dict)  # and their slots
    openable: Collection[str] = ()
    variables: Mapping[str, Variable | None] = attrs.Factory(dict)  # none for one whose own entry is wrong
    secrets: Mapping[str, Secret | None] = attrs.Factory(dict)  # likewise
    conditions: Collection[str] = ()  # the keys of [conditions]
    named_condition: Callable[[str, int], Test] = lambda name, depth: NEVER.test  # reads one, at a depth of nesting
    topics: Mapping[str, Collection[str]] = attrs.Factory(dict)  # by thing
    locks: Mapping[str, Lock] = attrs.Factory(dict)  # by thing, once they have been read
    directions: Collection[str] = ()
    declared_verbs: Collection[str] = ()  # the keys of [verbs]
    synonyms: Mapping[str, str] = attrs.Factory(dict)
    folded: dict[str, str] = attrs.Factory(dict)
    forms: dict[str, str] = attrs.Factory(dict)  # as `Story.forms`; those that a log saved are here from the start
    notes: list[str] = attrs.Factory(list)
    bad_ids: set[str] = attrs.Factory(set)  # each `as_id` of an id that was refused, and so has been reported
    _suggestions: int = 0

    def nearest(self, word: str, choices: Iterable[str]) -> str:
        self._suggestions += 1
        return (
            suggest(word, (each for each in choices if as_id(each) not in self.bad_ids))
            if self._suggestions <= MAX_SUGGESTIONS
            else ""
        )

    def known(self, word: str, sort: str, *choices: Collection[str]) -> bool:
        if any(word in group for group in choices):
            return True
        if as_id(word) in self.bad_ids:
            return False
        sorts: dict[str, Collection[str]] = {"room": self.rooms, "thing": self.things, "variable": self.variables}
        sorts |= {"secret": self.secrets, "named condition": self.conditions}
        actual = next((f" That is a {name}." for name, ids in sorts.items() if word in ids), "")
        advice = self.nearest(word, (choice for group in choices for choice in group)) or actual
        self.notes.append(f"there is no {sort} {quoted(word)}.{advice}")
        return False

    def room(self, word: str) -> str:
        self.known(word, "room", self.rooms)
        return word

    def slot(self, thing: str) -> int:
        return self.things[thing] if self.known(thing, "thing", self.things) else 0

    def place(self, word: str, special: Collection[str] = (PLAYER, HERE, NOWHERE)) -> str:
        self.known(word, "room or thing", self.rooms, self.things, special)
        return word

    def opening(self, thing: str) -> str:
        if self.known(thing, "thing", self.things) and thing not in self.openable:
            self.notes.append(f'"{thing}" does not open. Give it openable = true, or a lock.')
        return thing

    def variable(self, word: str) -> Variable | None:
        return self.variables[word] if self.known(word, "variable", self.variables) else None

    def value(self, variable: Variable, word: str) -> Value:
        if isinstance(variable.start, bool):
            if word in ("true", "false"):
                return word == "true"
            self.notes.append(f'the flag "{variable.id}" is true or false, not {quoted(word)}.')
        elif variable.options:
            if word in variable.options:
                return word
            advice = self.nearest(word, variable.options) or f" It has {', '.join(variable.options[:10])}."
            self.notes.append(f'the switch "{variable.id}" has no value {quoted(word)}.{advice}')
        elif (number := whole_number(word)) is not None and number <= variable.max:
            return number
        else:
            advice = f" To use another counter's value: {NEEDS_FORMAT_2}" if word in self.variables else ""
            self.notes.append(
                f'the counter "{variable.id}" runs from 0 to {variable.max}, and cannot be {quoted(word)}.{advice}'
            )
        return variable.start

    def code(self, text: str) -> Code:
        return Code(text, self.folded.setdefault(text, self.fold(text)))

    def code_at(self, thing: str, lock: Lock | None, text: str) -> Code:
        """A code in the form that one lock compares."""
        if lock is None or lock.sort not in (Sort.NUMBER, Sort.SEQUENCE):
            return self.code(text)
        key = f"{thing} {text}"
        if key not in self.forms:
            self.forms[key] = shaped_form(text, lock, UNDRAWN, ".") or self.code(text).folded
        code = Code(text, self.forms[key])
        # A story file writes 3.141 in every language, where a Spanish player has to type 3,141.
        if code.number is not None and decimal_mark(self.language) != "." and re.search(r"[.,]\d{3}(?!\d)", text):
            return Code(code.folded[1:-1].replace(".", ","), code.folded)
        return code

    def refuse_clocks(self, whole: Test | Sum) -> None:
        readers = "texts and losing endings" if self.format == 1 else "texts, pictures and losing endings"
        for name in dict.fromkeys(variables_in(whole)):
            if (variable := self.variables[name]) is not None and variable.clock:
                self.notes.append(f'"{name}" is a clock: only {readers} may read it.')


def whole_number(word: str) -> int | None:
    return int(word) if re.fullmatch("[0-9]{1,12}", word) else None
