"""Proves a story fair, over every state that a player can reach. docs/check.md says what is proved, and how."""

import functools
from collections.abc import Callable, Iterator

import attrs

from eventgame.kind import Outcome, Verdict
from eventgame.story.prover.chart import Milestone, chart
from eventgame.story.prover.proof import proof
from eventgame.story.prover.report import Finding, Report, Trace
from eventgame.story.prover.runner import Stopped, run
from eventgame.story.prover.space import S, Search
from eventgame.story.prover.walks import Walks, find_walks
from eventgame.story.prover.winning import purposeful_actions, winning_walk, won
from eventgame.story.rules.decide import broken_invariants
from eventgame.story.rules.model import Story
from eventgame.story.rules.state import State

__all__ = [
    "BUDGET_SECONDS",
    "Finding",
    "Milestone",
    "Report",
    "Stopped",
    "Trace",
    "Walks",
    "milestones",
    "milestones_and_walks",
    "prove",
    "vet",
    "vet_edition",
]

# Many times what a story of 50 rooms takes, and about as long as anyone will watch a server start.
BUDGET_SECONDS = 60.0
# A player is waiting for the answer.
_STATE_BUDGET_SECONDS = 10.0


def prove(
    story: Story,
    old: Story | None = None,
    seconds: float = BUDGET_SECONDS,
    progress: Callable[[Report], None] = lambda report: None,
    began: float | None = None,
) -> Report:
    """With `old`, also for the saves of that edition. Calls `progress` now and then while the search is long.

    The `seconds` count from `began`, by `time.monotonic`, or else from now.
    """
    report = Report()

    def tick() -> None:
        progress(report)

    try:
        for latest in run(functools.partial(proof, story=story, old=old), seconds, tick, began):
            # A search that starts over must not lose what the first had found.
            kept = report.findings if len(report.findings) > len(latest.findings) and latest.doing else latest.findings
            report = attrs.evolve(latest, findings=kept)
    except Stopped as stop:
        if report.doing is not None:
            return attrs.evolve(report, stopped=str(stop))
    return report


def vet_edition(story: Story, old: Story | None = None) -> Verdict:
    """Whether a story is fair and, with `old`, whether every save of that edition carries over to it."""
    report = prove(story, old)
    if report.verdict is Outcome.PROVED:
        return Verdict(Outcome.PROVED)
    return Verdict(report.verdict, "\n\n".join([*(each.text() for each in report.findings), report.summary()]))


def vet(story: Story, state: State | None = None) -> Verdict:
    """Whether a story is fair or, given a state, whether that keeps the invariants and can still be won."""
    if state is None:
        return vet_edition(story)

    if broken := broken_invariants(story, state):
        return Verdict(Outcome.REFUTED, f'it would break the invariant "{broken[0]}"')
    try:
        *_, winnable = run(functools.partial(_winnable, story=story, state=state.for_proof()), _STATE_BUDGET_SECONDS)
    except Stopped as stop:
        return Verdict(Outcome.INCOMPLETE, f"it is not known whether it could be won: {stop}")
    return Verdict(Outcome.PROVED) if winnable else Verdict(Outcome.REFUTED, "it could no longer be won")


def milestones(story: Story, seconds: float, tick: Callable[[], None] = lambda: None) -> list[Milestone]:
    """The puzzle dependency chart, earliest first. Raises `Stopped`."""
    *_, found = run(functools.partial(chart, story=story), seconds, tick)
    return found


def milestones_and_walks(story: Story, seconds: float) -> Walks:
    """The chart, with a walk to each milestone and room. Raises `Stopped` if there was no time for any."""
    found = None
    try:
        for latest in run(functools.partial(find_walks, story=story), seconds):
            found = latest
    except Stopped:
        if found is None:
            raise
    assert found is not None
    return found


def _winnable(search: Search[S], story: Story, state: State) -> Iterator[bool]:
    space = search.space(story, state, only=purposeful_actions(story, state))
    region = space.explore(space.just(state), until=won(story))
    yield winning_walk(search, space, region, state) is not None
