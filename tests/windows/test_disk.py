"""The disk layer with no event loop, so that `make test-wine` can run it on Windows' own Python."""

import subprocess
import sys
from pathlib import Path

import pytest

from eventgame.formats import logfile
from eventgame.storage.directory.folder import Append, LogFolder
from eventgame.storage.directory.portable_disk import PortableDisk
from eventgame.store import Conflict, Locked, NotFound

# It holds line feeds and the byte at which Windows ends a text file, so any text mode would spoil it.
LOG = (Path(__file__).parents[2] / "fixtures" / "mystery-solved.msgpack").read_bytes()
FRAMES = logfile.split(LOG, logfile.Cursor())[0]
NAME = "match.msgpack"

CLAIM = """
import pathlib, sys
from eventgame.storage.directory.folder import LogFolder
from eventgame.storage.directory.portable_disk import PortableDisk
LogFolder(PortableDisk(), pathlib.Path(sys.argv[1]), read_only=False, max_open_files=1).claim()
"""


@pytest.fixture
def saves(tmp_path):
    return tmp_path / "Año 7" / "saves"


@pytest.fixture
def open_folder(saves):
    folders = []

    def open_one(read_only=False):
        folders.append(LogFolder(PortableDisk(), saves, read_only=read_only, max_open_files=2))
        return folders[-1]

    yield open_one
    for folder in folders:
        folder.close()


@pytest.fixture
def folder(open_folder):
    (folder := open_folder()).claim()
    folder.create(NAME, FRAMES[:2])
    return folder


def test_a_log_is_written_byte_for_byte(folder, saves):
    assert b"\n" in LOG
    assert b"\x1a" in LOG
    assert not any(folder.append_all([Append(NAME, seq, FRAMES[seq]) for seq in range(2, len(FRAMES))]))
    assert (saves / NAME).read_bytes() == LOG
    assert folder.read(NAME, len(FRAMES) - 1) == FRAMES[-1:]


def test_more_logs_are_played_than_can_stay_open(folder):
    names = [f"{number}.msgpack" for number in range(5)]
    for name in names:
        folder.create(name, FRAMES[:2])
    assert folder.append_all([Append(name, 2, FRAMES[2]) for name in names]) == [None] * 5
    assert [folder.read(name, 0) for name in names] == [FRAMES[:3]] * 5


def test_a_log_is_not_made_twice(folder, saves):
    folder.release(NAME)
    with pytest.raises(Conflict):
        folder.create(NAME, FRAMES[:3])
    assert (saves / NAME).read_bytes() == b"".join(FRAMES[:2])


def test_a_torn_last_record_is_set_aside(folder, saves):
    folder.release(NAME)
    (saves / NAME).write_bytes(b"".join(FRAMES[:2]) + FRAMES[2][:-3])
    assert folder.append_all([Append(NAME, 2, FRAMES[2])]) == [None]
    assert folder.read(NAME, 0) == FRAMES[:3]
    assert (saves / f"{NAME}.torn").read_bytes() == FRAMES[2][:-3]


def test_an_open_log_can_be_deleted(folder):
    folder.delete(NAME)
    assert NAME not in folder.names()
    with pytest.raises(NotFound):
        folder.read(NAME, 0)


def test_a_log_in_play_can_be_read_by_another_but_not_written(folder, open_folder):
    assert open_folder(read_only=True).read(NAME, 0) == FRAMES[:2]
    with pytest.raises(Locked):
        open_folder().read(NAME, 0)


def test_a_second_process_is_kept_out_until_the_first_lets_go(folder, saves):
    def claim():
        return subprocess.run([sys.executable, "-c", CLAIM, saves], input=b"", capture_output=True, check=False)

    assert b"another eventgame is using it" in claim().stderr
    folder.close()
    assert claim().returncode == 0


def test_the_probe_for_readiness_leaves_nothing_behind(folder):
    before = folder.names()
    folder.probe()
    assert folder.names() == before
