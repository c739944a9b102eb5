"""Teams of bots that keep real servers busy, and keep a ledger of what they are told."""

import contextlib
import itertools

import trio

from eventgame.client import Session
from eventgame.formats.protocol import Code, Encoding, ProtocolError
from tests.bots import GAMES, STYLES, Bot
from tests.ledger import Ledger, audit


async def until(condition, seconds=60):
    with trio.fail_after(seconds):
        while not condition():  # noqa: ASYNC110
            await trio.sleep(0.01)


class Load:
    """Each team is two racing players and a watcher. It plays match after match until `finish`."""

    def __init__(self, dials, *, teams, commands_a_match=60):
        self.ledgers = []
        self.answers = 0
        self.cut_off = 0  # how often a connection was lost with commands unanswered
        self._dials, self._teams, self._commands = dials, teams, commands_a_match
        self._seeds = itertools.count()
        self._finishing = False

    @contextlib.asynccontextmanager
    async def running(self):
        """On leaving the block, waits until every command is answered and everyone has heard every record."""
        with trio.fail_after(600):
            async with trio.open_nursery() as nursery:
                for team in range(self._teams):
                    nursery.start_soon(self._team, GAMES[team % len(GAMES)])
                yield
                self._finishing = True

    async def progress(self, answers):
        goal = self.answers + answers
        await until(lambda: self.answers >= goal)

    def audit(self, log_of):
        """`log_of` gives a match's bytes. Returns how many records were checked."""
        by_match = {}
        for ledger in self.ledgers:
            by_match.setdefault(ledger.match, []).append(ledger)
        return sum(len(audit(log_of(match), ledgers)) for match, ledgers in by_match.items())

    async def _team(self, game):
        while not self._finishing:
            async with contextlib.AsyncExitStack() as stack:
                seats, invites = [], None
                for place, role in enumerate(("start", "play", "watch")):
                    seed = next(self._seeds)
                    session = Session(self._dials[place % len(self._dials)], [*Encoding][seed % 2])
                    stack.push_async_callback(session.aclose)
                    bot = Bot(game, STYLES[seed % len(STYLES)], seed, case_seed=1)
                    welcome = await _enter(session, bot, invites and invites[role])
                    invites = invites or welcome["invites"]
                    seats.append((session, bot, ledger := Ledger()))
                    self.ledgers.append(ledger)
                    ledger.hear(welcome)
                    bot.hear(welcome)
                await self._match(seats)

    async def _match(self, seats):
        playing = {session for session, bot, _ in seats if bot.player}
        async with trio.open_nursery() as nursery:
            for seat in seats:
                nursery.start_soon(self._play, *seat, playing)
            await until(lambda: not playing and len({session.seq for session, _, _ in seats}) == 1, seconds=600)
            nursery.cancel_scope.cancel()

    async def _play(self, session, bot, ledger, playing):
        window = 1 + 7 * bot.dice.randrange(2)
        while True:
            while bot.player and session.unanswered < window and len(bot.sent) < self._commands:
                ledger.commands.append(command := next(bot))
                await session.send(command)
            if not session.unanswered:
                playing.discard(session)
            message = await session.receive()
            ledger.hear(message)
            bot.hear(message)
            self.answers += message is bot.answer
            self.cut_off += message["type"] == "disconnected" and session.unanswered > 0


async def _enter(session, bot, invite):
    while True:
        try:
            return await (session.join(invite) if invite else session.start(bot.game, options=bot.options))
        except ProtocolError as error:
            if error.code != Code.STORAGE:
                raise
        except OSError:
            pass
        await trio.sleep(0.05)
