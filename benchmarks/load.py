"""A load generator light enough not to be what is measured: plain sockets on loopback, and no event loop library."""

import contextlib
import heapq
import selectors
import socket
import time
from collections.abc import Iterator, Sequence
from typing import Any

import msgpack

from eventgame.formats import protocol
from eventgame.formats.protocol import Encoding

_TIMEOUT_SECONDS = 120


def frame(**message: Any) -> bytes:
    return protocol.encode(message, Encoding.MSGPACK)


def frames(script: Sequence[Any], last_id: int) -> list[bytes]:
    return [
        frame(type="command", id=number, **{"text" if isinstance(each, str) else "command": each})
        for number, each in enumerate(script, last_id + 1)
    ]


class Player:
    def __init__(self, port: int, commands: Sequence[bytes] = ()) -> None:
        self.socket = socket.create_connection(("127.0.0.1", port), _TIMEOUT_SECONDS)
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
        self.sent_at = 0.0
        self._commands, self._buffer = iter(commands), b""

    def ask(self, **message: Any) -> Any:
        self.socket.sendall(frame(**message))
        while not (payloads := self.read()):
            pass
        return msgpack.unpackb(payloads[0])

    def send_next(self) -> bool:
        if (command := next(self._commands, None)) is not None:
            self.sent_at = time.perf_counter()
            self.socket.sendall(command)
        return command is not None

    def read(self) -> list[bytes]:
        """The messages that one read completes, undecoded. An error ends the benchmark."""
        data = self.socket.recv(1 << 16)
        assert data, "the server closed the connection"
        self._buffer += data
        payloads = []
        while len(self._buffer) >= (end := 4 + int.from_bytes(self._buffer[:4])):
            payload, self._buffer = self._buffer[4:end], self._buffer[end:]
            assert b"\xa5error" not in payload[:16], msgpack.unpackb(payload)
            if b"\xa8presence" not in payload[:16]:
                payloads.append(payload)
        return payloads


@contextlib.contextmanager
def players(
    ports: Sequence[int], scripts: Sequence[Sequence[bytes]], start: bool = True, games: Sequence[str] = ("upstairs",)
) -> Iterator[list[Player]]:
    """One for each script, spread over the ports and the games, each in a new match."""
    made = []
    try:
        for number, script in enumerate(scripts):
            made.append(Player(ports[number % len(ports)], script))
            if start:
                made[-1].ask(type="start", protocol=1, game=games[number % len(games)])
        yield made
    finally:
        for player in made:
            player.socket.close()


def drive(crowd: Sequence[Player], pause_seconds: float = 0) -> tuple[float, list[float]]:
    """Each player sends a command, waits for its answer, and goes on to the end of its script.

    Returns the commands a second, and each one's time. With a pause, commands fall due on a fixed schedule, and
    time counts from when one was due, so that a stall is charged to every command that it held back.
    """
    times: list[float] = []
    began, waiting = time.perf_counter(), 0
    due = [(began + pause_seconds * number / len(crowd), number) for number in range(len(crowd))]
    with selectors.DefaultSelector() as selector:
        for number, player in enumerate(crowd):
            selector.register(player.socket, selectors.EVENT_READ, number)
        while due or waiting:
            while due and due[0][0] <= time.perf_counter():
                at, number = heapq.heappop(due)
                waiting += crowd[number].send_next()
                crowd[number].sent_at = at if pause_seconds else crowd[number].sent_at
            if not (due or waiting):
                break
            ready = selector.select(due[0][0] - time.perf_counter() if due else _TIMEOUT_SECONDS)
            assert ready or due, "the server has stopped answering"
            for key, _ in ready:
                if (player := crowd[key.data]).read():
                    times.append(time.perf_counter() - player.sent_at)
                    heapq.heappush(due, (player.sent_at + pause_seconds, key.data))
                    waiting -= 1
    return len(times) / (time.perf_counter() - began), times
