"""Commands that lead from the start to each room of a story, and to each milestone of its chart."""

from collections.abc import Iterator, Mapping

import attrs

from eventgame.story.prover.chart import Milestone, milestones_in
from eventgame.story.prover.honest import with_memory
from eventgame.story.prover.report import Trace
from eventgame.story.prover.space import Region, S, Search, Space
from eventgame.story.rules.conditions import At, Test
from eventgame.story.rules.decide import attempt
from eventgame.story.rules.model import Story


@attrs.frozen
class Walks:
    milestones: tuple[Milestone, ...]
    to: Mapping[Test, Trace]  # by a milestone's test, or by `At` a room. What no player can reach is left out


def find_walks(search: Search[S], story: Story) -> Iterator[Walks]:
    """Yields the walks, and then again each time that it has better ones.

    A walk meets each code's clues first, unless only a player who knew the code could get there. It is found with the
    clocks held still, and again with them running if it turns out too slow.
    """
    honest = with_memory(story)
    space = search.space(honest, honest.start)
    region = space.explore(space.just(honest.start))
    milestones = tuple(milestones_in(story, space, region))
    rooms = [At(room) for room in story.rooms]
    found = _walks_to([*rooms, *(milestone.test for milestone in milestones)], space, region)
    yield Walks(milestones, found)

    if slow := [goal for goal, trace in found.items() if not _arrives(honest, trace, goal)]:
        space = search.space(honest, honest.start, clocks=True)
        found = found | _walks_to(slow, space, space.explore(space.just(honest.start)))
        yield Walks(milestones, found)
    if honest is not story and (unreached := [room for room in rooms if room not in found]):
        space = search.space(story, story.start)
        yield Walks(milestones, found | _walks_to([*unreached], space, space.explore(space.just(story.start))))


def _walks_to(goals: list[Test], space: Space[S], region: Region[S]) -> dict[Test, Trace]:
    reached = ((goal, space.where(region.states, goal)) for goal in goals)
    return {goal: Trace(tuple(region.path_to(states)[1])) for goal, states in reached if states}


def _arrives(story: Story, trace: Trace, goal: Test) -> bool:
    state = story.start
    for action in trace.actions:
        state = attempt(story, state, action).after
    return goal.holds(state)
