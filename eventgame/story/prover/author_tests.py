"""Plays the author's own `[[tests]]`, as typed, with the clocks running and no cooldowns."""

from collections.abc import Iterator

from eventgame.data.source import Where
from eventgame.kind import Turn
from eventgame.story.narration.turns import show
from eventgame.story.parser.nouns import singles
from eventgame.story.parser.parse import parse
from eventgame.story.parser.settling import settle
from eventgame.story.prover.explain import finding
from eventgame.story.prover.report import Finding, Trace
from eventgame.story.rules.commands import Action, Command, EnterCode
from eventgame.story.rules.conditions import demands, spelt
from eventgame.story.rules.decide import as_written, play_in_order
from eventgame.story.rules.events import Event
from eventgame.story.rules.model import AuthorTest, Story
from eventgame.story.rules.secrets import with_secrets
from eventgame.story.rules.state import State

# A test is played with the first of these that makes none of its fixed codes right by luck.
_SEEDS = [bytes([number]) for number in range(64)]


def failed_tests(story: Story) -> Iterator[Finding]:
    for test in story.tests:
        for seed in _SEEDS:
            failure, was_lucky = _play(story, test, with_secrets(story.start, story.secrets.values(), seed))
            if not was_lucky:
                break
        if failure is not None:
            yield failure


def _play(story: Story, test: AuthorTest, state: State) -> tuple[Finding | None, bool]:
    """How the test fails, if it does, and whether it gave a fixed code that this draw happens to make right."""
    recent: list[Command] = []
    actions: list[Action] = []

    def failure(where: Where, message: str) -> Finding:
        advice = "Mend the story, or the test if the story is as you mean it."
        return finding(story, "failed-test", test.name, (*test.where, *where), message, advice, Trace(tuple(actions)))

    told, is_lucky = "", False
    for number, (template, must_work) in enumerate(test.commands):
        command = settle(story, state, parse(story, state, template.shown(state), recent))
        recent.append(command)
        before, events, has_failed = state, list[Event](), False
        for then, each, outcome in play_in_order(story, state, singles([command])):
            played = as_written(story, then, each) if isinstance(each, EnterCode) else each
            is_lucky |= isinstance(played, EnterCode) and played.tried.is_stand_in and not template.placeholders
            actions += [played] if isinstance(played, Action) and (must_work or not outcome.refused) else []
            events += outcome.events
            state, has_failed = outcome.after, outcome.failed
        told = " ".join(show(story, Turn(1, before, command, tuple(events), state), 1).text.split())
        if has_failed == must_work:
            fault = "should work, but does not" if must_work else "should be refused, but works"
            return failure(("commands", number), f'"{template.text}" {fault}. The player is told: "{told}"'), is_lucky
    if test.expect.holds(state):
        return None, is_lucky
    unmet = " and ".join(spelt(part) for part in demands(test.expect.test) if not part.holds(state))
    last = f' After "{test.commands[-1][0].text}" the player is told: "{told}"' if test.commands else ""
    return failure(("expect",), f"its commands do as they should, but then {unmet} does not hold.{last}"), is_lucky
