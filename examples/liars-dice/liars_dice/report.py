"""What a report says of liar's dice: how its rounds end."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from eventgame import Data, Turn
from eventgame.report import Segment, Table, tally
from liars_dice import Lifted, TimedOut


class Round(NamedTuple):
    ending: str


class DiceSegment(Segment):
    tables = (*Segment.tables, "rounds")

    def study(self, rules: Any, record: Any, turn: Turn[Any, Any, Any]) -> None:
        super().study(rules, record, turn)
        match turn.events[0]:
            case Lifted(_, loser):
                self.counts["rounds"][
                    Round("a true bid was doubted" if loser == turn.player else "a lie was caught")
                ] += 1
            case TimedOut():
                self.counts["rounds"][Round("time ran out")] += 1

    @classmethod
    def sections(cls, game: Data) -> Iterable[Table]:
        return [tally(game, "rounds", "How rounds ended", "ending"), *super().sections(game)]
