"""Inputs that once got a traceback, or no answer at all."""

import pytest

from eventgame.source import MAX_SOURCE_BYTES, Malformed, Source


@pytest.mark.parametrize("unit", ['"\\', '\\"""\n'])
def test_a_file_of_unclosed_strings_is_refused(unit):
    """In quadratic time this would take hours."""
    with pytest.raises(Malformed, match="not valid TOML"):
        Source("game.toml", "x = " + unit * (MAX_SOURCE_BYTES // len(unit) - 4)).parse()


def test_a_number_of_thousands_of_digits_is_named_by_its_line():
    with pytest.raises(Malformed, match=r"game\.toml:2: not valid TOML: this number is too long"):
        Source("game.toml", f"format = 1\nrevision = {'1' * 5000}\nid = 'a'\n").parse()
