"""Whether a game can be won from one state, with the clocks running."""

from collections.abc import Iterable, Sequence

from eventgame.story.prover.space import Disagreement, Region, S, Search, Space
from eventgame.story.prover.static_analysis import deadlines, worthwhile_actions
from eventgame.story.rules.commands import Action, Examine, Open, Take, Wait, slots, things_named
from eventgame.story.rules.conditions import And, Inside, IsOpen, Not, Or, Seen, Sum, Test, atoms
from eventgame.story.rules.decide import attempt
from eventgame.story.rules.effects import Move, inputs
from eventgame.story.rules.lowering import could_succeed, fits, matching
from eventgame.story.rules.model import Ending, Story
from eventgame.story.rules.state import State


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
    walk = _path_to_a_win(still, region)
    if walk is None and not still.where(region.states, ended(story, deadlines(story))):
        return None  # running clocks could only end the game sooner
    if walk is None or not _wins(story, start, walk):
        running = search.space(story, start, clocks=True, only=purposeful_actions(story, start))
        walk = _path_to_a_win(running, running.explore(running.just(start), until=won(story)))
        if walk is not None and not _wins(story, start, walk):
            raise Disagreement("a winning walk does not win")
    return walk


def purposeful_actions(story: Story, start: State) -> list[Action]:
    """Leaves out commands that do no more towards an ending than `wait` does, such as taking a trinket."""
    actions = [action for action in worthwhile_actions(story) if could_succeed(story, action)]
    waiting = list(matching(story, Wait()))
    clues = [clue for thing in story.things.values() if thing.lock and story.memory for clue in thing.lock.clues]
    simple = (
        a
        for a in actions
        if isinstance(a, Examine | Take | Open) or (slots(a)[::2] == ("close", None) and things_named(a))
    )
    plain = {
        a for a in simple if list(matching(story, a)) == waiting and not any(fits(story, a, c.patterns) for c in clues)
    }
    conditions = [
        *(part.when for part in story.actors),
        *(ending.when for ending in story.endings.values()),
        *(thing.visible for thing in story.things.values()),
        *(room.dark for room in story.rooms.values()),
        *(way.when for room in story.rooms.values() for way in room.exits.values()),
    ]
    tests: list[Test | Sum] = [condition.test for condition in (*conditions, *(clue.when for clue in clues))]
    tests += [each for part in story.actors for effect in part.do for each in inputs(effect)]
    read = (atom for test in tests for atom in atoms(test))
    needed = {atom.thing for atom in read if isinstance(atom, Inside | IsOpen | Seen)}
    needed.update(thing for action in actions if action not in plain for thing in things_named(action))

    moves = [(e.thing, e.place) for part in story.actors for e in part.do if isinstance(e, Move)]
    holders = [*zip(story.things, map(str, start.places), strict=True), *moves]
    limited = {thing.id for thing in story.things.values() if thing.capacity}
    needed.update(thing for thing, holder in holders if holder in limited)  # taking one out makes room
    while more := {holder for thing, holder in holders if thing in needed} - needed:
        needed |= more
    return [action for action in actions if action not in plain or things_named(action)[0] in needed]


def _path_to_a_win(space: Space[S], region: Region[S]) -> list[Action] | None:
    wins = space.where(region.states, won(space.story))
    return region.path_to(wins)[1] if wins else None


def _wins(story: Story, state: State, walk: Sequence[Action]) -> bool:
    for action in walk:
        outcome = attempt(story, state, action)
        if outcome.refused:
            return False
        state = outcome.after
    return state.ending is not None and story.endings[state.ending].win
