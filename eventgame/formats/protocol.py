"""Messages to and from bytes, without I/O. Any bytes give messages or a `ProtocolError`."""

import enum
import json
import math
from collections.abc import Callable
from typing import Any, NoReturn

import attrs
import msgpack

from eventgame.data.vocabulary import BadData, Data, Vocabulary
from eventgame.languages import ENGLISH, Language
from eventgame.languages.sentences import error_text

PROTOCOL = 1
DEFAULT_PORT = 7411

# Unbounded, nested array headers turn a 64 KiB message into 66 MiB.
_MAX_ENTRIES = 1024
# Every byte but those with which a list or a map can begin, in either encoding.
_OPEN_NOTHING = bytes(range(256)).translate(None, b"[{" + bytes([*range(0x80, 0xA0), *range(0xDC, 0xE0)]))


class Code(enum.StrEnum):
    """The `code` of an `error`."""

    BAD_MESSAGE = "bad-message"
    TOO_LARGE = "too-large"
    TOO_LONG = "too-long"
    UNSUPPORTED_PROTOCOL = "unsupported-protocol"
    UNKNOWN_GAME = "unknown-game"
    BAD_OPTIONS = "bad-options"
    BAD_INVITE = "bad-invite"
    BAD_TOKEN = "bad-token"
    NOT_SEATED = "not-seated"
    ALREADY_SEATED = "already-seated"
    WATCHING = "watching"
    BAD_COMMAND = "bad-command"
    DUPLICATE = "duplicate"
    OUT_OF_ORDER = "out-of-order"
    MATCH_FULL = "match-full"
    LOG_FULL = "log-full"
    TOO_MANY_MATCHES = "too-many-matches"
    SERVER_FULL = "server-full"
    TIMEOUT = "timeout"
    TOO_SLOW = "too-slow"
    REPLACED = "replaced"
    SHUTTING_DOWN = "shutting-down"
    STORAGE = "storage"
    LOCKED = "locked"
    UNLOADABLE = "unloadable"
    INTERNAL = "internal"
    MOVED = "moved"
    NOT_RUNNING = "not-running"
    NO_HINTS_LEFT = "no-hints-left"


class ProtocolError(Exception):
    """What an `error` message says. `code` is a `Code`, or from a later server any string."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code, self.message = code, message

    def __str__(self) -> str:
        return self.message

    def to_message(self, command_id: int | None = None, language: Language = ENGLISH) -> Data:
        text = self.message if language == ENGLISH else error_text(language, self.code, self.message)
        message: Data = {"type": "error", "code": str(self.code), "message": text}
        return message if command_id is None else {**message, "id": command_id}


class LimitReached(ProtocolError):
    """A request was refused by a limit that the operator can change. `limit` names a field of `Limits`."""

    def __init__(self, limit: str, code: str, message: str) -> None:
        super().__init__(code, message)
        self.limit = limit


@attrs.frozen
class Games:
    pass


@attrs.frozen
class Start:
    protocol: int
    game: str
    name: str | None = None
    options: Data | None = None
    again: str | None = None  # a player's token for the match that this one is to follow


@attrs.frozen
class Join:
    protocol: int
    invite: str
    name: str | None = None


@attrs.frozen
class Resume:
    protocol: int
    token: str
    after: int | None = None


@attrs.frozen(slots=False)  # twice as quick to make
class Command:
    id: int | None = None
    text: str | None = None
    command: Data | None = None
    chat: str | None = None
    to_host: bool = False  # the line of chat is a call for help


@attrs.frozen
class Pause:
    paused: bool


@attrs.frozen
class JoinTeam:
    protocol: int
    code: str
    team: str
    name: str | None = None


@attrs.frozen
class PeekContest:
    code: str


@attrs.frozen
class NewContest:
    host_key: str
    game: str
    milliseconds: int | None = None
    hints: int | None = None
    hint_cost: int = 0
    team_size: int | None = None
    cooldown_after: int = 5
    cooldown_seconds: int = 30
    options: Data | None = None


@attrs.frozen
class HostAction:
    key: str
    action: str
    team: str | None = None
    player: int | None = None
    text: str | None = None
    milliseconds: int | None = None


@attrs.frozen
class Project:
    key: str


@attrs.frozen
class Peek:
    invite: str


@attrs.frozen
class QrCode:
    text: str


@attrs.frozen
class Ping:
    pass


Entrance = Start | Join | Resume | JoinTeam  # these take a seat
Question = Games | Peek | PeekContest | QrCode | NewContest | HostAction | Project | Ping  # these need none
Request = Entrance | Command | Pause | Question

REQUESTS: Vocabulary[Request] = Vocabulary(
    {
        "games": Games,
        "start": Start,
        "join": Join,
        "resume": Resume,
        "command": Command,
        "pause": Pause,
        "peek": Peek,
        "qr_code": QrCode,
        "join_team": JoinTeam,
        "peek_contest": PeekContest,
        "new_contest": NewContest,
        "host": HostAction,
        "projector": Project,
        "ping": Ping,
    }
)


def read_request(message: Data) -> Request:
    # The version comes first, because the other fields of a later protocol may mean something else.
    version = message.get("protocol")
    if type(version) is int and version != PROTOCOL and message.get("type") in ("start", "join", "resume", "join_team"):
        raise ProtocolError(Code.UNSUPPORTED_PROTOCOL, f"This server speaks protocol {PROTOCOL}, not {version}.")
    try:
        request = REQUESTS.load(message)
    except BadData as error:
        raise ProtocolError(Code.BAD_MESSAGE, f"The message is not valid: {error}.") from None
    if type(request) is Command and (request.text, request.command, request.chat).count(None) != 2:
        raise ProtocolError(
            Code.BAD_MESSAGE, 'A command needs either "text" or "command", or else "chat", and only one.'
        )
    if type(request) is Command and request.chat is not None and not (request.chat.strip() or request.to_host):
        raise ProtocolError(Code.BAD_MESSAGE, '"chat" must not be empty.')
    if type(request) is Resume and (request.after or 0) < 0:
        raise ProtocolError(Code.BAD_MESSAGE, '"after" cannot be negative.')
    return request


def check_recordable(value: Any, max_chars: int) -> None:
    """What a client puts in a log is short, and can be shown again as JSON."""
    if isinstance(value, str):
        if len(value) > max_chars:
            raise LimitReached("max_text_chars", Code.TOO_LONG, f"Text may have at most {max_chars} characters.")
    elif isinstance(value, (dict, list)):
        for part in (*value, *value.values()) if isinstance(value, dict) else value:
            if type(part) is not str or len(part) > max_chars:
                check_recordable(part, max_chars)
    elif not (value is None or isinstance(value, int) or (isinstance(value, float) and math.isfinite(value))):
        raise ProtocolError(Code.BAD_MESSAGE, "Commands and options may hold only what JSON can.")


class Encoding(enum.Enum):
    MSGPACK = b"\0"  # the first byte of a length under 16 MiB
    JSON = b"{"


_to_msgpack: Callable[[Data], bytes] = msgpack.Packer().pack
_JSON = json.JSONEncoder(ensure_ascii=False, allow_nan=False, separators=(",", ":"))


def encode(message: Data, encoding: Encoding) -> bytes:
    if encoding is Encoding.JSON:
        return _JSON.encode(message).encode() + b"\n"
    payload = _to_msgpack(message)
    return len(payload).to_bytes(4) + payload


def decode(payload: bytes, encoding: Encoding, max_depth: int) -> Data:
    """The message in one line of JSON, or in one msgpack frame less its length."""
    try:
        if encoding is Encoding.JSON:
            message = json.loads(payload.decode(), parse_constant=_refuse_constant)
        else:
            message = msgpack.unpackb(payload, max_array_len=_MAX_ENTRIES, max_map_len=_MAX_ENTRIES)
    except json.JSONDecodeError as error:
        raise ProtocolError(
            Code.BAD_MESSAGE, f"The message is not JSON: {error.msg} at column {error.colno}."
        ) from None
    except (RecursionError, msgpack.StackError):
        raise _too_deep(max_depth) from None
    except Exception:  # msgpack's errors share no base class
        cause = "JSON in UTF-8" if encoding is Encoding.JSON else f"msgpack, or has a list of over {_MAX_ENTRIES}"
        raise ProtocolError(Code.BAD_MESSAGE, f"The message is not valid {cause}.") from None
    if type(message) is not dict:
        raise ProtocolError(Code.BAD_MESSAGE, "A message must be a map.")
    if len(payload.translate(None, _OPEN_NOTHING)) > max_depth:
        _check_depth(message, max_depth)
    if encoding is Encoding.JSON:
        _check_packable(message)
    return message


def _refuse_constant(name: str) -> NoReturn:
    raise ValueError(name)


def _too_deep(max_depth: int) -> ProtocolError:
    return LimitReached("max_depth", Code.BAD_MESSAGE, f"A message may be nested at most {max_depth} deep.")


def _check_depth(message: Data, max_depth: int) -> None:
    level: list[Any] = [message]
    for _ in range(max_depth):
        values = (value for holder in level for value in (holder.values() if type(holder) is dict else holder))
        level = [value for value in values if type(value) in (dict, list)]
        if not level:
            return
    raise _too_deep(max_depth)


def _check_packable(message: Data) -> None:
    try:
        _to_msgpack(message)
    except (ValueError, OverflowError):
        raise ProtocolError(Code.BAD_MESSAGE, "The message has a lone surrogate or a number past 64 bits.") from None


class Decoder:
    """Cuts a stream into messages. After `too-large` the stream is lost; after any other error it goes on."""

    def __init__(self, encoding: Encoding, max_bytes: int, max_depth: int) -> None:
        self._encoding, self._max_bytes, self._max_depth = encoding, max_bytes, max_depth
        self._buffer = bytearray()
        self._searched = 0  # so that a line sent a byte at a time is not scanned again and again

    def feed(self, data: bytes | bytearray) -> None:
        self._buffer += data

    def next_message(self) -> Data | None:
        """The next message, or none until more is fed."""
        if not self._buffer:
            return None
        payload = self._next_line() if self._encoding is Encoding.JSON else self._next_frame()
        return None if payload is None else decode(payload, self._encoding, self._max_depth)

    def _next_frame(self) -> bytes | None:
        if len(self._buffer) < 4:
            return None
        length = int.from_bytes(self._buffer[:4])
        self._check_size(length)
        return self._take(4 + length)[4:] if len(self._buffer) >= 4 + length else None

    def _next_line(self) -> bytes | None:
        if self._buffer[:1].isspace():
            self._buffer = self._buffer.lstrip()
        end = self._buffer.find(b"\n", self._searched)
        self._check_size(len(self._buffer) if end < 0 else end)
        self._searched = len(self._buffer) if end < 0 else 0
        return None if end < 0 else self._take(end + 1)

    def _take(self, count: int) -> bytes:
        taken = bytes(self._buffer[:count])
        del self._buffer[:count]
        return taken

    def _check_size(self, length: int) -> None:
        if length > self._max_bytes:
            raise too_large(self._max_bytes)


def too_large(max_bytes: int) -> ProtocolError:
    return LimitReached("max_message_bytes", Code.TOO_LARGE, f"A message may hold at most {max_bytes:,} bytes.")
