"""The store that keeps its logs in memory."""

from collections.abc import Sequence

from eventgame.store import Conflict, NotFound, Store


class MemoryStore(Store):
    """For play that is not to be saved."""

    def __init__(self) -> None:
        self._logs: dict[str, list[bytes]] = {}

    async def create(self, match: str, frames: Sequence[bytes]) -> None:
        if match in self._logs:
            raise Conflict(f"there is a match {match} already")
        self._logs[match] = [*frames]

    async def read(self, match: str, seq: int) -> list[bytes]:
        return self._log(match)[seq:]

    async def append(self, match: str, seq: int, frame: bytes) -> None:
        if seq != len(log := self._log(match)):
            raise Conflict(f"record {seq} is not the next of match {match}")
        log.append(frame)

    def _log(self, match: str) -> list[bytes]:
        if match not in self._logs:
            raise NotFound(f"there is no match {match}")
        return self._logs[match]

    async def list(self) -> Sequence[str]:
        return sorted(self._logs)

    async def delete(self, match: str) -> None:
        self._log(match)
        del self._logs[match]

    async def release(self, match: str) -> None:
        pass

    async def aclose(self) -> None:
        pass

    def locate(self, match: str | None = None) -> str:
        return "memory"
