"""The seats that `connect` remembers: a small private file for each, so that two terminals never write the same."""

import contextlib
import hashlib
import json
import os
from pathlib import Path

import attrs

from eventgame.cli.common import warn
from eventgame.data.vocabulary import Vocabulary
from eventgame.system.compat import state_folder


@attrs.frozen
class Remembered:
    server: str
    token: str = attrs.field(repr=False)
    match: str
    title: str
    name: str
    at: int  # when it was last played, in milliseconds since 1970


_FORMAT = Vocabulary({"seat": Remembered})


def _path(token: str) -> Path:
    return state_folder() / f"{hashlib.sha256(token.encode()).hexdigest()[:16]}.json"


def recall(server: str) -> list[Remembered]:
    """The seats on a server, the latest first."""
    seats = []
    for path in state_folder().glob("*.json"):
        try:
            seats.append(_FORMAT.load(json.loads(path.read_bytes())))
        except (OSError, ValueError):
            warn(f"warning: {path} cannot be read, and was passed over.")
    return sorted((seat for seat in seats if seat.server == server), key=lambda seat: -seat.at)


def remember(seat: Remembered) -> None:
    path = _path(seat.token)
    draft = path.with_suffix(f".{os.getpid()}")
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        draft.touch(mode=0o600)
        draft.write_text(json.dumps(_FORMAT.dump(seat)))
        draft.replace(path)
    except OSError as error:
        warn(f"warning: {path}: {error.strerror}. To come back to this game: --resume {seat.token}")


def forget(token: str) -> None:
    with contextlib.suppress(OSError):
        _path(token).unlink()
