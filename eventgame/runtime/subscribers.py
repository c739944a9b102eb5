"""Who is listening to a match, on this server and on others, and telling them."""

from collections.abc import Mapping, Sequence
from typing import Protocol

from eventgame.data.vocabulary import Data
from eventgame.engine import messages
from eventgame.formats.protocol import Code, ProtocolError
from eventgame.reducer import Player, Replay, Verified
from eventgame.runtime.services import log_bug
from eventgame.store import Visit


class Listener(Protocol):
    """No method blocks, so a slow client cannot hold up a match."""

    def encode(self, message: Data) -> bytes: ...

    def hear(self, encoded: bytes) -> None: ...

    def dismiss(self, why: ProtocolError) -> None:
        """The listener is no longer in the match."""


OutgoingMessages = list[tuple[Listener, bytes]]


class Audience:
    def __init__(self) -> None:
        self.visits: dict[Listener, Visit] = {}
        self.elsewhere: Sequence[Visit] = ()
        self._announced: Data | None = None

    @property
    def watchers(self) -> int:
        return sum(visit.player is None for visit in self.visits.values())

    def compose(self, replay: Replay, verified: Verified, *, strict: bool) -> OutgoingMessages:
        """Each listener's message about a record. Unless `strict`, a kind that fails leaves it bare, not missing."""
        by_viewer: dict[int | None, Data] = {}
        letters = []
        for listener, visit in self.visits.items():
            try:
                if visit.player not in by_viewer:
                    by_viewer[visit.player] = messages.events(replay, verified, visit.player, with_view=True)
                letters.append((listener, listener.encode(by_viewer[visit.player])))
            except Exception as error:
                if strict:
                    raise
                log_bug("a kind could not show a record", error, seq=verified.record.seq)
                letters.append((listener, listener.encode(messages.bare_events(verified))))
        return letters

    def deliver(self, letters: OutgoingMessages) -> None:
        for listener, encoded in letters:
            if listener in self.visits:
                listener.hear(encoded)

    def dismiss_replaced(self) -> None:
        """Of the visits with one seat, only the newest stays."""
        newest: dict[int | None, int] = {}
        for visit in (*self.visits.values(), *self.elsewhere):
            newest[visit.player] = max(visit.number, newest.get(visit.player, 0))
        for listener, visit in [*self.visits.items()]:
            if visit.player is not None and visit.number < newest[visit.player]:
                del self.visits[listener]
                listener.dismiss(ProtocolError(Code.REPLACED, "This seat was taken up on another connection."))

    def dismiss_all(self, why: ProtocolError) -> None:
        while self.visits:
            self.visits.popitem()[0].dismiss(why)

    def presence(self, players: Mapping[int, Player]) -> Data:
        present = [visit.player for visit in (*self.visits.values(), *self.elsewhere)]
        return {
            "players": [{"player": n, "name": player.name, "here": n in present} for n, player in players.items()],
            "watchers": present.count(None),
        }

    def announce(self, players: Mapping[int, Player], newcomer: Listener | None = None) -> None:
        """Say who is there, if that has changed. A newcomer has it in the welcome."""
        if (presence := self.presence(players)) != self._announced:
            self._announced = presence
            message = {"type": "presence", **presence}
            self.deliver([(each, each.encode(message)) for each in self.visits if each is not newcomer])
