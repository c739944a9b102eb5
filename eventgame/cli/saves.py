"""Reading a log file that a user names. It is only ever read, and never locked."""

import contextlib
import json
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from eventgame.cli.common import Failure
from eventgame.formats.logfile import LogReader


def check_is_a_log(path: Path) -> None:
    """Refuses a text file, which is a slip in the call. Any other bytes are a log, if perhaps a damaged one."""
    try:
        with path.open("rb") as file:
            start = file.read(256)
    except OSError as error:
        raise Failure(f"{path}: {error.strerror}") from None
    text = start.decode(json.detect_encoding(start), errors="replace")[:32]
    if text and "\ufffd" not in text and "".join(text.split()).isprintable():
        hint = f' To play a game, run "eventgame play {path}".' if path.suffix == ".toml" else ""
        raise Failure(f"{path} is a text file, not a save.{hint}")


@contextlib.contextmanager
def open_log(path: Path) -> Iterator[LogReader]:
    """Raises `LogFault` for a bad header, and `Failure` for what is no log at all."""
    check_is_a_log(path)
    with path.open("rb") as file:
        yield reader_of(file)


def reader_of(file: BinaryIO) -> LogReader:
    def read_at(offset: int, size: int) -> bytes:
        try:
            file.seek(offset)
            return file.read(size)
        except OSError as error:
            raise Failure(f"{file.name}: {error.strerror or error}") from None

    return LogReader(read_at)
