"""Plays a kind in a test, with no server, store or event loop. See docs/testing-a-kind.md.

    game = Scenario(LiarsDice(), players=2)
    game.given("2 5")
    game.expect("1 5", [Told("low")], player=2)
    game.check_replays()

A scenario drives the same match core as a server does, so every command is encoded, read back and verified.
"""

import hashlib
import os
import pickle
from collections.abc import Callable, Hashable, Iterable, Sequence
from pathlib import Path
from typing import Any

from eventgame.data.source import Source
from eventgame.data.vocabulary import Data
from eventgame.engine import catalog, messages
from eventgame.engine.recorder import Recorder
from eventgame.events import SavedEdition
from eventgame.formats import protocol
from eventgame.formats.logfile import LogReader
from eventgame.kind import AnyGame
from eventgame.reducer import LoadRules, LogFault, Replay, Rules

__all__ = ["Scenario", "check_log", "check_secret"]

_START = 1_700_000_000_000  # any time would do, but a fixed one makes a scenario repeat


class Scenario:
    """One match, with a clock that moves only when it is told to. The kind need not be installed."""

    def __init__(
        self,
        game: AnyGame,
        edition: Any = None,
        *,
        text: str | None = None,
        options: Data | None = None,
        players: int = 1,
        seed: int = 0,
    ) -> None:
        """Plays an `edition`, or the game file in `text`, or else the kind's first bundled game with `options`."""
        secret = hashlib.sha256(str(seed).encode()).digest()
        if text is not None:
            edition = game.read(Source("the scenario", text))
        elif edition is None:
            edition = _bundled_edition(game, options or {}, secret)
        self._game = game
        self._recorder = Recorder(Rules.of(game, edition), at=_START, seed=secret, load_rules=_loader(game))
        for _ in range(players - 1):
            self.join()

    @property
    def now(self) -> int:
        """The clock, in milliseconds since 1970."""
        return self._recorder.at

    @property
    def state(self) -> Any:
        return self._recorder.replay.state

    @property
    def finished(self) -> bool:
        return self._recorder.replay.finished

    def join(self, name: str | None = None) -> int:
        """Add a player, and return their number."""
        player = self._recorder.join(name)
        self._recorder.give_due_commands()
        return player

    def send(self, command: Any, player: int = 1) -> list[Any]:
        """Play typed text, a command as a client would send it, or one of the kind's own. Returns its events."""
        events = self._recorder.send(command, player).events
        self._recorder.give_due_commands()
        return list(events)

    def given(self, *commands: Any, player: int = 1) -> None:
        """Play commands to set the scene, whatever comes of them."""
        for command in commands:
            self.send(command, player)

    def expect(self, command: Any, events: Sequence[Any], player: int = 1) -> None:
        """Raises `AssertionError` unless the command gives exactly these events, as values or as plain data."""
        wanted = [self._game.events.load(event) if isinstance(event, dict) else event for event in events]
        if (found := self.send(command, player)) != wanted:
            raise AssertionError(f"{command!r} gave {found}, not {wanted}")

    def advance(self, seconds: float) -> list[Any]:
        """Move the clock. Returns the events of the commands that fell due, in order."""
        self._recorder.at += round(seconds * 1000)
        return [event for turn in self._recorder.give_due_commands() for event in turn.events]

    def view(self, viewer: int | None = 1) -> Data:
        """A `viewer` of none is a watcher."""
        return self._recorder.replay.view(viewer)

    def told(self, viewer: int | None = 1) -> list[Data]:
        """All that a viewer could be sent: for each record its `events`, and the `welcome` on arriving then."""
        reader = LogReader.of(self.log())
        replay, told = Replay(reader.header, _loader(self._game)), []
        for record in reader:
            verified = replay.apply(record)
            if viewer is None or viewer in replay.players:
                told.append(messages.events(replay, verified, viewer, with_view=True))
                told += [messages.welcome(replay, "", viewer, first=first) for first in (True, False)]
        return told

    def log(self) -> bytes:
        """The match's save, which `eventgame replay` reads."""
        return self._recorder.log()

    def check_replays(self) -> None:
        """Raises `AssertionError` unless the save loads to this very state, and all that is shown of it can be sent."""
        if (loaded := check_log(self.log(), self._game)) != self.state:
            raise AssertionError(f"the log replays to {loaded!r}, not to {self.state!r}")
        try:
            pickle.dumps(self.state)
            for viewer in (None, *self._recorder.replay.players):
                for message in self.told(viewer):
                    for encoding in protocol.Encoding:
                        protocol.encode(message, encoding)
        except (TypeError, ValueError, AttributeError, OverflowError, pickle.PicklingError) as error:
            raise AssertionError(f"a state cannot be pickled, or a message cannot be sent: {error}") from error


def check_log(log: bytes | str | os.PathLike[str], game: AnyGame | None = None) -> Any:
    """Returns the last state of a save, given as bytes or a path. Raises `AssertionError` if it does not replay.

    Without `game`, the save's kind must be installed.
    """
    try:
        reader = LogReader.of(log if isinstance(log, bytes) else Path(log).read_bytes())
        replay = Replay(reader.header, catalog.load_rules if game is None else _loader(game))
        for record in reader:
            replay.apply(record)
    except LogFault as fault:
        raise AssertionError(f"the log does not replay ({fault.code}): {fault}") from fault
    return replay.state


def check_secret(
    scenarios: Iterable[Scenario], viewer: int | None, may_know: Callable[[Scenario], Hashable] = lambda scenario: None
) -> None:
    """Raises `AssertionError` if what a viewer is told depends on more than what `may_know` returns.

    Play the same commands in each scenario, with different secrets. At least two must agree in what the viewer may
    know and differ in their saves, or nothing would have been checked.
    """
    firsts: dict[Hashable, tuple[bytes, list[Data]]] = {}
    has_compared = False
    for scenario in scenarios:
        log, told = scenario.log(), scenario.told(viewer)
        first_log, first_told = firsts.setdefault(may_know(scenario), (log, told))
        has_compared |= log != first_log
        if told != first_told:
            one, other = next((a, b) for a, b in zip([*first_told, {}], [*told, {}], strict=False) if a != b)
            key = next(key for key in (*one, *other) if one.get(key) != other.get(key))
            place = f'"{key}" at record {one.get("seq") or other.get("seq")}'
            raise AssertionError(f"{place} gives a secret away: it is {one.get(key)!r}, or {other.get(key)!r}")
    if not has_compared:
        raise AssertionError("no two scenarios differ only in a secret, so nothing was checked. Try more seeds.")


def _bundled_edition(game: AnyGame, options: Data, seed: bytes) -> Any:
    if not (bundled := game.bundled()):
        raise ValueError(f'the kind "{game.kind}" has no bundled game, so a scenario needs an edition or a text')
    if bundled[0].file is None:
        return game.generate(bundled[0].id, options, seed, _START)
    return game.read(catalog.read_source(bundled[0].file))


def _loader(game: AnyGame) -> LoadRules:
    """Reads each edition afresh from its saved form, as a server that has restarted would."""

    def load_rules(kind: str, saved: SavedEdition) -> Rules:
        return Rules(game, game.load(saved.content, saved.rules), saved)

    return load_rules
