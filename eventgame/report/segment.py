"""What is noted of one match while it is played under one revision. This much is known of any kind of game."""

import functools
import pkgutil
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any, ClassVar, NamedTuple

import attrs

from eventgame import presentation
from eventgame.data.vocabulary import Data
from eventgame.events import Played
from eventgame.kind import Step, Turn
from eventgame.reducer import Rules
from eventgame.report.tables import Table, broken_invariants, hints_used, tally_of_ids

# Typed text is cut to this, so that one pasted page cannot take over a table.
_MAX_PHRASE_CHARS = 80


@attrs.define
class Effort:
    milliseconds: int = 0
    commands: int = 0
    hints: int = 0


@attrs.define
class HintUse:
    times: int = 0
    to_the_answer: bool = False


class Tag(NamedTuple):
    type: str


class Refusal(NamedTuple):
    reason: str


class BrokenInvariant(NamedTuple):
    invariant: str


class Misunderstood(NamedTuple):
    phrase: str
    trouble: str
    holds_code_of: str | None = None  # a closed lock in reach whose right code is among the words


def phrase(typed: str) -> str:
    """Typed text in the form in which it is counted."""
    text = " ".join(typed.lower().split())
    return text if len(text) <= _MAX_PHRASE_CHARS else text[: _MAX_PHRASE_CHARS - 1] + "…"


class Segment:
    """One match under one revision. A kind subclasses it to give a funnel and tables of its own."""

    # The keys of `counts`. Each becomes a list of rows in the report.
    tables: ClassVar[Sequence[str]] = ("commands_by_type", "events_by_type", "refusals", "broken_invariants")
    # Whether `steps` is the order of play. If not, the order is learnt from the logs.
    steps_are_ordered: ClassVar[bool] = False
    places_heading: ClassVar[str] = "In"  # ahead of the places where matches were given up

    def __init__(self, rules: Rules) -> None:
        self.kind, self.game, self.revision = rules.game.kind, rules.saved.game, rules.saved.revision
        self.title = rules.saved.title
        self.tier: str | None = None  # matches of one game are reported apart by tier, in the order of rank
        self.tier_rank = 0
        self.steps: Sequence[Step] = ()
        self.carried_in = False
        self.outcome: str | None = None  # won, lost, finished or carried_on; none while it is unfinished
        self.total = Effort()
        self.since_progress = Effort()
        # In the order of play. A step that was done under an earlier revision has no effort here.
        self.reached: dict[str, Effort | None] = {}
        self.working_on: str | None = None  # a step that was tried in vain since the last progress
        self.turned_away_at: str | None = None  # the last step at which a right answer was refused
        self.place: str | None = None  # where an unfinished match stands
        self.last_command: str | None = None
        self.hints: dict[str, HintUse] = {}
        self.counts: dict[str, Counter[Any]] = {table: Counter() for table in self.tables}  # of named tuples
        self.right_codes_refused: list[Data] = []

    def see(self, rules: Rules, record: Played, turn: Turn[Any, Any, Any], milliseconds: int) -> None:
        """Count a command, and the time that the player took over it."""
        for effort in (self.total, self.since_progress):
            effort.milliseconds += milliseconds
            effort.commands += 1
        if (invariant := rules.game.broken_invariant(turn.events)) is not None:
            self.counts["broken_invariants"][BrokenInvariant(invariant)] += 1
        self.study(rules, record, turn)

    def study(self, rules: Rules, record: Played, turn: Turn[Any, Any, Any]) -> None:
        """Note what is of interest in one turn."""
        self.counts["commands_by_type"][Tag(record.command["type"])] += 1
        for event in record.events:
            self.counts["events_by_type"][Tag(event["type"])] += 1
            if event["type"] == "refused":
                self.counts["refusals"][Refusal(str(event.get("reason")))] += 1

    def take_over(self, earlier: "Segment", rules: Rules, state: Any) -> None:
        """Begin from where the match stood under another edition, which may be of the same revision."""

    def close(self, rules: Rules, state: Any, carried_on: bool) -> None:
        """Note how things stand when the segment is over, or the log is."""
        if carried_on:
            self.outcome = "carried_on"
        elif rules.game.finished(rules.edition, state):
            ending = rules.game.view(rules.edition, state, None).get("ending")
            win = ending.get("win") if isinstance(ending, dict) else None
            self.outcome = "finished" if win is None else "won" if win else "lost"

    @classmethod
    def more_figures(cls, segments: Sequence[Any], gave_up: Sequence[Any]) -> Data:
        """What a kind adds to its part of the report, beyond its `tables`."""
        return {}

    @classmethod
    def sections(cls, game: Data) -> Iterable[Table]:
        """The tables to draw, given a game's figures as `report --json` has them. Empty ones are left out."""
        return [
            broken_invariants(game),
            hints_used(game),
            tally_of_ids(game, "refusals", "Refusals", "reason"),
            tally_of_ids(game, "commands_by_type", "Commands", "type"),
            tally_of_ids(game, "events_by_type", "Events", "type"),
        ]

    @classmethod
    def name_place(cls, place: str) -> str:
        return place

    @classmethod
    def command_words(cls, rules: Rules, turn: Turn[Any, Any, Any]) -> str:
        """A command that was tapped, as it might have been typed."""
        return rules.game.show(rules.edition, turn, turn.player).action or rules.game.commands.tag(turn.command)

    def reach(self, steps: Sequence[str]) -> None:
        """The effort since the last progress goes to the first of these steps that is new."""
        for step in steps:
            if step not in self.reached:
                self.reached[step] = self.since_progress
                self.since_progress, self.working_on = Effort(), None

    def take_hint(self, hint: str, is_the_answer: bool) -> None:
        use = self.hints.setdefault(hint, HintUse())
        use.times += 1
        use.to_the_answer |= is_the_answer
        self.total.hints += 1
        self.since_progress.hints += 1


@functools.cache
def segment_class(kind: str) -> type[Segment]:
    name = presentation.of_kind(kind).report
    return Segment if name is None else pkgutil.resolve_name(name)
