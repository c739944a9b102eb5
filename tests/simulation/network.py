"""Streams that delay, split and lose bytes as TCP can. They never reorder or alter them."""

import math
from collections import deque

import trio


class _Pipe:
    """One direction. Its end is a mark in the queue, so whatever was sent before it still arrives."""

    def __init__(self, capacity):
        self.queue = deque()  # of (time of arrival, bytes or an ending)
        self.capacity, self.size = capacity, 0
        self.open = True  # to the sender
        self.unread = False  # the receiver has gone, and the sender will be told
        self.changed = trio.lowlevel.ParkingLot()

    def put(self, item, delay):
        if self.open:
            self.queue.append((trio.current_time() + delay, item))
            self.size += len(item) if isinstance(item, bytes) else 0
            self.open = isinstance(item, bytes)
            self.changed.unpark_all()


_CLOSED, _RESET = "closed", "reset"


class FakeStream(trio.abc.HalfCloseableStream):
    def __init__(self, chaos, incoming, outgoing, silence_seconds):
        self._chaos, self._in, self._out = chaos, incoming, outgoing
        self._silence_seconds = silence_seconds
        self._closed = self._sending = self._receiving = False

    @classmethod
    def pair(cls, chaos, silence_seconds):
        """`silence_seconds` is how long it takes a half-open connection to be reset."""
        there, back = _Pipe(math.inf), _Pipe(chaos.dice.choice((1500, 65536, math.inf)))
        return cls(chaos, back, there, silence_seconds), cls(chaos, there, back, silence_seconds)

    def cut(self, *, silently=False):
        """Each side gets some part of what is on its way, and is then told of the cut, or never."""
        dice = self._chaos.dice
        for pipe in (self._in, self._out):
            if pipe.queue and pipe.open and self._chaos.toss():
                _, data = pipe.queue.pop()
                pipe.size -= len(data)
                if kept := data[: dice.randrange(len(data))]:
                    self._chaos.note("cut inside a message")
                    pipe.put(kept, self._chaos.delay(0.3))
            if pipe.open and (silently or dice.random() < 0.2):
                self._chaos.note("half-open connection")
                pipe.put(_RESET, self._silence_seconds)
            else:
                pipe.put(dice.choice((_CLOSED, _RESET)), self._chaos.delay(0.01))

    async def send_all(self, data):
        if self._sending:
            raise trio.BusyResourceError
        self._sending = True
        try:
            await trio.lowlevel.checkpoint()
            split = self._chaos.dice.randrange(len(data)) if data and self._chaos.dice.random() < 0.2 else 0
            for part in filter(None, (data[:split], data[split:])):
                await self._send(bytes(part))
        finally:
            self._sending = False

    async def _send(self, part):
        pipe = self._out
        while pipe.size > pipe.capacity and not (pipe.unread or self._closed):
            await pipe.changed.park()
        if self._closed:
            raise trio.ClosedResourceError
        if pipe.unread and self._chaos.toss():
            raise trio.BrokenResourceError
        pipe.put(part, self._chaos.delay(0.002))
        if pipe.open and self._chaos.strikes("cut"):
            self.cut()

    async def receive_some(self, max_bytes=None):
        if self._receiving:
            raise trio.BusyResourceError
        self._receiving = True
        try:
            await self._arrival()
        finally:
            self._receiving = False
        pipe, data = self._in, b""
        while pipe.queue and isinstance(pipe.queue[0][1], bytes) and pipe.queue[0][0] <= trio.current_time():
            data += pipe.queue.popleft()[1]
        if not data and pipe.queue[0][1] == _RESET:
            raise trio.BrokenResourceError
        pipe.size -= len(data)
        pipe.changed.unpark_all()
        return data

    async def _arrival(self):
        pipe = self._in
        await trio.lowlevel.checkpoint_if_cancelled()
        while not self._closed and not (pipe.queue and pipe.queue[0][0] <= trio.current_time()):
            with trio.move_on_at(pipe.queue[0][0] if pipe.queue else math.inf):
                await pipe.changed.park()
        await trio.lowlevel.cancel_shielded_checkpoint()
        if self._closed:
            raise trio.ClosedResourceError

    async def send_eof(self):
        await trio.lowlevel.checkpoint()
        self._out.put(_CLOSED, 0)

    async def wait_send_all_might_not_block(self):
        await trio.lowlevel.checkpoint()

    async def aclose(self):
        self._closed = True
        self._in.unread = self._out.open or self._in.unread
        self._out.put(_CLOSED, 0)
        self._in.changed.unpark_all()
        self._out.changed.unpark_all()
        await trio.lowlevel.checkpoint()
