"""One run: a storm of faults, then calm in which everyone must finish, then a power cut and the audit."""

import hashlib
import itertools
from collections import Counter

import attrs
import trio
import trio.testing
from structlog.testing import capture_logs

from eventgame.events import Carried, Played
from eventgame.formats.logfile import LogReader
from tests.bots import GAMES, STYLES, Bot
from tests.ledger import audit
from tests.simulation import alarms
from tests.simulation.chaos import Chaos
from tests.simulation.machines import Site
from tests.simulation.people import Leaver, Party, SessionUser, Stutterer

_STORM_SECONDS = 8
# Long enough for a client to give up on a welcome that will never come, and try again.
_CALM_SECONDS = 600
# The longest alarm, the most that a clock is set back, and one retry after the store has failed.
_ALARM_SECONDS = alarms.LONGEST_MILLISECONDS / 1000 + 10 + 5


@attrs.frozen
class Result:
    counts: Counter  # of the faults that fired, and of what they led to
    digest: str  # of the logs, and of every message that a client received


def simulate(seed, *, skipped_syncs=()):
    """Raises if the promise was broken."""
    chaos = Chaos(seed)
    site = Site(chaos, shared=seed % 5 == 4, skipped_syncs=skipped_syncs)
    people = _cast(site)
    logs = run_seeded(seed, chaos, _live, site, people)
    ledgers = [person.ledger for person, _ in people]
    for ledger in ledgers:
        assert ledger.match in logs, f"the log of match {ledger.match} is gone"
    for match, log in logs.items():
        with alarms.installed():
            records = audit(log, [ledger for ledger in ledgers if ledger.match == match])
        _count_records(records, chaos)
        if LogReader.of(log).header.kind == "alarms":
            chaos.counts["timed command"] += alarms.audit_alarms(records)
    everything = repr((logs, [ledger.heard for ledger in ledgers], sorted(chaos.counts.items())))
    return Result(chaos.counts, hashlib.sha256(everything.encode()).hexdigest())


def run_seeded(seed, chaos, main, *args):
    """`trio.run` in simulated time, with its tasks in an order that the seed decides."""
    # trio has no public way to seed its scheduler; these are the hooks that it keeps for Hypothesis.
    scheduler = trio._core._run
    was_deterministic, scheduler._ALLOW_DETERMINISTIC_SCHEDULING = scheduler._ALLOW_DETERMINISTIC_SCHEDULING, True
    scheduler._r.seed(seed)
    try:
        with capture_logs() as server_log, alarms.installed():
            result = trio.run(main, *args, clock=trio.testing.MockClock(autojump_threshold=0))
    finally:
        scheduler._ALLOW_DETERMINISTIC_SCHEDULING = was_deterministic
    _read_server_log(server_log, chaos)
    return result


def _cast(site):
    dice, people = site.chaos.dice, []
    for _ in range(dice.choice((1, 1, 2))):
        party, game = Party(), dice.choice(("upstairs", *GAMES))
        for role in ["start", *dice.choice(([], ["play"], ["play"], ["watch"], ["play", "watch"]))]:
            bot = Bot(game, style := dice.choice(STYLES), dice.random(), case_seed=dice.randrange(3))
            # A stutterer's ids are fixed beforehand, so none of its commands may get an error.
            sort = Stutterer if role != "watch" and style != "cheating" and dice.random() < 0.3 else SessionUser
            people.append((sort(site, party, bot, 0 if role == "watch" else dice.randint(2, 12)), role))
            site.chaos.note("watcher" if role == "watch" else "player")
    if dice.random() < 0.3:
        party, sort = Party(), dice.choice((SessionUser, Leaver))
        for role in ["start", *dice.choice(([], ["play"]))]:
            people.append((sort(site, party, alarms.AlarmSetter(dice), dice.randint(1, 6)), role))
    return people


async def _live(site, people):
    async with trio.open_nursery() as nursery:
        if site.tables is not None:
            site.tables.nursery = nursery
        for slot in range(len(site.lives)):
            nursery.start_soon(site.keep_running, slot)
        nursery.start_soon(site.disturb)
        for person, role in people:
            nursery.start_soon(person.run, role)
        await _until(lambda: all(person.done for person, _ in people), _STORM_SECONDS)
        site.chaos.calm = True
        assert await _until(lambda: _is_settled([person for person, _ in people]), _CALM_SECONDS), "play is stuck"
        if any(person.game == "alarms" for person, _ in people):
            await trio.sleep(_ALARM_SECONDS)
        logs = site.pull_the_plug()
        nursery.cancel_scope.cancel()
    return logs


async def _until(condition, seconds):
    began = trio.current_time()
    while not condition() and (waited := trio.current_time() - began) < seconds:  # noqa: ASYNC110
        await trio.sleep(0.2 + waited / 4)
    return condition()


def _is_settled(people):
    """Whether every command is answered, and everyone in a match has heard as much as the others."""
    places = {(person.ledger.match, person.ledger.seq) for person in people if not isinstance(person, Leaver)}
    return all(person.done for person in people) and len(places) == len(dict(places))


def _read_server_log(entries, chaos):
    for entry in entries:
        assert "where" not in entry, f"the server logged a bug: {entry}"
        if "torn" in entry["event"]:
            chaos.note("torn tail set aside")
    broken = sum(entry["event"] == "a match left memory" for entry in entries)
    chaos.counts["broken match left memory"] = broken
    chaos.counts["idle match left memory"] = chaos.counts.pop("match left memory", 0) - broken


def _count_records(records, chaos):
    played = [record for record in records if isinstance(record, Played) and record.player]
    chaos.counts["command recorded"] += len(played)
    chaos.counts["carried to a higher revision"] += sum(isinstance(record, Carried) for record in records)
    pairs = itertools.pairwise(played)
    chaos.counts["players racing"] += sum(a.player != b.player and b.at - a.at < 5 for a, b in pairs)
