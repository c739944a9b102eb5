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

    opens: str  # "seat", "play", "watch" or "watcher"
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


Record = Joined | Played | Carried | Said


class _Records(Vocabulary[Header | Record]):
    _plain = (*Vocabulary._plain, Data)  # a dumped record goes straight to msgpack, so it needs no copy of its data


RECORDS = _Records({"header": Header, "joined": Joined, "played": Played, "carried": Carried, "said": Said})
