"""Who is listening to a match, on this server and on others, and telling them."""

from collections.abc import Mapping, Sequence
from typing import Protocol

from eventgame.data.vocabulary import Data
from eventgame.engine import messages
from eventgame.events import Record, Reseated
from eventgame.formats.protocol import Code, ProtocolError
from eventgame.reducer import Player, Replay, Verified
from eventgame.runtime.services import log_bug
from eventgame.store import Visit


class Listener(Protocol):
    """A connection, as its match sees it. No method blocks, so a slow client cannot hold up a match."""

    def encode(self, message: Data) -> bytes: ...

    def hear(self, encoded: bytes) -> None: ...

    def dismiss(self, why: ProtocolError) -> None:
        """The listener is no longer in the match."""


OutgoingMessages = list[tuple[Listener, bytes]]

SEAT_REPLACED = ProtocolError(Code.REPLACED, "This seat was taken up on another connection.")
SEAT_GONE = ProtocolError(Code.BAD_TOKEN, "The host of the contest has taken this seat away.")
SEAT_MOVED = ProtocolError(Code.MOVED, 'The host has moved you to another team. Resume, with no "after", to join it.')


def encode_stored(
    listener: Listener, replay: Replay, verified: Verified, viewer: int | None, *, with_view: bool
) -> bytes:
    """The message about a record that is stored already. If the kind fails to show it, it is sent bare."""
    try:
        return listener.encode(messages.events(replay, verified, viewer, with_view=with_view))
    except Exception as error:
        log_bug("a kind could not show a record", error, seq=verified.record.seq)
        return listener.encode(messages.bare_events(verified))


class Subscribers:
    """The listeners of one match on this server, and the visits that it has on others."""

    def __init__(self) -> None:
        self.visits: dict[Listener, Visit] = {}
        self.remote_visits: Sequence[Visit] = ()
        self._announced: Data | None = None

    @property
    def watchers(self) -> int:
        return sum(visit.player is None for visit in self.visits.values())

    def viewers(self) -> set[int | None]:
        return {visit.player for visit in self.visits.values()}

    def encode(self, by_viewer: Mapping[int | None, Data], for_all: Sequence[Data]) -> OutgoingMessages:
        own = [(listener, listener.encode(by_viewer[visit.player])) for listener, visit in self.visits.items()]
        return own + self._for_all(for_all) if for_all else own

    def _for_all(self, announcements: Sequence[Data]) -> OutgoingMessages:
        return [(listener, listener.encode(message)) for message in announcements for listener in self.visits]

    def deliver(self, outgoing: OutgoingMessages) -> None:
        for listener, encoded in outgoing:
            if listener in self.visits:
                listener.hear(encoded)

    def publish_stored(self, replay: Replay, verified: Verified) -> None:
        """Tell everyone of a record that another server stored. `replay` stands before it."""
        visits = self.visits.items()
        self.deliver(
            [(each, encode_stored(each, replay, verified, visit.player, with_view=True)) for each, visit in visits]
        )
        self.deliver(self._for_all(messages.announcements(replay, verified)))
        self.dismiss_reseated(verified.record)

    def dismiss_reseated(self, record: Record) -> None:
        if isinstance(record, Reseated):
            for listener in [each for each, visit in self.visits.items() if visit.player == record.player]:
                del self.visits[listener]
                listener.dismiss(SEAT_GONE if record.moved_to is None else SEAT_MOVED)

    def dismiss_replaced(self) -> None:
        """Of the visits with one seat, only the newest stays."""
        newest: dict[int | None, int] = {}
        for visit in (*self.visits.values(), *self.remote_visits):
            newest[visit.player] = max(visit.number, newest.get(visit.player, 0))
        for listener, visit in [*self.visits.items()]:
            if visit.player is not None and visit.number < newest[visit.player]:
                del self.visits[listener]
                listener.dismiss(SEAT_REPLACED)

    def dismiss_all(self, why: ProtocolError) -> None:
        while self.visits:
            self.visits.popitem()[0].dismiss(why)

    def present(self) -> list[int | None]:
        """The player of each visit, and none for each watcher."""
        return [visit.player for visit in (*self.visits.values(), *self.remote_visits)]

    def presence(self, players: Mapping[int, Player]) -> Data:
        present = self.present()
        return {
            "players": [{"player": n, "name": player.name, "here": n in present} for n, player in players.items()],
            "watchers": present.count(None),
        }

    def announce_presence(self, players: Mapping[int, Player], newcomer: Listener | None = None) -> None:
        """Say who is there, if that has changed. A newcomer has it in the welcome."""
        if (presence := self.presence(players)) != self._announced:
            self._announced = presence
            message = {"type": "presence", **presence}
            self.deliver([(each, each.encode(message)) for each in self.visits if each is not newcomer])
