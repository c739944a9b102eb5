"""Faults that the simulation found, set up directly so that they do not depend on a seed's whole run."""

from pathlib import Path
from types import SimpleNamespace

import pytest

from eventgame.formats import logfile
from eventgame.storage.directory.folder import Append, LogFolder
from eventgame.store import StoreError
from tests.simulation.chaos import Chaos
from tests.simulation.disk import Drive, FakeDisk
from tests.storage.test_store_contract import frames

SAVES = Path("/a/b/saves")


def calm_drive(seed):
    chaos = Chaos(seed)
    chaos.calm = True
    drive = Drive(chaos)
    return drive, chaos


def claimed(drive, chaos, sort=FakeDisk):
    folder = LogFolder(sort(drive, SimpleNamespace(alive=True), chaos), SAVES, read_only=False, max_open_files=4)
    folder.claim()
    return folder


async def test_a_store_made_several_folders_deep_outlives_a_power_cut():
    for seed in range(20):
        drive, chaos = calm_drive(seed)
        claimed(drive, chaos).create("log", frames(2))
        drive.root.lose_power()
        assert claimed(drive, chaos).read("log", 0) == frames(2)


async def test_a_power_cut_after_a_short_write_leaves_a_torn_tail_and_not_damage():
    class PowerCut(Exception):
        pass

    class ShortThenDark(FakeDisk):
        def write(self, fd, offset, data):
            written = super().write(fd, offset, data[:9] if data == last else data)
            if offset + written == len(first) + len(last):
                raise PowerCut
            return written

    [first] = frames(1)
    last = logfile.frame_of(b"x" * 600, logfile.chain_of(first))
    for seed in range(100):
        drive, chaos = calm_drive(seed)
        folder = claimed(drive, chaos, ShortThenDark)
        folder.create("log", [first])
        [fault] = folder.append_all([Append("log", 1, last)])
        assert isinstance(fault, PowerCut)
        drive.root.lose_power()
        assert claimed(drive, chaos).read("log", 1) in ([], [last])


async def test_a_record_that_vanishes_from_the_cache_during_recovery_harms_no_other():
    class Forgetful(FakeDisk):
        def read(self, fd, offset, size):
            data = super().read(fd, offset, size)
            self.open_files[fd].drop_clean_pages()
            return data

    drive, chaos = calm_drive(0)
    first, second = frames(2)
    claimed(drive, chaos).create("log", [first, second])
    # As a failed sync leaves it: in the cache, looking clean, and not on the platter.
    drive.find(SAVES / "log").cache += logfile.frame_of(b"x" * 200, logfile.chain_of(second))
    folder = claimed(drive, chaos, Forgetful)
    assert len(folder.read("log", 0)) == 3
    with pytest.raises(StoreError, match="changed while"):
        folder.read("log", 3)
    folder = claimed(drive, chaos)
    assert (folder.read("log", 0), folder.read("log", 2)) == ([first, second], [])
