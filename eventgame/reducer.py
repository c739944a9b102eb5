"""The one way from commands to state: step, fold, replay and verify.

Everything here is pure: no clock, I/O, logging or chance. There is no save validator. A log is checked by running
each of its commands through the same `decide` that played it.
"""

import copy
import enum
from collections import deque
from collections.abc import Callable, Iterable
from typing import Any

import attrs

from eventgame import timekeeping
from eventgame.data.vocabulary import BadData, Data, UnknownType
from eventgame.events import Carried, Header, Joined, Played, Record, Said, SavedEdition
from eventgame.kind import AnyGame, Context, Stranded, Turn
from eventgame.languages import Language
from eventgame.timekeeping import Clock, OutOfTurn, Team

# How many of a player's own commands the parser is shown: enough to find "it" behind a few moves.
RECENT_COMMANDS = 8


@attrs.frozen(eq=False)
class Rules:
    """An edition ready to play, beside its kind and its saved form."""

    game: AnyGame
    edition: Any
    saved: SavedEdition

    @classmethod
    def of(cls, game: AnyGame, edition: Any) -> "Rules":
        about = game.about(edition)
        saved = SavedEdition(about.id, about.title, about.revision, game.rules_version, game.dump(edition))
        return cls(game, edition, saved)

    @property
    def language(self) -> Language:
        return self.game.language(self.edition)


# Finds a kind by name and loads an edition of it. Raises `LogFault`.
LoadRules = Callable[[str, SavedEdition], Rules]


def fold(rules: Rules, state: Any, events: Iterable[Any]) -> Any:
    for event in events:
        state = rules.game.evolve(rules.edition, state, event)
    return state


def step(rules: Rules, state: Any, context: Context, command: Any) -> Turn[Any, Any, Any]:
    events = tuple(rules.game.decide(rules.edition, state, context, command))
    turn = Turn(context.player, state, command, events, fold(rules, state, events), context.at)
    after = rules.game.remember(rules.edition, turn)
    return turn if after is turn.after else attrs.evolve(turn, after=after)


class Fault(enum.StrEnum):
    DAMAGED = "damaged"
    UNSUPPORTED_VERSION = "unsupported-version"
    DIVERGED = "diverged"
    INVARIANT = "invariant"


class LogFault(Exception):
    """A log does not verify. Everything before record `seq` does."""

    def __init__(self, code: Fault, seq: int, message: str) -> None:
        super().__init__(code, seq, message)
        self.code, self.seq, self.message = code, seq, message

    def __str__(self) -> str:
        return self.message


class Diverged(LogFault):
    """The rules answer a recorded command with other events than the log holds."""

    def __init__(self, rules: Rules, record: Played, recorded: tuple[Any, ...], turn: Turn[Any, Any, Any]) -> None:
        self.record, self.recorded, self.turn = record, recorded, turn
        if (name := rules.game.broken_invariant(turn.events)) is not None:
            code, cause = Fault.INVARIANT, f'the rules refuse this command because it breaks the invariant "{name}"'
        else:
            then, now = (
                ", ".join(map(rules.game.events.tag, events)) or "nothing" for events in (recorded, turn.events)
            )
            now += " with other values" if now == then else ""
            code, cause = Fault.DIVERGED, f"the log holds {then}, but the rules give {now}"
        super().__init__(code, record.seq, f"record {record.seq}: {cause}")


@attrs.define
class Player:
    name: str
    last_id: int = 0
    recent: deque[Any] = attrs.Factory(lambda: deque(maxlen=RECENT_COMMANDS))


@attrs.define
class Verified:
    """A record that follows from the ones before it, with the rules and the state after it."""

    record: Record
    rules: Rules
    state: Any
    turn: Turn[Any, Any, Any] | None = None
    clock: Clock | None = None
    team: Team | None = None


class Replay:
    """A match as far as its log has been read.

    `verify` changes nothing and `commit` cannot fail, so a live match makes a record durable between the two.
    With `instead`, every command runs under those rules, and the log's own editions are passed over.
    """

    def __init__(self, header: Header, load_rules: LoadRules, instead: Rules | None = None) -> None:
        self.rules = instead or load_rules(header.kind, header.edition)
        # Thousands of matches then share one copy of the game's text.
        self.header = header if instead else attrs.evolve(header, edition=self.rules.saved)
        self.state = self.rules.game.start(self.rules.edition, header.seed)
        self.clock = timekeeping.first_clock(self.rules.game, self.rules.edition)
        self.team: Team | None = None  # only in a contest
        self.seq = 0
        self.at = header.at
        self.commands = 0
        self.players: dict[int, Player] = {}
        self._load_rules = load_rules
        self._instead = instead

    @property
    def finished(self) -> bool:
        return self.rules.game.finished(self.rules.edition, self.state)

    def seated(self) -> dict[int, Player]:
        """The players, less any whom a contest's host has taken out."""
        return {n: player for n, player in self.players.items() if self.team is None or n not in self.team.unseated}

    def copy(self) -> "Replay":
        """A replay at the same record, which can go on without changing this one."""
        other = copy.copy(self)
        other.players = {n: Player(each.name, each.last_id, each.recent.copy()) for n, each in self.players.items()}
        return other

    def restarted(self) -> "Replay":
        """A new replay of the same match, which has read only the header."""
        return Replay(self.header, self._load_rules, self._instead)

    def view(self, viewer: int | None) -> Data:
        return self.rules.game.view(self.rules.edition, self.state, viewer)

    def play(self, context: Context, command: Any) -> Played:
        """The record that a command, or a player's typed text, would make next. Changes nothing."""
        game, edition, state = self.rules.game, self.rules.edition, self.state
        typed = command_id = None
        if context.player is not None:
            player = self.players[context.player]
            command_id = player.last_id + 1
            if isinstance(command, str):
                typed, command = command, game.parse(edition, state, context.player, command, tuple(player.recent))
        command = game.settle(edition, state, context, command)
        events = tuple([game.events.dump(event) for event in game.decide(edition, state, context, command)])
        return Played(self.seq + 1, context.at, context.player, command_id, game.commands.dump(command), events, typed)

    def apply(self, record: Record) -> Verified:
        verified = self.verify(record)
        self.commit(verified)
        return verified

    def verify(self, record: Record) -> Verified:
        """Check the next record against the rules. Raises `LogFault`."""
        if record.seq != self.seq + 1:
            raise self._fault(Fault.DAMAGED, f"it is numbered {record.seq}")
        if record.at < self.at:
            raise self._fault(Fault.DAMAGED, "its time is before that of the record ahead of it")
        try:
            verified = self._played(record) if isinstance(record, Played) else self._not_played(record)
            if self.clock is not None or not isinstance(record, Played):
                game, edition = verified.rules.game, verified.rules.edition
                standing = timekeeping.after_record(game, edition, self.clock, self.team, record, verified.turn)
                verified.clock, verified.team = standing
            return verified
        except LogFault:
            raise
        except UnknownType as error:
            raise self._fault(Fault.UNSUPPORTED_VERSION, f"it needs a later release: {error}") from None
        except BadData as error:
            raise self._fault(Fault.DAMAGED, str(error)) from None
        except OutOfTurn as error:
            raise self._fault(Fault.DIVERGED, str(error)) from None
        except Stranded as error:
            raise self._fault(Fault.DIVERGED, f"the match cannot be carried to this edition: {error}") from None
        except Exception as error:  # a kind that fails on a command would never have recorded it
            raise self._fault(Fault.DIVERGED, f"the rules fail on it with {type(error).__name__}") from error

    def commit(self, verified: Verified) -> None:
        record = verified.record
        self.seq, self.at, self.rules, self.state = record.seq, record.at, verified.rules, verified.state
        self.clock, self.team = verified.clock, verified.team
        if (turn := verified.turn) is not None:
            self.commands += 1
            if turn.player is not None:
                player = self.players[turn.player]
                player.last_id += 1
                player.recent.append(turn.command)
        elif isinstance(record, Joined):
            self.players[record.player] = Player(record.name)
        elif isinstance(record, Said):
            self.players[record.player].last_id += 1

    def _fault(self, code: Fault, cause: str) -> LogFault:
        return LogFault(code, self.seq + 1, f"record {self.seq + 1}: {cause}")

    def _check_id(self, number: int, command_id: int | None) -> None:
        if (player := self.players.get(number)) is None:
            raise self._fault(Fault.DAMAGED, f"player {number} has not joined")
        if command_id != player.last_id + 1:
            raise self._fault(Fault.DAMAGED, f"its id is {command_id}, after {player.last_id}")

    def _played(self, record: Played) -> Verified:
        if record.player is not None:
            self._check_id(record.player, record.id)
        rules = self.rules
        command, recorded = rules.game.commands.load(record.command), tuple(map(rules.game.events.load, record.events))
        turn = step(rules, self.state, Context(record.player, record.at), command)
        if turn.events != recorded:
            raise Diverged(rules, record, recorded, turn)
        return Verified(record, rules, turn.after, turn)

    def _not_played(self, record: Record) -> Verified:
        if isinstance(record, Joined):
            return self._joined(record)
        if isinstance(record, Carried):
            return self._carried(record)
        if isinstance(record, Said):
            self._check_id(record.player, record.id)
        return Verified(record, self.rules, self.state)

    def _joined(self, record: Joined) -> Verified:
        if record.player != len(self.players) + 1:
            raise self._fault(Fault.DAMAGED, f"player {record.player} joins out of turn")
        return Verified(record, self.rules, self.rules.game.join(self.rules.edition, self.state, record.player))

    def _carried(self, record: Carried) -> Verified:
        if self._instead is not None:
            return Verified(record, self.rules, self.state)
        if self.finished:
            raise Stranded("it is finished")
        try:
            new = self._load_rules(self.header.kind, record.edition)
        except LogFault as fault:
            raise self._fault(fault.code, fault.message) from None
        return Verified(record, new, new.game.carry(self.rules.edition, new.edition, self.state))
