"""A state seen as separate fields, which is how carrying and the decision diagrams both take it apart."""

from collections.abc import Callable
from typing import Any

from eventgame.story.rules.model import Story
from eventgame.story.rules.state import State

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
