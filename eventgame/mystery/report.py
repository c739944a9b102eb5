"""What is noted of a match of a mystery. Generated cases all differ, so nothing here rests on one case's names."""

from collections.abc import Iterator
from typing import NamedTuple

from eventgame.data.vocabulary import Data
from eventgame.events import Played
from eventgame.kind import Step, Turn
from eventgame.mystery.case.model import Case, Solution
from eventgame.mystery.contest import STEPS, rightly_placed, steps_reached
from eventgame.mystery.generator.tiers import TIERS, tier_of_size
from eventgame.mystery.play import conclusions, hints
from eventgame.mystery.play.english import english
from eventgame.mystery.play.messages import (
    FULL_HINT,
    Accused,
    Command,
    Event,
    HintGiven,
    Mark,
    Marked,
    Reason,
    Redo,
    Refused,
    Unclear,
    Verb,
)
from eventgame.mystery.play.rules import Edition, State
from eventgame.mystery.solver.steps import Technique
from eventgame.reducer import Rules
from eventgame.report.segment import Misunderstood, Refusal, Segment, phrase
from eventgame.report.tables import Table, hints_used, misunderstood, tally, tally_of_ids

_GENERATED = "mystery"
_TECHNIQUES: dict[str, str] = {
    Technique.MASK: "a claim about a place",
    Technique.PLACED: "a person with one square left",
    Technique.CONFINED: "a person confined to one line",
    Technique.ONLY_FILLER: "a line that only one person can fill",
    Technique.LONE_SQUARE: "a line with one square left",
    Technique.RELATION: "a claim that links two people",
    Technique.ROOM_COUNT: "a count of heads",
    Technique.VICTIMS_ROOM: "a count of heads in the culprit's room",
    Technique.NOT_MURDERER: "a suspect who cannot be the culprit",
    Technique.OWNED_LINES: "people who fill some lines between them",
    "board-count": "a count of heads on the board",
    "empty-rooms": "a count of empty rooms",
    "room-size": "two counts of one room",
    "line-count": "a count by rows or columns",
    "blocking": "a square that would block somebody",
    Technique.CLEARED: "a suspect who must be honest",
    Technique.CAUGHT: "a sentence that cannot be true",
    Technique.CLASH: "sentences that cannot all be true",
    conclusions.WRONG_MARK: "a wrong mark to take back",
    conclusions.FINISH: "only the accusation left",
    conclusions.TOLD: "a square that no technique finds",
}
_REASONS: dict[str, str] = {
    Reason.FINISHED: "the case was already closed",
    Reason.NOT_UNDERSTOOD: "not understood",
    Reason.NO_SUCH_PERSON: "no such person",
    Reason.WHICH_PERSON: "unclear which person",
    Reason.NO_SUCH_SQUARE: "no such square",
    Reason.WHICH_SQUARE: "unclear which square",
    Reason.BLOCKED: "furniture was in the way",
    Reason.NOT_A_SUSPECT: "that is not one of the suspects",
    Reason.NO_ACCOMPLICE: "the case has no accomplice",
    Reason.ALREADY_ACCUSED: "that suspect was already accused",
    Reason.NO_CHANGE: "the move changed no mark",
    Reason.NOTHING_TO_UNDO: "nothing to undo",
    Reason.NOTHING_TO_REDO: "nothing to redo",
    Reason.NOTHING_TO_APPLY: "no hint to apply",
    Reason.NO_HINT: "no hint to give",
    Reason.COOLING: "an accusation during the wait after a wrong one",
}
_STEPS = (Step("mark", "make a mark"), *STEPS)


class Mistake(NamedTuple):
    mistake: str


class WrongAccusation(NamedTuple):
    accused: str


class Solved(NamedTuple):
    how: str


class MysterySegment(Segment):
    tables = ("solved", "mistakes", "wrong_accusations", "misunderstood", "refusals")
    steps_are_ordered = True
    places_heading = "Facing"

    def __init__(self, rules: Rules) -> None:
        super().__init__(rules)
        self.steps = _STEPS
        if self.game == _GENERATED:
            size = rules.edition.case.board.size
            self.tier = "first case" if rules.edition.is_lesson else tier_of_size(size) or f"{size}×{size}"
            self.tier_rank = [*TIERS, self.tier].index(self.tier)
            self.title = "Generated mysteries"

    def study(self, rules: Rules, record: Played, turn: Turn[State, Command, Event]) -> None:
        edition: Edition = rules.edition
        case, solution, state = edition.case, edition.solution, turn.after
        match turn.events[0]:
            case Refused(reason) if isinstance(turn.command, Unclear) and record.typed is not None:
                self.counts["misunderstood"][Misunderstood(phrase(record.typed), reason.value)] += 1
            case Refused(reason):
                self.counts["refusals"][Refusal(reason.value)] += 1
            case HintGiven(stage, None) if state.hint is not None and state.hint.step.technique in self.hints:
                # A later stage of a hint that has been counted.
                self.hints[state.hint.step.technique].to_the_answer |= stage == FULL_HINT
            case HintGiven(stage) if state.hint is not None:
                self.take_hint(state.hint.step.technique, stage == FULL_HINT)
            case Marked(added) if solution is not None:
                fresh = () if isinstance(turn.command, Redo) else added
                self.counts["mistakes"].update({mistake for mark in fresh for mistake in _wrong(case, solution, mark)})
                self.reach(["mark", *steps_reached(case, solution, state.marks)])
            case Accused(person, right=False):
                self.counts["wrong_accusations"][WrongAccusation(self._accused(edition, person))] += 1
            case Accused() if solution is not None:
                placed = rightly_placed(case, solution, state.marks)
                board = "everybody" if placed == len(case.people) else "some people" if placed else "nobody"
                tries = "after a wrong accusation" if state.wrongly_accused else "at the first accusation"
                self.counts["solved"][Solved(f"{tries}, with {board} placed")] += 1
                self.reach(["win"])

    def close(self, rules: Rules, state: State, carried_on: bool) -> None:
        """For an unsolved match, record where it stopped: the technique of its next hint."""
        super().close(rules, state, carried_on)
        edition: Edition = rules.edition
        if edition.solution is not None and not state.solved:
            self.place = hints.next_hint(edition.case, edition.solution, state.marks).step.technique

    @classmethod
    def sections(cls, game: Data) -> Iterator[Table]:
        yield Table("How it was solved", ("matches", "how"), [(row["matches"], row["how"]) for row in game["solved"]])
        yield hints_used({"hints": [row | {"hint": cls.name_place(row["hint"])} for row in game["hints"]]}, "about")
        yield tally(game, "mistakes", "Wrong marks", "mistake")
        yield tally(game, "wrong_accusations", "Wrong accusations", "accused")
        yield misunderstood(game, _REASONS)
        yield tally_of_ids(game, "refusals", "Refusals", "reason", _REASONS)

    @classmethod
    def name_place(cls, place: str) -> str:
        return _TECHNIQUES.get(place, place.replace("-", " "))  # a later release's log may have others

    def _accused(self, edition: Edition, person: str) -> str:
        is_liar = edition.solution is not None and edition.solution.liar == edition.case.numbers[person]
        if self.game == _GENERATED:
            return "the accomplice" if is_liar else "an innocent suspect"
        return english(edition.case).person(person) + " (the accomplice)" * is_liar


def _wrong(case: Case, solution: Solution, mark: Mark) -> Iterator[Mistake]:
    truth = {person: case.board.grid.names[square] for person, square in case.placement(solution).items()}
    is_liar = solution.liar is not None and case.people[solution.liar] == mark.person
    match mark.sort:
        case Verb.PLACE if truth[mark.person] not in mark.squares:
            yield Mistake("placed somebody on a wrong square")
        case Verb.CROSS if any(truth[who] in mark.squares for who in truth if mark.person in ("", who)):
            yield Mistake("crossed out a true square")
        case Verb.HONEST if is_liar:
            yield Mistake("believed the accomplice")
        case Verb.LIAR if not is_liar:
            yield Mistake("took an honest suspect for the liar")
