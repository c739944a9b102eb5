import io
import itertools

import attrs
import msgpack
import pytest
from hypothesis import given
from hypothesis import strategies as st

from eventgame.events import Header, Joined, Played, SavedEdition
from eventgame.formats import logfile
from eventgame.formats.logfile import LogReader
from eventgame.reducer import Fault, LogFault

HEADER = Header(1, 5, "story", {}, bytes(32), SavedEdition("g", "G", 1, 1, {"source": "x"}))
RECORDS = [
    Joined(1, 5, 1, "Player 1"),
    *(Played(n, 5, 1, n - 1, {"type": "look"}, ({"type": "looked"},), "look" * n**2) for n in (2, 3, 4, 20)),
]
FRAMES = list(logfile.encode_all([HEADER, *RECORDS]))
LOG = b"".join(FRAMES)
ENDS = list(itertools.accumulate(map(len, FRAMES)))


def read(data):
    reader = LogReader.of(bytes(data))
    return list(reader), reader.torn


def fault_of(data):
    with pytest.raises(LogFault) as caught:
        read(data)
    return caught.value


def zeroed(data, start, end):
    return data[:start] + bytes(end - start) + data[end:]


def test_any_msgpack_reader_can_read_a_log():
    frames = list(msgpack.Unpacker(io.BytesIO(LOG)))
    assert [msgpack.unpackb(payload)["type"] for _, _, payload in frames] == ["header", "joined", *["played"] * 4]


def test_a_log_cut_at_every_byte_is_a_prefix():
    for length in range(ENDS[0], len(LOG) + 1):
        whole = sum(end <= length for end in ENDS) - 1
        assert read(LOG[:length]) == (RECORDS[:whole], length not in ENDS)


def test_a_log_cut_in_its_header_has_nothing_to_load():
    assert {(fault_of(LOG[:n]).code, fault_of(LOG[:n]).seq) for n in range(ENDS[0])} == {(Fault.DAMAGED, 0)}


def test_no_flipped_bit_passes_even_as_a_torn_tail():
    for offset, bit in itertools.product(range(len(LOG)), range(8)):
        data = bytearray(LOG)
        data[offset] ^= 1 << bit
        fault = fault_of(data)
        assert (fault.code, fault.seq) == (Fault.DAMAGED, sum(end <= offset for end in ENDS))


def test_no_flipped_bit_passes_wherever_the_sectors_fall():
    for padding in range(512):
        frames = list(logfile.encode_all([attrs.evolve(HEADER, kind="k" * padding), RECORDS[0]]))
        for offset, bit in itertools.product((0, -1), range(8)):
            last = bytearray(frames[1])
            last[offset] ^= 1 << bit
            assert fault_of(frames[0] + last).seq == 1


def test_a_zeroed_sector_in_the_last_frame_is_a_torn_tail():
    sectors = range(ENDS[-2] // 512 * 512, len(LOG), 512)
    assert len(sectors) >= 3
    for start in sectors:
        assert read(zeroed(LOG, max(start, ENDS[-2]), min(start + 512, len(LOG)))) == (RECORDS[:-1], True)


def test_zeros_after_the_last_frame_are_a_torn_tail():
    assert read(LOG + bytes(4096)) == (RECORDS, True)


def test_a_zeroed_sector_with_a_frame_after_it_is_damage():
    longer = LOG + logfile.encode(RECORDS[0], logfile.chain_of(FRAMES[-1]))
    first = ENDS[-2] // 512 * 512 + 512
    for start, end in [(ENDS[-2], first), (first, first + 512)]:
        fault = fault_of(zeroed(longer, start, end))
        assert (fault.code, str(fault)) == (Fault.DAMAGED, f"record 5 at byte {ENDS[-2]}: it fails its checksum")


@pytest.mark.parametrize("order", [[0, 1, 3, 2, 4], [0, 1, 3, 4], [0, 1, 1, 2]])
def test_frames_cannot_be_swapped_dropped_or_repeated(order):
    assert fault_of(b"".join(FRAMES[n] for n in order)).seq == 2


def test_a_record_of_an_unknown_sort_is_from_a_later_release_and_not_damage():
    later = logfile.frame_of(msgpack.packb({"seq": 6, "type": "paused"}), logfile.chain_of(FRAMES[-1]))
    fault = fault_of(LOG + later)
    assert (fault.code, fault.seq) == (Fault.UNSUPPORTED_VERSION, 6)


def test_a_later_format_is_named_whatever_its_header_holds():
    assert fault_of(logfile.frame_of(msgpack.packb({"format": 2}), 0)).code == Fault.UNSUPPORTED_VERSION


def test_a_frame_longer_than_a_read_is_whole():
    record = attrs.evolve(RECORDS[1], typed="x" * 200_000)
    assert read(b"".join(logfile.encode_all([HEADER, record, record]))) == ([record, record], False)


@given(st.binary(max_size=200), st.sampled_from(["alone", "appended", "framed"]))
def test_any_bytes_give_records_or_a_log_fault(noise, place):
    framed = logfile.frame_of(noise, logfile.chain_of(FRAMES[-1]))
    try:
        records, _ = read({"alone": noise, "appended": LOG + noise, "framed": LOG + framed}[place])
    except LogFault as fault:
        records = RECORDS[: fault.seq]
    assert records == ([] if place == "alone" else RECORDS)
