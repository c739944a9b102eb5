"""The records of a log.

Nothing here knows a kind of game, a byte format or a clock. A record holds its command and events as plain data;
each kind's `Vocabulary` gives them their classes.
"""

import attrs

from eventgame.data.vocabulary import Data, Vocabulary

LOG_FORMAT = 1


@attrs.frozen
class SavedEdition:
    """One exact game, whole, as a log holds it."""

    game: str
    title: str
    revision: int
    rules: int  # the version of the kind's rules that gives `content` its meaning
    content: Data


@attrs.frozen
class Header:
    """Record 0 of every log."""

    format: int
    at: int
    kind: str
    options: Data
    seed: bytes
    edition: SavedEdition


@attrs.frozen
class Key:
    """The digest of a secret that opens a match. The secret cannot be had back from it."""

    opens: str  # one of `engine.tokens.Opens`
    digest: bytes


@attrs.frozen
class Joined:
    seq: int
    at: int
    player: int
    name: str
    keys: tuple[Key, ...] = ()


@attrs.frozen(slots=False)  # twice as quick to make, and replay makes one for each record
class Played:
    seq: int
    at: int
    player: int | None  # none for the server itself
    id: int | None
    command: Data
    events: tuple[Data, ...]
    typed: str | None = None


@attrs.frozen
class Carried:
    seq: int
    at: int
    edition: SavedEdition


@attrs.frozen
class Said:
    """A line of the team's chat. The rules never see it. It takes one of its player's command ids."""

    seq: int
    at: int
    player: int
    id: int
    text: str
    to_host: bool = False  # it is a call for help


@attrs.frozen
class Enrolled:
    """The first record of a team's match: its place in a contest, and the contest's terms."""

    seq: int
    at: int
    contest: str
    team: int
    hints: int | None = None  # how many it may ask for
    hint_cost: int = 0  # in seconds
    size: int | None = None
    keys: tuple[Key, ...] = ()  # with which the host watches


@attrs.frozen
class ClockSet:
    """The match's clock had run for `spent_ms` at the time `since`, and went on from there in this phase."""

    seq: int
    at: int
    phase: str
    since: int
    spent_ms: int
    allowed_ms: int | None = None
    team: str = ""  # its name, in a contest
    waited_ms: int = 0  # for a team that comes late: how much of `spent_ms` the contest stood with its time up


@attrs.frozen
class Rang:
    seq: int
    at: int
    left: int  # in seconds: an alarm's, or 0 when time is up


@attrs.frozen
class Notice:
    """A message from the host of a contest."""

    seq: int
    at: int
    number: int  # among all the contest's, from 1
    text: str
    to_all: bool = False


@attrs.frozen
class Reseated:
    """A player's keys are replaced. With none, the player has been removed, or has moved to another team's match."""

    seq: int
    at: int
    player: int
    keys: tuple[Key, ...] = ()
    moved_to: str | None = None


# The records that the kind's rules never see, and that no player sends.
Timekeeping = Enrolled | ClockSet | Rang | Notice | Reseated
Record = Joined | Played | Carried | Said | Timekeeping


class _Records(Vocabulary[Header | Record]):
    _plain = (*Vocabulary._plain, Data)  # a dumped record goes straight to msgpack, so it needs no copy of its data


RECORDS = _Records(
    {
        "header": Header,
        "joined": Joined,
        "played": Played,
        "carried": Carried,
        "said": Said,
        "enrolled": Enrolled,
        "clock": ClockSet,
        "alarm": Rang,
        "notice": Notice,
        "reseated": Reseated,
    }
)
