"""Tokens and invites. Each is `<match id>.<secret>`, and a log holds only its digest.

The starter is told the invites at every resume, though nothing usable is stored: they are derived, one way, from
the starter's token. A watcher's token is derived from the invite to watch, so watching writes nothing.
"""

import enum
import hashlib
import hmac
import re
from collections.abc import Callable

from eventgame.events import Key

Entropy = Callable[[int], bytes]

_SECRET_BYTES = 20
_MATCH_ID_BYTES = 8
_CREDENTIAL = re.compile(rf"([0-9a-f]{{{2 * _MATCH_ID_BYTES}}})\.[0-9a-f]{{{2 * _SECRET_BYTES}}}")


class Opens(enum.StrEnum):
    SEAT = "seat"  # a player's token
    PLAY = "play"  # the invite to play
    WATCH = "watch"  # the invite to watch
    WATCHER = "watcher"  # the token of every watcher
    HOST = "host"  # the key of a contest
    PROJECTOR = "projector"


def new_match_id(entropy: Entropy) -> str:
    return entropy(_MATCH_ID_BYTES).hex()


def new_token(match_id: str, entropy: Entropy) -> str:
    return f"{match_id}.{entropy(_SECRET_BYTES).hex()}"


def match_of(credential: str) -> str | None:
    """The match that a token or invite names, if it has the form of one. Safe to use as a file name."""
    found = _CREDENTIAL.fullmatch(credential)
    return found[1] if found else None


def derive(credential: str, opens: Opens) -> str:
    secret = hmac.digest(credential.encode(), opens.encode(), "sha256")[:_SECRET_BYTES]
    return f"{match_of(credential)}.{secret.hex()}"


def digest(credential: str) -> bytes:
    return hashlib.sha256(credential.encode()).digest()


def invites(starter_token: str) -> dict[str, str]:
    return {opens.value: derive(starter_token, opens) for opens in (Opens.PLAY, Opens.WATCH)}


def player_keys(token: str) -> tuple[Key, ...]:
    return (Key(Opens.SEAT.value, digest(token)),)


def starter_keys(token: str) -> tuple[Key, ...]:
    credentials = invites(token)
    credentials[Opens.WATCHER.value] = derive(credentials[Opens.WATCH], Opens.WATCHER)
    return player_keys(token) + tuple(Key(opens, digest(credential)) for opens, credential in credentials.items())


def following_token(token: str, seed: bytes) -> str:
    """A player's token for the match that follows the one with this seed. Every player's names the same match."""
    match_id = hmac.digest(seed, b"following match", "sha256")[:_MATCH_ID_BYTES].hex()
    return f"{match_id}.{hmac.digest(token.encode(), b'following seat', 'sha256')[:_SECRET_BYTES].hex()}"


def host_keys(key: str) -> tuple[Key, ...]:
    return Key(Opens.HOST.value, digest(key)), Key(Opens.PROJECTOR.value, digest(derive(key, Opens.PROJECTOR)))


def following_key(key: str, contest_id: str) -> str:
    """The key of the contest for the next class, which the holder of this one's can always ask for again."""
    return f"{contest_id}.{hmac.digest(key.encode(), contest_id.encode(), 'sha256')[:_SECRET_BYTES].hex()}"
