"""Plays a match with no server or store, and gives its log. For tests, fixtures and traces."""

from typing import Any

from eventgame.engine import catalog
from eventgame.events import LOG_FORMAT, Carried, Header, Joined, Record
from eventgame.formats import logfile
from eventgame.kind import Context, Turn
from eventgame.reducer import Replay, Rules


class Recorder:
    """Its clock is `at`, in milliseconds since 1970, and moves only when it is set. The log has no seats."""

    def __init__(self, rules: Rules, *, name: str = "Player 1", at: int = 0, seed: bytes = bytes(32)) -> None:
        header = Header(LOG_FORMAT, at, rules.game.kind, {}, seed, rules.saved)
        self.at = at
        self.records: list[Header | Record] = [header]
        self.replay = Replay(header, catalog.load_rules)
        self.join(name)

    def join(self, name: str) -> int:
        player = len(self.replay.players) + 1
        self._add(Joined(self.replay.seq + 1, self.at, player, name))
        return player

    def send(self, command: Any, player: int | None = 1) -> Turn[Any, Any, Any]:
        """Play typed text, or one of the kind's commands. A `player` of none is the server."""
        record = self.replay.play(Context(player, self.at), command)
        turn = self._add(record)
        assert turn is not None
        return turn

    def carry(self, rules: Rules) -> None:
        """Move to another edition, without asking whether it can be won there. Raises `LogFault` if it cannot move."""
        self._add(Carried(self.replay.seq + 1, self.at, rules.saved))

    def log(self) -> bytes:
        return b"".join(logfile.encode_all(self.records))

    def _add(self, record: Record) -> Turn[Any, Any, Any] | None:
        turn = self.replay.apply(record).turn
        self.records.append(record)
        return turn
