"""Earlier states of a match in memory, so that telling a viewer what they missed need not replay the whole log.

Checkpoints are close together near the end of the log and ever further apart toward its start. So the one before a
gap is never much further back than the gap is long, and a log of a million records has about thirty. None is stored.
"""

from eventgame.reducer import Replay

# Replaying this many records takes about as long as the read that fetches them.
_SPACING_RECORDS = 32


class Checkpoints:
    __slots__ = ("_kept",)

    def __init__(self) -> None:
        self._kept: list[Replay] = []

    def offer(self, replay: Replay) -> None:
        """Call this after every record."""
        if replay.seq % _SPACING_RECORDS == 0:
            # `seq & -seq` is the largest power of two that divides `seq`: the rounder a number, the longer it stays.
            self._kept = [old for old in self._kept if replay.seq - old.seq < 4 * (old.seq & -old.seq)]
            self._kept.append(replay.copy())

    def at_or_before(self, seq: int) -> Replay | None:
        """A copy of the latest checkpoint that is not past record `seq`, or none if all are."""
        return next((kept.copy() for kept in reversed(self._kept) if kept.seq <= seq), None)
