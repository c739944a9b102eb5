import re
import subprocess
import sys
from collections import Counter
from unittest import mock

import pytest

from eventgame.reducer import LogFault
from eventgame.runtime.match import LiveMatch
from eventgame.runtime.registry import Registry
from tests.processes import ROOT, environment
from tests.simulation import contests
from tests.simulation.disk import File, Folder
from tests.simulation.run import simulate

MUST_HAPPEN = (
    *("power cut", "power cut in a disk call", "kill", "kill in a disk call", "clean shutdown"),
    *("unsynced sector lost", "sectors written out of order", "unsynced directory entry lost", "torn tail set aside"),
    *("failed sync", "unwritten sector left looking clean", "page cache dropped", "failed call"),
    *("short write", "write refused by a full disk", "crash during recovery"),
    *("cut inside a message", "half-open connection", "cancellation", "error too-slow", "error storage"),
    *("pipelined command", "error duplicate", "error out-of-order", "error bad-command", "error too-large"),
    *("players racing", "watcher", "race between servers", "commit with its answer lost"),
    *("evicted descriptor reopened", "idle match left memory", "carried to a higher revision"),
    *("timed command", "stall", "commit after its deadline"),
)


def test_a_quick_batch_keeps_the_promise_and_meets_every_fault():
    counts = Counter()
    for seed in range(150):
        try:
            counts += simulate(seed).counts
        except Exception as error:
            error.add_note(f"python -m tests.simulation --seeds 1 --first {seed}")
            raise
    assert [what for what in MUST_HAPPEN if not counts[what]] == []


@pytest.mark.parametrize(
    ("unsynced", "loss"),
    [
        (File, "log ends at|acknowledged, and then lost|does not load|cut short|is empty"),
        (Folder, "is gone|opens no match"),
    ],
)
def test_it_fails_with_the_sync_taken_out(unsynced, loss):
    def first_failure():
        for seed in range(20):
            simulate(seed, skipped_syncs=unsynced)

    with pytest.raises((AssertionError, ExceptionGroup, LogFault)) as caught:
        first_failure()
    assert re.search(loss, repr(caught.value))


@pytest.mark.long
def test_a_seed_repeats_a_run_exactly_in_another_process():
    seeds = range(10)
    here = [simulate(seed).digest for seed in seeds]
    assert len(set(here)) == len(seeds)
    script = f"from tests.simulation.run import simulate\nfor seed in reversed({seeds}): print(simulate(seed).digest)"
    for hash_seed in (1, 2):
        env = environment({"PYTHONHASHSEED": hash_seed})
        there = subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, env=env, text=True, timeout=300)
        assert there.split()[::-1] == here


def test_it_fails_if_a_restarted_server_forgets_its_timers(monkeypatch):
    monkeypatch.setattr(Registry, "find_timers", mock.AsyncMock())

    def first_failure():
        for seed in range(161, 461):  # from the first that is known to show it
            simulate(seed)

    with pytest.raises(AssertionError, match="never rang"):
        first_failure()


def test_contests_keep_their_clocks_and_their_results_through_the_faults():
    counts = sum((contests.simulate(seed).counts for seed in range(40)), Counter())
    wanted = ("kill", "power cut", "race between servers", "error not-running", "command recorded", "hint of the host")
    wanted += ("command sent during a pause", "team out of time", "more time after it ran out", "late team")
    assert [what for what in wanted if not counts[what]] == []


def test_it_fails_if_a_team_decides_without_catching_up_with_its_contest(monkeypatch):
    async def hasty(self, request, visit=None):
        while (prepared := await self._try_to_record(request, visit)) is None or prepared.was_due:
            pass
        return prepared

    def first_failure():
        for seed in range(95, 295):  # from the first that is known to show it
            contests.simulate(seed)

    monkeypatch.setattr(LiveMatch, "_record", hasty)
    with pytest.raises(AssertionError, match="accepted"):
        first_failure()
