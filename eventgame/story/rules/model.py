"""A story, compiled and checked. Each part has its `where`, for which `story.source.line(where)` gives the line."""

import functools
from collections.abc import Iterable, Iterator, Mapping
from typing import TypeVar

import attrs

from eventgame.data.source import Source, Where
from eventgame.languages import Language
from eventgame.story.rules.commands import COMPASS, Command, built_in_verbs
from eventgame.story.rules.conditions import ALWAYS, Condition, Test
from eventgame.story.rules.effects import Assign, Effect, SetVariable
from eventgame.story.rules.locks import Clue, Cooldown, Lock, WrongTry
from eventgame.story.rules.media import Layer, Media, Picture, Sound, Spot
from eventgame.story.rules.patterns import ANY, Pattern
from eventgame.story.rules.secrets import Secret, Template
from eventgame.story.rules.state import Place, State, Value
from eventgame.story.rules.texts import Text

T = TypeVar("T")

# The ending of a game whose countdown ran out. No author can write this id.
OUT_OF_TIME = "out-of-time"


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
    spot: Spot | None = None
    name: str = ""  # if the author gave it one


@attrs.frozen
class Room:
    id: str
    name: str
    text: Text
    exits: Mapping[str, Exit]
    dark: Condition
    picture: Picture
    layers: tuple[Layer, ...]
    ambience: Sound | None
    scenery: Mapping[str, Text]
    where: Where


@attrs.frozen(eq=False)
class Topic:
    id: str
    name: str
    names: tuple[str, ...]
    listed: bool
    when: Condition
    do: tuple[Effect, ...]
    say: Text
    media: Media
    where: Where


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
    holds: tuple[str, ...]
    capacity: int | None
    surface: bool
    topics: tuple[Topic, ...]
    verbs: tuple[str, ...] | None  # the story's verbs that a page offers on it, if the author has listed them
    spot: Spot | None
    sprite: Picture
    picture: Picture
    layers: tuple[Layer, ...]
    document: Text
    sound: Sound | None
    where: Where

    @property
    def exact(self) -> bool:
        return self.lock is not None and self.lock.exact


@attrs.frozen(eq=False)
class Rule:
    after: bool  # false for an `on` rule
    patterns: tuple[Pattern, ...]
    when: Condition
    do: tuple[Effect, ...]
    say: Text
    otherwise: Text | None
    refuse: Text | None
    media: Media
    where: Where


# Whatever has effects that can run in play, and a text to go with them.
Actor = Rule | Lock | Topic | WrongTry


@attrs.frozen
class Ending:
    id: str
    when: Condition
    win: bool
    text: Text
    media: Media
    where: Where


@attrs.frozen
class Alarm:
    text: Text
    media: Media


@attrs.frozen
class Timing:
    """The countdown. No condition can read it, so it is no part of the proof."""

    milliseconds: int | None
    alarms: Mapping[int, Alarm]  # by the seconds left
    out_of_time: Ending | None


@attrs.frozen
class Hint:
    id: str
    topic: str  # empty if it has none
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


@attrs.frozen
class AuthorTest:
    name: str
    commands: tuple[tuple[Template, bool], ...]  # each as typed, and whether it must work
    expect: Condition
    where: Where


@attrs.frozen(eq=False)
class Memory:
    """How a story that the proof has made over keeps track of what an honest player has met. Play never has one."""

    flags: tuple[tuple[Clue, Assign], ...]  # each clue that could be forgotten, and the effect that remembers it
    knows: Mapping[str, Test]  # by a lock's thing: whether the player may give its code
    tell: Assign  # makes every code known


@attrs.frozen(eq=False, slots=False, repr=False)
class Story:
    """An edition. Mappings keep the order of the file. It can be pickled."""

    source: Source
    format: int
    id: str
    title: str
    language: Language
    author: str
    blurb: str
    cover: Picture
    revision: int
    intro: Text
    start_room: str
    doomed: Condition
    variables: Mapping[str, Variable]
    secrets: Mapping[str, Secret]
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
    forms: Mapping[str, str]  # "THING CODE" for each number or sequence in the file, and its form at that lock
    images: Mapping[str, str]  # every picture's and sound's path in the file, and its name
    assets: Mapping[str, bytes]  # by name; empty for a story loaded from a log
    tests: tuple[AuthorTest, ...]
    timing: Timing
    contest_cooldown: Cooldown | None = None  # which its locks have been given, where they had none
    memory: Memory | None = None

    @functools.cached_property
    def start(self) -> State:
        """With no secrets drawn."""
        things = self.things.values()
        return State(
            room=self.start_room,
            places=tuple(thing.place for thing in things),
            values=tuple(variable.start for variable in self.variables.values()),
            opened=frozenset(thing.id for thing in things if thing.open),
            seen=frozenset(),
        )

    @property
    def built_in_verbs(self) -> tuple[str, ...]:
        return built_in_verbs(self.format)

    @functools.cached_property
    def own_verbs(self) -> tuple[str, ...]:
        """The verbs that exist because a rule names them."""
        named = dict.fromkeys(pattern.verb for rule in self.rules for pattern in rule.patterns)
        return tuple(verb for verb in named if verb != ANY and verb not in self.built_in_verbs)

    @functools.cached_property
    def actors(self) -> tuple[Actor, ...]:
        locks = [thing.lock for thing in self.things.values() if thing.lock]
        topics = [topic for thing in self.things.values() for topic in thing.topics]
        return (*self.rules, *locks, *(lock.wrong_try for lock in locks if lock.wrong_try), *topics)

    @functools.cached_property
    def directions(self) -> Mapping[str, None]:
        """All that may follow `go`, as an ordered set."""
        return dict.fromkeys([*(way for room in self.rooms.values() for way in room.exits), *COMPASS])

    @functools.cached_property
    def rules_by_verb(self) -> Mapping[str, tuple[Rule, ...]]:
        """For every verb there is, the rules that might match it, in the order of the file."""
        index: dict[str, list[Rule]] = {verb: [] for verb in (*self.built_in_verbs, *self.own_verbs)}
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

    def ending(self, name: str) -> Ending:
        return (name == OUT_OF_TIME and self.timing.out_of_time) or self.endings[name]

    def with_cooldown(self, cooldown: Cooldown) -> "Story":
        """The story as a contest plays it: every lock that takes a code has a cooldown."""
        things = dict(self.things)
        for name, thing in things.items():
            if thing.lock is not None and thing.lock.codes and thing.lock.cooldown is None:
                things[name] = attrs.evolve(thing, lock=attrs.evolve(thing.lock, cooldown=cooldown))
        return attrs.evolve(self, things=things, contest_cooldown=cooldown)

    def moves_clock(self, effect: Effect) -> bool:
        return isinstance(effect, SetVariable) and effect.variable in self.clocks


def parts_of(whole: object, sort: type[T]) -> Iterator[T]:
    """Every part of one sort, at any depth. It walks the model, so that none is forgotten when the format grows."""
    waiting = [whole]  # the next one last
    while waiting:
        if isinstance(part := waiting.pop(), sort):
            yield part
        elif part is None or isinstance(part, (str, int)):  # as most are
            continue
        elif isinstance(part, tuple):
            waiting += reversed(part)
        elif attrs.has(cls := type(part)):
            waiting += [getattr(part, field.name) for field in reversed(attrs.fields(cls))]
        elif isinstance(part, Mapping):
            waiting += reversed([*part.values()])
