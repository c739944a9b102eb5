import pytest
from hypothesis import given
from hypothesis import strategies as st

from eventgame.formats import protocol
from eventgame.formats.protocol import Code, Decoder, Encoding, ProtocolError

values = st.recursive(
    st.none() | st.booleans() | st.integers(-(2**63), 2**64 - 1) | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner, max_size=3),
    max_leaves=8,
)
messages = st.dictionaries(st.sampled_from(["type", "id", "text", "protocol", "game", "command", "x"]), values)


def decode_all(encoding, *chunks):
    """Messages, and the codes of errors."""
    decoder, results = Decoder(encoding, 4096, 16), []
    for chunk in chunks:
        decoder.feed(chunk)
        while Code.TOO_LARGE not in results:
            try:
                if (message := decoder.next_message()) is None:
                    break
                results.append(message)
            except ProtocolError as error:
                results.append(error.code)
    return results


def framed(payload):
    return len(payload).to_bytes(4) + payload


@given(st.sampled_from(Encoding), st.lists(messages, max_size=4), st.integers(1, 9))
def test_messages_survive_however_the_stream_is_cut(encoding, sent, size):
    data = b"".join(protocol.encode(message, encoding) for message in sent)
    assert decode_all(encoding, *(data[at : at + size] for at in range(0, len(data), size))) == sent


@given(st.sampled_from(Encoding), st.binary(max_size=100))
def test_any_bytes_give_a_map_or_a_protocol_error(encoding, noise):
    data = framed(noise) if encoding is Encoding.MSGPACK else b"{" + noise.replace(b"\n", b"") + b"\n"
    [result] = decode_all(encoding, data)
    assert isinstance(result, dict) or result == Code.BAD_MESSAGE


@given(messages, st.sampled_from(list(protocol.REQUESTS.classes)))
def test_any_map_is_a_request_or_a_protocol_error(message, tag):
    try:
        outcome = protocol.REQUESTS.tag(protocol.read_request(message | {"type": tag}))
    except ProtocolError as error:
        outcome = error.code
    assert outcome in (tag, Code.BAD_MESSAGE, Code.UNSUPPORTED_PROTOCOL)


@pytest.mark.parametrize(
    "line",
    [b'{"a": "\\ud800"}', b'{"a": 18446744073709551616}', b'{"a": NaN}', b'{"a": "\xff"}', b"{", b"[1]", b"[" * 4000],
    ids=["surrogate", "huge", "nan", "utf-8", "syntax", "list", "deep"],
)
def test_a_bad_line_is_an_error_and_the_next_is_read(line):
    assert decode_all(Encoding.JSON, line + b'\r\n\r\n{"a": 1}\r\n') == [Code.BAD_MESSAGE, {"a": 1}]


@pytest.mark.parametrize("payload", [b"", b"\x81\x01\x02", b"\xdc\xff\xff" * 1000, b"\x80\x80"])
def test_a_bad_frame_is_an_error_and_the_next_is_read(payload):
    assert decode_all(Encoding.MSGPACK, framed(payload) + framed(b"\x80")) == [Code.BAD_MESSAGE, {}]


@pytest.mark.parametrize("encoding", Encoding)
@pytest.mark.parametrize("wrap", [lambda inner: {"a": inner}, lambda inner: [inner], lambda inner: [*[0] * 16, inner]])
def test_nesting_is_limited_exactly(encoding, wrap):
    value = 0
    for _ in range(15):
        value = wrap(value)
    assert decode_all(encoding, protocol.encode({"a": value}, encoding)) == [{"a": value}]
    assert decode_all(encoding, protocol.encode({"a": wrap(value)}, encoding)) == [Code.BAD_MESSAGE]


@pytest.mark.parametrize("head", [b"\xdc\0\1", b"\xdd\0\0\0\1", b"\xde\0\1\xa1a", b"\xdf\0\0\0\1\xa1a"])
def test_nesting_counts_however_msgpack_spells_it(head):
    assert decode_all(Encoding.MSGPACK, framed(b"\x81\xa1a" + head * 15 + b"\0")) != [Code.BAD_MESSAGE]
    assert decode_all(Encoding.MSGPACK, framed(b"\x81\xa1a" + head * 16 + b"\0")) == [Code.BAD_MESSAGE]


def test_a_message_too_large_is_refused_before_it_has_all_come():
    assert decode_all(Encoding.MSGPACK, (4097).to_bytes(4)) == [Code.TOO_LARGE]
    assert decode_all(Encoding.JSON, b"{" * 4097) == [Code.TOO_LARGE]
