"""Plays a match with no server or store, and keeps its log in memory. For the test kit, fixtures and traces."""

from typing import Any

from eventgame.engine import catalog
from eventgame.engine.match import SEED_BYTES, AddPlayer, Carry, Match, Play, Prepared, Request, first_frame
from eventgame.events import Header, Record
from eventgame.formats import logfile
from eventgame.kind import Turn
from eventgame.reducer import LoadRules, Rules


class Recorder:
    """Its clock is `at`, in milliseconds since 1970, and moves only when it is set. No token opens its log."""

    def __init__(
        self,
        rules: Rules,
        *,
        name: str = "Player 1",
        at: int = 0,
        seed: bytes = bytes(SEED_BYTES),
        load_rules: LoadRules = catalog.load_rules,
    ) -> None:
        self.at = at
        self.match = Match(first_frame(rules, {}, seed, at), load_rules)
        self.replay = self.match.replay
        self.records: list[Header | Record] = [self.replay.header]
        self.join(name)

    def join(self, name: str | None = None) -> int:
        """Add a player, and return their number. Raises `ProtocolError` if the match is full."""
        self._meet(AddPlayer(name))
        return len(self.replay.players)

    def send(self, command: Any, player: int | None = 1) -> Turn[Any, Any, Any]:
        """Play typed text, or one of the kind's commands. A `player` of none is the server."""
        turn = self._meet(Play(player, command)).verified.turn
        assert turn is not None
        return turn

    def carry(self, rules: Rules) -> None:
        """Move to another edition, without asking whether it can be won there. Raises `LogFault` if it cannot move."""
        self._meet(Carry(rules))

    def give_due_commands(self) -> list[Turn[Any, Any, Any]]:
        """Record every command that has fallen due by `at`, and return their turns."""
        turns: list[Turn[Any, Any, Any]] = []
        while (prepared := self.match.prepare_due(self.at)) is not None:
            self._keep(prepared)
            turns += filter(None, [prepared.verified.turn])  # an alarm of the countdown is no turn
        return turns

    def log(self) -> bytes:
        return b"".join(logfile.encode_all(self.records))

    def _meet(self, request: Request) -> Prepared:
        self.give_due_commands()
        self._keep(prepared := self.match.prepare(request, self.at))
        return prepared

    def _keep(self, prepared: Prepared) -> None:
        self.match.commit(prepared)
        self.records.append(prepared.verified.record)
