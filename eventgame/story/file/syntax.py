"""The little languages inside a story file: conditions, effects, patterns and promises. None goes near `eval`."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping

import attrs

from eventgame.data.source import suggest
from eventgame.data.validator import quoted
from eventgame.story.file.limits import MAX_CONDITION_DEPTH, MAX_COUNTER, MAX_SUGGESTIONS
from eventgame.story.rules.codes import Code
from eventgame.story.rules.commands import (
    BUILT_IN_VERBS,
    FREE_VERBS,
    AskHint,
    Command,
    EnterCode,
    Go,
    Inventory,
    Look,
    action_for,
)
from eventgame.story.rules.conditions import (
    COMPARISONS,
    And,
    At,
    Compare,
    Constant,
    Inside,
    IsOpen,
    Not,
    Or,
    Seen,
    Test,
)
from eventgame.story.rules.effects import Add, Assign, Effect, GoTo, Move, SetOpen
from eventgame.story.rules.model import ANY, Pattern, Variable
from eventgame.story.rules.state import HERE, NOWHERE, PLAYER, Value

ID = re.compile(r"[a-z][a-z0-9_]*")
RESERVED = frozenset([PLAYER, HERE, NOWHERE, "and", "or", "not", "true", "false", "on", "to"])
# The parser turns these into built-ins, so a rule that named one would never be met.
BUILT_IN_SYNONYMS = {"read": "examine", "get": "take", "put": "use", "combine": "use", "unlock": "use"}

_TOKEN = re.compile(r"\w+|[=!<>+-]=|&&|\|\||\S")
_FUNCTIONS = ("has", "at", "open", "seen", "inside")
_OTHER_SPELLINGS = {"&&": "and", "&": "and", "||": "or", "|": "or", "!": "not", "AND": "and", "OR": "or", "NOT": "not"}
_EFFECTS = "flag = true, counter += 1, move THING to PLACE, remove THING, open THING, close THING or go ROOM"
_FREE: dict[str, Command] = {"look": Look(), "inventory": Inventory(), "hint": AskHint()}


class Mistake(Exception):
    """A string cannot be read any further. The message is for the author."""


def as_id(word: str) -> str:
    """The id that an author most likely meant by a word that cannot be one."""
    return re.sub("[^a-z0-9]+", "_", word[:60].lower()).strip("_")


@attrs.define
class Scope:
    """The ids that a story declares. An unknown one is noted and reading goes on, so that all are reported."""

    fold: Callable[[str], str]
    rooms: Collection[str] = ()
    things: Mapping[str, int] = attrs.Factory(dict)  # and their slots
    openable: Collection[str] = ()
    variables: Mapping[str, Variable | None] = attrs.Factory(dict)  # none for one whose own entry is wrong
    directions: Collection[str] = ()
    declared_verbs: Collection[str] = ()  # the keys of [verbs]
    synonyms: Mapping[str, str] = attrs.Factory(dict)
    folded: dict[str, str] = attrs.Factory(dict)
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
        sorts = {"room": self.rooms, "thing": self.things, "variable": self.variables}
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
        elif (number := _number(word)) is not None and number <= variable.max:
            return number
        else:
            self.notes.append(
                f'the counter "{variable.id}" runs from 0 to {variable.max}, and cannot be {quoted(word)}.'
            )
        return variable.start

    def code(self, text: str) -> Code:
        return Code(text, self.folded.setdefault(text, self.fold(text)))


def _number(word: str) -> int | None:
    return int(word) if re.fullmatch("[0-9]{1,12}", word) else None


def parse_condition(text: str, scope: Scope) -> Test:
    return _ConditionParser(text, scope).whole()


class _ConditionParser:
    def __init__(self, text: str, scope: Scope) -> None:
        self._tokens = ["", *reversed(_TOKEN.findall(text))]
        self._scope = scope

    def whole(self) -> Test:
        test = self._either(0)
        if self._tokens[-1]:
            raise self._expected('"and", "or" or the end')
        return test

    def _expected(self, wanted: str) -> Mistake:
        found = self._tokens[-1]
        spelling = "==" if found == "=" else _OTHER_SPELLINGS.get(found)
        advice = f' Did you mean "{spelling}"?' if spelling else ""
        return Mistake(f"expected {wanted}, but " + (f"found {quoted(found)}.{advice}" if found else "it ends there."))

    def _skip(self, token: str) -> bool:
        return self._tokens[-1] == token and bool(self._tokens.pop())

    def _need(self, token: str) -> None:
        if not self._skip(token):
            raise self._expected(f'"{token}"')

    def _word(self, wanted: str) -> str:
        if not re.match(r"\w", self._tokens[-1]) or self._tokens[-1] in _OTHER_SPELLINGS:
            raise self._expected(wanted)
        return self._tokens.pop()

    def _either(self, depth: int) -> Test:
        parts = [self._both(depth)]
        while self._skip("or"):
            parts.append(self._both(depth))
        return Or(tuple(parts)) if len(parts) > 1 else parts[0]

    def _both(self, depth: int) -> Test:
        parts = [self._one(depth)]
        while self._skip("and"):
            parts.append(self._one(depth))
        return And(tuple(parts)) if len(parts) > 1 else parts[0]

    def _one(self, depth: int) -> Test:
        if depth > MAX_CONDITION_DEPTH:
            raise Mistake(f'brackets and "not" may be nested at most {MAX_CONDITION_DEPTH} deep.')
        if self._skip("not"):
            return Not(self._one(depth + 1))
        if self._skip("("):
            test = self._either(depth + 1)
            self._need(")")
            return test
        if self._tokens[-1] in ("and", "or"):
            raise self._expected("a condition")
        word = self._word("a condition")
        if word in ("true", "false"):
            return Constant(word == "true")
        if self._skip("("):
            test = self._call(word)
            self._need(")")
            return test
        return self._comparison(word)

    def _call(self, function: str) -> Test:
        scope = self._scope
        if function not in _FUNCTIONS:
            advice = scope.nearest(function, _FUNCTIONS) or f" The tests are {', '.join(_FUNCTIONS)}."
            raise Mistake(f"there is no test {quoted(function)}.{advice}")
        name = self._word("an id")
        match function:
            case "has":
                return Inside(name, scope.slot(name), PLAYER)
            case "at":
                return At(scope.room(name))
            case "open":
                return IsOpen(scope.opening(name))
            case "seen":
                scope.slot(name)
                return Seen(name)
        self._need(",")
        return Inside(name, scope.slot(name), scope.place(self._word("a place")))

    def _comparison(self, name: str) -> Test:
        if name in _FUNCTIONS and name not in self._scope.variables:
            raise Mistake(f'"{name}" needs brackets, as in {name}(...).')
        if self._tokens[-1] == "=":
            raise self._expected("a comparison")
        variable = self._scope.variable(name)
        is_bare = self._tokens[-1] not in COMPARISONS
        operator, word = ("==", "true") if is_bare else (self._tokens.pop(), self._word("a value"))
        if variable is None:
            return Constant(False)
        if is_bare and not isinstance(variable.start, bool):
            raise Mistake(f'"{name}" is not a flag. Compare it, as in "{name} == {variable.start}".')
        if operator not in ("==", "!=") and type(variable.start) is not int:
            raise Mistake(f'"{name}" is not a counter, so it takes only == and !=.')
        return Compare(name, variable.slot, operator, self._scope.value(variable, word))


def parse_effect(text: str, scope: Scope) -> Effect | None:
    """The effect, or none if it names an unknown variable."""
    match tokens := _TOKEN.findall(text):
        case [name, "=", word]:
            variable = scope.variable(name)
            return Assign(name, variable.slot, scope.value(variable, word)) if variable else None
        case [name, "+=" | "-=" as sign, word]:
            if (variable := scope.variable(name)) is None:
                return None
            if type(variable.start) is not int:
                raise Mistake(f'"{name}" is not a counter, so it takes only =.')
            if (amount := _number(word)) is None or amount > MAX_COUNTER:
                raise Mistake(f"{sign} takes a whole number up to {MAX_COUNTER:,}, not {quoted(word)}.")
            return Add(name, variable.slot, amount if sign == "+=" else -amount, variable.max)
        case ["move", thing, "to", place]:
            if thing == place:
                raise Mistake(f"{quoted(thing)} cannot be put inside itself.")
            return Move(thing, scope.slot(thing), scope.place(place))
        case ["remove", thing]:
            return Move(thing, scope.slot(thing), NOWHERE)
        case ["open" | "close" as verb, thing]:
            return SetOpen(scope.opening(thing), verb == "open")
        case ["go", room]:
            return GoTo(scope.room(room))
    verbs = ("move", "remove", "open", "close", "go")
    advice = scope.nearest(tokens[0], verbs) if tokens and tokens[0] not in verbs else ""
    raise Mistake(f"{quoted(text)} is not an effect.{advice or f' Write one of: {_EFFECTS}.'}")


def parse_pattern(text: str, scope: Scope) -> Pattern:
    def thing(word: str) -> str:
        if word != ANY:
            scope.slot(word)
        return word

    words = text.split()
    if words:
        _check_verb(words[0], scope)
    match words:
        case ["go", way]:
            if way != ANY:
                scope.known(way, "exit or compass direction", scope.directions)
            return Pattern("go", way)
        case ["*", way] if way in scope.directions and way not in scope.things:
            return Pattern("go", way)  # no other verb takes an exit
        case ["go", *_]:
            raise Mistake('"go" takes one exit, as in "go north" or "go *".')
        case ["enter", _, *_, "on", target]:
            code = text.strip().removeprefix("enter").rsplit(maxsplit=2)[0].strip()
            return Pattern("enter", ANY if code == ANY else scope.code(code), thing(target))
        case ["enter", code] if code != ANY and not ID.fullmatch(code):
            raise Mistake(f"say where the code goes, as in {quoted(f'enter {code} on thing')}.")
        case [verb]:
            return Pattern(verb)
        case [verb, first]:
            return Pattern(verb, thing(first))
        case [verb, first, "on", second]:
            if first == second != ANY:
                raise Mistake("the two things of a command must differ.")
            return Pattern(verb, thing(first), thing(second))
    shapes = '"go EXIT", "VERB", "VERB thing", "VERB thing on thing" or "enter CODE on thing"'
    raise Mistake(f"{quoted(text)} is not a command. Write {shapes}, with ids.")


def _check_verb(verb: str, scope: Scope) -> None:
    if verb in FREE_VERBS:
        advice = ' For looking at a thing, write "examine".' if verb == "look" else ""
        raise Mistake(f'"{verb}" is free: it meets no rule.{advice}')
    if verb in scope.synonyms:
        built_in = f', or the built-in "{BUILT_IN_SYNONYMS[verb]}"' if verb in BUILT_IN_SYNONYMS else ""
        raise Mistake(f'{quoted(verb)} is a synonym in [verbs]. Write "{scope.synonyms[verb]}"{built_in}.')
    if verb in BUILT_IN_SYNONYMS and verb not in scope.declared_verbs:
        raise Mistake(f'"{verb}" is a synonym of the built-in "{BUILT_IN_SYNONYMS[verb]}". Write that instead.')
    if verb != ANY and not ID.fullmatch(verb):
        raise Mistake(f"{quoted(verb)} cannot be a verb: use a-z, 0-9 and _, starting with a letter.")


def parse_promise(text: str, scope: Scope, verbs: Collection[str]) -> Command:
    if text.strip() in _FREE:
        return _FREE[text.strip()]
    pattern = parse_pattern(text, scope)
    if text.split()[0] == ANY or ANY in (pattern.first, pattern.second):
        raise Mistake('a promise is one exact command, with no "*".')
    scope.known(pattern.verb, "verb", BUILT_IN_VERBS, verbs)
    if isinstance(pattern.first, Code):
        return EnterCode(str(pattern.second), pattern.first.text, pattern.first.folded)
    return Go(str(pattern.first)) if pattern.verb == "go" else action_for(pattern.verb, pattern.first, pattern.second)
