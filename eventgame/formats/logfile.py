"""Records to and from the bytes of a log, without I/O. Any bytes give records or a `LogFault`.

A log is a run of frames. A frame is the msgpack array `[head crc, chained crc, payload]` at fixed widths, and its
payload is one msgpack map. The head's own checksum is what tells a flipped length from a frame cut short.
"""

import re
import struct
from collections.abc import Callable, Iterable, Iterator
from zlib import crc32

import attrs
import msgpack

from eventgame.data.vocabulary import BadData, UnknownType
from eventgame.events import LOG_FORMAT, RECORDS, Enrolled, Header, Joined, Record, Reseated
from eventgame.reducer import Fault, LogFault

_HEAD = struct.Struct(">2sIxIxI")
_HEAD_BYTES = _HEAD.size
_ARRAY_UINT32, _UINT32, _BIN32 = b"\x93\xce", b"\xce", b"\xc6"
START_OF_A_LOG = _ARRAY_UINT32
_LOOKS_LIKE_A_HEAD = re.compile(b"\x93\xce....\xce....\xc6", re.DOTALL)
_CHECKED_FROM = 6  # the head's checksum covers the rest of the head

# A header holds a whole game file of up to 1 MiB, and whatever its kind saves beside it.
MAX_FRAME_BYTES = 8 * 1024 * 1024
# A few hundred records: checking them holds up other work for under a millisecond.
_CHUNK_BYTES = 64 * 1024
SECTOR_BYTES = 512

_pack = msgpack.Packer().pack  # `packb` would make a packer, and its buffer, for each record

# Gives up to `size` bytes from `offset`; fewer only at the end of the log.
ReadAt = Callable[[int, int], bytes]


@attrs.frozen
class Cursor:
    """A place between two frames: the number of the next, its offset, and the checksum of all payloads before it."""

    seq: int = 0
    offset: int = 0
    chain: int = 0

    def after(self, frame: bytes) -> "Cursor":
        return Cursor(self.seq + 1, self.offset + len(frame), chain_of(frame))


def chain_of(frame: bytes) -> int:
    return int.from_bytes(frame[7:11])


def encode(record: Header | Record, chain: int) -> bytes:
    """The frame that follows one whose `chain_of` is `chain`. Raises `BadData` for what msgpack cannot hold."""
    try:
        payload = _pack(RECORDS.dump(record))
    except (TypeError, ValueError, OverflowError) as error:
        raise BadData(f"the record cannot be saved: {type(error).__name__}") from error
    return frame_of(payload, chain)


def frame_of(payload: bytes, chain: int) -> bytes:
    if _HEAD_BYTES + len(payload) > MAX_FRAME_BYTES:
        raise BadData(f"a record may hold at most {MAX_FRAME_BYTES:,} bytes")
    checked = _UINT32 + crc32(payload, chain).to_bytes(4) + _BIN32 + len(payload).to_bytes(4)
    return _ARRAY_UINT32 + crc32(checked).to_bytes(4) + checked + payload


def encode_all(records: Iterable[Header | Record]) -> Iterator[bytes]:
    chain = 0
    for record in records:
        yield (frame := encode(record, chain))
        chain = chain_of(frame)


def without_seats(record: Header | Record) -> Header | Record:
    """The record for a copy of its log that no token or invite opens."""
    return attrs.evolve(record, keys=()) if isinstance(record, Joined | Enrolled | Reseated) else record


def decode_header(frame: bytes) -> Header:
    data = _unpack(frame, 0)
    if isinstance(data, dict) and type(version := data.get("format")) is int and version != LOG_FORMAT:
        message = f"this log is in format {version}, and this release reads format {LOG_FORMAT}. Upgrade eventgame."
        raise LogFault(Fault.UNSUPPORTED_VERSION, 0, message)
    try:
        header = RECORDS.load(data)
    except BadData as error:
        raise _unreadable(error, 0) from None
    if not isinstance(header, Header):
        raise LogFault(Fault.DAMAGED, 0, "record 0: it is not a header")
    return header


def decode(frame: bytes, seq: int) -> Record:
    """The record in a frame that `split` has passed. `seq` is for the error."""
    try:
        record = RECORDS.load(_unpack(frame, seq))
    except BadData as error:
        raise _unreadable(error, seq) from None
    if isinstance(record, Header):
        raise LogFault(Fault.DAMAGED, seq, f"record {seq}: it is a second header")
    return record


def _unpack(frame: bytes, seq: int) -> object:
    try:
        # Unbounded, a few kilobytes of nested array headers would reserve gigabytes.
        return msgpack.unpackb(frame[_HEAD_BYTES:], max_array_len=16384, max_map_len=16384)
    except Exception:  # msgpack's errors share no base class
        raise LogFault(Fault.DAMAGED, seq, f"record {seq}: its payload is not msgpack") from None


def _unreadable(error: BadData, seq: int) -> LogFault:
    if isinstance(error, UnknownType):
        return LogFault(Fault.UNSUPPORTED_VERSION, seq, f"record {seq}: it needs a later release: {error}")
    return LogFault(Fault.DAMAGED, seq, f"record {seq}: {error}")


def _head(data: bytes, start: int) -> tuple[int, int] | None:
    """The chained checksum and the end of the frame at `start`, if its head is whole and sound."""
    if (payload := start + _HEAD_BYTES) > len(data):
        return None
    marker, crc, chain, length = _HEAD.unpack_from(data, start)
    if marker != _ARRAY_UINT32 or crc != crc32(data[start + _CHECKED_FROM : payload]):
        return None
    return chain, payload + length


def split(data: bytes, cursor: Cursor) -> tuple[list[bytes], Cursor]:
    """The sound frames with which `data` begins, and the place after them. `data` starts at `cursor`."""
    frames, start, chain = [], 0, cursor.chain
    while head := _head(data, start):
        expected, end = head
        if end > len(data) or crc32(data[start + _HEAD_BYTES : end], chain) != expected:
            break
        frames.append(data[start:end])
        start, chain = end, expected
    return frames, Cursor(cursor.seq + len(frames), cursor.offset + start, chain)


def read_frames(read_at: ReadAt, cursor: Cursor) -> tuple[list[bytes], Cursor]:
    """The next few frames. None means the end, and whatever lies past `cursor` is a torn tail. Raises for damage."""
    for size in (_CHUNK_BYTES, MAX_FRAME_BYTES + 1):
        data = read_at(cursor.offset, size)
        frames, after = split(data, cursor)
        if frames:
            return frames, after
        if len(data) < size:
            break
    if cursor.seq == 0:
        raise damage(cursor, "the header is cut short or fails its checksum" if data else "the file is empty")
    if len(data) > MAX_FRAME_BYTES or not _is_torn(data, cursor.offset):
        raise damage(cursor)
    return [], cursor


def damage(cursor: Cursor, cause: str = "it fails its checksum") -> LogFault:
    return LogFault(Fault.DAMAGED, cursor.seq, f"record {cursor.seq} at byte {cursor.offset}: {cause}")


def _is_torn(tail: bytes, offset: int) -> bool:
    """Whether the bytes after the last sound frame are what a power cut leaves of one more.

    | head            | the rest                                | verdict |
    | --------------- | --------------------------------------- | ------- |
    | cut short       |                                         | torn    |
    | sound           | cut short                               | torn    |
    | sound           | a zeroed sector, and nothing after it   | torn    |
    | a zeroed sector | no other head                           | torn    |
    | anything else   |                                         | damage  |

    Zeros at the end count as cut. A frame begins with 0x93 and ends in a letter, so one flipped bit makes no zero.
    """
    tail = tail.rstrip(b"\0")
    if len(tail) < _HEAD_BYTES:
        return True
    starts = range(-(offset % SECTOR_BYTES), len(tail), SECTOR_BYTES)
    zeroed = [start for start in starts if not any(tail[max(start, 0) : start + SECTOR_BYTES])]
    if head := _head(tail, 0):
        return head[1] > len(tail) or (head[1] == len(tail) and bool(zeroed))
    followed = any(_head(tail, found.start()) for found in _LOOKS_LIKE_A_HEAD.finditer(tail))
    return bool(zeroed) and zeroed[0] < _HEAD_BYTES and not followed


class LogReader:
    """One pass over a log: `header`, then the records by iterating, after which `torn` is known."""

    def __init__(self, read_at: ReadAt) -> None:
        self._read_at = read_at
        self._frames, self._cursor = read_frames(read_at, Cursor())
        self.header = decode_header(self._frames.pop(0))
        self.torn = False

    @classmethod
    def of(cls, data: bytes) -> "LogReader":
        return cls(lambda offset, size: data[offset : offset + size])

    def __iter__(self) -> Iterator[Record]:
        while True:
            for seq, frame in enumerate(self._frames, self._cursor.seq - len(self._frames)):
                yield decode(frame, seq)
            self._frames, self._cursor = read_frames(self._read_at, self._cursor)
            if not self._frames:
                self.torn = bool(self._read_at(self._cursor.offset, 1))
                return
