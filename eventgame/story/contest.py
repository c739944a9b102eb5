"""What a countdown and a contest ask of a story: its alarms, its steps, and how a team stands."""

from eventgame.kind import Countdown, NextHint, Progress, Shown, Situation
from eventgame.story.narration import prose
from eventgame.story.narration.successes import StoryTurn, media_events
from eventgame.story.narration.turns import single_turns
from eventgame.story.puzzles import puzzles, steps_done
from eventgame.story.rules.commands import AskHint, Command, EnterCode, TimeUp
from eventgame.story.rules.decide import hints_on_offer
from eventgame.story.rules.events import HintGiven, Reason, Refused, WrongAnswer
from eventgame.story.rules.model import Story
from eventgame.story.rules.state import State


def countdown(story: Story) -> Countdown[Command]:
    timing = story.timing
    return Countdown(timing.milliseconds, tuple(timing.alarms), TimeUp() if timing.out_of_time else None)


def alarm(story: Story, state: State, seconds_left: int) -> Shown:
    if (rung := story.timing.alarms.get(seconds_left) if seconds_left else story.timing.out_of_time) is None:
        return Shown([], "")
    text = prose.paragraphs(rung.text.shown(state), prose.media(rung.media, state))
    return Shown(list(media_events(rung.media, state)), text)


def steps(story: Story) -> dict[str, str]:
    return {step.id: step.label for step in puzzles(story).steps}


def progress(story: Story, line: StoryTurn) -> Progress:
    """A hint that is read again is not counted again, and a decoy costs no time."""
    done, hints, wrong_codes, penalty = list[str](), 0, [], 0
    for turn in single_turns(story, line) if line.events else ():
        command, first = turn.command, turn.events[0]
        done += steps_done(story, turn)
        if isinstance(first, HintGiven):
            hints += first.stage > dict(turn.before.hints).get(first.hint, 0)
        elif isinstance(command, EnterCode) and first in (Refused(Reason.WRONG_CODE), WrongAnswer(command.thing)):
            thing = story.things[command.thing]
            wrong_codes.append((thing.name, command.code))
            penalty += thing.lock.penalty if thing.lock and not thing.lock.is_decoy(command.tried) else 0
    return Progress(tuple(done), hints, tuple(wrong_codes), penalty)


def situation(story: Story, state: State) -> Situation[Command]:
    offered = list[NextHint[Command]]()
    for hint in hints_on_offer(story, state) if state.ending is None else ():
        stage = hint.stages[min(dict(state.hints).get(hint.id, 0), len(hint.stages) - 1)]
        offered.append(NextHint(hint.topic or hint.id.replace("_", " "), stage.shown(state), AskHint(hint.topic)))
    return Situation(story.rooms[state.room].name, tuple(offered))
