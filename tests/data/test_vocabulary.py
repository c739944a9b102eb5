import enum

import attrs
import pytest

from eventgame.data.vocabulary import BadData, Data, UnknownType, Vocabulary


class Colour(enum.StrEnum):
    RED = "red"


@attrs.frozen
class Inner:
    flag: bool


@attrs.frozen
class Outer:
    text: str
    count: int = 0
    blob: bytes = b""
    colour: Colour | None = None
    inner: tuple[Inner, ...] = ()
    words: tuple[str, ...] = ()


WORDS = Vocabulary({"outer": Outer})


def test_a_value_is_saved_as_plain_data_under_its_tag():
    value = Outer("a", colour=Colour.RED, inner=(Inner(True),))
    data = WORDS.dump(value)
    assert data == {"text": "a", "colour": "red", "inner": [{"flag": True}], "type": "outer"}
    assert type(data["colour"]) is str
    assert WORDS.load(data) == value


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"text": None}, "outer.text must be a string, not null"),
        ({"count": True}, "outer.count must be an integer, not true or false"),
        ({"count": "1"}, "outer.count must be an integer, not a string"),
        ({"count": 1.0}, "outer.count must be an integer, not a fraction"),
        ({"blob": 3}, "outer.blob must be bytes, not an integer"),
        ({"colour": "green"}, "outer.colour is not valid"),
        ({"inner": [{"flag": "no"}]}, "outer.inner.flag must be true or false, not a string"),
        ({"inner": [{}]}, "outer.inner.flag is missing"),
        ({"inner": [[]]}, "outer.inner must be a map, not a list"),
        ({"words": "abc"}, "outer.words must be a list, not a string"),
    ],
)
def test_nothing_is_coerced(fields, cause):
    with pytest.raises(BadData, match=cause):
        WORDS.load({"type": "outer", "text": "a", **fields})


def test_an_unknown_tag_is_told_from_bad_data():
    with pytest.raises(UnknownType, match="there is no type 'later'"):
        WORDS.load({"type": "later"})


def test_a_remembered_value_is_not_given_for_data_that_only_equals_its_own():
    assert WORDS.recall({"type": "outer", "text": "a", "count": 1}) == Outer("a", 1)
    with pytest.raises(BadData):
        WORDS.recall({"type": "outer", "text": "a", "count": True})


def test_a_dump_shares_nothing_with_its_value():
    @attrs.frozen
    class Holder:
        data: Data

    value = Holder({"secret": [1]})
    Vocabulary({"holder": Holder}).dump(value)["data"]["secret"].clear()
    assert value.data == {"secret": [1]}
