"""One run of a contest: a host and a few teams in a storm of faults, then calm, a power cut and the audit."""

import contextlib
import hashlib
import math

import trio

from eventgame.client import Link, Session
from eventgame.contest import results, teams
from eventgame.contest.rules import Extend, SetPhase
from eventgame.engine import catalog, tokens
from eventgame.events import Played
from eventgame.formats.logfile import LogReader
from eventgame.formats.protocol import Code, ProtocolError
from eventgame.reducer import Replay
from eventgame.timekeeping import Phase
from tests.simulation.chaos import Chaos
from tests.simulation.machines import HOST_KEY, Site
from tests.simulation.run import Result, run_seeded
from tests.story.walks import SHORTEST

_PASSING = (Code.STORAGE, Code.SHUTTING_DOWN, Code.TOO_SLOW, Code.TIMEOUT)
_ANSWER_SECONDS = 30
_TEAMS = ("Owls", "Foxes", "Hares")


def simulate(seed):
    """Raises if a promise was broken. Odd seeds have two servers, and every third has clocks that are set back."""
    chaos, is_steady = Chaos(seed), bool(seed % 3)
    site = Site(chaos, shared=bool(seed % 2), skipped_syncs=(), steady_clock=is_steady)
    host = Host(site)
    players = [Player(site, host, chaos.dice.choice(_TEAMS), f"P{n}") for n in range(chaos.dice.randint(2, 5))]
    logs = run_seeded(seed, chaos, _live, site, host, players)
    _audit(logs, host, players, chaos, is_steady)
    return Result(chaos.counts, hashlib.sha256(repr(logs).encode()).hexdigest())


async def _live(site, host, players):
    async with trio.open_nursery() as nursery:
        if site.tables is not None:
            site.tables.nursery = nursery
        for slot in range(len(site.lives)):
            nursery.start_soon(site.keep_running, slot)
        await host.open()
        nursery.start_soon(site.disturb)
        async with trio.open_nursery() as playing:
            for player in players:
                playing.start_soon(player.run)
            await host.meddle()
            site.chaos.calm = True
            await host.end()
            playing.cancel_scope.cancel()
        await trio.sleep(10)  # for a write that had stalled
        host.results = await host.insist(type="host", key=host.key, action="results")
        logs = site.pull_the_plug()
        nursery.cancel_scope.cancel()
    return logs


class Host:
    def __init__(self, site):
        self._site, self._dice = site, site.chaos.dice
        self.key = self.code = self.results = None
        self.stops = [[-math.inf, math.inf]]  # from when it was told of each stop, until it asked for play again

    async def _ask(self, **message):
        """The answer, or none if a fault came first. The action may then have been done, or may be done yet."""
        with trio.move_on_after(_ANSWER_SECONDS):
            try:
                async with contextlib.aclosing(Link(await self._site.dial())) as link:
                    return await link.request(message, "console")
            except OSError:
                await trio.sleep(0.1)
            except ProtocolError as error:
                if error.code not in (*_PASSING, Code.BAD_COMMAND, Code.NOT_RUNNING):
                    raise
                await trio.sleep(0.1)
        return None

    async def insist(self, **message):
        for _ in range(500):
            if (answer := await self._ask(**message)) is not None:
                return answer
        raise AssertionError(f"the host is never answered: {message}")

    async def open(self):
        time = self._dice.choice((800, 2500, 60_000))
        answer = await self.insist(type="new_contest", host_key=HOST_KEY, game="upstairs", milliseconds=time)
        self.key, self.code = answer["key"], answer["code"]

    async def meddle(self):
        dice, is_sure = self._dice, True
        for action in ["start", *dice.choices(("pause", "resume", "resume", "extend", "say", "hint", "start"), k=10)]:
            await trio.sleep(dice.random() * 0.7)
            more = {"team": dice.choice((None, *_TEAMS)), "milliseconds": 700, "text": "Look up."}
            more = {"extend": more, "say": more, "hint": {"team": dice.choice(_TEAMS)}}.get(action, {})
            if action in ("start", "resume"):
                self.stops[-1][1] = min(self.stops[-1][1], trio.current_time())
            began = trio.current_time()
            answer = await self._ask(type="host", key=self.key, action=action, **more)
            if action in ("start", "resume") and answer is None and trio.current_time() > began + _ANSWER_SECONDS:
                is_sure = False  # it may come into force at any time
            if action == "pause" and answer is not None and is_sure:
                self.stops.append([trio.current_time(), math.inf])

    async def end(self):
        while not (await self.insist(type="host", key=self.key, action="view"))["is_ended"]:
            await self._ask(type="host", key=self.key, action="end")


class Player:
    """Walks the shortest path, a command at a time, and tries a refused one again."""

    def __init__(self, site, host, team, name):
        self._site, self._host, self._team, self._name = site, host, team, name
        self.match = None
        self.tries = []  # when each command was sent and answered, and its record if it was accepted

    async def run(self):
        chaos = self._site.chaos
        await trio.sleep(chaos.dice.choice((0, 0, 0, 1.5)))
        async with contextlib.aclosing(Session(self._site.dial)) as session:
            if not await self._enter(session):
                return
            for command in SHORTEST:
                while not await self._play(session, command):  # noqa: ASYNC110
                    await trio.sleep(0.15)
                await trio.sleep(chaos.dice.random() * 0.3)
            while True:
                await session.receive()

    async def _enter(self, session):
        while True:
            try:
                welcome = await session.join_team(self._host.code, self._team, self._name)
            except (OSError, ProtocolError) as error:
                if isinstance(error, ProtocolError) and error.code == Code.BAD_INVITE:  # too late for that team
                    return False
                if isinstance(error, ProtocolError) and error.code not in _PASSING:
                    raise
                await trio.sleep(0.1)
            else:
                self.match = welcome["match"]
                self._site.chaos.counts["late team"] += welcome["contest"]["phase"] != "waiting"
                return True

    async def _play(self, session, command):
        sent, seq, own_id = trio.current_time(), None, session._last_id + 1
        await session.send(command)
        while True:
            message = await session.receive()
            if message["type"] == "error":
                self._site.chaos.note(f"error {message['code']}")
            elif message["type"] == "events" and message.get("player") == session.welcome["player"]:
                seq = message["seq"] if message.get("id") == own_id else seq
            if not session.unanswered:
                self.tries.append((sent, trio.current_time(), seq))
                return message["type"] != "error"


def _replayed(log):
    reader = LogReader.of(log)
    replay = Replay(reader.header, catalog.load_rules)
    return replay, [replay.apply(record) for record in reader]


def _audit(logs, host, players, chaos, is_steady):
    contest, history = _replayed(logs[tokens.match_of(host.key)])
    changes = [each.turn.command for each in history if each.turn]
    for player in players:
        for sent, answered, seq in player.tries:
            if any(since < sent and answered < until for since, until in host.stops):
                chaos.note("command sent during a pause")
                assert seq is None, f"record {seq} was accepted while the contest stood still"
            assert seq is None or _replayed(logs[player.match])[0].seq >= seq, "acknowledged, and then lost"
    replays = []
    for number in range(1, len(contest.state.teams) + 1):
        replay, records = _replayed(logs[teams.match_id(contest.header.seed, number)])
        replays.append(replay)
        for each in (each for each in records if isinstance(each.record, Played)):
            chaos.note("command recorded" if each.record.player else "hint of the host")
            left = _time_left(contest.rules.edition.milliseconds, changes, number, each.record.at, chaos)
            assert left > 0 or not is_steady, f"record {each.record.seq} was accepted past the deadline"
        if replay.team.outcome is None:
            assert (replay.clock.phase, replay.clock.spent) == (Phase.OVER, contest.state.clock.spent), "clocks differ"
            chaos.counts["team out of time"] += replay.clock.is_out_at(replay.at)
        assert [notice.text for notice in replay.team.notices] == [
            notice.text for notice in contest.state.notices if notice.team in (None, number)
        ]
    from_nothing = results.results(contest.state, replays, contest.at)
    assert from_nothing == {key: host.results[key] for key in from_nothing}


def _time_left(left, changes, team, at, chaos):
    """A second reading of a team's deadline, from the contest's log alone."""
    running_since = None
    for change in (each for each in changes if isinstance(each, SetPhase | Extend) and each.at <= at):
        if running_since is not None:
            left, running_since = max(0, left - (change.at - running_since)), change.at
        if isinstance(change, SetPhase):
            running_since = change.at if change.phase is Phase.RUNNING else None
        elif change.team in (None, team):
            chaos.counts["more time after it ran out"] += not left
            left += change.milliseconds
    return left if running_since is None else left - (at - running_since)
