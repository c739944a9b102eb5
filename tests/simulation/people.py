"""The clients of a run. Each keeps all that it was told, and the commands that it means to have played."""

import contextlib
import itertools

import trio

from eventgame.client import Link, Session
from eventgame.formats.protocol import PROTOCOL, Code, Encoding, ProtocolError
from tests.ledger import Ledger

_PASSING = (Code.STORAGE, Code.SHUTTING_DOWN, Code.TOO_SLOW, Code.TIMEOUT)
_BAD_COMMANDS = (
    {"type": "juggle"},
    "x" * 501,
    "x" * 5000,
    {"type": "look", "deep": [[[[[[[[[[[[[[[[[[]]]]]]]]]]]]]]]]]]},
)


class Party:
    """The clients of one match."""

    def __init__(self):
        self.invites = None
        self.started = trio.Event()


class Person:
    def __init__(self, site, party, bot, commands):
        self.ledger = Ledger()
        self.game = bot.game
        self.done = False  # with all its commands answered; it still listens
        self._site, self._chaos, self._party, self._bot = site, site.chaos, party, bot
        self._left = commands
        self._encoding = self._chaos.dice.choice([*Encoding])

    def _hear(self, message):
        self.ledger.hear(message)
        self._bot.hear(message)
        if message["type"] == "error":
            self._chaos.note(f"error {message['code']}")

    def _next_command(self):
        self._left -= 1
        if self._chaos.dice.random() < 0.15:  # a record of several sectors
            return self._chaos.dice.choice("a☃\0") * self._chaos.dice.randrange(100, 500)
        return next(self._bot)

    async def _enter(self, session, role):
        if role != "start":
            await self._party.started.wait()
        for attempt in itertools.count():
            try:
                if role == "start":
                    welcome = await session.start(self.game, options=self._bot.options)
                else:
                    welcome = await session.join(self._party.invites[role])
                break
            except (OSError, ProtocolError) as error:
                if isinstance(error, ProtocolError) and error.code not in _PASSING:
                    raise
                await trio.sleep(min(0.05 * 2**attempt, 2))
        self._hear(welcome)
        if role == "start":
            self._party.invites = welcome["invites"]
            self._party.started.set()


class SessionUser(Person):
    """A player or watcher with the real `Session`, who pipelines, cancels calls, and wanders off."""

    async def run(self, role):
        async with contextlib.aclosing(Session(self._site.dial, self._encoding)) as session:
            await self._enter(session, role)
            self._answered = trio.lowlevel.ParkingLot()
            async with trio.open_nursery() as nursery:
                nursery.start_soon(self._listen, session)
                await self._play(session)

    async def _play(self, session):
        chaos, window = self._chaos, self._chaos.dice.choice((1, 1, 3, 100))
        while self._left:
            await trio.sleep(chaos.delay(0.02))
            command = chaos.dice.choice(_BAD_COMMANDS) if chaos.strikes("bad command") else self._next_command()
            if session.unanswered:
                chaos.note("pipelined command")
            self.ledger.commands.append(command)
            with self._impatience():
                await session.send(command)
            while session.unanswered >= (window if self._left else 1):
                await self._answered.park()
        self.done = True

    async def _listen(self, session):
        while True:
            if self._chaos.strikes("nap"):
                if self._chaos.toss():
                    await session.aclose()
                await trio.sleep(self._chaos.dice.uniform(0, 2))
            with self._impatience():
                self._hear(await session.receive())
            self._answered.unpark_all()

    @contextlib.contextmanager
    def _impatience(self):
        with trio.move_on_after(self._chaos.delay(0.01) if self._chaos.strikes("cancelled call") else 1e9) as scope:
            yield
        if scope.cancelled_caught:
            self._chaos.note("cancellation")


class Leaver(SessionUser):
    """A player who goes away as soon as every command is answered, so that the match may leave memory."""

    async def run(self, role):
        with trio.CancelScope() as self._visit:
            await super().run(role)

    async def _play(self, session):
        await super()._play(session)
        self._visit.cancel()


class Stutterer(Person):
    """A player with a bare `Link`, who repeats commands, skips ids, and leaves connections open behind it."""

    async def run(self, role):
        async with contextlib.aclosing(Session(self._site.dial, self._encoding)) as session:
            await self._enter(session, role)
        self.ledger.commands += [self._next_command() for _ in range(self._left)]
        for attempt in itertools.count():
            with contextlib.suppress(OSError, trio.TooSlowError):
                await self._visit(Link(await self._site.dial(), self._encoding))
            await trio.sleep(min(0.02 * attempt, 2))

    async def _visit(self, link):
        ledger, chaos = self.ledger, self._chaos
        await link.send({"type": "resume", "protocol": PROTOCOL, "token": ledger.token, "after": ledger.seq})
        while True:
            with trio.fail_after(10):
                message = await link.receive()
            if message["type"] == "error":
                chaos.note(f"error {message['code']}")
                if message["code"] in (*_PASSING, Code.REPLACED):
                    return
                assert message["code"] in (Code.DUPLICATE, Code.OUT_OF_ORDER), message
                continue
            self._hear(message)
            if message["type"] == "welcome":
                await link.send(*self._commands_after(message["last_id"]))
            self.done = ledger.last_id == len(ledger.commands)
            if chaos.strikes("nap"):
                return

    def _commands_after(self, last_id):
        commands, ids = self.ledger.commands, []
        for number in range(last_id + 1, len(commands) + 1):
            if number < len(commands) and self._chaos.strikes("skipped id"):
                ids.append(number + 1)
            ids.append(number)
            if self._chaos.strikes("repeated command"):
                ids.append(self._chaos.dice.randint(1, number))
        for number in ids:
            command = commands[number - 1]
            yield {"type": "command", "id": number, "text" if isinstance(command, str) else "command": command}
