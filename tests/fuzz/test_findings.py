"""Inputs that once got a traceback, or no answer at all."""

import pytest

from eventgame.data.source import MAX_SOURCE_BYTES, Malformed, Source
from eventgame.engine import catalog
from eventgame.formats.logfile import LogReader
from eventgame.reducer import LogFault
from tests.processes import FIXTURES


@pytest.mark.parametrize("unit", ['"\\', '\\"""\n'])
def test_a_file_of_unclosed_strings_is_refused(unit):
    """In quadratic time this would take hours."""
    with pytest.raises(Malformed, match="not valid TOML"):
        Source("game.toml", "x = " + unit * (MAX_SOURCE_BYTES // len(unit) - 4)).parse()


def test_a_number_of_thousands_of_digits_is_named_by_its_line():
    with pytest.raises(Malformed, match=r"game\.toml:2: not valid TOML: this number is too long"):
        Source("game.toml", f"format = 1\nrevision = {'1' * 5000}\nid = 'a'\n").parse()


@pytest.mark.parametrize("key", ["title", "victim", "map", "furniture", "rooms", "objects"])
def test_a_saved_case_with_a_null_in_it_is_damaged(key):
    """TOML has no null, so the reader takes one for a mistake that it has already reported."""
    saved = LogReader.of((FIXTURES / "mystery-solved.msgpack").read_bytes()).header.edition
    saved.content["case"][key] = None
    with pytest.raises(LogFault, match="the edition in the log cannot be read") as caught:
        catalog.load_rules("mystery", saved)
    assert caught.value.code == "damaged"
