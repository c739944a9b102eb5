"""What comes of a command. The tags, the fields and the order of events are part of the log format.

A success is one event for the command itself, then the net changes that rules and locks made, sorted by id, then
perhaps an ending. So rewording a story, or reordering rules that have nothing to do with each other, changes no event.
"""

import enum

import attrs

from eventgame.data.vocabulary import Vocabulary


class Reason(enum.StrEnum):
    FINISHED = "finished"
    NOT_UNDERSTOOD = "not_understood"
    AMBIGUOUS = "ambiguous"
    NOT_HERE = "not_here"  # out of reach, or no such thing
    SAME_THING = "same_thing"
    NOT_HELD = "not_held"
    RULE = "rule"  # an `on` rule's `refuse` or `otherwise`
    NO_EXIT = "no_exit"
    EXIT_SHUT = "exit_shut"
    FIXED = "fixed"
    ALREADY_HELD = "already_held"
    NOT_OPENABLE = "not_openable"
    ALREADY_OPEN = "already_open"
    LOCKED = "locked"
    NO_KEYPAD = "no_keypad"
    WRONG_KEY = "wrong_key"
    WRONG_CODE = "wrong_code"
    NOT_READY = "not_ready"  # the right key or code, stopped by the lock's `when`
    NOTHING_HAPPENS = "nothing_happens"
    NO_HINT = "no_hint"
    INVARIANT = "invariant"
    SECOND_GUESS = "second_guess"  # at one lock, in one line
    COOLING = "cooling"  # the lock holds off every code for now
    NOT_A_NUMBER = "not_a_number"
    NO_TOPIC = "no_topic"
    FULL = "full"
    CLOSED = "closed"  # so nothing can be put in it
    ALREADY_CLOSED = "already_closed"
    NOT_CLOSABLE = "not_closable"


@attrs.frozen
class Refused:
    reason: Reason
    invariant: str | None = None


@attrs.frozen
class Looked:
    pass


@attrs.frozen
class InventoryListed:
    pass


@attrs.frozen
class HelpGiven:
    pass


@attrs.frozen
class HintGiven:
    hint: str
    stage: int  # from 1


@attrs.frozen
class Went:
    room: str
    exit: str | None = None  # none when an effect moved the player


@attrs.frozen
class Waited:
    pass


@attrs.frozen
class Examined:
    thing: str


@attrs.frozen
class Taken:
    thing: str


@attrs.frozen
class Opened:
    thing: str


@attrs.frozen
class LockOpened:
    thing: str


@attrs.frozen
class WrongAnswer:
    """A wrong code or key, at a lock with `wrong_do`."""

    thing: str


@attrs.frozen
class GuessCounted:
    """Follows the event of a wrong code, refused or not, at a lock with a cooldown."""

    thing: str
    wrong: int  # codes since the last wait: 0 if this one has begun another
    until: int = 0  # when that ends, in milliseconds since 1970


@attrs.frozen
class Put:
    thing: str
    on: str


@attrs.frozen
class Asked:
    thing: str
    topic: str


@attrs.frozen
class LookedAt:
    """Scenery was examined."""


@attrs.frozen
class Acted:
    """An `on` rule acted instead of the built-in."""


@attrs.frozen
class Closed:
    thing: str


@attrs.frozen
class Moved:
    thing: str
    to: str


@attrs.frozen
class FlagSet:
    variable: str
    value: bool


@attrs.frozen
class SwitchSet:
    variable: str
    value: str


@attrs.frozen
class CounterSet:
    variable: str
    value: int


@attrs.frozen
class Ended:
    ending: str
    win: bool


Event = (
    Refused
    | Looked
    | InventoryListed
    | HelpGiven
    | HintGiven
    | Went
    | Waited
    | Examined
    | Taken
    | Opened
    | LockOpened
    | WrongAnswer
    | GuessCounted
    | Put
    | Asked
    | LookedAt
    | Acted
    | Closed
    | Moved
    | FlagSet
    | SwitchSet
    | CounterSet
    | Ended
)

EVENTS: Vocabulary[Event] = Vocabulary(
    {
        "refused": Refused,
        "looked": Looked,
        "inventory_listed": InventoryListed,
        "help_given": HelpGiven,
        "hint_given": HintGiven,
        "went": Went,
        "waited": Waited,
        "examined": Examined,
        "taken": Taken,
        "opened": Opened,
        "lock_opened": LockOpened,
        "wrong_answer": WrongAnswer,
        "guess_counted": GuessCounted,
        "put": Put,
        "asked": Asked,
        "looked_at": LookedAt,
        "acted": Acted,
        "closed": Closed,
        "moved": Moved,
        "flag_set": FlagSet,
        "switch_set": SwitchSet,
        "counter_set": CounterSet,
        "ended": Ended,
    }
)
