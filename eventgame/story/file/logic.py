"""The conditions, sums and effects inside a story file. None goes near `eval`."""

import contextlib
import itertools
import re
from collections.abc import Iterator

from eventgame.data.validator import quoted
from eventgame.story.file.limits import MAX_CONDITION_DEPTH, MAX_CONDITION_PARTS, MAX_COUNTER
from eventgame.story.file.scope import NEEDS_FORMAT_2, Mistake, Scope, whole_number
from eventgame.story.rules.conditions import (
    COMPARISONS,
    And,
    At,
    Compare,
    CompareSums,
    Constant,
    Counter,
    Extreme,
    If,
    Inside,
    IsOpen,
    Not,
    Number,
    Or,
    Seen,
    Sum,
    Test,
    Total,
    parts_within,
)
from eventgame.story.rules.effects import Add, Assign, AssignSum, AssignTest, Cycle, Effect, GoTo, Move, SetOpen
from eventgame.story.rules.model import Variable
from eventgame.story.rules.state import NOWHERE, PLAYER

_TOKEN = re.compile(r"\w+|[=!<>+-]=|&&|\|\||\S")
_FUNCTIONS = ("has", "at", "open", "seen", "inside")
_SUM_FUNCTIONS = ("min", "max", "if")
_OTHER_SPELLINGS = {"&&": "and", "&": "and", "||": "or", "|": "or", "!": "not", "AND": "and", "OR": "or", "NOT": "not"}
_EFFECTS = "flag = true, counter += 1, move THING to PLACE, remove THING, open THING, close THING or go ROOM"
_LOOKS_LIKE_FORMAT_2 = re.compile(r"\b(min|max|if) *\(|\w +[+-] +\w|\w\+\w|^ *cycle |[^=!<>]= *(not |\w+ *[(=<>!])")


def parse_condition(text: str, scope: Scope, clocks: bool = True, depth: int = 0) -> Test:
    """Raises `Mistake`, or leaves notes in the scope. Without `clocks`, reading a clock is a mistake."""
    with _advising_format_2(text, scope):
        test = _Parser(_TOKEN.findall(text), scope).condition(depth)
    if not clocks:
        scope.refuse_clocks(test)
    return test


@contextlib.contextmanager
def _advising_format_2(text: str, scope: Scope) -> Iterator[None]:
    try:
        yield
    except Mistake:
        if scope.format == 1 and _LOOKS_LIKE_FORMAT_2.search(text):
            raise Mistake(f"{quoted(text)} needs the logic of format 2. {NEEDS_FORMAT_2}") from None
        raise


class _Parser:
    def __init__(self, tokens: list[str], scope: Scope) -> None:
        self._tokens = ["", "", *reversed(tokens)]
        self._scope = scope
        self._borrowed = 0  # how many parts named conditions have brought in

    def condition(self, depth: int) -> Test:
        test = self._either(depth)
        if self._tokens[-1]:
            raise self._expected('"and", "or" or the end')
        return test

    def sum(self) -> Sum:
        whole = self._sum(0)
        if self._tokens[-1]:
            raise self._expected('"+", "-" or the end')
        return whole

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
        _check_depth(depth)
        if self._skip("not"):
            return Not(self._one(depth + 1))
        if self._scope.format > 1 and self._is_at_a_sum():
            return self._compare_sums(depth)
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
        return self._named(word, depth) if word in self._scope.conditions else self._comparison(word)

    def _named(self, name: str, depth: int) -> Test:
        test = self._scope.named_condition(name, depth + 1)
        deepest, parts = _measure(test)
        self._borrowed += parts
        if self._borrowed > MAX_CONDITION_PARTS:
            raise Mistake(f"with its named conditions written out, this has more than {MAX_CONDITION_PARTS:,} parts.")
        _check_depth(depth + deepest // 2)
        if self._tokens[-1] not in ("==", "!="):
            return test
        is_equal, word = self._tokens.pop() == "==", self._word("true or false")
        if word not in ("true", "false"):
            raise Mistake(f'the named condition "{name}" is true or false, not {quoted(word)}.')
        return test if is_equal == (word == "true") else Not(test)

    def _is_at_a_sum(self) -> bool:
        word, following = self._tokens[-1], self._tokens[-2]
        if word == "(":  # it holds a sum if more of a comparison follows it
            nesting = itertools.accumulate((token == "(") - (token == ")") for token in reversed(self._tokens))
            length = next((count for count, level in enumerate(nesting, 1) if level == 0), 0)
            return self._tokens[-1 - length] in (*COMPARISONS, "+", "-")
        if following == "(":
            return word in _SUM_FUNCTIONS
        variable = self._scope.variables.get(word)
        is_counter = variable is not None and bool(variable.max) and following in COMPARISONS
        return is_counter or word == "-" or word[:1].isdigit() or following in ("+", "-")

    def _compare_sums(self, depth: int) -> Test:
        left = self._sum(depth)
        if self._tokens[-1] not in COMPARISONS:
            raise self._expected("a comparison")
        operator, right = self._tokens.pop(), self._sum(depth)
        if isinstance(left, Counter) and isinstance(right, Number) and right.number <= left.max:
            return Compare(left.variable, left.slot, operator, right.number)
        return CompareSums(left, operator, right)

    def _sum(self, depth: int) -> Sum:
        terms: dict[str, list[Sum]] = {"+": [], "-": []}
        while not any(terms.values()) or self._tokens[-1] in terms:
            sign = self._tokens.pop() if self._tokens[-1] in terms else "+"
            terms[sign].append(self._term(depth))
        is_one_term = len(terms["+"]) == 1 and not terms["-"]
        return terms["+"][0] if is_one_term else Total(tuple(terms["+"]), tuple(terms["-"]))

    def _term(self, depth: int) -> Sum:
        _check_depth(depth)
        if self._skip("-"):
            return Total((), (self._term(depth + 1),))
        if self._skip("("):
            inner = self._sum(depth + 1)
            self._need(")")
            return inner
        word = self._word("a number or a counter")
        if word in _SUM_FUNCTIONS and self._skip("("):
            return self._function(word, depth + 1)
        if word[0].isdigit():
            if (number := whole_number(word)) is None:
                raise Mistake(f"{quoted(word)} is not a whole number of at most 12 digits.")
            return Number(number)
        variable = self._scope.variables.get(word)
        if word in self._scope.conditions or (variable is not None and not variable.max):
            raise Mistake(f'"{word}" is not a counter. To count a condition, write if(CONDITION, 1, 0).')
        variable = self._scope.variable(word)
        return Number(0) if variable is None else Counter(word, variable.slot, variable.max)

    def _function(self, name: str, depth: int) -> Sum:
        test = self._either(depth) if name == "if" else None
        if test is not None:
            self._need(",")
        first = self._sum(depth)
        self._need(",")
        second = self._sum(depth)
        self._need(")")
        return Extreme(name, first, second) if test is None else If(test, first, second)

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
        is_known = self._scope.known(name, "variable", self._scope.variables, self._scope.conditions)
        variable = self._scope.variables[name] if is_known else None
        is_bare = self._tokens[-1] not in COMPARISONS
        operator, word = ("==", "true") if is_bare else (self._tokens.pop(), self._word("a value"))
        if variable is None:
            return Constant(False)
        if is_bare and not isinstance(variable.start, bool):
            raise Mistake(f'"{name}" is not a flag. Compare it, as in "{name} == {variable.start}".')
        if operator not in ("==", "!=") and type(variable.start) is not int:
            raise Mistake(f'"{name}" is not a counter, so it takes only == and !=.')
        return Compare(name, variable.slot, operator, self._scope.value(variable, word))


def _check_depth(depth: int) -> None:
    if depth > MAX_CONDITION_DEPTH:
        raise Mistake(f'brackets and "not" may be nested at most {MAX_CONDITION_DEPTH} deep.')


def _measure(whole: Test | Sum) -> tuple[int, int]:
    """How deep a tree is, and how many parts it has. One pair of brackets makes up to two levels: "or" and "and"."""
    inner = [_measure(part) for part in parts_within(whole)]
    return 1 + max((depth for depth, _ in inner), default=0), 1 + sum(parts for _, parts in inner)


def parse_effect(text: str, scope: Scope) -> Effect | None:
    """The effect, or none if it names an unknown variable."""
    with _advising_format_2(text, scope):
        return _effect(text, scope)


def _effect(text: str, scope: Scope) -> Effect | None:
    match tokens := _TOKEN.findall(text):
        case [name, "=" | "+=" | "-=" as sign, *rest] if len(rest) == 1 or (rest and scope.format > 1):
            variable = scope.variable(name)
            return _assignment(variable, sign, rest, scope) if variable else None
        case ["cycle", name] if scope.format > 1:
            variable = scope.variable(name)
            return _cycle(variable) if variable else None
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


def _assignment(variable: Variable, sign: str, tokens: list[str], scope: Scope) -> Effect:
    name, slot, word = variable.id, variable.slot, " ".join(tokens)
    if type(variable.start) is not int:
        if sign != "=":
            raise Mistake(f'"{name}" is not a counter, so it takes only =.')
        if scope.format == 1 or variable.options or word in ("true", "false"):
            return Assign(name, slot, scope.value(variable, word))
        scope.refuse_clocks(test := _Parser(tokens, scope).condition(0))
        return AssignTest(name, slot, test)

    amount = whole_number(word)
    if sign == "=" and (scope.format == 1 or (amount is not None and amount <= variable.max)):
        return Assign(name, slot, scope.value(variable, word))
    if sign != "=" and amount is not None and amount <= MAX_COUNTER:
        return Add(name, slot, amount if sign == "+=" else -amount, variable.max)
    if scope.format == 1:
        advice = f" To use another counter's value: {NEEDS_FORMAT_2}" if word in scope.variables else ""
        raise Mistake(f"{sign} takes a whole number up to {MAX_COUNTER:,}, not {quoted(word)}.{advice}")
    scope.refuse_clocks(written := _Parser(tokens, scope).sum())
    own = Counter(name, slot, variable.max)
    whole = {"=": written, "+=": Total((own, written)), "-=": Total((own,), (written,))}[sign]
    return AssignSum(name, slot, whole, variable.max)


def _cycle(variable: Variable) -> Effect:
    name, slot = variable.id, variable.slot
    if isinstance(variable.start, bool):
        raise Mistake(f'"{name}" is a flag. Write "{name} = not {name}".')
    if variable.options:
        return Cycle(name, slot, variable.options)
    one_more = Total((Counter(name, slot, variable.max), Number(1)))
    return AssignSum(name, slot, If(Compare(name, slot, "==", variable.max), Number(0), one_more), variable.max)
