"""A story, compiled and checked. Each part has its `where`, for which `story.source.line(where)` gives the line."""

import functools
from collections.abc import Iterable, Mapping

import attrs

from eventgame.data.source import Source, Where
from eventgame.story.rules.codes import Code
from eventgame.story.rules.commands import BUILT_IN_VERBS, COMPASS, Command
from eventgame.story.rules.conditions import ALWAYS, Condition, Test
from eventgame.story.rules.effects import Add, Assign, Effect
from eventgame.story.rules.state import Place, State, Value

ANY = "*"


@attrs.frozen
class Text:
    """Prose that may depend on the state. A plain string is one variant whose condition is ALWAYS."""

    variants: tuple[tuple[Condition, str], ...] = ()

    def shown(self, state: State) -> str:
        for when, text in self.variants:
            if when.holds(state):
                return text
        return ""


NO_TEXT = Text()


def no_reason(said: str, wrong: str) -> bool:
    """Whether a refusal tells a player no more than the lock's reply to a `wrong` answer would."""
    return said.strip() in ("", wrong.strip())


@attrs.frozen
class Variable:
    id: str
    slot: int
    start: Value  # a bool for a flag, a string for a switch, an integer for a counter
    options: tuple[str, ...] = ()  # of a switch
    max: int = 0  # of a counter
    clock: bool = False
    where: Where = ()

    @property
    def domain(self) -> Iterable[Value]:
        return (False, True) if isinstance(self.start, bool) else self.options or range(self.max + 1)


@attrs.frozen
class Exit:
    id: str
    to: str
    when: Condition = ALWAYS
    otherwise: Text | None = None  # without one, the exit is secret while it is shut
    where: Where = ()


@attrs.frozen
class Room:
    id: str
    name: str
    text: Text
    exits: Mapping[str, Exit]
    dark: Condition
    image: str | None  # <sha256>.<extension>
    where: Where


@attrs.frozen
class Lock:
    key: str | None
    codes: tuple[Code, ...]
    exact: bool
    wrong: Text
    replies: tuple[tuple[Code, Text], ...]
    when: Condition
    otherwise: Text | None
    do: tuple[Effect, ...]
    say: Text
    where: Where

    def accepts(self, code: Code) -> bool:
        return any(right.form(self.exact) == code.form(self.exact) for right in self.codes)

    def reply(self, code: Code) -> Text:
        """The decoy's own refusal, if the code is one."""
        tried = code.form(self.exact)
        return next((text for decoy, text in self.replies if decoy.form(self.exact) == tried), NO_TEXT)


@attrs.frozen
class Thing:
    id: str
    slot: int
    name: str
    names: tuple[str, ...]
    text: Text
    place: Place  # at the start
    portable: bool
    openable: bool
    open: bool  # at the start
    visible: Condition
    lock: Lock | None
    spot: tuple[float, float] | None
    where: Where

    @property
    def exact(self) -> bool:
        return self.lock is not None and self.lock.exact


@attrs.frozen
class Pattern:
    """The slots of a command, any of which may be ANY. ANY as the verb, with no other slot, is every command."""

    verb: str
    first: str | Code | None = None  # a thing; an exit after `go`; a code in `enter CODE on thing`
    second: str | None = None

    def matches(self, verb: str, first: str | Code | None, second: str | None, exact: bool) -> bool:
        if self.verb == ANY:
            if self.first is None:
                return True
            if verb == "go" and self.first != ANY:  # `* door` names a thing, even if an exit shares its id
                return False
        elif self.verb != verb:
            return False
        if self.second != second and (self.second != ANY or second is None):
            return False
        if isinstance(self.first, Code):
            return isinstance(first, Code) and self.first.form(exact) == first.form(exact)
        return self.first == first or (self.first == ANY and first is not None)


@attrs.frozen(eq=False)
class Rule:
    after: bool  # false for an `on` rule
    patterns: tuple[Pattern, ...]
    when: Condition
    do: tuple[Effect, ...]
    say: Text
    otherwise: Text | None
    refuse: Text | None
    where: Where


@attrs.frozen
class Ending:
    id: str
    when: Condition
    win: bool
    text: Text
    where: Where


@attrs.frozen
class Hint:
    id: str
    when: Condition
    stages: tuple[Text, ...]
    promise: tuple[Command, ...]  # settled; empty if the hint promises nothing
    where: Where


@attrs.frozen
class Upgrade:
    revision: int
    when: Condition
    do: tuple[Effect, ...]
    where: Where


@attrs.frozen
class Waiver:
    kind: str  # of a finding or a warning
    subject: str | None
    reason: str
    where: Where


@attrs.frozen(eq=False, slots=False, repr=False)
class Story:
    """An edition. Mappings keep the order of the file. It can be pickled."""

    source: Source
    id: str
    title: str
    revision: int
    intro: Text
    start_room: str
    doomed: Condition
    variables: Mapping[str, Variable]
    rooms: Mapping[str, Room]
    things: Mapping[str, Thing]
    synonyms: Mapping[str, str]  # from [verbs]: a word or phrase, and the verb that it means
    rules: tuple[Rule, ...]
    endings: Mapping[str, Ending]
    hints: Mapping[str, Hint]
    invariants: Mapping[str, Condition]
    renamed: Mapping[str, str]
    upgrades: tuple[Upgrade, ...]
    waivers: tuple[Waiver, ...]
    folded: Mapping[str, str]  # every code in the file, and what it folded to
    images: Mapping[str, str]  # every picture's path in the file, and its name
    assets: Mapping[str, bytes]  # by name; empty for a story loaded from a log

    @functools.cached_property
    def start(self) -> State:
        things = self.things.values()
        return State(
            room=self.start_room,
            places=tuple(thing.place for thing in things),
            values=tuple(variable.start for variable in self.variables.values()),
            opened=frozenset(thing.id for thing in things if thing.open),
            seen=frozenset(),
        )

    @functools.cached_property
    def own_verbs(self) -> tuple[str, ...]:
        """The verbs that exist because a rule names them."""
        named = dict.fromkeys(pattern.verb for rule in self.rules for pattern in rule.patterns)
        return tuple(verb for verb in named if verb != ANY and verb not in BUILT_IN_VERBS)

    @functools.cached_property
    def directions(self) -> Mapping[str, None]:
        """All that may follow `go`, as an ordered set."""
        return dict.fromkeys([*(way for room in self.rooms.values() for way in room.exits), *COMPASS])

    @functools.cached_property
    def rules_by_verb(self) -> Mapping[str, tuple[Rule, ...]]:
        """For every verb there is, the rules that might match it, in the order of the file."""
        index: dict[str, list[Rule]] = {verb: [] for verb in (*BUILT_IN_VERBS, *self.own_verbs)}
        for rule in self.rules:
            verbs = {pattern.verb for pattern in rule.patterns}
            for verb in index if ANY in verbs else verbs:
                index[verb].append(rule)
        return {verb: tuple(rules) for verb, rules in index.items()}

    @functools.cached_property
    def access(self) -> dict[tuple[str, Place], tuple[Test, str | None]]:
        """What `lowering.access` has given so far, by thing and place."""
        return {}

    @functools.cached_property
    def clocks(self) -> frozenset[str]:
        return frozenset(variable.id for variable in self.variables.values() if variable.clock)

    def moves_clock(self, effect: Effect) -> bool:
        return isinstance(effect, Assign | Add) and effect.variable in self.clocks
