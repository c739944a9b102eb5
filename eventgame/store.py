"""The contract that every store of logs keeps.

A store holds frames and checks their checksums. It does not know what is in them.
"""

import abc
from collections.abc import Mapping, Sequence

import attrs


class StoreError(Exception):
    """The store failed. After a write, whether it took effect is unknown until the log is released and read again."""


class NotFound(StoreError):
    """There is no such match."""


class Outage(StoreError):
    """The store as a whole is not answering. It has logged that once, so callers need not."""


class Locked(StoreError):
    """Another process is writing there."""


class Conflict(StoreError):
    """The match exists already, or the record is not the next one. Nothing was written."""


class Replaced(Exception):
    """A later visit has taken the seat for which a record was to be written. Nothing was written."""


class Store(abc.ABC):
    """A call that has begun runs to its end, even if it is cancelled, so a caller always learns of its own write."""

    @abc.abstractmethod
    async def create(self, match: str, frames: Sequence[bytes]) -> None:
        """Make a log of these first frames, durably, all or nothing."""

    @abc.abstractmethod
    async def read(self, match: str, seq: int) -> list[bytes]:
        """Some frames from number `seq` on; none at the end, when all before are durable. Damage is a `LogFault`."""

    @abc.abstractmethod
    async def append(self, match: str, seq: int, frame: bytes) -> None:
        """Make frame number `seq` durable."""

    @abc.abstractmethod
    async def list(self) -> Sequence[str]:
        """The ids of the matches, sorted."""

    @abc.abstractmethod
    async def delete(self, match: str) -> None: ...

    @abc.abstractmethod
    async def release(self, match: str) -> None:
        """Let go of whatever is held or remembered of a match."""

    @abc.abstractmethod
    async def aclose(self) -> None: ...

    async def probe(self) -> None:  # noqa: B027
        """Raises `StoreError` if the store could not take a record now."""

    def give_up_at(self, deadline: float) -> None:  # noqa: B027
        """Fail the calls that still wait for another machine at this time on trio's clock, and all later ones."""

    @abc.abstractmethod
    def locate(self, match: str | None = None) -> str:
        """Where the store or one of its logs is, for a person to read. Holds no password."""


@attrs.frozen
class Visit:
    """A player's or watcher's connection to a match. Of two visits, the later has the higher number."""

    number: int
    player: int | None


@attrs.frozen
class News:
    moved: Sequence[str]  # the matches that have records past the one seen
    visits: Mapping[str, tuple[Visit, ...]]  # on other servers, by match


class SharedStore(Store):
    """A store that other servers write to as well."""

    @abc.abstractmethod
    async def append(self, match: str, seq: int, frame: bytes, visit: int | None = None) -> None:
        """Make frame number `seq` durable. Raises `Replaced` if it is for a visit that has ended."""

    @abc.abstractmethod
    async def arrive(self, match: str, player: int | None) -> int:
        """Make a visit known to the other servers, and return its number.

        It ends the player's earlier visits: once this has returned, no record is ever added for one of them.
        """

    @abc.abstractmethod
    def depart(self, visit: int) -> None:
        """End a visit. The others learn of it after this server's next call for `news`."""

    @abc.abstractmethod
    async def news(self, seen: Mapping[str, int]) -> News:
        """What has happened elsewhere to the given matches, each with the last record that this server has."""
