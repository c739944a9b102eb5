"""A state seen as separate fields, which is how carrying and the decision diagrams both take it apart."""

from collections.abc import Callable, Iterator
from typing import Any

from eventgame.story.rules.conditions import At, Compare, Counter, Inside, IsOpen, Seen, Sum, Test, atoms
from eventgame.story.rules.effects import Effect, GoTo, MarkSeen, Move, SetOpen
from eventgame.story.rules.model import Story
from eventgame.story.rules.state import HERE, State

# A sort ("room", "place", "open", "seen" or "value") and an id.
Key = tuple[str, str]
ROOM: Key = ("room", "")


def value_of(story: Story, state: State, key: Key) -> Any:
    sort, name = key
    match sort:
        case "place":
            return state.places[story.things[name].slot]
        case "open":
            return name in state.opened
        case "seen":
            return name in state.seen
        case "value":
            return state.values[story.variables[name].slot]
    return state.room


def state_from(story: Story, value: Callable[[Key], Any]) -> State:
    """The state whose every field is `value(key)`, with no ending and no hints given."""
    return State(
        room=value(ROOM),
        places=tuple(value(("place", name)) for name in story.things),
        values=tuple(value(("value", name)) for name in story.variables),
        opened=frozenset(name for name in story.things if value(("open", name))),
        seen=frozenset(name for name in story.things if value(("seen", name))),
    )


def read_by(whole: Test | Sum) -> Iterator[Key]:
    """The fields that a test or a sum reads."""
    for atom in atoms(whole):
        match atom:
            case Compare(variable) | Counter(variable):
                yield "value", variable
            case Inside(thing, _, place):
                yield from [("place", thing), ROOM] if place == HERE else [("place", thing)]
            case IsOpen(thing):
                yield "open", thing
            case Seen(thing):
                yield "seen", thing
            case At():
                yield ROOM


def written_by(effect: Effect) -> Key:
    match effect:
        case Move(thing):
            return "place", thing
        case SetOpen(thing):
            return "open", thing
        case MarkSeen(thing):
            return "seen", thing
        case GoTo():
            return ROOM
    return "value", effect.variable
