"""What is noted of a match of a story."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import attrs

from eventgame.data.vocabulary import Data
from eventgame.events import Played
from eventgame.reducer import Rules
from eventgame.report.segment import Misunderstood, Segment, phrase
from eventgame.report.tables import Table
from eventgame.story.narration.turns import single_turns
from eventgame.story.puzzles import WIN, open_step, puzzles, runs_of_words, steps_done, take_step
from eventgame.story.report.locks import StoryTurn, closed_and_in_reach, refused_at_lock
from eventgame.story.report.tables import sections
from eventgame.story.rules.commands import Action, EnterCode, Unclear, Which, canonical, slots
from eventgame.story.rules.decide import as_written, in_reach
from eventgame.story.rules.events import (
    HintGiven,
    Reason,
    Refused,
    WrongAnswer,
)
from eventgame.story.rules.lowering import lower
from eventgame.story.rules.model import Story
from eventgame.story.rules.state import PLAYER, State

NO_HINT = "(none on offer)"
# The player meant something by the command, and the author had not thought of it.
_UNANSWERED = (Reason.NOTHING_HAPPENS, Reason.FIXED, Reason.NOT_OPENABLE, Reason.NO_KEYPAD)


class WrongCode(NamedTuple):
    lock: str
    code: str
    decoy: bool


class Unanswered(NamedTuple):
    command: str


class Ending(NamedTuple):
    ending: str
    win: bool


class StorySegment(Segment):
    tables = ("endings", "wrong_codes", "misunderstood", "unanswered", "broken_invariants")

    def __init__(self, rules: Rules) -> None:
        super().__init__(rules)
        story: Story = rules.edition
        self.steps, self.readable = puzzles(story).steps, puzzles(story).readable
        self.met: set[str] = set()  # readable things that have been in reach
        self.read: frozenset[str] = frozenset()
        self._look_round(story, story.start)

    def study(self, rules: Rules, record: Played, turn: StoryTurn) -> None:
        for each in single_turns(rules.edition, turn) if turn.events else ():
            self._study_one(rules.edition, record, each)

    def _study_one(self, story: Story, record: Played, turn: StoryTurn) -> None:
        first = turn.events[0]
        if (found := refused_at_lock(story, turn, self.reached)) is not None:
            typed = canonical(turn.command) if record.typed is None else record.typed
            moment = {"seq": record.seq, "at": record.at, "player": record.player, "typed": typed}
            self.right_codes_refused.append(moment | attrs.asdict(found))
            if story.things[found.lock].lock is not None:
                self.turned_away_at = open_step(found.lock)
        elif isinstance(first, Refused):
            self._study_refusal(story, record, turn, first.reason)
        elif isinstance(first, WrongAnswer):
            self._study_refusal(story, record, turn, Reason.WRONG_CODE)
        if isinstance(first, HintGiven):
            self.take_hint(first.hint, first.stage == len(story.hints[first.hint].stages))
        elif turn.after is not turn.before:
            self.reach(list(steps_done(story, turn)))
            self._look_round(story, turn.after)

    def take_over(self, earlier: Segment, rules: Rules, state: State) -> None:
        assert isinstance(earlier, StorySegment)
        story: Story = rules.edition
        if earlier is self:  # the author's own save, carried to a changed file
            self.steps, self.readable = puzzles(story).steps, puzzles(story).readable
            self.working_on = self.turned_away_at = None
        done = [" ".join(story.renamed.get(word, word) for word in step.split(" ")) for step in earlier.reached]
        # An upgrade may have done a step for the player, and a thing in hand may only now have become a step.
        done += [open_step(thing) for thing in sorted(state.opened - story.start.opened)]
        done += [take_step(thing.id) for thing in story.things.values() if state.places[thing.slot] == PLAYER]
        if state.ending is not None and story.ending(state.ending).win:
            done.append(WIN)
        steps = {step.id for step in self.steps}
        self.reached = dict.fromkeys(step for step in done if step in steps) | self.reached
        self.met = {story.renamed.get(thing, thing) for thing in earlier.met}
        self._look_round(story, state)

    def close(self, rules: Rules, state: State, carried_on: bool) -> None:
        super().close(rules, state, carried_on)
        story: Story = rules.edition
        self.place, self.read = story.rooms[state.room].name, state.seen
        if state.ending is not None:
            self.counts["endings"][Ending(state.ending, story.ending(state.ending).win)] += 1

    @classmethod
    def more_figures(cls, segments: Sequence["StorySegment"], gave_up: Sequence["StorySegment"]) -> Data:
        readable = {thing: about for segment in segments for thing, about in segment.readable.items()}
        rows = [
            {
                "thing": thing,
                "name": name,
                "why": why,
                "in_reach": sum(thing in segment.met for segment in segments),
                "skipped": sum(thing in segment.met and thing not in segment.read for segment in segments),
                "gave_up_after_skipping": sum(
                    thing in segment.met and thing not in segment.read for segment in gave_up
                ),
                "gave_up_after_reading": sum(thing in segment.met and thing in segment.read for segment in gave_up),
            }
            for thing, (name, why) in readable.items()
        ]
        return {"clues": [row for row in rows if row["why"]], "scenery": [row for row in rows if not row["why"]]}

    @classmethod
    def sections(cls, game: Data) -> Iterator[Table]:
        return sections(game)

    @classmethod
    def command_words(cls, rules: Rules, turn: StoryTurn) -> str:
        return canonical(turn.command)  # what other players are told leaves the code out

    def _look_round(self, story: Story, state: State) -> None:
        self.met.update([thing for thing in self.readable.keys() - self.met if in_reach(story, state, thing)])

    def _study_refusal(self, story: Story, record: Played, turn: StoryTurn, reason: Reason) -> None:
        command, state = turn.command, turn.before
        if reason is Reason.NO_HINT:
            self.take_hint(NO_HINT, False)
        elif isinstance(command, Unclear | Which) and record.typed is not None:
            trouble = command.trouble.value if isinstance(command, Unclear) else "ambiguous"
            lock = _lock_whose_code_is_in(story, state, record.typed)
            self.counts["misunderstood"][Misunderstood(phrase(record.typed), trouble, lock)] += 1
        elif isinstance(command, Action):
            if reason is Reason.NO_TOPIC:  # only the typed words say what was asked about
                self.counts["unanswered"][Unanswered(phrase(record.typed or canonical(command)))] += 1
            elif reason in _UNANSWERED:
                self.counts["unanswered"][Unanswered(phrase(canonical(command)))] += 1
            _, first, second = slots(command)
            if (thing := closed_and_in_reach(story, state, second or first)) is None:
                return
            # Someone who rattles a door and has no key is held up by the key.
            if thing.lock is not None and (thing.lock.codes or take_step(str(thing.lock.key)) in self.reached):
                self.working_on = open_step(thing.id)
            is_a_guess = reason in (Reason.WRONG_CODE, Reason.RULE, Reason.NO_KEYPAD)
            if isinstance(command, EnterCode) and is_a_guess and _is_wrong(story, state, command):
                code = command.tried
                is_decoy = thing.lock is not None and bool(thing.lock.reply(code).variants)
                form = code.folded[1:-1] if code.folded.startswith(("(", "[")) else code.form(thing.exact)
                self.counts["wrong_codes"][WrongCode(thing.id, form or code.text, is_decoy)] += 1


def _is_wrong(story: Story, state: State, command: EnterCode) -> bool:
    """Whether a code would be of no use in any state."""
    branches = lower(story, as_written(story, state, command)).branches
    return all(isinstance(branch.event, Refused | WrongAnswer) for branch in branches)


def _lock_whose_code_is_in(story: Story, state: State, typed: str) -> str | None:
    words = runs_of_words(typed)
    for thing in story.things.values():
        has_its_code = thing.lock is not None and any(code.folded in words for code in thing.lock.drawn_codes(state))
        if has_its_code and closed_and_in_reach(story, state, thing.id):
            return thing.id
    return None
