"""Whether a game can be won from one state, with the clocks running."""

from collections.abc import Iterable, Sequence

from eventgame.story.commands import Action, Go
from eventgame.story.conditions import And, Not, Or, Test
from eventgame.story.model import Ending, Story
from eventgame.story.prover.space import Disagreement, Region, S, Search, Space
from eventgame.story.prover.survey import deadlines
from eventgame.story.rules import attempt
from eventgame.story.state import State


def ended(story: Story, endings: Iterable[Ending]) -> Test:
    """The game is over, by one of these endings. A search keeps no ending, as the rest of the state decides it."""
    wanted = {ending.id for ending in endings}
    earlier: list[Test] = []
    ways = []
    for ending in story.endings.values():
        if ending.id in wanted:
            ways.append(And((ending.when.test, *earlier)))
        else:
            earlier.append(Not(ending.when.test))
    return Or(tuple(ways))


def won(story: Story) -> Test:
    return ended(story, (ending for ending in story.endings.values() if ending.win))


def winning_walk(search: Search[S], still: Space[S], region: Region[S], start: State) -> list[Action] | None:
    """A walk that wins against the clocks. `region` is what follows from `start` while they stand still.

    Running clocks multiply the states, so they are searched only if the walk found without them is too slow.
    """
    story = still.story
    attempts: list[list[Action] | None] = [None]
    if wins := still.where(region.states, won(story)):
        _, walk = region.path_to(wins)
        if _wins(story, start, walk):
            return walk
        if not story.clocks:
            raise Disagreement("a winning walk does not win")
        attempts.insert(0, list(dict.fromkeys([*map(Go, story.directions), *walk])))  # the same errands, reordered
    elif not still.where(region.states, ended(story, deadlines(story))):
        return None  # running clocks could only end the game sooner

    for only in attempts:
        running = search.space(story, start, clocks=True, only=only)
        region = running.explore(running.just(start), until=won(story))
        if wins := running.where(region.states, won(story)):
            _, walk = region.path_to(wins)
            if not _wins(story, start, walk):
                raise Disagreement("a winning walk does not win")
            return walk
    return None


def _wins(story: Story, state: State, walk: Sequence[Action]) -> bool:
    for action in walk:
        outcome = attempt(story, state, action)
        if outcome.refused:
            return False
        state = outcome.after
    return state.ending is not None and story.endings[state.ending].win
