import contextlib
import importlib
import os

import pytest

from eventgame.engine import catalog
from eventgame.system.child_process import ChildDied
from eventgame.system.workers import WorkerPool


async def test_a_worker_finds_the_modules_that_its_server_does(tmp_path, monkeypatch):
    (tmp_path / "only_here.py").write_text("def answer():\n    return 42\n")
    monkeypatch.syspath_prepend(tmp_path)
    async with contextlib.aclosing(WorkerPool()) as workers:
        assert await workers.run(importlib.import_module("only_here").answer) == 42


async def test_workers_return_results_and_errors_and_outlive_a_death():
    workers = WorkerPool()
    try:
        assert await workers.run(os.getpid) != os.getpid()
        with pytest.raises(catalog.UnknownGame):
            await workers.run(catalog.open_game, "no_such_game")
        with pytest.raises(ChildDied):
            await workers.run(os._exit, 1)
        assert await workers.run(len, "x" * 1_000_000) == 1_000_000
    finally:
        await workers.aclose()
