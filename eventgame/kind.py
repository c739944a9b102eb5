"""`Game`, the class that every kind of game implements, and the types that a kind is written with."""

import abc
import enum
from collections.abc import Hashable, Mapping, Sequence
from pathlib import Path
from typing import Any, Generic, TypeVar

import attrs

from eventgame.data.source import Malformed, Problem, Source
from eventgame.data.vocabulary import Data, Vocabulary
from eventgame.languages import ENGLISH, Language

Edition = TypeVar("Edition")
State = TypeVar("State")
Command = TypeVar("Command")
Event = TypeVar("Event")


# The classes made for every record have no slots: a frozen class is then twice as quick to make.
@attrs.frozen(slots=False)
class Context:
    player: int | None  # players count from 1; none is the server
    at: int  # the record's time, in milliseconds since 1970


@attrs.frozen
class About:
    id: str
    title: str
    revision: int = 1
    # For a list of games. The cover is the name of one of the edition's `assets`.
    author: str = ""
    blurb: str = ""
    cover: str = ""
    intro: str = ""  # what a player reads first, if that is the same in every match


@attrs.frozen
class Bundled:
    """A game that comes with its kind: a file, or without one a game that `Game.generate` makes for each match."""

    id: str
    title: str
    file: Path | None = None
    # For a generated game, in a list of games. A file has these in its edition.
    blurb: str = ""
    cover: str = ""
    assets: Mapping[str, bytes] = attrs.field(factory=dict, hash=False)
    choices: Data = attrs.field(factory=dict, hash=False)  # by an option's name, what a client may choose from


@attrs.frozen(slots=False)
class Turn(Generic[State, Command, Event]):
    """One command and what came of it."""

    player: int | None
    before: State
    command: Command
    events: tuple[Event, ...]
    after: State
    at: int = attrs.field(default=0, eq=False)  # as in the command's `Context`


@attrs.frozen
class Shown:
    """What one viewer is told of a turn."""

    events: Sequence[Data]
    text: str
    action: str = ""  # what the actor did, as a command that anyone in the match may read: "take key"


@attrs.frozen
class Due(Generic[Command]):
    """A command that the server is to give, with no player, unless play has changed the state by then."""

    at: int  # milliseconds since 1970
    command: Command


@attrs.frozen
class Countdown(Generic[Command]):
    milliseconds: int | None = None  # none if a match has no time limit unless a contest gives it one
    alarms: tuple[int, ...] = ()  # the seconds left at which `Game.alarm` has something to say
    out_of_time: Command | None = None  # what the server then gives, outside a contest. With none, play goes on


@attrs.frozen
class Step:
    """A part of the way through a game: a line of a report's funnel. Its id means the same in every revision."""

    id: str
    label: str
    final: bool = False


@attrs.frozen
class Progress:
    """What one turn counts for, against a countdown or in a contest."""

    steps: tuple[str, ...] = ()  # by their ids in `Game.steps`. One that was done before is not counted again
    hints: int = 0
    wrong_guesses: tuple[tuple[str, str], ...] = ()  # where each was tried, and what it was, in words for the host
    penalty_seconds: int = 0


@attrs.frozen
class NextHint(Generic[Command]):
    puzzle: str
    text: str
    command: Command  # which the server gives, with no player, to send it


@attrs.frozen
class Situation(Generic[Command]):
    """How a team stands, in words for the host of a contest."""

    place: str = ""
    hints: tuple[NextHint[Command], ...] = ()


class Outcome(enum.StrEnum):
    PROVED = "proved"
    REFUTED = "refuted"
    INCOMPLETE = "incomplete"


@attrs.frozen
class Verdict:
    outcome: Outcome
    why: str = ""


class BadOptions(Exception):
    """A match cannot be made with these options. The message is for the player."""


class Stranded(Exception):
    """A state cannot be carried to a new edition. The message says why."""


class Game(abc.ABC, Generic[Edition, State, Command, Event]):
    """A kind of game. Subclass it, and name the class in the entry point group `eventgame.kinds`.

    Editions, states, commands and events are immutable, and states can be pickled. What `start`, `join`, `decide`,
    `evolve` and `carry` yield is part of the log format. A `viewer` is a player's number, or none for a watcher.
    """

    kind: str
    rules_version: int = 1
    max_players: int | None = None  # beside the server's own limit
    commands: Vocabulary[Command]
    events: Vocabulary[Event]

    def bundled(self) -> Sequence[Bundled]:
        return ()

    def read(self, source: Source) -> Edition:
        """The edition in an author's file. Raises `Malformed`."""
        raise Malformed([Problem(source.name, None, f"a game of the kind {self.kind!r} is not written in a file")])

    def generate(self, game: str, options: Data, seed: bytes, at: int) -> Edition:
        """The edition for a new match of a bundled game that has no file. May be slow. Raises `BadOptions`."""
        raise NotImplementedError(f"the kind {self.kind!r} generates no games")

    def read_setup(self, flags: Mapping[str, Sequence[str | Source]]) -> Data:
        """The setup of the kind's generated games: plain data for `with_setup`, such as the themes to offer.

        `flags` has the values of each `Flag` that `is_setup` and was given: a name, or the text of a file. Raises
        `BadOptions` or `Malformed`.
        """
        return {}

    def with_setup(self, setup: Data) -> "Game[Edition, State, Command, Event]":
        """The kind whose `bundled`, `generate` and `edition_key` follow a setup. It is quick, and opens no file."""
        return self

    def edition_key(self, game: str, options: Data, at: int) -> str | None:
        """A name for the edition that `generate` would give, if no seed changes it. A server then makes it once."""
        return None

    @abc.abstractmethod
    def about(self, edition: Edition) -> About: ...

    @abc.abstractmethod
    def dump(self, edition: Edition) -> Data:
        """The whole edition as plain data, for a log."""

    @abc.abstractmethod
    def load(self, content: Data, rules_version: int) -> Edition:
        """The edition that `dump` saved, in this release or any earlier one."""

    def assets(self, edition: Edition) -> Mapping[str, bytes]:
        """The pictures and sounds beside a file, by the names that views give them: `<sha256>.<extension>`."""
        return {}

    def saved_assets(self, edition: Edition) -> Mapping[str, bytes]:
        """Those of the `assets` that `dump` keeps. A server gives them out while it has the edition in memory."""
        return {}

    def language(self, edition: Edition) -> Language:
        """The language of all that surrounds the game: a page's labels, errors, and news of other players."""
        return ENGLISH

    def vet(self, edition: Edition, state: State | None = None) -> Verdict:
        """Whether an edition is fit to serve or, given a state, can still be won from there. May be slow."""
        return Verdict(Outcome.PROVED)

    def carry(self, old: Edition, new: Edition, state: State) -> State:
        """An unfinished match's state under a new edition. Raises `Stranded`."""
        raise Stranded(f"the kind {self.kind!r} does not carry saves")

    def vet_revision(self, old: Edition, new: Edition) -> Verdict:
        """Whether a new edition is fit to serve, and every save of an old one can be carried to it and won.

        May be slow.
        """
        return Verdict(Outcome.REFUTED, f"the kind {self.kind!r} does not carry saves")

    @abc.abstractmethod
    def start(self, edition: Edition, seed: bytes) -> State: ...

    def join(self, edition: Edition, state: State, player: int) -> State:
        return state

    @abc.abstractmethod
    def parse(self, edition: Edition, state: State, player: int, text: str, recent: Sequence[Command]) -> Command:
        """The command that some text means; nonsense is a command too. `recent` ends with this player's last one."""

    def settle(self, edition: Edition, state: State, context: Context, command: Command) -> Command:
        """Fill in whatever a later release might work out differently, overwriting what a client put there."""
        return command

    @abc.abstractmethod
    def decide(self, edition: Edition, state: State, context: Context, command: Command) -> tuple[Event, ...]: ...

    @abc.abstractmethod
    def evolve(self, edition: Edition, state: State, event: Event) -> State: ...

    def remember(self, edition: Edition, turn: Turn[State, Command, Event]) -> State:
        """The state after a turn, with any note of what its players were shown. `decide` must never read such notes."""
        return turn.after

    def due(self, edition: Edition, state: State) -> Due[Command] | None:
        """The next command that the server is to give in this state, and when. It is asked again after every record."""
        return None

    def countdown(self, edition: Edition) -> Countdown[Command]:
        return Countdown()

    def alarm(self, edition: Edition, state: State, seconds_left: int) -> Shown:
        """What everyone is told at one of the countdown's alarms or, with 0, when a contest's time is up."""
        return Shown([], "")

    def steps(self, edition: Edition) -> Mapping[str, str]:
        """The names, by id, of the steps by which a contest ranks the teams that have not won."""
        return {}

    def progress(self, edition: Edition, turn: Turn[State, Command, Event]) -> Progress:
        return Progress()

    def situation(self, edition: Edition, state: State) -> Situation[Command]:
        return Situation()

    def with_cooldown(self, edition: Edition, after: int, seconds: int) -> Edition:
        """The edition for a contest: after so many wrong guesses at one thing, no guess there is tried for a while."""
        return edition

    def draws(self, edition: Edition, seed: bytes) -> Sequence[tuple[Hashable, int]]:
        """For each secret: what this seed draws, and how many draws there are. Teams are dealt different ones."""
        return ()

    def broken_invariant(self, events: Sequence[Event]) -> str | None:
        """The invariant's name, if these events refuse a command because it would have broken one."""
        return None

    @abc.abstractmethod
    def finished(self, edition: Edition, state: State) -> bool: ...

    @abc.abstractmethod
    def view(self, edition: Edition, state: State, viewer: int | None) -> Data:
        """All that a viewer may see of the state. Its `ending` is null until the game is over."""

    @abc.abstractmethod
    def show(self, edition: Edition, turn: Turn[State, Command, Event], viewer: int | None) -> Shown:
        """All that a viewer may see of a turn."""

    def greet(self, edition: Edition, state: State, viewer: int | None, first: bool) -> str:
        """What a viewer reads on arriving: for the `first` time, or on coming back."""
        return ""


AnyGame = Game[Any, Any, Any, Any]
