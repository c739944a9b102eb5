"""From events to the next state, and back from a changed state to the events that say so."""

from collections.abc import Iterable

from eventgame.story.rules.effects import Effect, GoTo, Move, SetOpen, SetVariable, replaced
from eventgame.story.rules.events import (
    Acted,
    Asked,
    Closed,
    CounterSet,
    Ended,
    Event,
    Examined,
    FlagSet,
    GuessCounted,
    HelpGiven,
    HintGiven,
    InventoryListed,
    LockOpened,
    Looked,
    LookedAt,
    Moved,
    Opened,
    Put,
    Refused,
    SwitchSet,
    Taken,
    Waited,
    Went,
    WrongAnswer,
)
from eventgame.story.rules.model import Story
from eventgame.story.rules.state import PLAYER, Guesses, State, Value

_CHANGE_NOTHING = frozenset([Refused, Looked, InventoryListed, HelpGiven, Waited, Acted, Asked, LookedAt, WrongAnswer])


def evolve(story: Story, state: State, event: Event) -> State:
    # Every replayed record comes this way, and a match statement takes twice as long as these tests.
    if type(event) in _CHANGE_NOTHING:
        return state
    room, places, values, opened, seen, ending, hints, secrets, seed, guesses, notebook = state
    if type(event) is Went:
        room = event.room
    elif type(event) is Examined:
        if event.thing in seen:
            return state
        seen = seen | {event.thing}
    elif type(event) is Taken:
        places = replaced(places, story.things[event.thing].slot, PLAYER)
    elif type(event) is Opened or type(event) is LockOpened:
        opened = opened | {event.thing}
        guesses = guesses and _without(guesses, event.thing)
    elif type(event) is Closed:
        opened = opened - {event.thing}
    elif type(event) is Moved:
        places = replaced(places, story.things[event.thing].slot, event.to)
    elif type(event) is Put:
        places = replaced(places, story.things[event.thing].slot, event.on)
    elif type(event) is GuessCounted:
        guesses = (*_without(guesses, event.thing), Guesses(event.thing, event.wrong, event.until))
    elif isinstance(event, (FlagSet, SwitchSet, CounterSet)):
        values = replaced(values, story.variables[event.variable].slot, event.value)
    elif type(event) is HintGiven:
        hints = tuple(sorted({**dict(hints), event.hint: event.stage}.items()))
    elif type(event) is Ended:
        ending = event.ending
    else:
        raise TypeError(f"not an event of a story: {event!r}")
    return State(room, places, values, opened, seen, ending, hints, secrets, seed, guesses, notebook)


def _without(guesses: tuple[Guesses, ...], thing: str) -> tuple[Guesses, ...]:
    return tuple(each for each in guesses if each.thing != thing)


def changes(before: State, after: State, effects: Iterable[Effect]) -> tuple[Event, ...]:
    """The net result of some effects: the player's room, then by id what differs in each thing and variable."""
    found: dict[tuple[str, int], Event] = {}
    for effect in effects:
        if isinstance(effect, SetVariable):
            if (value := after.values[effect.slot]) != before.values[effect.slot]:
                found[effect.variable, 0] = _variable_set(effect.variable, value)
        elif type(effect) is Move:
            if (place := after.places[effect.slot]) != before.places[effect.slot]:
                found[effect.thing, 0] = Moved(effect.thing, str(place))
        elif type(effect) is SetOpen:
            if (is_open := effect.thing in after.opened) != (effect.thing in before.opened):
                found[effect.thing, 1] = Opened(effect.thing) if is_open else Closed(effect.thing)
        elif type(effect) is GoTo and after.room != before.room:
            found["", 0] = Went(after.room)
    return tuple(found.values() if len(found) < 2 else [found[key] for key in sorted(found)])


def _variable_set(variable: str, value: Value) -> Event:
    if isinstance(value, bool):
        return FlagSet(variable, value)
    return SwitchSet(variable, value) if isinstance(value, str) else CounterSet(variable, value)
