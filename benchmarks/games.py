"""The two kinds: proving and playing large stories, and generating cases."""

import itertools
import subprocess
import sys
import time
from pathlib import Path

from benchmarks.common import say, timed
from eventgame.engine import catalog, messages
from eventgame.engine.recorder import Recorder
from eventgame.kind import Context
from tests.story.prover.mansions import mansion
from tests.story.prover.writing import to_toml

_CASES = 500


def large_stories(scratch: Path) -> None:
    """A story of ten times the size"""
    for rooms in (30, 300):
        tables = mansion(0, rooms)
        (file := scratch / f"{rooms}.toml").write_text(to_toml(tables))
        source, story = catalog.read_source(file), catalog.find_kind("story")
        reading = timed(lambda story=story, source=source: story.read(source))
        replay = Recorder(catalog.open_game(str(file)).rules).replay
        # The hints are in the order of a winning walk; between them the player tries each way out.
        promised = [command for hint in tables["hints"] for command in hint["promise"]]
        began = time.perf_counter()
        for count, command in enumerate(itertools.islice(itertools.cycle(promised), 2000)):
            exits = replay.view(1)["exits"]
            for text in (command, f"go {exits[count % len(exits)]['id']}" if exits else "look"):
                verified = replay.apply(replay.play(Context(1, 0), text))
                messages.events(replay, verified, 1, with_view=True)
        each = (time.perf_counter() - began) / 4000
        say(f"{rooms} rooms", f"read in {reading * 1000:.0f} ms; {each * 1000:.2f} ms a command, with no I/O")


def prover(scratch: Path) -> None:
    """`eventgame check`, as a whole process"""
    subprocess.run([sys.executable, "-m", "benchmarks.prover"], check=False)


def generator(scratch: Path) -> None:
    """500 expert cases"""
    command = [sys.executable, "-m", "eventgame", "mystery", "stats", "--tier", "expert", "--count", str(_CASES)]
    subprocess.run(command, check=False)
